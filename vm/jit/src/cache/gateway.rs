//! Runs compiled code, through the routines at the start of the cache.

use super::memory::CodeMemory;
use crate::backend::{Code, Label, Machine, Native, Routine};
use fulmar_core::layout::ThreadState;
use std::io;

/// How compiled code gave control back. Each address is in that code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    Exit(u32),
    /// A load or a store met null, or a page that has vanished.
    Trap(u32),
    /// It wants the interpreter to make a call, whose arguments it has in place.
    Call(u32),
    /// It wants one instruction interpreted.
    Interpret(u32),
    /// A method has returned to its interpreted caller.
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
    first_trace: u32,
    end: u32,
    routines: [u32; Routine::ALL.len()],
}

impl Gateway {
    pub(super) fn install(memory: &mut CodeMemory) -> io::Result<(Self, u32)> {
        let start = memory.start();
        let mut code = Box::new(Code::new());
        Native::emit_entry(&mut code);
        let departure = Label::Local(code.position());
        Native::emit_departure(&mut code);
        let routines = Routine::ALL.map(|routine| {
            let address = start + u32::from(code.position());
            Native::emit_routine(&mut code, routine, departure);
            address
        });
        Native::link(&mut code, start, |_| unreachable!("the routines refer only to each other"));
        memory.write(start, &code.bytes)?;
        let first_trace = start + u32::from(code.position()).next_multiple_of(4);
        Ok((Self { start, first_trace, end: start + memory.size() as u32, routines }, first_trace))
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

    /// The same, at another address, for the runtime to tell some frames from the rest.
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

    /// Runs from `address` with `frame` as the current frame. Gives the frame that was current at
    /// the end, which after a call is the callee's.
    ///
    /// # Safety
    /// `state` must be the calling thread's, and its saved registers and the frame must be what
    /// the code at `address` expects.
    #[inline]
    pub unsafe fn run(
        &self,
        state: *mut ThreadState,
        frame: u32,
        address: u32,
    ) -> (Departure, u32) {
        // SAFETY: the entry routine has this signature, and the caller vouches for the rest.
        let (routine, general) = unsafe {
            let general = &raw mut (*state).compiled.general;
            (*general)[Native::FRAME_POINTER] = frame as usize;
            (*general)[Native::ENTRY_REGISTER] = (address | Native::CODE_TAG) as usize;
            let entry = (self.start + Native::CODE_TAG) as usize as *const ();
            let entry: extern "C" fn(*mut ThreadState) -> u32 = std::mem::transmute(entry);
            (entry(state), &*general)
        };
        let link = general[Native::LINK_REGISTER] as u32;
        let departure = match Routine::ALL[routine as usize] {
            Routine::Exit => Departure::Exit(link),
            Routine::Trap => Departure::Trap(link),
            Routine::Call => Departure::Call(link),
            Routine::Interpret => Departure::Interpret(link),
            Routine::Return | Routine::WatermarkReturn => Departure::Return,
            Routine::Report => Departure::Report(link),
        };
        (departure, general[Native::FRAME_POINTER] as u32)
    }
}
