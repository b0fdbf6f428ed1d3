// Fields and arrays. A value is in w0 or x0.

.macro load storage, address:vararg
    .ifc \storage, DoubleWord
        ldr x0, \address
    .endif
    .ifc \storage, Boolean
        ldrb w0, \address
    .endif
    .ifc \storage, Byte
        ldrsb w0, \address
    .endif
    .ifc \storage, Char
        ldrh w0, \address
    .endif
    .ifc \storage, Short
        ldrsh w0, \address
    .endif
    .if SHIFT_OF_\storage == 2
        ldr w0, \address
    .endif
.endm

// The form of `mnemonic` for the size of `storage`.
.macro sized mnemonic, storage, address:vararg
    .if SHIFT_OF_\storage == 0
        \mnemonic\()b w0, \address
    .elseif SHIFT_OF_\storage == 1
        \mnemonic\()h w0, \address
    .elseif SHIFT_OF_\storage == 2
        \mnemonic w0, \address
    .else
        \mnemonic x0, \address
    .endif
.endm

.macro define_value storage
    .ifc \storage, DoubleWord
        define_pair x0
    .else
        define w0
    .endif
.endm

.macro put mnemonic, storage, address:vararg
    .ifc \storage, DoubleWord
        get_pair x0, vA
    .else
        get w0, vA
    .endif
    fetch
    sized \mnemonic, \storage, \address
    dispatch
.endm

// Card addresses wrap at 32 bits.
.macro mark_card storage, address
    .ifc \storage, Object
        add w0, cards_w, \address, lsr #CARD_SHIFT
        strb wzr, [x0]
    .endif
.endm

// Arrays

.macro op_ArrayLength
    get w0, vB
    cbz w0, decline
    ldr w0, [x0, #ARRAY_LENGTH]
    define w0
.endm

// Leaves the array in x2, and in x3 an address that is ELEMENTS short of the element's.
.macro element storage
    element_layout \storage
    get w2, vB
    get w3, vC
    cbz w2, decline
    ldr w0, [x2, #ARRAY_LENGTH]
    cmp w3, w0
    b.hs decline
    add x3, x2, x3, lsl #ELEMENT_SHIFT
.endm

.macro op_ArrayGet storage
    element \storage
    load \storage, [x3, #ELEMENTS]
    define_value \storage
.endm

.macro op_ArrayPut storage
    element \storage
    .ifnc \storage, Object
        put str, \storage, [x3, #ELEMENTS]
    .else
        get result_w, vA
        add kept, x3, #ELEMENTS
        cbz result_w, 1f
        ldr w1, [x2, #OBJECT_CLASS]
        ldr w0, [result, #OBJECT_CLASS]
        ldr w1, [x1, #CLASS_COMPONENT]
        require_subtype
        mark_card Object, kept_w
1:      fetch
        str result_w, [kept]
        dispatch
    .endif
.endm

// Volatile fields, whose address is in x3.

.macro get_volatile storage
    sized ldar, \storage, [x3]
    .ifc \storage, Byte
        sxtb w0, w0
    .endif
    .ifc \storage, Short
        sxth w0, w0
    .endif
    define_value \storage
.endm

// Leaves the instruction's field in x0 and its offset in x3, if it is of this kind.
.macro volatile_field access
    ldrh literal_w, [code, #2]
    resolved w0, FILE_FIELDS
    cbz w0, decline
    ldr w1, [x0, #FIELD_ACCESS]
    ldr w3, [x0, #FIELD_OFFSET]
    mov w4, #ACCESS_VOLATILE | ACCESS_STATIC | ACCESS_FINAL
    and w1, w1, w4
    cmp w1, #\access
    b.ne decline
.endm

// Of the object in x2.
routine locate_volatile_field
    volatile_field ACCESS_VOLATILE
    cbz w2, decline
    add x3, x2, x3
    ret

routine locate_volatile_static
    volatile_field ACCESS_VOLATILE|ACCESS_STATIC
    ldr w0, [x0, #FIELD_CLASS]
    ldr w0, [x0, #CLASS_STATE]
    add x0, x0, #STATE_INITIALIZATION
    ldarb w0, [x0]
    cmp w0, #INITIALIZED
    b.ne decline
    ret

// Other fields

// Leaves the object in x2 and the offset in x3, or goes on at `otherwise`.
.macro instance_field otherwise
    ldrh w3, [file, index, lsl #1]
    get w2, vB
    cbz w3, \otherwise
    cbz w2, decline
.endm

.macro op_InstanceGet storage
    instance_field 1f
    load \storage, [x2, x3]
    define_value \storage
1:  bl locate_volatile_field
    get_volatile \storage
.endm

.macro op_InstancePut storage
    instance_field 1f
    mark_card \storage, w2
    put str, \storage, [x2, x3]
1:  bl locate_volatile_field
    mark_card \storage, w2
    put stlr, \storage, [x3]
.endm

// Leaves the address in x2, having acquired what the class's initialiser did.
.macro static_field otherwise
    add x2, file, #FILE_PLAIN_STATICS
    add x2, x2, index, lsl #2
    ldar w2, [x2]
    cbz w2, \otherwise
.endm

.macro op_StaticGet storage
    static_field 1f
    load \storage, [x2]
    define_value \storage
1:  bl locate_volatile_static
    get_volatile \storage
.endm

// Compiled code may have assumed that a final field keeps its value.
.macro op_StaticPut storage
    static_field 1f
    resolved w0, FILE_FIELDS
    ldr w0, [x0, #FIELD_ACCESS]
    tst w0, #ACCESS_FINAL
    b.ne decline
    put str, \storage, [x2]
1:  bl locate_volatile_static
    put stlr, \storage, [x3]
.endm
