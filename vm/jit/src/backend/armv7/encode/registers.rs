//! Registers.

/// A core register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reg(u8);

impl Reg {
    pub const SP: Self = Self(13);
    pub const LR: Self = Self(14);
    pub const PC: Self = Self(15);

    pub const fn new(number: u8) -> Self {
        assert!(number < 16);
        Self(number)
    }

    /// Whether the three-bit fields of the 16-bit forms can name it.
    pub const fn is_low(self) -> bool {
        self.0 < 8
    }

    /// The register's number, shifted to a field that starts at `bit`.
    pub(super) const fn at(self, bit: u32) -> u32 {
        (self.0 as u32) << bit
    }

    /// As bits 7 and 2 to 0, where the 16-bit forms that reach every register keep it.
    pub(super) const fn split(self) -> u32 {
        (self.at(4) & 0x80) | (self.at(0) & 7)
    }
}

pub(super) fn all_low<const N: usize>(registers: [Reg; N]) -> bool {
    registers.into_iter().all(Reg::is_low)
}

/// A VFP register. `d(n)` overlaps `s(2n)`, its low half, and `s(2n + 1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatReg {
    /// The number of the first single-precision register that it covers.
    first_word: u8,
    double: bool,
}

impl FloatReg {
    pub const fn single(number: u8) -> Self {
        assert!(number < 32);
        Self { first_word: number, double: false }
    }

    pub const fn double(number: u8) -> Self {
        assert!(number < 16);
        Self { first_word: number * 2, double: true }
    }

    pub const fn is_double(self) -> bool {
        self.double
    }

    /// The four-bit field and the extra bit that name it. With only sixteen doubles, their extra
    /// bit is always zero, so one rule serves both sizes.
    pub(super) const fn fields(self) -> (u32, u32) {
        (self.first_word as u32 >> 1, self.first_word as u32 & 1)
    }
}
