// Fields and arrays. A value is in r0, or in r0 and r1.

.macro load storage, address:vararg
    .ifc \storage, DoubleWord
        ldrd r0, r1, \address
    .endif
    .ifc \storage, Boolean
        ldrb r0, \address
    .endif
    .ifc \storage, Byte
        ldrsb r0, \address
    .endif
    .ifc \storage, Char
        ldrh r0, \address
    .endif
    .ifc \storage, Short
        ldrsh r0, \address
    .endif
    .if SHIFT_OF_\storage == 2
        ldr r0, \address
    .endif
.endm

.macro store storage, address:vararg
    .if SHIFT_OF_\storage == 0
        strb r0, \address
    .elseif SHIFT_OF_\storage == 1
        strh r0, \address
    .elseif SHIFT_OF_\storage == 2
        str r0, \address
    .else
        strd r0, r1, \address
    .endif
.endm

.macro get_value storage
    .ifc \storage, DoubleWord
        get_pair r0, r1, vA
    .else
        get r0, vA
    .endif
.endm

.macro define_value storage
    .ifc \storage, DoubleWord
        define_pair r0, r1
    .else
        define r0
    .endif
.endm

.macro put storage, address:vararg
    get_value \storage
    fetch
    store \storage, \address
    dispatch
.endm

// The low byte of an aligned address is a dirty card.
.macro mark_card storage, address
    .ifc \storage, Object
        ldr r0, [sp, #THREAD_CARD_BASE]
        strb \address, [r0, \address, lsr #CARD_SHIFT]
    .endif
.endm

// Arrays

.macro op_ArrayLength
    get r0, vB
    cmp r0, #0
    beq decline
    ldr r0, [r0, #ARRAY_LENGTH]
    define r0
.endm

// Leaves the array in r2, and in r3 an address that is ELEMENTS short of the element's.
.macro element storage
    element_layout \storage
    get r2, vB
    get r3, vC
    cmp r2, #0
    ldrne r0, [r2, #ARRAY_LENGTH]
    cmpne r0, r3
    bls decline
    add r3, r2, r3, lsl #ELEMENT_SHIFT
.endm

.macro op_ArrayGet storage
    element \storage
    load \storage, [r3, #ELEMENTS]
    define_value \storage
.endm

.macro op_ArrayPut storage
    element \storage
    .ifnc \storage, Object
        put \storage, [r3, #ELEMENTS]
    .else
        get result, vA
        add vA, r3, #ELEMENTS
        cmp result, #0
        beq 1f
        ldr r1, [r2, #OBJECT_CLASS]
        ldr r0, [result, #OBJECT_CLASS]
        ldr r1, [r1, #CLASS_COMPONENT]
        test_subtype
        bne decline
        mark_card Object, vA
1:      fetch
        str result, [vA]
        dispatch
    .endif
.endm

// Volatile fields, whose address is in r3. Only exclusive accesses of a pair are atomic.

.macro get_volatile storage
    .ifc \storage, DoubleWord
        ldrexd r0, r1, [r3]
    .else
        load \storage, [r3]
    .endif
    dmb ish
    define_value \storage
.endm

.macro put_volatile storage
    get_value \storage
    dmb ish
    .ifc \storage, DoubleWord
2:      ldrexd result, result_high, [r3]
        strexd lr, r0, r1, [r3]
        cmp lr, #0
        bne 2b
    .else
        store \storage, [r3]
    .endif
    dmb ish
    next
.endm

// Leaves the instruction's field in r0 and its offset in r3, if it is of this kind.
.macro volatile_field access
    ldrh index, [code, #2]
    resolved r0, FILE_FIELDS
    cmp r0, #0
    beq decline
    ldr r1, [r0, #FIELD_ACCESS]
    ldr r3, [r0, #FIELD_OFFSET]
    and r1, r1, #ACCESS_VOLATILE | ACCESS_STATIC | ACCESS_FINAL
    cmp r1, #\access
    bne decline
.endm

// Of the object in r2.
routine locate_volatile_field
    volatile_field ACCESS_VOLATILE
    add r3, r2, r3
    cmp r2, #0
    bxne lr
    b decline

routine locate_volatile_static
    volatile_field ACCESS_VOLATILE|ACCESS_STATIC
    ldr r0, [r0, #FIELD_CLASS]
    ldr r0, [r0, #CLASS_STATE]
    ldrb r0, [r0, #STATE_INITIALIZATION]
    dmb ish
    cmp r0, #INITIALIZED
    bxeq lr
    b decline

// Other fields

// Leaves the object in r2 and the offset in r3, or goes on at `otherwise`.
.macro instance_field otherwise
    add r3, file, index, lsl #1
    get r2, vB
    ldrh r3, [r3, #FILE_PLAIN_OFFSETS]
    cmp r2, #0
    cmpne r3, #0
    beq \otherwise
.endm

.macro op_InstanceGet storage
    instance_field 1f
    load \storage, [r2, r3]
    define_value \storage
1:  bl locate_volatile_field
    get_volatile \storage
.endm

.macro op_InstancePut storage
    instance_field 1f
    mark_card \storage, r2
    put \storage, [r2, r3]
1:  bl locate_volatile_field
    mark_card \storage, r2
    put_volatile \storage
.endm

// Leaves the address in r2, having acquired what the class's initialiser did.
.macro static_field otherwise
    resolved r2, FILE_PLAIN_STATICS
    cmp r2, #0
    beq \otherwise
    dmb ish
.endm

.macro op_StaticGet storage
    static_field 1f
    load \storage, [r2]
    define_value \storage
1:  bl locate_volatile_static
    get_volatile \storage
.endm

// Compiled code may have assumed that a final field keeps its value.
.macro op_StaticPut storage
    static_field 1f
    resolved r0, FILE_FIELDS
    ldr r0, [r0, #FIELD_ACCESS]
    tst r0, #ACCESS_FINAL
    bne decline
    put \storage, [r2]
1:  bl locate_volatile_static
    put_volatile \storage
.endm
