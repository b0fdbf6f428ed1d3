// Arithmetic with two operands. Each `TYPE_OPERATION` leaves its result in place of its left one.

// r0 and r3

template Int_Add, add, r0, r0, r3
template Int_Sub, sub, r0, r0, r3
template Int_Mul, mul, r0, r0, r3
template Int_And, and, r0, r0, r3
template Int_Or, orr, r0, r0, r3
template Int_Xor, eor, r0, r0, r3

.macro shift_int mnemonic
    and r3, r3, #31
    \mnemonic r0, r0, r3
.endm

template Int_Shl, shift_int, lsl
template Int_Shr, shift_int, asr
template Int_Ushr, shift_int, lsr

// The baseline has no divide instruction. A double's quotient truncates to the right one, except
// that it saturates where Java's wraps.
.macro quotient to
    cmp r3, #0
    beq decline
    vmov s0, s1, r0, r3
    vcvt.f64.s32 d1, s0
    vcvt.f64.s32 d2, s1
    vdiv.f64 d1, d1, d2
    vcvt.s32.f64 s0, d1
    cmn r3, #1
    rsbeq \to, r0, #0
    vmovne \to, s0
.endm

.macro Int_Div
    quotient r0
.endm

.macro Int_Rem
    quotient r1
    mls r0, r1, r3, r0
.endm

// r0 and r1, and r2 and r3 or a count in r2

.macro on_halves low, high
    \low r0, r0, r2
    \high r1, r1, r3
.endm

template Long_Add, on_halves, adds, adc
template Long_Sub, on_halves, subs, sbc
template Long_And, on_halves, and, and
template Long_Or, on_halves, orr, orr
template Long_Xor, on_halves, eor, eor

.macro Long_Mul
    mul r3, r0, r3
    mla r3, r1, r2, r3
    umull r0, r1, r0, r2
    add r1, r1, r3
.endm

.macro divide_longs helper
    orrs lr, r2, r3
    beq decline
    bl \helper
.endm

template Long_Div, divide_longs, {long_quotient}
template Long_Rem, divide_longs, {long_remainder}

// Bits move from the half `from` to the half `to`.
.macro shift_long to, from, logical, opposite, mnemonic
    and r2, r2, #63
    rsb r3, r2, #32
    \logical \to, \to, r2
    orr \to, \to, \from, \opposite r3
    subs r3, r2, #32
    \mnemonic\()pl \to, \from, r3
    \mnemonic \from, \from, r2
.endm

template Long_Shl, shift_long, r1, r0, lsl, lsr, lsl
template Long_Shr, shift_long, r0, r1, lsr, lsl, asr
template Long_Ushr, shift_long, r0, r1, lsr, lsl, lsr

// s0 and s1, or d0 and d1

template Float_Add, vadd.f32, s0, s0, s1
template Float_Sub, vsub.f32, s0, s0, s1
template Float_Mul, vmul.f32, s0, s0, s1
template Float_Div, vdiv.f32, s0, s0, s1
template Float_Rem, bl, {float_remainder}
template Double_Add, vadd.f64, d0, d0, d1
template Double_Sub, vsub.f64, d0, d0, d1
template Double_Mul, vmul.f64, d0, d0, d1
template Double_Div, vdiv.f64, d0, d0, d1
template Double_Rem, bl, {double_remainder}

.macro binary_Int operation, left, right
    get r0, \left
    get r3, \right
    Int_\operation
    define r0
.endm

.macro binary_Long operation, left, right
    locate_operands
    ldrd r0, r1, [\left]
    .ifdef IS_SHIFT_\operation
        get r2, \right
    .else
        get_pair r2, r3, \right
    .endif
    Long_\operation
    fetch
    strd r0, r1, [vA]
    dispatch
.endm

.macro binary_floating template, first, second, left, right
    locate_operands
    locate \right
    vldr \first, [\left]
    vldr \second, [\right]
    \template
    fetch
    vstr \first, [vA]
    dispatch
.endm

.macro binary_Float operation, left, right
    binary_floating Float_\operation, s0, s1, \left, \right
.endm

.macro binary_Double operation, left, right
    binary_floating Double_\operation, d0, d1, \left, \right
.endm

// Those of the result and of the left operand, which may be one.
.macro locate_operands
    locate vA
    .if !IS_TWO_ADDRESS
        locate vB
    .endif
.endm

.macro op_BinaryLiteral operation
    get r0, vB
    Int_\operation
    define r0
.endm

.macro op_ReverseSub
    get r0, vB
    sub r0, literal, r0
    define r0
.endm

.macro compare_Long unordered
    get_pair r0, r1, vB
    get_pair r2, r3, vC
    subs r0, r0, r2
    sbcs r1, r1, r3
    movlt r2, #-1
    movge r2, #1
    orrs r0, r0, r1
    movne r0, r2
.endm

.macro compare_floating type, first, second, unordered
    locate vB
    locate vC
    vldr \first, [vB]
    vldr \second, [vC]
    vcmp.\type \first, \second
    mov r0, #\unordered
    vmrs APSR_nzcv, fpscr
    moveq r0, #0
    .if \unordered < 0
        movgt r0, #1
    .else
        movmi r0, #-1
    .endif
.endm

.macro compare_Float unordered
    compare_floating f32, s0, s1, \unordered
.endm

.macro compare_Double unordered
    compare_floating f64, d0, d1, \unordered
.endm

.macro op_Compare type, unordered
    compare_\type \unordered
    define r0
.endm
