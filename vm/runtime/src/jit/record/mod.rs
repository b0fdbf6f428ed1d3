//! The recorder: describes each instruction to the compiler, then has the interpreter run it.
//!
//! So it sees real values, and chooses by them what to speculate on. Whatever it takes from them
//! it must guard, unless the verifier has proved it. A guard that resumes at the instruction that
//! made it gives `Reason::Speculation`, so that the trace that grows there tries something else.

mod arithmetic;
mod arrays;
mod branches;
mod calls;
mod fields;
mod growth;
mod intrinsics;
mod locks;
mod loops;
mod types;

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use dexfmt::{Instruction, Op};
use fulmar_jit::{Builder, Growth, LiveSet, Reason, Slot, Type, Value, When};

pub(super) use calls::{argument_types, declared_result, result_type};
pub(super) use intrinsics::is_intrinsic;

use super::compile::Start;
use super::report::Place;
use super::{Jit, instruction_at, method_at, offset_in};
use crate::class::Method;
use crate::fault::Thrown;
use crate::heap::Object;
use crate::interpreter;
use crate::memory::address_of;
use crate::thread::{Frame, Thread};

#[derive(thiserror::Error)]
pub(super) enum Abort {
    #[error("an exception was thrown")]
    Threw(Thrown),
    #[error("the program did not do as expected")]
    Surprised,
    #[error("the first instruction has not run before")]
    NotReady,
    #[error("it left the loop")]
    LeftLoop,
    #[error("the method is excluded, or has too many registers")]
    Unsuitable,
    #[error("it is too large")]
    TooLarge,
    #[error("the cache is full")]
    CacheFull,
    #[error("the cache was flushed")]
    Flushed,
    #[error("another thread has compiled it")]
    Overtaken,
}

impl std::fmt::Debug for Abort {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

pub(super) struct Recording {
    /// What it starts at.
    pub kind: &'static str,
    pub start: Place,
    pub end: Place,
    /// Each bytecode, if traces are being dumped.
    pub path: Vec<Place>,
    /// Whether the thread is now at a head that has code, or will once this trace is installed.
    pub has_compiled_successor: bool,
}

/// What is to be done once an instruction has been described.
enum Flow {
    /// Run it. A call is followed into its callee.
    Step,
    /// Run the whole call. It must give this result, if one is named.
    StepOver(Option<u32>),
    /// Run the `throw`, and go to the handler.
    Catch,
    /// Nothing: the trace has ended before it.
    Ended,
}

/// Why an instruction was not described. It may have added guards, but has had no effect.
enum Decline {
    /// It must first resolve or initialise something.
    NotReady,
    /// It is about to throw.
    Throws,
    /// The interpreter can do it, and come back.
    Rare,
}

type Outcome<T = Flow> = Result<T, Decline>;

struct Recorder<'a> {
    jit: &'a Jit,
    thread: &'a Thread,
    builder: &'a mut Builder,
    epoch: u32,
    growth: Growth,
    /// How many earlier recordings from here came to nothing.
    failures: u8,
    /// In bytecodes.
    max_length: usize,
    frame: Frame,
    method: &'static Method,
    pc: u32,
    instruction: Instruction,
    /// What a `move-exception` is about to take.
    exception: Value,
    recording: Recording,
}

pub(super) fn record(
    jit: &Jit,
    thread: &Thread,
    builder: &mut Builder,
    start: Start,
) -> Result<Recording, Abort> {
    let (frame, place) = (thread.frame(), Place::of(thread.frame()));
    let Place { method, pc } = place;
    let recording = Recording {
        kind: "",
        start: place,
        end: place,
        path: Vec::new(),
        has_compiled_successor: false,
    };
    let mut recorder = Recorder {
        jit,
        thread,
        builder,
        epoch: start.epoch(),
        growth: Growth::default(),
        failures: 0,
        max_length: 0,
        frame,
        method,
        pc,
        instruction: instruction_at(pc),
        exception: Value::NONE,
        recording,
    };
    let may_end_at_once = recorder.begin(start)?;
    recorder.run(may_end_at_once)?;
    recorder.recording.end = Place::of(recorder.frame);
    Ok(recorder.recording)
}

