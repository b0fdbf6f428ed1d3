//! Register operands.

/// A register's number. A wide value also occupies the next register.
pub type VReg = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Def,
    Use,
    /// The first operand of a two-address form.
    UseDef,
}

/// As much as an opcode says about the value in a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Int,
    Long,
    Float,
    Double,
    Reference,
    /// `int` or `float`. A narrow constant zero is also `null`.
    Narrow,
    /// `long` or `double`.
    Wide,
    /// An operand of an equality test.
    IntOrReference,
}

impl Kind {
    #[inline]
    pub const fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double | Self::Wide)
    }

    /// For the type whose descriptor starts with `letter`; `None` for `void`.
    pub const fn of_descriptor(letter: u8) -> Option<Self> {
        Some(match letter {
            b'Z' | b'B' | b'C' | b'S' | b'I' => Self::Int,
            b'J' => Self::Long,
            b'F' => Self::Float,
            b'D' => Self::Double,
            b'L' | b'[' => Self::Reference,
            _ => return None,
        })
    }
}

/// The registers that an instruction names, in the order of the assembly syntax.
///
/// An argument list names both halves of a wide value; any other operand names only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Registers {
    /// Entries past `count` are zero.
    List {
        count: u8,
        list: [VReg; 5],
    },
    Range {
        first: VReg,
        count: u8,
    },
}

impl Registers {
    pub const NONE: Self = Self::List { count: 0, list: [0; 5] };

    /// # Panics
    /// If there are more than five.
    #[inline(always)]
    pub fn list(registers: &[VReg]) -> Self {
        let mut list = [0; 5];
        list[..registers.len()].copy_from_slice(registers);
        Self::List { count: registers.len() as u8, list }
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        let (Self::List { count, .. } | Self::Range { count, .. }) = self;
        count as usize
    }

    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The register at `position`, which should be less than [`len`](Self::len).
    #[inline(always)]
    pub const fn get(self, position: usize) -> VReg {
        match self {
            Self::List { list, .. } if position < list.len() => list[position],
            Self::List { .. } => 0,
            Self::Range { first, .. } => first.wrapping_add(position as VReg),
        }
    }

    #[inline(always)]
    pub fn iter(self) -> impl ExactSizeIterator<Item = VReg> + DoubleEndedIterator + Clone {
        (0..self.len()).map(move |position| self.get(position))
    }
}

impl<const N: usize> From<[VReg; N]> for Registers {
    #[inline(always)]
    fn from(registers: [VReg; N]) -> Self {
        const { assert!(N <= 5) };
        Self::list(&registers)
    }
}
