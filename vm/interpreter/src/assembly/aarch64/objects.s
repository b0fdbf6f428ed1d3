// Type checks, allocation and locks.

// Sets "equal" if the class in x0 is a subtype of that in x1. Unless its display says so,
// `then` follows.
.macro test_subtype then:vararg
    ldr w2, [x1, #CLASS_CHECK_OFFSET]
    ldr w3, [x0, x2]
    cmp w3, w1
    b.eq 8f
    bl test_beyond_display
    \then
8:
.endm

template require_subtype, test_subtype, b.ne decline

routine test_beyond_display
    cmp w2, #NOT_IN_DISPLAY
    b.ne 1f
    ldr w2, [x0, #CLASS_STATE]
    ldr w2, [x2, #STATE_LAST_SUPERTYPE]
    cmp w2, w1
    b.eq 1f
    call_nested {is_subtype}
    cmp w0, #1
1:  ret

.macro named_class
    resolved w1, FILE_CLASSES
    cbz w1, decline
.endm

.macro op_CheckCast
    get w0, vA
    cbz w0, 1f
    ldr w0, [x0, #OBJECT_CLASS]
    named_class
    require_subtype
1:  next
.endm

.macro op_InstanceOf
    get w0, vB
    cbz w0, 1f
    ldr w0, [x0, #OBJECT_CLASS]
    named_class
    test_subtype
    cset w0, eq
1:  define w0
.endm

// Makes an object of the class in x1, of x2 bytes, and leaves it in `result`.
.macro allocate
    ldp result_w, w3, [sp, #THREAD_ALLOCATION_TOP]
    add x2, result, x2
    cmp x2, x3
    b.hi decline
    str w2, [sp, #THREAD_ALLOCATION_TOP]
    str w1, [result, #OBJECT_CLASS]
.endm

// The size acquires what the class's initialiser did.
.macro op_NewInstance
    named_class
    ldr w2, [x1, #CLASS_STATE]
    add x2, x2, #STATE_ALLOCATION_SIZE
    ldar w2, [x2]
    allocate
    dmb ishst
    define result_w
.endm

// In 64 bits, the size cannot wrap.
.macro op_NewArray
    get w0, vB
    named_class
    tbnz w0, #31, decline
    ldr w2, [x1, #CLASS_INSTANCE_SIZE]
    ldrb w3, [x1, #CLASS_ELEMENT_SHIFT]
    add x2, x2, #OBJECT_ALIGNMENT - 1
    lsl x3, x0, x3
    add x2, x2, x3
    and x2, x2, #-OBJECT_ALIGNMENT
    allocate
    str w0, [result, #ARRAY_LENGTH]
    dmb ishst
    define result_w
.endm

.macro op_FilledNewArray
    named_class
    mov x0, sp
    sub x2, vregs, #HEADER_SIZE
    mov x3, code
    bl {filled_new_array}
    cbz w0, decline
    mov result_w, w0
    next
.endm

// Leaves the object in x1, the address of its lock word in x2, and this thread's word in w3.
.macro lock_word
    get w1, vA
    ldr w3, [sp, #THREAD_THIN_LOCK]
    cbz w1, decline
    add x2, x1, #OBJECT_LOCK
.endm

// For a lock that is held again, or is not thin.
.macro lock_with helper
    mov x0, sp
    bl \helper
    cbz w0, decline
    next
.endm

.macro op_MonitorEnter
    lock_word
1:  ldaxr w0, [x2]
    cbnz w0, 2f
    stxr w0, w3, [x2]
    cbnz w0, 1b
    next
2:  lock_with {enter_monitor}
.endm

.macro op_MonitorExit
    lock_word
1:  ldxr w0, [x2]
    cmp w0, w3
    b.ne 2f
    stlxr w0, wzr, [x2]
    cbnz w0, 1b
    next
2:  lock_with {exit_monitor}
.endm
