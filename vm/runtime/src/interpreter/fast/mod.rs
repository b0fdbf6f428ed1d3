//! The dispatch loop, generated from the opcode table.
//!
//! It trusts the code that it runs to be verified: registers are inside the frame and hold the
//! types that their instructions expect, and branches lead to instructions.

mod arithmetic;
mod control;
mod objects;

use std::sync::atomic::Ordering::Relaxed;

use dexfmt::{BinaryOp::*, Condition::*, InvokeKind::*, Numeric::*, Storage::*};
use dexfmt::{Instruction, Kind::Narrow, Kind::Reference, Kind::Wide, Opcode, VReg};

use crate::class::Method;
use crate::heap;
use crate::loader::DexFile;
use crate::memory::pointer;
use crate::thread::{Frame, HEADER_SIZE, Thread};

/// A mask for each opcode after the first. Stepping turns the second into a `nop`, which stops,
/// so it needs neither a second loop nor a test in this one.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Pace {
    Run = 0xff,
    Step = Opcode::Nop as u8,
}

pub(super) enum Stop {
    /// The step is over, or a return has reached a boundary.
    Done,
    /// The instruction at the pc has been declined, and has had no effect.
    Slow,
    /// A frame has been pushed for a method that is native or has not run before.
    Unstarted,
    /// A backward branch has been taken while a safepoint is asked for.
    Poll,
    HotBranch,
    HotMethod,
    ReturnToCompiled,
}

type Outcome = Result<(), Stop>;

/// The loop's state. Its methods named after an [`Op`](dexfmt::Op) perform it and move the pc.
struct Machine<'t> {
    thread: &'t Thread,
    registers: *mut u32,
    pc: *const u16,
    file: &'static DexFile,
    mask: u8,
}

/// Runs the innermost frame from its pc, and leaves the thread's frame and its pc up to date.
#[inline(never)]
pub(super) fn execute(thread: &Thread, pace: Pace) -> Stop {
    let frame = thread.frame();
    let Some(method) = frame.method() else { return Stop::Done };
    let mut machine = Machine {
        thread,
        registers: pointer(frame.address() + HEADER_SIZE),
        pc: pointer(frame.instruction_address()),
        file: method.file.get(),
        mask: pace as u8,
    };
    let mut opcode = machine.unit(0) as u8;
    if pace == Pace::Step && opcode == Opcode::Nop as u8 {
        frame.advance(Opcode::Nop.units());
        return Stop::Done;
    }
    let stop = loop {
        macro_rules! dispatch {
            ($($value:literal $variant:ident $name:literal $format:ident [$($operands:tt)*]
               $op:ident $(($($argument:tt)*))?;)*) => {
                match opcode {
                    $($value => machine.$op(machine.decode::<$value>(), $($($argument)*)?),)*
                    _ => Err(Stop::Slow),
                }
            };
        }
        if let Err(stop) = dexfmt::for_each_opcode!(dispatch) {
            break stop;
        }
        opcode = machine.unit(0) as u8 & machine.mask;
    };
    machine.frame().set_instruction_address(machine.address());
    thread.set_frame(machine.frame());
    stop
}

/// Whether a method that has just been entered should go to the JIT.
#[inline(always)]
pub(super) fn is_hot(thread: &Thread, method: &Method) -> bool {
    method.compiled_entry.load(Relaxed) != 0 || thread.jit.tick(method.entry.load(Relaxed))
}

/// A register pair, which is only word-aligned.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Pair<T>(T);

impl Machine<'_> {
    #[inline(always)]
    fn unit(&self, at: usize) -> u16 {
        // SAFETY: the pc is at a whole instruction, and no more than that is read.
        unsafe { *self.pc.add(at) }
    }

    #[inline(always)]
    fn decode<const OPCODE: u8>(&self) -> Instruction {
        Instruction::decode_as(const { Opcode::from_byte(OPCODE).unwrap() }, |at| self.unit(at))
    }

    #[inline(always)]
    fn address(&self) -> u32 {
        self.pc.expose_provenance() as u32
    }

    #[inline(always)]
    fn frame(&self) -> Frame {
        // SAFETY: the registers follow the header of the innermost frame.
        unsafe { Frame::from_address(self.registers.expose_provenance() as u32 - HEADER_SIZE) }
    }

    #[inline(always)]
    fn method(&self) -> &'static Method {
        // SAFETY: the loop runs no boundary.
        unsafe { self.frame().method().unwrap_unchecked() }
    }

    /// `T` is a number of one or two words.
    #[inline(always)]
    fn read<T: Copy>(&self, register: VReg) -> T {
        // SAFETY: the code is verified.
        unsafe { self.registers.add(register.into()).cast::<Pair<T>>().read().0 }
    }

    #[inline(always)]
    fn get<T: Copy>(&self, instruction: Instruction, operand: usize) -> T {
        self.read(instruction.register(operand))
    }

    #[inline(always)]
    fn object(&self, instruction: Instruction, operand: usize) -> Option<heap::Object> {
        // SAFETY: the code is verified.
        unsafe { heap::Object::from_address(self.get(instruction, operand)) }
    }

    #[inline(always)]
    fn non_null(&self, instruction: Instruction, operand: usize) -> Result<heap::Object, Stop> {
        self.object(instruction, operand).ok_or(Stop::Slow)
    }

    #[inline(always)]
    fn next(&mut self, instruction: Instruction) -> Outcome {
        self.pc = self.pc.wrapping_add(instruction.units());
        Ok(())
    }

    /// Writes the instruction's result, and moves on.
    #[inline(always)]
    fn define<T: Copy>(&mut self, instruction: Instruction, value: T) -> Outcome {
        // SAFETY: the code is verified.
        unsafe {
            self.registers.add(instruction.register(0).into()).cast::<Pair<T>>().write(Pair(value))
        };
        self.next(instruction)
    }
}
