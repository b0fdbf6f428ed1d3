//! One instruction.

use super::dependence::{GuardId, GuardSet};
use super::exit::ExitIdx;
use super::location::Residence;
use super::op::Op;
use super::value::{Type, Value};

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
    pub incoming: Residence,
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
            incoming: Residence::NOWHERE,
            hoisted: false,
            has_second_result: false,
            immediates: 0,
        }
    }

    /// Whether any code comes of it.
    #[inline]
    pub fn is_executed(&self) -> bool {
        !self.op.is_pseudo() && self.incoming == Residence::NOWHERE
    }

    /// A value that the trace starts with.
    pub const fn param(ty: Type, incoming: Residence) -> Self {
        let untyped = matches!(ty, Type::Int) && incoming.register.is_none();
        Self { incoming, ..Self::new(Op::Param { untyped }, ty, []) }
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