pub(super) fn liveness(method: u32, pc: u32, when: When, live: &mut LiveSet) -> u16 {
    let method = method_at(method);
    let (analysis, offset) = (method.analysis(), offset_in(method, pc));
    let registers =
        if when == When::During { analysis.live_across(offset) } else { analysis.live_in(offset) };
    live.0.iter_mut().zip(registers.words()).for_each(|(word, bits)| *word = bits);
    method.registers()
}

impl Recorder<'_> {
    /// Says whether the trace may end without having run anything. One that starts where another
    /// gave up on an instruction may not, or the two could hand it back and forth for ever.
    fn begin(&mut self, start: Start) -> Result<bool, Abort> {
        let (method, pc) = (self.method, self.pc);
        let mut shared = self.jit.shared.lock();
        if shared.epoch != self.epoch {
            return Err(Abort::Flushed);
        }
        self.failures = shared.policy.failures(pc);
        self.max_length = growth::max_length(self.failures);
        let key =
            if let Start::Here { is_method: true, .. } = start { method.address() } else { pc };
        let head = shared.cache.head(key);
        let exit = match start {
            Start::Exit { exit, .. } => Some(exit),
            Start::Here { .. } => head.map(|head| head.exit),
        };
        if exit.is_some_and(|exit| shared.cache.has_grown(exit)) {
            return Err(Abort::Overtaken);
        }
        let reason = exit.map_or(Reason::Head, |exit| shared.cache.exit(exit).reason);
        let is_root = matches!(reason, Reason::Head | Reason::Invariant | Reason::Bounds);
        match exit {
            Some(exit) => {
                self.growth = if is_root { Growth::default() } else { shared.cache.growth(exit) };
                self.builder.begin_exit(&shared.cache, exit);
            }
            None if !self.is_suitable(method, Slot(0)) => return Err(Abort::Unsuitable),
            None if key == pc => self.builder.begin_head(method.address(), pc),
            None => {
                let types = method.arguments().map(|(_, letter)| calls::type_of(letter));
                let first = method.registers() - method.ins;
                self.builder.begin_method(key, pc, first, !method.is_static(), types);
                method.analysis().note_compiled_entry(method);
                self.recording.kind = "method";
                return Ok(true);
            }
        }
        drop(shared);
        self.recording.kind = reason.name();
        if reason == Reason::Return {
            self.builder.advance(pc);
        } else if is_root && self.begin_loop() {
            self.recording.kind = "loop";
        }
        Ok(!is_root && reason != Reason::Speculation)
    }

    fn run(&mut self, mut may_end: bool) -> Result<(), Abort> {
        let mut came_from_above = self.recording.kind != "method";
        loop {
            let is_fused =
                matches!(self.instruction.opcode.op(), Op::MoveResult(_) | Op::MoveException);
            if may_end && !is_fused && self.end_here(came_from_above)? {
                return Ok(());
            }
            if self.jit.options.dump.is_some() {
                self.recording.path.push(Place::of(self.frame));
            }
            if let Some(written) = self.instruction.def() {
                self.method.analysis().note_compiled_write(written);
            }
            match self.describe() {
                Ok(Flow::Ended) => return Ok(()),
                Ok(flow) => self.execute(&flow)?,
                Err(decline) => return self.decline(&decline),
            }
            let (frame, pc) = (self.thread.frame(), self.thread.frame().instruction_address());
            came_from_above = frame == self.frame && pc <= self.pc;
            (self.frame, self.pc, self.instruction) = (frame, pc, instruction_at(pc));
            self.method = Place::of(frame).method;
            debug_assert_eq!(self.method.address(), self.builder.current_frame().method);
            self.builder.step(pc);
            may_end = true;
        }
    }

    fn describe(&mut self) -> Outcome {
        match self.instruction.opcode.op() {
            Op::Nop | Op::Goto => {}
            Op::Move(kind) => {
                self.builder.copy(self.register(0), self.register(1), 1 + u16::from(kind.is_wide()))
            }
            Op::MoveResult(kind) => {
                self.builder.take_result(self.register(0), 1 + u16::from(kind.is_wide()))
            }
            Op::MoveException => self.define(self.exception),
            Op::Const => self.constant(Type::Int),
            Op::ConstWide => self.constant(Type::Long),
            Op::ConstString => self.const_string()?,
            Op::ConstClass => self.const_class()?,

            Op::Neg(_) | Op::Not(_) | Op::Convert(..) | Op::Truncate(_) => self.unary(),
            Op::Binary(op, numeric) => self.binary(op, numeric)?,
            Op::BinaryLiteral(op) => self.binary_literal(op)?,
            Op::ReverseSub => self.reverse_sub(),
            Op::Compare(numeric, unordered) => self.compare(numeric, unordered),

            Op::If(condition) => self.branch(condition, true),
            Op::IfZero(condition) => self.branch(condition, false),
            Op::PackedSwitch | Op::SparseSwitch => return self.switch(),
            Op::Throw => return self.throw(),
            Op::Invoke(kind) => return self.invoke(kind),
            Op::ReturnVoid | Op::Return(_) => return Ok(self.return_from_method()),

            Op::InstanceGet(_) | Op::InstancePut(_) | Op::StaticGet(_) | Op::StaticPut(_) => {
                self.field()?
            }
            Op::NewInstance => self.new_instance()?,
            Op::ArrayLength => self.array_length()?,
            Op::ArrayGet(_) => self.array_get()?,
            Op::ArrayPut(_) => self.array_put()?,
            Op::NewArray => self.new_array()?,
            Op::FilledNewArray => self.filled_new_array()?,
            Op::FillArrayData => self.fill_array_data()?,
            Op::CheckCast => self.check_cast()?,
            Op::InstanceOf => self.instance_of()?,
            Op::MonitorEnter => self.monitor(true)?,
            Op::MonitorExit => self.monitor(false)?,
            Op::InvokePolymorphic
            | Op::InvokeCustom
            | Op::ConstMethodHandle
            | Op::ConstMethodType => {
                return Err(Decline::Throws);
            }
        }
        Ok(Flow::Step)
    }

    fn execute(&mut self, flow: &Flow) -> Result<(), Abort> {
        let thread = self.thread;
        match (flow, interpreter::step(thread)) {
            (Flow::Catch, Err(thrown)) => interpreter::unwind(thread, thrown).map_err(Abort::Threw),
            (_, Err(thrown)) => Err(Abort::Threw(thrown)),
            (Flow::StepOver(expected), Ok(())) => {
                while thread.frame() != self.frame {
                    interpreter::step(thread).map_err(Abort::Threw)?;
                }
                let is_expected =
                    expected.is_none_or(|expected| expected == thread.result.get() as u32);
                if is_expected { Ok(()) } else { Err(Abort::Surprised) }
            }
            _ => Ok(()),
        }
    }

    fn decline(&mut self, decline: &Decline) -> Result<(), Abort> {
        match decline {
            Decline::NotReady if self.builder.length() == 0 => return Err(Abort::NotReady),
            Decline::NotReady => self.builder.end_with_exit(Reason::Unfinished),
            Decline::Throws if self.instruction.opcode.op() == Op::Throw => {
                self.builder.end_with_exit(Reason::Interpret)
            }
            // It may be only this once, so try again before settling for the slow way.
            Decline::Throws if self.failures < 2 => return Err(Abort::Surprised),
            Decline::Throws | Decline::Rare => self.leave_to_interpreter(),
        }
        Ok(())
    }

    /// Has the cache flushed if `is_broken` is ever set for `member`. Fails if it already is.
    fn assume<Member>(&self, member: &'static Member, is_broken: &AtomicBool) -> bool {
        // The flag is set before the assumptions are looked at, so one side sees the other.
        let mut shared = self.jit.shared.lock();
        let holds = !is_broken.load(SeqCst);
        if holds {
            shared.assumptions.insert(address_of(member));
        }
        holds
    }

    fn register(&self, operand: usize) -> u16 {
        self.instruction.register(operand)
    }

    fn operand(&mut self, operand: usize, ty: Type) -> Value {
        self.builder.get(self.register(operand), ty)
    }

    fn define(&mut self, value: Value) {
        self.builder.set(self.register(0), value);
    }

    /// What the operand holds now.
    fn seen_int(&self, operand: usize) -> i32 {
        self.frame.get(self.register(operand)) as i32
    }

    fn seen_object(&self, operand: usize) -> Option<Object> {
        self.frame.object(self.register(operand))
    }

    /// A reference that the instruction goes through, and what it refers to now.
    fn non_null(&mut self, operand: usize) -> Outcome<(Value, Object)> {
        let object = self.seen_object(operand).ok_or(Decline::Throws)?;
        let value = self.operand(operand, Type::Int);
        self.builder.guard_literal(fulmar_jit::Condition::Ne, value, 0, Reason::Null);
        Ok((value, object))
    }
}
