// The ways between the interpreter and compiled code, which leave the stack pointer where it is.
// There, x29 is at a frame's header, a result is in x0 or in d0, and only the cards are preserved.

// Goes to the code at x1, which loads what it needs from the frame.
routine enter_compiled
    ldr w0, [vregs, #RETURN_ADDRESS]!
    cbnz w0, 1f
    ldr w0, [sp, #THREAD_INTERPRETER_RETURN]
    str w0, [x29, #HEADER_RETURN_ADDRESS]
1:  br x1

// Compiled code returns here from a frame whose caller is interpreted.
    export returned
routine returned
    ldp w1, w2, [x29, #HEADER_CALLER]   // And the method
    ldrb w2, [x2, #METHOD_RESULT_LETTER]
    fmov x3, d0
    handlers_in handlers
    and w2, w2, #~('D' ^ 'F')   // They differ in one bit
    cmp w2, #'D'
    csel result, x3, x0, eq
    mov top, x29
    resume_caller x1

// The return address is in x0. Compiled code counts on the upper half of an `int` being clear.
routine return_to_compiled
    unless_stepping x1, 1f
    cmn w0, #-INTERPRETED_WATERMARK & 0xffffffff
    b.eq 1f
    ldur w1, [vregs, #METHOD]
    mov x30, x0
    ldrb w1, [x1, #METHOD_RESULT_LETTER]
    sub x29, vregs, #HEADER_SIZE
    fmov d0, result
    mov w0, result_w
    cmp w1, #'J'
    csel x0, result, x0, eq
    ret
1:  mov w0, #STOP_AT_RETURN
    b stop

// Compiled code calls here for the method in x14, which has no code. The frame's link to its caller
// stays blank, as a compiled one's does.
    export called
routine called
    ldp w19, top_w, [x14, #METHOD_STATE]    // And its frame's size
    ldr w16, [sp, #THREAD_STACK_LIMIT]
    add top, x29, top
    cmp top, x16
    b.hs 4f
    str w30, [x29, #HEADER_RETURN_ADDRESS]
    str w14, [x29, #HEADER_METHOD]
    ldrh w16, [x14, #METHOD_INS]
    ldrh w17, [x14, #METHOD_ARGUMENT_KINDS]
    mov callee, x14
    sub x15, top, x16, lsl #2
    cbnz w17, 3f
    stp w0, w1, [x15]                       // What is too much lands outside the frame
    stp w2, w3, [x15, #8]
    cmp w16, #4
    b.hi 2f
1:  add vregs, x29, #HEADER_SIZE
    mov x0, x19
    ldr file_w, [callee, #METHOD_FILE]
    handlers_in handlers
    enter_method
2:  stp w4, w5, [x15, #16]
    stp w6, w7, [x15, #24]
    stp w8, w9, [x15, #32]
    stp w10, w11, [x15, #40]
    cmp w16, #GENERAL_ARGUMENTS
    b.ls 1b
3:  add x16, sp, #THREAD_GENERAL
    stp x0, x1, [x16]
    stp x2, x3, [x16, #16]
    stp x4, x5, [x16, #32]
    stp x6, x7, [x16, #48]
    stp x8, x9, [x16, #64]
    stp x10, x11, [x16, #80]
    add x16, sp, #THREAD_FLOATING
    stp d0, d1, [x16]
    stp d2, d3, [x16, #16]
    stp d4, d5, [x16, #32]
    stp d6, d7, [x16, #48]
    add x0, sp, #THREAD_COMPILED
    mov x1, callee
    mov x2, x15
    bl {take_arguments}
    b 1b
4:  ldr w16, [sp, #THREAD_REPEAT_CALL]
    br x16

    .if GENERAL_ARGUMENTS != 12 || METHOD_REGISTER != 14
        .error "the calling convention has changed"
    .endif
