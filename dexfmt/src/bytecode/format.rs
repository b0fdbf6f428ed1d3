//! Instruction formats, as bit layouts that drive both decoding and encoding.

/// The dex specification's names: code units, registers, and a letter for the other operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Format {
    F10x, F12x, F11n, F11x, F10t,
    F20t, F22x, F21t, F21s, F21h, F21c, F23x, F22b, F22t, F22s, F22c,
    F30t, F32x, F31i, F31t, F31c, F35c, F3rc,
    F45cc, F4rcc, F51l,
}

/// A field's first bit and width, counting through the code units from the opcode's lowest bit.
pub(super) type Bits = (u8, u8);

pub(super) enum RegisterLayout {
    /// Unused entries have no width.
    Fixed([Bits; 3]),
    List,
    Range,
}

pub(super) const LIST_COUNT: Bits = (12, 4);
pub(super) const LIST: [Bits; 5] = [(32, 4), (36, 4), (40, 4), (44, 4), (8, 4)];
pub(super) const RANGE_COUNT: Bits = (8, 8);
pub(super) const RANGE_FIRST: Bits = (32, 16);
pub(super) const PROTO: Bits = (48, 16);
const ABSENT: Bits = (0, 0);

impl Format {
    #[inline(always)]
    pub const fn units(self) -> usize {
        use Format::*;
        match self {
            F10x | F12x | F11n | F11x | F10t => 1,
            F20t | F22x | F21t | F21s | F21h | F21c | F23x | F22b | F22t | F22s | F22c => 2,
            F30t | F32x | F31i | F31t | F31c | F35c | F3rc => 3,
            F45cc | F4rcc => 4,
            F51l => 5,
        }
    }

    /// How many bits hold the register operand at `position`; for a range, its first register.
    pub const fn register_bits(self, position: usize) -> u8 {
        match self.register_layout() {
            RegisterLayout::Fixed(fields) if position < fields.len() => fields[position].1,
            RegisterLayout::Fixed(_) => 0,
            RegisterLayout::List => LIST[0].1,
            RegisterLayout::Range => RANGE_FIRST.1,
        }
    }

    pub const fn is_range(self) -> bool {
        matches!(self.register_layout(), RegisterLayout::Range)
    }

    #[inline(always)]
    pub(super) const fn register_layout(self) -> RegisterLayout {
        use Format::*;
        RegisterLayout::Fixed(match self {
            F10x | F10t | F20t | F30t => [ABSENT; 3],
            F11n => [(8, 4), ABSENT, ABSENT],
            F11x | F21t | F21s | F21h | F21c | F31i | F31t | F31c | F51l => {
                [(8, 8), ABSENT, ABSENT]
            }
            F12x | F22t | F22s | F22c => [(8, 4), (12, 4), ABSENT],
            F22b => [(8, 8), (16, 8), ABSENT],
            F22x => [(8, 8), (16, 16), ABSENT],
            F32x => [(16, 16), (32, 16), ABSENT],
            F23x => [(8, 8), (16, 8), (24, 8)],
            F35c | F45cc => return RegisterLayout::List,
            F3rc | F4rcc => return RegisterLayout::Range,
        })
    }

    /// Where the literal, offset or index is.
    #[inline(always)]
    pub(super) const fn value_bits(self) -> Bits {
        use Format::*;
        match self {
            F10x | F12x | F11x | F22x | F23x | F32x => ABSENT,
            F11n => (12, 4),
            F10t => (8, 8),
            F22b => (24, 8),
            F20t | F21t | F21s | F21h | F22t | F22s => (16, 16),
            F21c | F22c | F35c | F3rc | F45cc | F4rcc => (16, 16),
            F30t | F31i | F31t | F31c => (16, 32),
            F51l => (16, 64),
        }
    }

    /// Indices are unsigned; literals and offsets are signed.
    #[inline(always)]
    pub(super) const fn has_index(self) -> bool {
        use Format::*;
        matches!(self, F21c | F22c | F31c | F35c | F3rc | F45cc | F4rcc)
    }

    #[inline(always)]
    pub(super) const fn has_proto(self) -> bool {
        matches!(self, Self::F45cc | Self::F4rcc)
    }
}
