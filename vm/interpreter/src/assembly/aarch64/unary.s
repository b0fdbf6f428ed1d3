// Negation and conversion. A value is in w0, x0, s0 or d0.

template get_Int, get, w0, vB
template get_Long, get_pair, x0, vB
template get_Float, get, s0, vB
template get_Double, get_pair, d0, vB
template define_Int, define, w0
template define_Long, define_pair, x0
template define_Float, define, s0
template define_Double, define_pair, d0

template Int_Neg, neg, w0, w0
template Int_Not, mvn, w0, w0
template Long_Neg, neg, x0, x0
template Long_Not, mvn, x0, x0
template Float_Neg, fneg, s0, s0
template Double_Neg, fneg, d0, d0

template Int_to_Byte, sxtb, w0, w0
template Int_to_Char, uxth, w0, w0
template Int_to_Short, sxth, w0, w0
template Int_to_Long, sxtw, x0, w0
template Int_to_Float, scvtf, s0, w0
template Int_to_Double, scvtf, d0, w0
template Long_to_Float, scvtf, s0, x0
template Long_to_Double, scvtf, d0, x0
template Float_to_Double, fcvt, d0, s0
template Double_to_Float, fcvt, s0, d0

// As Java's do, these saturate, and make zero of NaN.
template Float_to_Int, fcvtzs, w0, s0
template Float_to_Long, fcvtzs, x0, s0
template Double_to_Int, fcvtzs, w0, d0
template Double_to_Long, fcvtzs, x0, d0

.macro Long_to_Int
.endm
