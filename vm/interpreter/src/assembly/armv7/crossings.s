// The ways between the interpreter and compiled code, which leave the stack pointer where it is.
// There, r7 is at a frame's header, a result is in r0 and r1 or in d0, and no register is preserved.

// Goes to the code at r1, which loads what it needs from the frame.
routine enter_compiled
    ldr r0, [vregs, #RETURN_ADDRESS]!
    cmp r0, #0
    ldreq r0, [sp, #THREAD_INTERPRETER_RETURN]
    streq r0, [r7, #HEADER_RETURN_ADDRESS]
    bx r1

// Compiled code returns here from a frame whose caller is interpreted.
    export returned
routine returned
    ldrd r2, r3, [r7, #HEADER_CALLER]   // And the method
    mov result, r0
    ldrb r3, [r3, #METHOD_RESULT_LETTER]
    mov result_high, r1
    handlers_in handlers
    cmp r3, #'F'
    cmpne r3, #'D'
    vmoveq result, result_high, d0
    mov top, r7
    resume_caller r2

// The return address is in r0.
routine return_to_compiled
    unless_stepping r1, 1f
    cmp r0, #INTERPRETED_WATERMARK
    beq 1f
    mov lr, r0
    sub r7, vregs, #HEADER_SIZE
    mov r0, result
    mov r1, result_high
    vmov d0, r0, r1
    bx lr
1:  mov r0, #STOP_AT_RETURN
    b stop

// Compiled code calls here for the method in `callee`, which has no code. The frame's link to its
// caller stays blank, as a compiled one's does.
    export called
routine called
    ldr top, [callee, #METHOD_FRAME_SIZE]
    ldr r12, [sp, #THREAD_STACK_LIMIT]
    add top, r7, top
    cmp top, r12
    ldrhs pc, [sp, #THREAD_REPEAT_CALL]
    str lr, [r7, #HEADER_RETURN_ADDRESS]
    str callee, [r7, #HEADER_METHOD]
    ldrh r8, [callee, #METHOD_INS]
    ldrh r9, [callee, #METHOD_ARGUMENT_KINDS]
    movw lr, #FLOATING_KINDS
    sub r12, top, r8, lsl #2
    tst r9, lr
    bne 2f
    cmp r8, #GENERAL_ARGUMENTS
    bhi 2f
    stm r12, {{r0-r6}}                  // What is too much lands outside the frame
1:  add vregs, r7, #HEADER_SIZE
    ldr r0, [callee, #METHOD_STATE]
    ldr file, [callee, #METHOD_FILE]
    handlers_in handlers
    enter_method
2:  add lr, sp, #THREAD_GENERAL
    stm lr, {{r0-r6}}
    add lr, sp, #THREAD_FLOATING
    vstm lr, {{d0-d7}}
    add r0, sp, #THREAD_COMPILED
    mov r1, callee
    mov r2, r12
    bl {take_arguments}
    b 1b

    .if GENERAL_ARGUMENTS != 7 || METHOD_REGISTER != 11
        .error "the calling convention has changed"
    .endif
