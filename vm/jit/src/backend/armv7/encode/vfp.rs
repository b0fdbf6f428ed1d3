//! Floating point. The registers of an instruction say which precision it has.

use super::{FloatReg, Instruction, Reg, WordAddress, field};

/// The bits of a 32-bit instruction that name a register in each of the three positions, and the
/// precision:
///
/// `......... D .. Vn | Vd 101 double N . M . Vm`
impl FloatReg {
    fn as_d(self) -> u32 {
        let (four, extra) = self.fields();
        four << 12 | extra << 22
    }

    fn as_n(self) -> u32 {
        let (four, extra) = self.fields();
        four << 16 | extra << 7
    }

    fn as_m(self) -> u32 {
        let (four, extra) = self.fields();
        four | extra << 5
    }

    fn precision(self) -> u32 {
        0xa00 | u32::from(self.is_double()) << 8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VfpBinary {
    Add,
    Sub,
    Mul,
    Div,
}

/// `11101110 o D oo Vn | Vd 101 double N o M 0 Vm`
pub fn vfp_binary(op: VfpBinary, d: FloatReg, n: FloatReg, m: FloatReg) -> Instruction {
    debug_assert!(d.is_double() == n.is_double() && d.is_double() == m.is_double());
    let opcode = match op {
        VfpBinary::Mul => 0xee20_0000,
        VfpBinary::Add => 0xee30_0000,
        VfpBinary::Sub => 0xee30_0040,
        VfpBinary::Div => 0xee80_0000,
    };
    Instruction(opcode | d.precision() | d.as_d() | n.as_n() | m.as_m())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VfpUnary {
    Move,
    Abs,
    Neg,
    Sqrt,
    /// Compares `d` with `m`. See [`VMRS`].
    Compare,
    /// Between single and double precision.
    Convert,
    /// From the signed integer in a single-precision register.
    FromInt,
    /// To a signed integer in a single-precision register. As in Java, it truncates, saturates and
    /// maps NaN to zero.
    ToInt,
}

/// `11101110 1 D 11 opc2:4 | Vd 101 double o 1 M 0 Vm`
pub fn vfp_unary(op: VfpUnary, d: FloatReg, m: FloatReg) -> Instruction {
    let same = d.is_double() == m.is_double();
    let (opc2, o, sized, well_typed) = match op {
        VfpUnary::Move => (0b0000, 0, d, same),
        VfpUnary::Abs => (0b0000, 1, d, same),
        VfpUnary::Neg => (0b0001, 0, d, same),
        VfpUnary::Sqrt => (0b0001, 1, d, same),
        VfpUnary::Compare => (0b0100, 0, d, same),
        VfpUnary::Convert => (0b0111, 1, m, !same),
        VfpUnary::FromInt => (0b1000, 1, d, !m.is_double()),
        VfpUnary::ToInt => (0b1101, 1, m, !d.is_double()),
    };
    debug_assert!(well_typed);
    Instruction(0xeeb0_0040 | opc2 << 16 | o << 7 | sized.precision() | d.as_d() | m.as_m())
}

/// `11101110 1 D 11 0101 | Vd 101 double 01000000`
pub fn vcmp_zero(d: FloatReg) -> Instruction {
    Instruction(0xeeb5_0040 | d.precision() | d.as_d())
}

/// Copies the outcome of a comparison to the flags: N for less, Z and C for equal, C for greater,
/// and C and V for unordered.
pub const VMRS: Instruction = Instruction::wide(0xeef1, 0xfa10);

/// Loads the number whose representation, in the precision of `d`, is `bits`. It must be
/// ±(16 to 31)/16 × 2^(-3 to 4), which leaves out zero.
///
/// `11101110 1 D 11 abcd | Vd 101 double 0000 efgh`, for the number `a !b b..b cdefgh 0..0`
pub fn vmov_immediate(d: FloatReg, bits: u64) -> Option<Instruction> {
    let (zeros, repeats) = if d.is_double() { (48, 8) } else { (19, 5) };
    let top = u32::try_from(bits >> zeros).ok().filter(|_| bits.trailing_zeros() >= zeros)?;
    let exponent = field(top, 6, repeats + 1);
    let byte = field(top, repeats + 7, 1) << 7 | field(top, 0, 7);
    (exponent == 1 << repeats || exponent == (1 << repeats) - 1).then(|| {
        Instruction(0xeeb0_0000 | (byte >> 4) << 16 | d.precision() | d.as_d() | byte & 0xf)
    })
}

/// `11101110000 to_core Vn | Rt 1010 N 0010000`
fn move_word(to_core: bool, n: FloatReg, rt: Reg) -> Instruction {
    debug_assert!(!n.is_double());
    Instruction(0xee00_0a10 | u32::from(to_core) << 20 | n.as_n() | rt.at(12))
}

pub fn vmov_from_core(n: FloatReg, rt: Reg) -> Instruction {
    move_word(false, n, rt)
}

pub fn vmov_to_core(rt: Reg, n: FloatReg) -> Instruction {
    move_word(true, n, rt)
}

/// `11101100010 to_core Rt2 | Rt 101100 M 1 Vm`
fn move_pair(to_core: bool, m: FloatReg, low: Reg, high: Reg) -> Instruction {
    debug_assert!(m.is_double());
    Instruction(0xec40_0b10 | u32::from(to_core) << 20 | high.at(16) | low.at(12) | m.as_m())
}

pub fn vmov_from_pair(m: FloatReg, low: Reg, high: Reg) -> Instruction {
    move_pair(false, m, low, high)
}

pub fn vmov_to_pair(low: Reg, high: Reg, m: FloatReg) -> Instruction {
    debug_assert_ne!(low, high);
    move_pair(true, m, low, high)
}

/// `11101101 add D 01 Rn | Vd 101 double imm8`
pub fn vldr(d: FloatReg, address: WordAddress) -> Instruction {
    Instruction(address.encode(0xed10, d.precision()).0 | d.as_d())
}

/// `11101101 add D 00 Rn | Vd 101 double imm8`
pub fn vstr(d: FloatReg, address: WordAddress) -> Instruction {
    Instruction(address.encode(0xed00, d.precision()).0 | d.as_d())
}

/// Pushes `count` consecutive doubles.
///
/// `111011010 D 101101 | Vd 1011 words:8`
pub fn vpush(first: FloatReg, count: u32) -> Instruction {
    double_list(0xed2d_0b00, first, count)
}

/// `111011001 D 111101 | Vd 1011 words:8`
pub fn vpop(first: FloatReg, count: u32) -> Instruction {
    double_list(0xecbd_0b00, first, count)
}

/// Loads or stores `count` consecutive doubles, from `base` upwards.
///
/// `111011001 D 0 load Rn | Vd 1011 words:8`
pub fn vfp_transfer_multiple(load: bool, base: Reg, first: FloatReg, count: u32) -> Instruction {
    double_list(0xec80_0b00 | u32::from(load) << 20 | base.at(16), first, count)
}

fn double_list(opcode: u32, first: FloatReg, count: u32) -> Instruction {
    debug_assert!(first.is_double() && count > 0 && first.fields().0 + count <= 16);
    Instruction(opcode | first.as_d() | (count * 2))
}
