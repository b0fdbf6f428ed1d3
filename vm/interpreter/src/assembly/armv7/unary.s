// Negation and conversion. A value is in r0, in r0 and r1, in s0 or in d0, as for a helper.

.macro get_floating to
    locate vB
    vldr \to, [vB]
.endm

.macro define_floating value
    fetch
    locate vA
    vstr \value, [vA]
    dispatch
.endm

template get_Int, get, r0, vB
template get_Long, get_pair, r0, r1, vB
template get_Float, get_floating, s0
template get_Double, get_floating, d0
template define_Int, define, r0
template define_Long, define_pair, r0, r1
template define_Float, define_floating, s0
template define_Double, define_floating, d0

template Int_Neg, rsb, r0, r0, #0
template Int_Not, mvn, r0, r0
template Float_Neg, vneg.f32, s0, s0
template Double_Neg, vneg.f64, d0, d0

.macro Long_Neg
    rsbs r0, r0, #0
    rsc r1, r1, #0
.endm

.macro Long_Not
    mvn r0, r0
    mvn r1, r1
.endm

template Int_to_Byte, sxtb, r0, r0
template Int_to_Char, uxth, r0, r0
template Int_to_Short, sxth, r0, r0
template Int_to_Long, asr, r1, r0, #31
template Float_to_Double, vcvt.f64.f32, d0, s0
template Double_to_Float, vcvt.f32.f64, s0, d0
template Long_to_Float, bl, {long_to_float}
template Double_to_Long, bl, {double_to_long}

.macro Long_to_Int
.endm

.macro Int_to_Float
    vmov s0, r0
    vcvt.f32.s32 s0, s0
.endm

.macro Int_to_Double
    vmov s0, r0
    vcvt.f64.s32 d0, s0
.endm

// Only the sum is rounded.
.macro Long_to_Double
    vmov s2, s3, r0, r1
    mov r0, #0
    movw r1, #0
    movt r1, #(1023 + 32) << 4  // With r0, two to the 32nd
    vmov d3, r0, r1
    vcvt.f64.u32 d0, s2
    vcvt.f64.s32 d2, s3
    vmla.f64 d0, d2, d3
.endm

// As Java's do, the machine's conversions saturate, and make zero of NaN.
.macro Float_to_Int
    vcvt.s32.f32 s0, s0
    vmov r0, s0
.endm

.macro Double_to_Int
    vcvt.s32.f64 s0, d0
    vmov r0, s0
.endm

.macro Float_to_Long
    Float_to_Double
    Double_to_Long
.endm
