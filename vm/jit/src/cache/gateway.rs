//! Runs compiled code, through the routines at the start of the cache.

use super::memory::CodeMemory;
use crate::backend::{Code, Label, Machine, Native, Routine};
use fulmar_core::layout::{CompiledState, Landings, ThreadState};
use std::io;

/// How compiled code gave control back. Each address is in that code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    Exit(u32),
    /// A load or a store met null, or a page that has vanished.
    Trap(u32),
    /// It wants the runtime to make a call, whose arguments it has in place.
    Call(u32),
    /// It wants one instruction interpreted.
    Interpret(u32),
    /// A method has returned to its interpreted caller, in a [run alone](Gateway::run_alone).
    Return,
    /// It is watched, and has a [`Report`](crate::Report).
    Report(u32),
}

impl Departure {
    #[inline]
    pub(super) fn address(self) -> Option<u32> {
        match self {
            Self::Exit(at) | Self::Trap(at) | Self::Call(at) | Self::Interpret(at) => Some(at),
            Self::Report(at) => Some(at),
            Self::Return => None,
        }
    }
}

/// What is needed to run compiled code. It never changes, so using it takes no lock.
#[derive(Clone, Copy, Debug)]
pub struct Gateway {
    start: u32,
    resume: u32,
    leave: u32,
    first_trace: u32,
    end: u32,
    routines: [u32; Routine::ALL.len()],
}

impl Gateway {
    pub(super) fn install(memory: &mut CodeMemory) -> io::Result<(Self, u32)> {
        let start = memory.start();
        let mut code = Box::new(Code::new());
        Native::emit_entry(&mut code);
        let resume = start + u32::from(code.position());
        Native::emit_resume(&mut code);
        let leave = start + u32::from(code.position());
        Native::emit_leave(&mut code);
        let departure = Label::Local(code.position());
        Native::emit_departure(&mut code);
        Native::emit_landing(&mut code, Routine::DEPARTED);
        let routines = Routine::ALL.map(|routine| {
            let address = start + u32::from(code.position());
            match routine.landing() {
                Some(offset) => Native::emit_landing(&mut code, offset),
                None => Native::emit_routine(&mut code, routine, departure),
            }
            address
        });
        Native::link(&mut code, start, |_| unreachable!("the routines refer only to each other"));
        memory.write(start, &code.bytes)?;
        let first_trace = start + u32::from(code.position()).next_multiple_of(4);
        let end = start + memory.size() as u32;
        Ok((Self { start, resume, leave, first_trace, end, routines }, first_trace))
    }

    #[inline]
    pub(super) fn routine(&self, routine: Routine) -> u32 {
        self.routines[routine as usize]
    }

    pub(super) fn first_trace(&self) -> u32 {
        self.first_trace
    }

    /// The start and the size of the routines.
    pub fn routines(&self) -> (u32, u32) {
        (self.start, self.first_trace - self.start)
    }

    /// What to call in place of a method that has no code. All code lies above it.
    pub fn uncompiled_entry(&self) -> u32 {
        self.routine(Routine::Call) + Native::CODE_TAG
    }

    /// The return address of a frame that runs compiled, for a caller that does not.
    #[inline]
    pub fn interpreter_return(&self) -> u32 {
        self.routine(Routine::Return) + Native::CODE_TAG
    }

    /// Takes a call, with its registers as they were, that only the runtime can make.
    pub fn repeat_call(&self) -> u32 {
        self.routine(Routine::RepeatCall) + Native::CODE_TAG
    }

    /// A return address like the interpreter's, at another address, for the runtime to tell some frames from the rest.
    pub fn watermark_return(&self) -> u32 {
        self.routine(Routine::WatermarkReturn) + Native::CODE_TAG
    }

    #[inline]
    pub fn is_in_trace(&self, address: usize) -> bool {
        (self.first_trace as usize..self.end as usize).contains(&address)
    }

    /// Where a thread that faulted at `pc` should go on, with `pc` in its link register.
    pub fn trap_handler(&self, pc: usize) -> Option<u32> {
        self.is_in_trace(pc).then(|| self.routine(Routine::Trap))
    }

    /// Gives the address to jump to, to run from `address` with the saved registers and this frame.
    #[inline]
    pub fn resume(&self, saved: &mut CompiledState, frame: u32, address: u32) -> u32 {
        saved.general[Native::FRAME_POINTER] = frame as usize;
        saved.general[Native::ENTRY_REGISTER] = (address | Native::CODE_TAG) as usize;
        self.resume + Native::CODE_TAG
    }

    /// How compiled code has just departed, and its frame, which after a call is the callee's.
    #[inline]
    pub fn departure(saved: &CompiledState) -> (Departure, u32) {
        let link = saved.general[Native::LINK_REGISTER] as u32;
        let departure = match Routine::ALL[saved.general[Native::ENTRY_REGISTER]] {
            Routine::Exit => Departure::Exit(link),
            Routine::Trap => Departure::Trap(link),
            Routine::RepeatCall | Routine::Call => Departure::Call(link),
            Routine::Interpret => Departure::Interpret(link),
            Routine::Returned | Routine::Return | Routine::WatermarkReturn => Departure::Return,
            Routine::Report => Departure::Report(link),
        };
        (departure, saved.general[Native::FRAME_POINTER] as u32)
    }

    /// Runs from `address` with no interpreter, so that whatever would go to one departs.
    ///
    /// # Safety
    /// `state` must be the calling thread's, and its saved registers and the frame must be what
    /// the code at `address` expects.
    pub unsafe fn run_alone(
        &self,
        state: *mut ThreadState,
        frame: u32,
        address: u32,
    ) -> (Departure, u32) {
        let [entry, called, returned, departed] = [
            self.start,
            self.routine(Routine::RepeatCall),
            self.routine(Routine::Returned),
            self.leave,
        ]
        .map(|address| (address + Native::CODE_TAG) as usize);
        // SAFETY: the entry routine has this signature, and the caller vouches for the rest.
        unsafe {
            let usual =
                (&raw mut (*state).landings).replace(Landings { called, returned, departed });
            self.resume(&mut (*state).compiled, frame, address);
            std::mem::transmute::<*const (), extern "C" fn(*mut ThreadState)>(entry as _)(state);
            (*state).landings = usual;
            Self::departure(&(*state).compiled)
        }
    }
}
