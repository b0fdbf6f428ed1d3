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
    /// A bit for each operand that needs a register, once instructions are selected.
    pub in_registers: u8,
    /// The same for those that are part of the machine's instruction.
    pub immediates: u8,
}

impl Inst {
    pub const NOP: Self = Self::new(Op::Nop, Type::Int, []);

    #[inline]
    pub const fn new<const N: usize>(op: Op, ty: Type, given: [Value; N]) -> Self {
        let mut args = [Value::NONE; 4];
        *args.first_chunk_mut().expect("there are at most four") = given;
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
            in_registers: 0,
            immediates: 0,
        }
    }

    /// Whether any code comes of it.
    #[inline]
    pub fn is_executed(&self) -> bool {
        !self.op.is_pseudo() && self.incoming.is_nowhere()
    }

    /// A value that the trace starts with.
    pub const fn param(ty: Type, incoming: Residence) -> Self {
        let untyped = matches!(ty, Type::Int) && incoming.register.is_none();
        Self { incoming, ..Self::new(Op::Param { untyped }, ty, []) }
    }

    /// The operands that need registers, with their positions.
    #[inline]
    pub fn register_operands(&self) -> impl Iterator<Item = (usize, Value)> {
        self.chosen_operands(self.in_registers)
    }

    #[inline]
    pub fn immediate_operands(&self) -> impl Iterator<Item = (usize, Value)> {
        self.chosen_operands(self.immediates)
    }

    #[inline]
    fn chosen_operands(&self, chosen: u8) -> impl Iterator<Item = (usize, Value)> {
        let mut left = u32::from(chosen);
        std::iter::from_fn(move || {
            let at = (left != 0).then(|| left.trailing_zeros() as usize % self.args.len())?;
            left &= left - 1;
            Some((at, self.args[at]))
        })
    }

    #[inline]
    pub fn operands(&self) -> impl Iterator<Item = Value> + use<> {
        self.args.into_iter().filter(|arg| arg.is_some())
    }
}
