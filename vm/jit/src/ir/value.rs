//! Values and their types.

/// Names an instruction, and its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub(crate) u16);

impl Value {
    pub const NONE: Self = Self(0);
    /// Fills the slot after one that holds a 64-bit value.
    pub(crate) const UPPER: Self = Self(1);

    pub const fn is_some(self) -> bool {
        self.0 != 0
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The instruction after this one, where a second result is.
    pub(crate) const fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    #[default]
    Int,
    Long,
    Float,
    Double,
}

impl Type {
    pub(crate) const ALL: [Self; 4] = [Self::Int, Self::Long, Self::Float, Self::Double];

    pub const fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }

    pub const fn is_floating(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    /// How many slots it takes.
    pub const fn words(self) -> u16 {
        1 + self.is_wide() as u16
    }

    pub const fn bits(self) -> u32 {
        32 * self.words() as u32
    }

    /// A constant is kept sign-extended, so that equal constants have equal bits.
    pub(crate) const fn canonical(self, bits: i64) -> i64 {
        if self.is_wide() { bits } else { bits as i32 as i64 }
    }
}
