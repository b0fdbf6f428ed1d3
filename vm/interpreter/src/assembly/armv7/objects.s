// Type checks, allocation and locks.

// Sets "equal" if the class in r0 is a subtype of that in r1.
.macro test_subtype
    ldr r2, [r1, #CLASS_CHECK_OFFSET]
    ldr r3, [r0, r2]
    cmp r3, r1
    blne test_beyond_display
.endm

routine test_beyond_display
    cmp r2, #NOT_IN_DISPLAY
    bxne lr
    ldr r2, [r0, #CLASS_STATE]
    ldr r2, [r2, #STATE_LAST_SUPERTYPE]
    cmp r2, r1
    bxeq lr
    call_nested {is_subtype}
    cmp r0, #1
    bx lr

.macro named_class
    resolved r1, FILE_CLASSES
    cmp r1, #0
    beq decline
.endm

.macro op_CheckCast
    get r0, vA
    cmp r0, #0
    beq 1f
    ldr r0, [r0, #OBJECT_CLASS]
    named_class
    test_subtype
    bne decline
1:  next
.endm

.macro op_InstanceOf
    get r0, vB
    cmp r0, #0
    beq 1f
    ldr r0, [r0, #OBJECT_CLASS]
    named_class
    test_subtype
    moveq r0, #1
    movne r0, #0
1:  define r0
.endm

// Makes an object of the class in r1, of r2 bytes, and leaves it in `result`.
.macro allocate
    ldrd result, result_high, [sp, #THREAD_ALLOCATION_TOP]
    sub r3, result_high, result
    cmp r2, r3
    bhi decline
    add r2, result, r2
    str r2, [sp, #THREAD_ALLOCATION_TOP]
    str r1, [result, #OBJECT_CLASS]
.endm

// One barrier publishes the header, and acquires what the class's initialiser did.
.macro op_NewInstance
    named_class
    ldr r2, [r1, #CLASS_STATE]
    ldr r2, [r2, #STATE_ALLOCATION_SIZE]
    allocate
    dmb ish
    define result
.endm

.macro op_NewArray
    get r0, vB
    named_class
    cmp r0, #SHORT_ARRAY
    bhs decline
    ldr r2, [r1, #CLASS_INSTANCE_SIZE]
    ldrb r3, [r1, #CLASS_ELEMENT_SHIFT]
    add r2, r2, #OBJECT_ALIGNMENT - 1
    add r2, r2, r0, lsl r3
    bic r2, r2, #OBJECT_ALIGNMENT - 1
    allocate
    str r0, [result, #ARRAY_LENGTH]
    dmb ishst
    define result
.endm

.macro op_FilledNewArray
    named_class
    mov r0, sp
    sub r2, vregs, #HEADER_SIZE
    mov r3, code
    bl {filled_new_array}
    movs result, r0
    beq decline
    next
.endm

// Leaves the object in r1, the address of its lock word in r2, and this thread's word in r3.
.macro lock_word
    get r1, vA
    ldr r3, [sp, #THREAD_THIN_LOCK]
    cmp r1, #0
    beq decline
    add r2, r1, #OBJECT_LOCK
.endm

// For a lock that is held again, or is not thin.
.macro lock_with helper
    mov r0, sp
    bl \helper
    cmp r0, #0
    beq decline
    next
.endm

.macro op_MonitorEnter
    lock_word
1:  ldrex r0, [r2]
    cmp r0, #0
    bne 2f
    strex r0, r3, [r2]
    cmp r0, #0
    bne 1b
    dmb ish
    next
2:  lock_with {enter_monitor}
.endm

.macro op_MonitorExit
    lock_word
    dmb ish
1:  ldrex r0, [r2]
    subs lr, r0, r3
    bne 2f
    strex r0, lr, [r2]
    cmp r0, #0
    bne 1b
    next
2:  lock_with {exit_monitor}
.endm
