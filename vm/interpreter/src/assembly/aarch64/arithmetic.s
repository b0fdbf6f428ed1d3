// Arithmetic with two operands. Each `integer_OPERATION` or `floating_OPERATION` takes registers
// of either width, and leaves its result in place of the left one.

.macro integer_template operation, mnemonic
    .macro integer_\operation left, right, scratch
        \mnemonic \left, \left, \right
    .endm
.endm

integer_template Add, add
integer_template Sub, sub
integer_template Mul, mul
integer_template And, and
integer_template Or, orr
integer_template Xor, eor
integer_template Shl, lsl
integer_template Shr, asr
integer_template Ushr, lsr

.macro integer_Div left, right, scratch
    cbz \right, decline
    sdiv \left, \left, \right
.endm

.macro integer_Rem left, right, scratch
    cbz \right, decline
    sdiv \scratch, \left, \right
    msub \left, \scratch, \right, \left
.endm

.macro floating_template operation, mnemonic
    .macro floating_\operation left, right, helper
        \mnemonic \left, \left, \right
    .endm
.endm

floating_template Add, fadd
floating_template Sub, fsub
floating_template Mul, fmul
floating_template Div, fdiv

.macro floating_Rem left, right, helper
    bl \helper
.endm

.macro binary_Int operation, left, right
    get w0, \left
    get w3, \right
    integer_\operation w0, w3, w1
    define w0
.endm

.macro binary_Long operation, left, right
    get_pair x0, \left
    .ifdef IS_SHIFT_\operation
        get w3, \right
    .else
        get_pair x3, \right
    .endif
    integer_\operation x0, x3, x1
    define_pair x0
.endm

.macro binary_Float operation, left, right
    get s0, \left
    get s1, \right
    floating_\operation s0, s1, {float_remainder}
    define s0
.endm

.macro binary_Double operation, left, right
    get_pair d0, \left
    get_pair d1, \right
    floating_\operation d0, d1, {double_remainder}
    define_pair d0
.endm

.macro op_BinaryLiteral operation
    get w0, vB
    integer_\operation w0, literal_w, w1
    define w0
.endm

.macro op_ReverseSub
    get w0, vB
    sub w0, literal_w, w0
    define w0
.endm

.macro compare_Long
    get_pair x0, vB
    get_pair x1, vC
    cmp x0, x1
.endm

.macro compare_Float
    get s0, vB
    get s1, vC
    fcmp s0, s1
.endm

.macro compare_Double
    get_pair d0, vB
    get_pair d1, vC
    fcmp d0, d1
.endm

// After a NaN, "less than" holds and "minus" does not.
.macro op_Compare type, unordered
    compare_\type
    cset w0, ne
    .if \unordered > 0
        cneg w0, w0, mi
    .else
        cneg w0, w0, lt
    .endif
    define w0
.endm
