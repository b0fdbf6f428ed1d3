//! What a back end must provide.

use super::code::{Code, Fixup, Label, SiteKind};
use super::routine::MethodLayout;
use super::routine::Routine;
use crate::ir::*;
use crate::target::Target;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operand {
    Absent,
    Register(Register),
    Immediate(i64),
}

/// An instruction whose registers have been chosen.
pub(crate) struct Operation {
    pub op: Op,
    pub ty: Type,
    /// That of the first operand.
    pub operand_type: Type,
    pub results: [Option<Register>; 2],
    pub args: [Operand; 4],
    pub temporary: Option<Register>,
    /// For a load or a store, where a null base leads.
    pub exit: Option<Label>,
}

impl Operation {
    /// One that has been given no operands yet.
    #[inline]
    pub fn new(inst: &Inst, operand_type: Type) -> Self {
        let (op, ty, args) = (inst.op, inst.ty, [Operand::Absent; 4]);
        Self { op, ty, operand_type, results: [None; 2], args, temporary: None, exit: None }
    }

    pub(super) fn result(&self) -> u8 {
        self.results[0].expect("it has a result").number()
    }

    /// The number of the register that operand `at` is in.
    pub(super) fn register(&self, at: usize) -> u8 {
        match self.args[at] {
            Operand::Register(register) => register.number(),
            other => unreachable!("{:?} has {other:?} for operand {at}", self.op),
        }
    }

    pub(super) fn has(&self, at: usize) -> bool {
        !matches!(self.args[at], Operand::Absent)
    }

    pub(super) fn exit(&self) -> Label {
        self.exit.expect("it has an exit")
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    /// Whether it writes a result before it has read all its operands.
    pub writes_early: bool,
    pub temporary: bool,
}

/// Every branch to a [`Label`] takes four bytes, so that it can be pointed elsewhere.
pub(crate) trait Machine {
    const TARGET: Target;
    /// Added to an address that is jumped to by way of a register.
    const CODE_TAG: u32;
    const FRAME_POINTER: usize;
    const LINK_REGISTER: usize;
    /// Holds the address to go to, on the way in.
    const ENTRY_REGISTER: usize;
    /// An unconditional branch, to be retargeted.
    const JUMP: [u8; 4];

    /// Whether operand `at` of `inst` can be the constant `bits` without a register.
    fn is_immediate(inst: &Inst, at: usize, bits: i64) -> bool;
    fn needs(inst: &Inst) -> Needs;
    fn emit(code: &mut Code, operation: &Operation);

    fn copy(code: &mut Code, ty: Type, to: Location, from: Location);
    fn constant(code: &mut Code, ty: Type, to: Location, bits: i64);
    /// Loads or stores `slot` and the next, if one instruction can.
    fn pair(code: &mut Code, load: bool, slot: Slot, low: Register, high: Register) -> bool;
    /// If there is an `entry`, the code reads the helper's address there.
    fn call_helper(code: &mut Code, helper: &Helper, entry: Option<u32>, result: Type);

    /// Goes to `full` if the stack limit is passed, and else saves the return address.
    fn prologue(code: &mut Code, full: Label);
    fn save_return_address(code: &mut Code);
    fn return_to_caller(code: &mut Code);
    fn move_frame(code: &mut Code, bytes: i32);
    fn jump(code: &mut Code, to: Label);
    /// Branches if whether a safepoint is wanted equals `wanted`. It reaches 1 MiB.
    fn poll(code: &mut Code, wanted: bool, to: Label);
    fn call(code: &mut Code, to: Label);
    fn call_indirect(code: &mut Code);
    /// Jumps through the table of addresses that follows.
    fn dispatch(code: &mut Code, index: Register);

    /// The branch `instruction` with a new distance, if it reaches.
    fn retarget(instruction: [u8; 4], distance: i32) -> Option<[u8; 4]>;

    /// The start of an `extern "C" fn(*mut ThreadState)`, which moves to the thread's stack.
    fn emit_entry(code: &mut Code);
    /// Loads every register from the state, and goes.
    fn emit_resume(code: &mut Code);
    /// The end of that function.
    fn emit_leave(code: &mut Code);
    /// Jumps to the address at `offset` in the state, keeping every register that is not scratch.
    fn emit_landing(code: &mut Code, offset: u32);
    /// Saves every register, and the routine's number in place of `ENTRY_REGISTER`.
    fn emit_departure(code: &mut Code);
    fn emit_routine(code: &mut Code, routine: Routine, departure: Label);

    /// What a stored trace's stubs call. It goes where the table at `links` says, keeping every
    /// register, or to `exit` if that has no entry or a safepoint is wanted.
    fn emit_stored_exit(code: &mut Code, links: u32, exit: Label);

    /// What stored code calls for a method that has none. `uncompiled` is [`Routine::Call`].
    fn emit_stored_call(code: &mut Code, layout: MethodLayout, uncompiled: u32);

    /// Fills in every address, for code that will lie at `address`.
    fn link(code: &mut Code, address: u32, resolve: impl Fn(Label) -> u32) {
        for &Fixup { site, kind, label } in &code.fixups {
            let to = if let Label::Local(offset) = label {
                address + u32::from(offset)
            } else {
                resolve(label)
            };
            let bytes =
                code.bytes[site.into()..].first_chunk_mut().expect("a stub follows every site");
            match kind {
                SiteKind::Branch => {
                    let distance = to.wrapping_sub(address + u32::from(site)) as i32;
                    *bytes =
                        Self::retarget(*bytes, distance).expect("a branch that reaches was chosen");
                }
                SiteKind::Word => *bytes = (to + Self::CODE_TAG).to_le_bytes(),
                SiteKind::Mark => {}
            }
        }
    }
}
