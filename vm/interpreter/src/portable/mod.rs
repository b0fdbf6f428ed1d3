//! The loop in Rust, generated from the opcode table. It serves no JIT, and so counts nothing.

mod arithmetic;
mod control;
mod objects;
mod operands;

use dexfmt::{BinaryOp::*, Condition::*, InvokeKind::*, Numeric::*, Storage::*};
use dexfmt::{Kind::Narrow, Kind::Reference, Kind::Wide, Opcode, VReg};

use fulmar_memory::pointer;
use fulmar_object::{self as object, DexFile, Method};
use fulmar_threads::{Frame, HEADER_SIZE, Mutator};

use crate::stop::{Start, Stop};
use operands::{Operands, Value};

/// Masks for each opcode after the first. Stepping turns the second into a `nop`, which stops, so it
/// needs neither a second loop nor a test in this one.
const RUN: usize = 0xff;
const STEP: usize = Opcode::Nop as usize;

type Outcome = Result<(), Stop>;

/// The loop's state. Its methods named after an [`Op`](dexfmt::Op) perform it and move the pc.
struct Machine<'t> {
    thread: Mutator<'t>,
    registers: *mut u32,
    pc: *const u16,
    file: &'static DexFile,
    first_unit: u16,
    /// That of the instruction at the pc, under the mask.
    opcode: usize,
    mask: usize,
}

/// Runs the innermost frame from its pc, and leaves the thread's frame and its pc up to date.
///
/// # Safety
/// As for the loop in assembly, which has more ways to start.
#[inline(never)]
pub(super) unsafe fn execute(thread: &mut Mutator<'_>, start: Start) -> Stop {
    assert!(matches!(start, Start::Run | Start::Step), "there is no compiled code");
    let frame = thread.frame();
    let Some((method, pc)) = frame.method().zip(frame.pc()) else { return Stop::Done };
    let mut machine = Machine {
        // SAFETY: it stands in for the token that is borrowed, and saves a load at each use.
        thread: unsafe { Mutator::new(thread.thread()) },
        registers: pointer(frame.address() + HEADER_SIZE),
        pc: pointer(pc.address()),
        file: method.file.get(),
        first_unit: 0,
        opcode: 0,
        mask: RUN,
    };
    let _ = machine.fetch();
    machine.mask = if start == Start::Run { RUN } else { STEP };
    if start == Start::Step && machine.opcode == Opcode::Nop as usize {
        // SAFETY: there is nothing to perform.
        unsafe { frame.advance(Opcode::Nop.units()) };
        return Stop::Done;
    }
    let stop = loop {
        // SAFETY: the mask has eight bits. Knowing so saves a comparison.
        unsafe { std::hint::assert_unchecked(machine.opcode <= 0xff) };
        macro_rules! dispatch {
            ($($value:literal $variant:ident $name:literal $format:ident [$($operands:tt)*]
               $op:ident $(($($argument:tt)*))?;)*) => {
                match machine.opcode {
                    $($value => machine.$op(machine.decode::<$value>(), $($($argument)*)?),)*
                    _ => Err(Stop::Slow),
                }
            };
        }
        if let Err(stop) = dexfmt::for_each_opcode!(dispatch) {
            break stop;
        }
    };
    // SAFETY: the loop has kept both up to date.
    unsafe {
        machine.frame().set_pc(machine.address());
        thread.set_frame(machine.frame().address());
    }
    stop
}

impl<'t> Machine<'t> {
    #[inline(always)]
    fn no_gc(&self) -> object::NoGc<'t> {
        // SAFETY: the loop comes to no safepoint.
        unsafe { object::NoGc::assume() }
    }

    #[inline(always)]
    fn fetch(&mut self) -> Outcome {
        // SAFETY: the pc is at an instruction.
        self.first_unit = unsafe { *self.pc };
        self.opcode = usize::from(self.first_unit) & self.mask;
        // SAFETY: it is empty. It keeps LLVM from merging the handlers' tails into chains of jumps.
        unsafe {
            std::arch::asm!("/* {} */", inout(reg) self.opcode, options(nostack, preserves_flags))
        };
        Ok(())
    }

    #[inline(always)]
    fn decode<const OPCODE: u8>(&self) -> Operands {
        let (first, pc) = (self.first_unit, self.pc);
        // SAFETY: the pc is at a whole instruction, and no more than that is read.
        let unit = move |at| if at == 0 { first } else { unsafe { *pc.add(at) } };
        Operands::decode(const { Opcode::from_byte(OPCODE).unwrap() }, unit)
    }

    #[inline(always)]
    fn address(&self) -> u32 {
        self.pc.expose_provenance() as u32
    }

    #[inline(always)]
    fn frame(&self) -> Frame<'t> {
        // SAFETY: the registers follow the header of the innermost frame.
        unsafe {
            Frame::from_address(
                self.registers.expose_provenance() as u32 - HEADER_SIZE,
                self.no_gc(),
            )
        }
    }

    #[inline(always)]
    fn method(&self) -> &'static Method {
        // SAFETY: the loop runs no boundary.
        unsafe { self.frame().method().unwrap_unchecked() }
    }

    #[inline(always)]
    fn read<T: Value>(&self, register: VReg) -> T {
        // SAFETY: the code is verified.
        unsafe { T::read(self.registers.add(register.into())) }
    }

    #[inline(always)]
    fn get<T: Value>(&self, instruction: Operands, operand: usize) -> T {
        self.read(instruction.registers[operand])
    }

    #[inline(always)]
    fn object(&self, instruction: Operands, operand: usize) -> Option<object::Object<'t>> {
        // SAFETY: the code is verified.
        unsafe { object::Object::from_address(self.get(instruction, operand), self.no_gc()) }
    }

    #[inline(always)]
    fn non_null(&self, instruction: Operands, operand: usize) -> Result<object::Object<'t>, Stop> {
        self.object(instruction, operand).ok_or(Stop::Slow)
    }

    #[inline(always)]
    fn next(&mut self, instruction: Operands) -> Outcome {
        self.pc = self.pc.wrapping_add(instruction.opcode.units());
        self.fetch()
    }

    /// Writes the instruction's result, and moves on.
    #[inline(always)]
    fn define<T: Value>(&mut self, instruction: Operands, value: T) -> Outcome {
        // SAFETY: the code is verified.
        unsafe { value.write(self.registers.add(instruction.registers[0].into())) };
        self.next(instruction)
    }
}
