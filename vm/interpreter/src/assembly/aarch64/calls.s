// Calls and returns.

arguments   .req w22    // The instruction's last code unit, which lists them
callee      .req x24
callee_w    .req w24
receiver    .req x25    // The first argument
receiver_w  .req w25

// Each `select_KIND` replaces the method that is named by the one to run.

.macro select_Static
    ldr w0, [callee, #METHOD_STATE]
    add x0, x0, #STATE_IS_CALLABLE_STATICALLY
    ldarb w0, [x0]
    cbz w0, decline
.endm

.macro select_Direct
    cbz receiver_w, decline
    ldr w0, [callee, #METHOD_ACCESS]
    tst w0, #ACCESS_STATIC
    b.ne decline
.endm

.macro select_Super
    cbz receiver_w, decline
    ldur w0, [vregs, #METHOD]
    mov x1, index
    bl {select_super}
    cbz x0, decline
    mov callee, x0
.endm

// A method that is not in a vtable has an index beyond the end of any.
.macro select_Virtual
    cbz receiver_w, decline
    ldr w0, [receiver, #OBJECT_CLASS]
    ldrh w1, [callee, #METHOD_VTABLE_INDEX]
    ldrh w2, [x0, #CLASS_VTABLE_LENGTH]
    cmp w1, w2
    b.hs 8f
    add x0, x0, x1, lsl #2
    ldr callee_w, [x0, #CLASS_VTABLE]
7:
    .subsection 1
8:  bl select_through_cache
    b 7b
    .subsection 0
.endm

.macro select_Interface
    cbz receiver_w, decline
    ldr w0, [receiver, #OBJECT_CLASS]
    bl select_through_cache
.endm

// For the class in x0. `Class::select_interface` fills the cache, and describes an entry.
routine select_through_cache
    ldr w1, [callee, #METHOD_NUMBER]
    ldr w3, [callee, #METHOD_FILE]
    eor w2, w1, w0, lsr #2
    ubfx w2, w2, #0, #INTERFACE_CACHE_BITS
    add x3, x3, #FILE_INTERFACE_CACHE
    ldr x2, [x3, x2, lsl #3]
    lsr w1, w1, #INTERFACE_CACHE_BITS
    cmp x1, x2, lsr #48
    ccmp w2, w0, #0, eq
    b.ne 1f
    ubfx x2, x2, #32, #16
    add x0, x0, x2, lsl #2
    ldr callee_w, [x0, #CLASS_VTABLE]
    ret
1:  mov x1, callee
    call_nested {select}
    cbz x0, decline
    mov callee, x0
    ret

// These copy the arguments to the end of the callee's frame, which is in x1. What a list copies
// beyond its count lands outside the frame.

.macro pass_list
    ldrb w2, [code, #1]
    ubfx w4, arguments, #4, #4
    lsr w3, w2, #4
    get w4, w4
    sub x3, x1, x3, lsl #2
    stp receiver_w, w4, [x3]
    cmp w2, #3 << 4
    b.lo 1f
    ubfx w4, arguments, #8, #4
    lsr w5, arguments, #12
    and w2, w2, #15
    get w4, w4
    get w5, w5
    get w2, w2
    stp w4, w5, [x3, #8]
    str w2, [x3, #16]
1:
.endm

.macro pass_range
    ldrb w2, [code, #1]
    add x4, vregs, arguments, uxtw #2
    sub x3, x1, x2, lsl #2
    cbz w2, 2f
1:  ldr w5, [x4], #4
    str w5, [x3], #4
    cmp x3, x1
    b.lo 1b
2:
.endm

// Starts the method whose state is in x0, in a frame that is complete.
.macro enter_method
    ldr code_w, [x0, #STATE_ENTRY]
    ldrh w1, [x0, #STATE_COUNTDOWN]
    cbz code_w, call_native
    subs w1, w1, #1
    b.le countdown_over
    ldrb opcode_w, [code]
    strh w1, [x0, #STATE_COUNTDOWN]
    dispatch
.endm

.macro op_Invoke kind
    ldrh arguments, [code, #4]
    resolved callee_w, FILE_METHODS
    .if !IS_RANGE
        and receiver_w, arguments, #15
        get receiver_w, receiver_w
    .else
        .ifnc \kind, Static
            get receiver_w, arguments
        .endif
    .endif
    cbz callee_w, decline
    select_\kind

    ldp w0, w1, [callee, #METHOD_STATE]     // And its frame's size
    ldr w2, [sp, #THREAD_STACK_LIMIT]
    add x1, top, x1
    cmp x1, x2
    b.hs decline
    .if IS_RANGE
        pass_range
    .else
        pass_list
    .endif

    stur code_w, [vregs, #SAVED_CODE]
    sub w2, vregs_w, #HEADER_SIZE
    stp wzr, w2, [top, #HEADER_RETURN_ADDRESS]  // And the caller
    str callee_w, [top, #HEADER_METHOD]
    add vregs, top, #HEADER_SIZE
    mov top, x1
    ldr file_w, [callee, #METHOD_FILE]
    enter_method
.endm

// Goes on after the call in the frame at `caller`, or stops if that is a boundary.
.macro resume_caller caller
    add vregs, \caller, #HEADER_SIZE
    ldp w0, code_w, [\caller, #HEADER_METHOD]   // And the pc
    cbz w0, stop_done
    ldrb opcode_w, [code, #2 * INVOKE_UNITS]!
    ldr file_w, [x0, #METHOD_FILE]
    dispatch
.endm

.macro pop_frame
    ldp w0, w1, [vregs, #RETURN_ADDRESS]    // And the caller
    cbnz w0, return_to_compiled
    sub top, vregs, #HEADER_SIZE
    resume_caller x1
.endm

.macro op_Return kind
    .ifc \kind, Wide
        get_pair result, vA
    .else
        get result_w, vA
    .endif
    pop_frame
.endm

.macro op_ReturnVoid
    ldur w0, [vregs, #METHOD]
    ldrb w0, [x0, #METHOD_PUBLISHES_FINALS]
    cbz w0, 1f
    dmb ishst
1:  pop_frame
.endm

// The callee is native, or has not run before.
routine call_native
    mov x0, sp
    mov x1, callee
    mov x2, vregs
    bl {call_leaf}
    cbz w0, 1f
    ldr result, [sp, #THREAD_RESULT]
    pop_frame
1:  mov w0, #STOP_UNSTARTED
    b stop

routine countdown_over
    ldr w1, [x0, #STATE_ENTRY_FROM_FRAME]
    mov w0, #STOP_AT_ENTRY
    unless_stepping x2, stop
    cbnz w1, enter_compiled
    b stop
