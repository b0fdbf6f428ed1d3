//! The intermediate representation: one straight line of SSA instructions.
//!
//! Control flow is only ever a way out. A guard that fails takes an [`Exit`], whose snapshot says
//! which value belongs in each Java register. No collection happens while a trace runs, so
//! references and pointers into objects are ordinary `Int`s.

mod access;
mod condition;
mod dependence;
mod exit;
mod location;
mod op;
mod text;
mod trace;

pub use access::*;
pub use condition::*;
pub(crate) use dependence::*;
pub use exit::*;
pub use location::*;
pub use op::*;
pub(crate) use trace::*;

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

pub(crate) type Args = [Value; 4];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Inst {
    pub op: Op,
    /// Of the result; for a guard, of its operands; for a store, of what it stores.
    pub ty: Type,
    pub args: Args,
    pub exit: Option<ExitIdx>,
    /// The guard that it is, or that it does the work of by faulting.
    pub checks: Option<GuardId>,
    /// The guards that must have passed before it runs.
    pub needs: GuardSet,
    /// Where the value already is when the trace starts. Then the instruction is not executed.
    pub origin: Residence,
    /// Whether it runs once, ahead of the loop.
    pub hoisted: bool,
    /// Whether an [`Op::High`] was made for it, though that may have died since.
    pub has_second_result: bool,
    /// A bit for each operand that needs no register.
    pub immediates: u8,
}

impl Inst {
    pub const NOP: Self = Self::new(Op::Nop, Type::Int, []);

    pub const fn new<const N: usize>(op: Op, ty: Type, given: [Value; N]) -> Self {
        let mut args = [Value::NONE; 4];
        args.split_at_mut(N).0.copy_from_slice(&given);
        Self {
            op,
            ty,
            args,
            exit: None,
            checks: None,
            needs: GuardSet::EMPTY,
            origin: Residence::NOWHERE,
            hoisted: false,
            has_second_result: false,
            immediates: 0,
        }
    }

    /// Whether any code comes of it.
    pub fn is_executed(&self) -> bool {
        self.origin == Residence::NOWHERE && !self.op.is_pseudo()
    }

    /// The operands that need registers, with their positions.
    pub fn register_operands(&self) -> impl DoubleEndedIterator<Item = (usize, Value)> + use<> {
        let immediates = self.immediates;
        let args = self.args.into_iter().enumerate();
        args.filter(move |&(at, arg)| arg.is_some() && immediates >> at & 1 == 0)
    }

    pub fn operands(&self) -> impl Iterator<Item = Value> + use<> {
        self.args.into_iter().filter(|arg| arg.is_some())
    }
}
