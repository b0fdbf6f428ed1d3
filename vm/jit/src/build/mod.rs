//! The recorder's interface: it describes what the program does, and the builder makes IR of it.
//!
//! The forward optimisations in `opt` run as each instruction arrives, so nothing is built only to
//! be removed. No method fails. If a buffer fills, the trace is marked and compiling it fails.

mod begin;
mod calls;
mod end;
mod slots;
mod snapshot;

pub(crate) use begin::Origin;
pub use begin::{LoopRegister, LoopShape};
pub(crate) use end::WORKING_REGISTERS;
pub use slots::{LiveSet, Liveness, When};

use crate::ir::*;
use crate::opt::{self, FactTable, Pass, Passes};
use crate::target::Target;

pub struct Builder {
    pub(crate) target: Target,
    pub(crate) passes: Passes,
    pub(crate) trace: Trace,
    pub(crate) origin: Origin,
    pub(crate) overflowed: bool,

    liveness: Liveness,
    slots: [Value; Slot::COUNT],
    frame: FrameIdx,
    pub(crate) pc: u32,
    retries: u8,
    /// Of the state before the current instruction, once a guard has needed it.
    snapshot: Option<Snapshot>,
    /// The loop whose label this side trace may still jump back to.
    pub(crate) enclosing: Option<opt::Enclosing>,

    pub(crate) facts: FactTable,
    pub(crate) expressions: opt::Expressions,
    pub(crate) guards: opt::Guards,
    pub(crate) memory: opt::Memory,
    pub(crate) objects: opt::Objects,
}

impl Builder {
    pub(crate) fn new(target: Target, passes: Passes, liveness: Liveness) -> Self {
        Self {
            target,
            passes,
            trace: Trace::new(),
            origin: Origin::NONE,
            overflowed: false,
            liveness,
            slots: [Value::NONE; Slot::COUNT],
            frame: FrameIdx(0),
            pc: 0,
            retries: 0,
            snapshot: None,
            enclosing: None,
            facts: FactTable::new(),
            expressions: opt::Expressions::new(),
            guards: opt::Guards::new(),
            memory: opt::Memory::new(),
            objects: opt::Objects::new(),
        }
    }

    /// The trace so far, or after compiling, as it was compiled.
    pub fn listing(&self) -> impl std::fmt::Display {
        &self.trace
    }

    /// How the trace ends, in a word.
    pub fn ending(&self) -> &'static str {
        match self.trace.end {
            End::Exit(exit) => self.trace[exit].reason.name(),
            End::Loop | End::Rejoin => "loop",
            End::Jump { .. } => "jump",
            End::Switch(_) => "switch",
            End::Return => "return",
            End::Call { callee: Callee::Interpreter, .. } => "interpreter",
            End::Call { .. } => "call",
        }
    }

    /// Says that the current instruction has run, and led to `pc`.
    pub fn step(&mut self, pc: u32) {
        self.trace.steps += 1;
        self.advance(pc);
    }

    /// How many instructions have run.
    pub fn length(&self) -> usize {
        self.trace.steps.into()
    }

    /// How many instructions of IR have been made.
    pub fn size(&self) -> usize {
        self.trace.insts.len()
    }

    /// Moves on to the instruction at `pc`, where later guards resume.
    pub fn advance(&mut self, pc: u32) {
        self.pc = pc;
        self.retries = 0;
        self.snapshot = None;
    }

    /// How many traces before this one guessed wrongly about the current instruction.
    pub fn retries(&self) -> u8 {
        self.retries
    }

    /// Whether the trace should end now, while there is room to end it.
    pub fn is_nearly_full(&self) -> bool {
        let trace = &self.trace;
        trace.insts.len() > MAX_INSTS * 5 / 8
            || trace.exits.len() > MAX_EXITS / 2
            || trace.entries.len() > MAX_ENTRIES * 3 / 4
            || trace.frames.len() > MAX_FRAMES - 2
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.trace[value].ty
    }

    pub fn constant(&mut self, ty: Type, bits: i64) -> Value {
        self.pure(Op::Const(ty.canonical(bits)), ty, [])
    }

    pub fn int(&mut self, value: i32) -> Value {
        self.constant(Type::Int, value.into())
    }

    pub fn address(&mut self, address: u32) -> Value {
        self.int(address as i32)
    }

    /// The word at `offset` in the thread's state.
    pub fn thread_word(&mut self, offset: usize) -> Value {
        self.pure(Op::Thread(offset as u8), Type::Int, [])
    }

    pub(crate) fn is_on(&self, pass: Pass) -> bool {
        self.passes.has(pass)
    }

    /// Adds an instruction as it is.
    pub(crate) fn append(&mut self, inst: Inst) -> Value {
        let value = Value(self.trace.insts.len() as u16);
        if self.trace.insts.push(inst).is_err() {
            self.overflowed = true;
            return Value::NONE;
        }
        let (facts, guards) = self.relying(|builder| builder.facts_of(&inst));
        self.facts.push(&self.trace, facts, guards);
        self.expressions.make_room(&self.trace);
        if inst.exit.is_some() {
            self.memory.observe(value);
        }
        value
    }

    /// Adds an instruction that may exit.
    pub(crate) fn append_exiting(&mut self, inst: Inst, reason: Reason) -> Value {
        let exit = Some(self.exit(reason));
        self.append(Inst { exit, ..inst })
    }

    /// Notes a push that found its buffer full.
    pub(crate) fn check<T>(&mut self, pushed: Result<(), T>) {
        self.overflowed |= pushed.is_err();
    }
}
