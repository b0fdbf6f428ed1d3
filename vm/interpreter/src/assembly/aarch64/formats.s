// Decodes each format's operands, and sets UNITS to its length. A conditional branch reads its
// offset only if it is taken, and a call reads its own arguments. A literal fills its register.

.macro byte_operand units
    .set UNITS, \units
    ldrb vA, [code, #1]
.endm

.macro nibble_operands units
    byte_operand \units
    lsr vB, vA, #4
    and vA, vA, #15
.endm

.macro decode_F10x
    .set UNITS, 1
.endm

.macro decode_F10t
    ldrsb literal, [code, #1]
.endm

.macro decode_F11n
    .set UNITS, 1
    ldrsb literal, [code, #1]
    and vA, literal_w, #15
    asr literal, literal, #4
.endm

.macro decode_F11x
    byte_operand 1
.endm

.macro decode_F12x
    .set IS_TWO_ADDRESS, 1
    nibble_operands 1
.endm

.macro decode_F20t
    ldrsh literal, [code, #2]
.endm

.macro decode_F21c
    byte_operand 2
    ldrh literal_w, [code, #2]
.endm

.macro decode_F21h
    .set IS_HIGH, 1
    decode_F21c
    lsl literal, literal, #16
.endm

.macro decode_F21s
    byte_operand 2
    ldrsh literal, [code, #2]
.endm

.macro decode_F21t
    byte_operand 2
.endm

.macro decode_F22b
    byte_operand 2
    ldrb vB, [code, #2]
    ldrsb literal, [code, #3]
.endm

.macro decode_F22c
    ldrh literal_w, [code, #2]
    nibble_operands 2
.endm

.macro decode_F22s
    ldrsh literal, [code, #2]
    nibble_operands 2
.endm

.macro decode_F22t
    nibble_operands 2
.endm

.macro decode_F22x
    byte_operand 2
    ldrh vB, [code, #2]
.endm

.macro decode_F23x
    ldrb vB, [code, #2]
    ldrb vC, [code, #3]
    byte_operand 2
.endm

.macro decode_F30t
    ldrsw literal, [code, #2]
.endm

.irp format, F31c, F31i, F31t
    .macro decode_\format
        byte_operand 3
        ldrsw literal, [code, #2]
    .endm
.endr

.macro decode_F32x
    .set UNITS, 3
    ldrh vB, [code, #4]
    ldrh vA, [code, #2]
.endm

.macro decode_F35c
    .set UNITS, 3
    ldrh literal_w, [code, #2]
.endm

.macro decode_F3rc
    .set IS_RANGE, 1
    decode_F35c
.endm

.irp format, F45cc, F4rcc
    .macro decode_\format
    .endm
.endr

.macro decode_F51l
    byte_operand 5
.endm
