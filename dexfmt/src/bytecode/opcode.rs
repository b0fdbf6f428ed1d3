//! The [`Opcode`] enum and its properties, generated from the table.

use super::{Access, Format, IndexKind, Kind, Op, Registers, VReg};

/// An operation's arguments in the table are bare names; these give them their enums.
macro_rules! operation {
    (Move($kind:ident)) => { Op::Move(Kind::$kind) };
    (MoveResult($kind:ident)) => { Op::MoveResult(Kind::$kind) };
    (Return($kind:ident)) => { Op::Return(Kind::$kind) };
    ($op:ident) => { Op::$op };
    ($op:ident $arguments:tt) => {{
        #[allow(unused_imports)]
        use super::{BinaryOp::*, Condition::*, InvokeKind::*, Numeric::*, Storage::*};
        Op::$op $arguments
    }};
}

macro_rules! define_opcodes {
    ($($value:literal $variant:ident $name:literal $format:ident
       [$($access:ident $kind:ident),*] $op:ident $(($($argument:tt)*))?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Opcode {
            $($variant = $value,)*
        }

        impl Opcode {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            #[inline(always)]
            pub const fn from_byte(byte: u8) -> Option<Self> {
                match byte {
                    $($value => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        // Arrays, unlike matches, fold to a constant or one load at every optimisation level.
        const ROWS: &[(Format, Op, Operands); 256] = &{
            let mut rows = [(Format::F10x, Op::Nop, Operands::new(&[])); 256];
            $(rows[$value] = (
                Format::$format,
                operation!($op $(($($argument)*))?),
                Operands::new(&[$((Access::$access, Kind::$kind)),*]),
            );)*
            rows
        };
    };
}

crate::for_each_opcode!(define_opcodes);

/// Held inline so that the table needs no relocation when the VM starts.
#[derive(Clone, Copy)]
struct Operands {
    count: u8,
    list: [(Access, Kind); 3],
}

impl Operands {
    const fn new(operands: &[(Access, Kind)]) -> Self {
        let mut list = [(Access::Use, Kind::Int); 3];
        list.split_at_mut(operands.len()).0.copy_from_slice(operands);
        Self { count: operands.len() as u8, list }
    }
}

impl Opcode {
    #[inline(always)]
    pub const fn format(self) -> Format {
        ROWS[self as usize].0
    }

    #[inline(always)]
    pub const fn op(self) -> Op {
        ROWS[self as usize].1
    }

    /// How each register operand is used. Empty for an argument list.
    #[inline(always)]
    pub const fn operands(self) -> &'static [(Access, Kind)] {
        let operands = &ROWS[self as usize].2;
        operands.list.split_at(operands.count as usize).0
    }

    /// The instruction's length in code units.
    #[inline(always)]
    pub const fn units(self) -> usize {
        self.format().units()
    }

    pub const fn index_kind(self) -> Option<IndexKind> {
        self.op().index_kind()
    }

    /// The register that an instruction with these `registers` writes.
    #[inline(always)]
    pub fn def(self, registers: Registers) -> Option<(VReg, Kind)> {
        let &(access, kind) = self.operands().first()?;
        (access != Access::Use).then(|| (registers.get(0), kind))
    }

    /// The registers that it reads, left operand first. An argument list is not included.
    #[inline(always)]
    pub fn uses(self, registers: Registers) -> impl Iterator<Item = (VReg, Kind)> + Clone {
        let operands = registers.iter().zip(self.operands());
        operands
            .filter(|(_, operand)| operand.0 != Access::Def)
            .map(|(at, operand)| (at, operand.1))
    }

    /// The opcodes that perform `op`, shortest first.
    #[cfg(feature = "write")]
    pub fn forms(op: Op) -> &'static [Self] {
        use {rustc_hash::FxHashMap, std::sync::LazyLock};
        static FORMS: LazyLock<FxHashMap<Op, Vec<Opcode>>> = LazyLock::new(|| {
            let mut opcodes = Opcode::ALL.to_vec();
            opcodes.sort_by_key(|opcode| opcode.units());
            let mut forms = FxHashMap::<_, Vec<_>>::default();
            for opcode in opcodes {
                forms.entry(opcode.op()).or_default().push(opcode);
            }
            forms
        });
        FORMS.get(&op).map_or(&[], Vec::as_slice)
    }
}

impl std::fmt::Display for Opcode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
