// Moves and constants.

.macro op_Move kind
    .ifc \kind, Wide
        get_pair x0, vB
        define_pair x0
    .else
        get w0, vB
        define w0
    .endif
.endm

.macro op_MoveResult kind
    .ifc \kind, Wide
        define_pair result
    .else
        define result_w
    .endif
.endm

.macro op_MoveException
    ldr w0, [sp, #THREAD_EXCEPTION]
    str wzr, [sp, #THREAD_EXCEPTION]
    define w0
.endm

.macro op_Const
    define literal_w
.endm

.macro op_ConstWide
    .if IS_HIGH
        lsl literal, literal, #32
    .elseif UNITS == 5
        ldur literal, [code, #2]
    .endif
    define_pair literal
.endm

.macro op_ConstString
    add x0, file, index, lsl #2
    add x0, x0, #FILE_STRINGS & ~0xfff
    ldr w0, [x0, #FILE_STRINGS & 0xfff]
    cbz w0, decline
    define w0
.endm

.macro op_ConstClass
    resolved w0, FILE_CLASSES
    cbz w0, decline
    ldr w0, [x0, #CLASS_STATE]
    ldr w0, [x0, #STATE_MIRROR]
    cbz w0, decline
    define w0
.endm
