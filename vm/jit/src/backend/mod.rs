//! From IR to machine code.
//!
//! `select` and `assemble` serve both machines. Each [`Machine`] only says which operands fit in
//! an instruction, and encodes what it is given in the registers that it is given.
//!
//! Compiled code keeps the stack pointer at the thread's state, and a frame pointer at the header
//! of the Java frame that the trace started in. A general register that holds an `int` has its
//! upper half clear.

#[cfg(any(test, not(target_arch = "arm")))]
mod aarch64;
#[cfg(any(test, target_arch = "arm"))]
mod armv7;
mod assemble;
mod code;
mod cond;
#[cfg(test)]
pub mod disassemble;
mod select;
mod watch;

pub(crate) use assemble::{AssembledExit, Assembly, Style, assemble};
pub(crate) use code::{Code, Label, SiteKind};
pub use cond::Cond;
pub use select::NULL_PAGE;
pub(crate) use select::select;
pub use watch::Report;
pub(crate) use watch::WATCH_SPILLS;
#[cfg(test)]
pub(crate) use {aarch64::Aarch64, armv7::Armv7};

use crate::ir::*;
use crate::target::Target;
use fulmar_core::layout::{CompiledState, FrameHeader, ThreadState};
use std::mem::offset_of;

/// The machine that this program runs on. Any other can only interpret.
pub(crate) type Native = cfg_select! {
    target_arch = "arm" => armv7::Armv7,
    _ => aarch64::Aarch64,
};

const STACK_LIMIT: u32 = offset_of!(ThreadState, stack_limit) as u32;
const CARD_BASE: u32 = offset_of!(ThreadState, card_base) as u32;
const ALLOCATION_TOP: u32 = offset_of!(ThreadState, allocation_top) as u32;
const METERED_STEPS: u32 = offset_of!(ThreadState, metered_steps) as u32;
const COMPILED: usize = offset_of!(ThreadState, compiled);
const SPILLS: u32 = (COMPILED + offset_of!(CompiledState, spills)) as u32;
const GENERAL: u32 = (COMPILED + offset_of!(CompiledState, general)) as u32;
const FLOATING: u32 = (COMPILED + offset_of!(CompiledState, floating)) as u32;
const NATIVE_STACK: u32 = (COMPILED + offset_of!(CompiledState, native_stack)) as u32;
const RETURN_ADDRESS: u32 = offset_of!(FrameHeader, return_address) as u32;
// One instruction loads both.
const _: () = assert!(offset_of!(ThreadState, allocation_end) as u32 == ALLOCATION_TOP + 4);

/// The ways out of compiled code. Each has a routine that saves every register, and returns its
/// number to the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Routine {
    /// Called by an exit's stub.
    Exit,
    /// Entered by the signal handler, with the faulting address in the link register.
    Trap,
    /// Called in place of a method that has no code, or that found the stack limit passed.
    Call,
    /// Called to have one instruction interpreted.
    Interpret,
    /// Returned to by a method that the interpreter called.
    Return,
    WatermarkReturn,
    /// Called by watched code, which then goes on.
    Report,
}

impl Routine {
    pub const ALL: [Self; 7] = [
        Self::Exit,
        Self::Trap,
        Self::Call,
        Self::Interpret,
        Self::Return,
        Self::WatermarkReturn,
        Self::Report,
    ];
}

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
    #[cfg_attr(not(any(test, target_arch = "arm")), expect(dead_code))]
    pub temporary: Option<Register>,
    /// For a load or a store, where a null base leads.
    pub exit: Option<Label>,
}

impl Operation {
    fn result(&self) -> u8 {
        self.results[0].expect("it has a result").number()
    }

    /// The number of the register that operand `at` is in.
    fn register(&self, at: usize) -> u8 {
        match self.args[at] {
            Operand::Register(register) => register.number(),
            other => unreachable!("{:?} has {other:?} for operand {at}", self.op),
        }
    }

    fn has(&self, at: usize) -> bool {
        !matches!(self.args[at], Operand::Absent)
    }

    fn exit(&self) -> Label {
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
    const PROLOGUE_BYTES: u32;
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
    fn call_helper(code: &mut Code, helper: &Helper, result: Type);

    /// Goes to `full` if the stack limit is passed, and else saves the return address.
    fn prologue(code: &mut Code, full: Label);
    fn save_return_address(code: &mut Code);
    fn return_to_caller(code: &mut Code);
    fn move_frame(code: &mut Code, bytes: i32);
    /// Adds `steps`, which is below 4096, to the thread's count.
    fn meter(code: &mut Code, steps: u16);
    fn jump(code: &mut Code, to: Label);
    /// Branches if whether a safepoint is wanted equals `wanted`. It reaches 1 MiB.
    fn poll(code: &mut Code, wanted: bool, to: Label);
    fn call(code: &mut Code, to: Label);
    fn call_indirect(code: &mut Code);
    /// Jumps through the table of addresses that follows.
    fn dispatch(code: &mut Code, index: Register);

    /// The branch `instruction` with a new distance, if it reaches.
    fn retarget(instruction: [u8; 4], distance: i32) -> Option<[u8; 4]>;

    /// `extern "C" fn(*mut ThreadState) -> u32`: loads every register from the state, and goes.
    fn emit_entry(code: &mut Code);
    /// Emits the end that all the routines share.
    fn emit_departure(code: &mut Code);
    fn emit_routine(code: &mut Code, routine: Routine, departure: Label);
}
