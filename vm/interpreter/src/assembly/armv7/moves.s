// Moves and constants.

.macro op_Move kind
    .ifc \kind, Wide
        get_pair r0, r1, vB
        define_pair r0, r1
    .else
        get r0, vB
        define r0
    .endif
.endm

.macro op_MoveResult kind
    .ifc \kind, Wide
        define_pair result, result_high
    .else
        define result
    .endif
.endm

.macro op_MoveException
    ldr r0, [sp, #THREAD_EXCEPTION]
    mov r1, #0
    str r1, [sp, #THREAD_EXCEPTION]
    define r0
.endm

.macro op_Const
    define literal
.endm

.macro op_ConstWide
    .if IS_HIGH
        mov r2, #0
    .elseif UNITS == 5
        ldr r2, [code, #2]
        ldr r3, [code, #6]
    .else
        mov r2, literal
        asr r3, literal, #31
    .endif
    define_pair r2, r3
.endm

.macro op_ConstString
    add r0, file, index, lsl #2
    add r0, r0, #FILE_STRINGS & 0xff0000
    add r0, r0, #FILE_STRINGS & 0xff00
    ldr r0, [r0, #FILE_STRINGS & 0xff]
    cmp r0, #0
    beq decline
    define r0
.endm

.macro op_ConstClass
    resolved r0, FILE_CLASSES
    cmp r0, #0
    ldrne r0, [r0, #CLASS_STATE]
    ldrne r0, [r0, #STATE_MIRROR]
    cmpne r0, #0
    beq decline
    define r0
.endm
