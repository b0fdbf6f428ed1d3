// Calls and returns.

arguments   .req r8     // The instruction's last code unit, which lists them
receiver    .req r9     // The first of them
callee      .req r11

// Each `select_KIND` replaces the method that is named, which may be zero, by the one to run.

.macro select_Static
    cmp callee, #0
    ldrne r0, [callee, #METHOD_STATE]
    ldrbne r0, [r0, #STATE_IS_CALLABLE_STATICALLY]
    cmpne r0, #0
    beq decline
    dmb ish
.endm

.macro check_receiver
    cmp callee, #0
    cmpne receiver, #0
    beq decline
.endm

.macro select_Direct
    check_receiver
    ldr r0, [callee, #METHOD_ACCESS]
    tst r0, #ACCESS_STATIC
    bne decline
.endm

.macro select_Super
    check_receiver
    ldr r0, [vregs, #METHOD]
    mov r1, index
    bl {select_super}
    movs callee, r0
    beq decline
.endm

// A method that is not in a vtable has an index beyond the end of any.
.macro select_Virtual
    check_receiver
    ldr r0, [receiver, #OBJECT_CLASS]
    ldrh r1, [callee, #METHOD_VTABLE_INDEX]
    ldrh r2, [r0, #CLASS_VTABLE_LENGTH]
    cmp r1, r2
    addlo r0, r0, r1, lsl #2
    ldrlo callee, [r0, #CLASS_VTABLE]
    blhs select_through_cache
.endm

.macro select_Interface
    check_receiver
    ldr r0, [receiver, #OBJECT_CLASS]
    bl select_through_cache
.endm

// For the class in r0. `Class::select_interface` fills the cache, and describes an entry.
routine select_through_cache
    ldr r1, [callee, #METHOD_NUMBER]
    ldr r12, [callee, #METHOD_FILE]
    eor r2, r1, r0, lsr #2
    ubfx r2, r2, #0, #INTERFACE_CACHE_BITS
    add r12, r12, #FILE_INTERFACE_CACHE
    add r12, r12, r2, lsl #3
    ldrexd r2, r3, [r12]
    lsr r1, r1, #INTERFACE_CACHE_BITS
    cmp r2, r0
    cmpeq r1, r3, lsr #16
    uxtheq r3, r3
    addeq r0, r0, r3, lsl #2
    ldreq callee, [r0, #CLASS_VTABLE]
    bxeq lr
    mov r1, callee
    call_nested {select}
    movs callee, r0
    bxne lr
    b decline

// These copy the arguments to the end of the callee's frame, which is in r1. What a list copies
// beyond its count lands outside the frame.

.macro pass_list
    ldrb r2, [code, #1]
    ubfx r12, arguments, #4, #4
    lsr r3, r2, #4
    get r12, r12
    sub r3, r1, r3, lsl #2
    stm r3, {{receiver, r12}}
    cmp r2, #3 << 4
    blhs pass_rest_of_list
.endm

routine pass_rest_of_list
    ubfx r12, arguments, #8, #4
    get r12, r12
    cmp r2, #4 << 4
    str r12, [r3, #8]
    bxlo lr
    lsr r12, arguments, #12
    and r2, r2, #15
    get r12, r12
    get r2, r2
    str r12, [r3, #12]
    str r2, [r3, #16]
    bx lr

.macro pass_range
    ldrb r2, [code, #1]
    locate arguments
    mov r3, r1
1:  subs r2, r2, #1
    ldrpl r12, [arguments, r2, lsl #2]
    strpl r12, [r3, #-4]!
    bgt 1b
.endm

// Starts the method whose state is in r0, in a frame that is complete.
.macro enter_method
    ldr code, [r0, #STATE_ENTRY]
    ldrh r1, [r0, #STATE_COUNTDOWN]
    cmp code, #0
    subsne r1, r1, #1
    ble enter_uncommonly
    ldrb opcode, [code]
    strh r1, [r0, #STATE_COUNTDOWN]
    dispatch
.endm

.macro op_Invoke kind
    ldrh arguments, [code, #4]
    resolved callee, FILE_METHODS
    .if !IS_RANGE
        and receiver, arguments, #15
        get receiver, receiver
    .else
        .ifnc \kind, Static
            get receiver, arguments
        .endif
    .endif
    select_\kind

    ldm callee, {{r0, r1, file}}   // Its state, its frame's size and its file
    ldr r2, [sp, #THREAD_STACK_LIMIT]
    add r1, top, r1
    cmp r1, r2
    bhs decline
    .if IS_RANGE
        pass_range
    .else
        pass_list
    .endif

    str code, [vregs, #SAVED_CODE]
    mov r2, #0
    sub r3, vregs, #HEADER_SIZE
    stm top, {{r2, r3, callee}}    // No return address, the caller and the method
    add vregs, top, #HEADER_SIZE
    mov top, r1
    enter_method
.endm

// Goes on after the call in the frame at `caller`, or stops if that is a boundary.
.macro resume_caller caller
    add vregs, \caller, #HEADER_SIZE
    ldmdb vregs, {{r0, code}}               // The method and the pc
    cmp r0, #0
    ldrbne opcode, [code, #2 * INVOKE_UNITS]!
    ldrne file, [r0, #METHOD_FILE]
    dispatch ne
    b stop_done
.endm

.macro pop_frame
    ldrd r0, r1, [vregs, #RETURN_ADDRESS]   // And the caller
    cmp r0, #0
    bne return_to_compiled
    sub top, vregs, #HEADER_SIZE
    resume_caller r1
.endm

.macro op_Return kind
    .ifc \kind, Wide
        get_pair result, result_high, vA
    .else
        get result, vA
    .endif
    pop_frame
.endm

.macro op_ReturnVoid
    ldr r0, [vregs, #METHOD]
    ldrb r0, [r0, #METHOD_PUBLISHES_FINALS]
    cmp r0, #0
    beq 1f
    dmb ishst
1:  pop_frame
.endm

// The callee is native, or has not run before, or its countdown has run out.
routine enter_uncommonly
    cmp code, #0
    beq call_native
    ldr r1, [r0, #STATE_ENTRY_FROM_FRAME]
    mov r0, #STOP_AT_ENTRY
    unless_stepping r2, stop
    cmp r1, #0
    bne enter_compiled
    b stop

routine call_native
    mov r0, sp
    mov r1, callee
    mov r2, vregs
    bl {call_leaf}
    cmp r0, #0
    moveq r0, #STOP_UNSTARTED
    beq stop
    ldr result, [sp, #THREAD_RESULT]
    ldr result_high, [sp, #THREAD_RESULT + 4]
    pop_frame
