//! Runs compiled code, through the routines at the start of the cache.

use super::memory::CodeMemory;
use crate::backend::{Code, Label, Machine, MethodLayout, Native, Routine};
use fulmar_core::layout::{CodeAddress, CompiledState, Landings, ThreadState};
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
#[derive(Clone, Copy, Debug, bytemuck::NoUninit)]
#[repr(C)]
pub struct Gateway {
    start: u32,
    resume: u32,
    leave: u32,
    end: u32,
    routines: [u32; Routine::ALL.len()],
    /// What stored code takes in place of [`Routine::Exit`] and [`Routine::Call`].
    stored_exit: u32,
    stored_call: u32,
    /// That of the machine which the code is for.
    code_tag: u32,
}

impl Gateway {
    /// For stored code, it is given the address of the table of links.
    pub(super) fn install<M: Machine>(
        memory: &mut CodeMemory,
        stored: Option<(u32, MethodLayout)>,
    ) -> io::Result<Self> {
        let start = memory.start();
        let mut code = Box::new(Code::new());
        M::emit_entry(&mut code);
        let resume = start + u32::from(code.position());
        M::emit_resume(&mut code);
        let leave = start + u32::from(code.position());
        M::emit_leave(&mut code);
        let departure = Label::Local(code.position());
        M::emit_departure(&mut code);
        M::emit_landing(&mut code, Routine::DEPARTED);
        let routines = Routine::ALL.map(|routine| {
            let address = start + u32::from(code.position());
            match routine.landing() {
                Some(offset) => M::emit_landing(&mut code, offset),
                None => M::emit_routine(&mut code, routine, departure),
            }
            address
        });
        let [mut stored_exit, mut stored_call] =
            [Routine::Exit, Routine::Call].map(|routine| routines[routine as usize]);
        if let Some((links, layout)) = stored {
            let (exit, uncompiled) = (Label::Local((stored_exit - start) as u16), stored_call);
            stored_call = start + u32::from(code.position());
            M::emit_stored_call(&mut code, layout, uncompiled + M::CODE_TAG);
            stored_exit = start + u32::from(code.position());
            M::emit_stored_exit(&mut code, links, exit);
        }
        M::link(&mut code, start, |_| unreachable!("the routines refer only to each other"));
        memory.write(start, &code.bytes)?;
        let end = start + u32::from(code.position()).next_multiple_of(4);
        Ok(Self {
            start,
            resume,
            leave,
            end,
            routines,
            stored_exit,
            stored_call,
            code_tag: M::CODE_TAG,
        })
    }

    #[inline]
    pub(super) fn routine(&self, routine: Routine) -> u32 {
        self.routines[routine as usize]
    }

    /// The same for a trace that is going to be stored.
    pub(super) fn stored_routine(&self, routine: Routine) -> u32 {
        match routine {
            Routine::Exit => self.stored_exit,
            Routine::Call => self.stored_call,
            _ => self.routine(routine),
        }
    }

    pub(super) fn end(&self) -> u32 {
        self.end
    }

    /// The start and the size of the routines.
    pub fn routines(&self) -> (u32, u32) {
        (self.start, self.end - self.start)
    }

    /// What to call in place of a method that has no code. A method's state says how far its code is from here.
    pub fn uncompiled_entry(&self) -> u32 {
        self.routine(Routine::Call) + self.code_tag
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

    /// Where a thread that has faulted in a trace should go on, with the fault's address in its link register.
    pub fn trap_handler(&self) -> u32 {
        self.routine(Routine::Trap)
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
        .map(|address| CodeAddress((address + Native::CODE_TAG) as usize));
        // SAFETY: the entry routine has this signature, and the caller vouches for the rest.
        unsafe {
            let usual =
                (&raw mut (*state).landings).replace(Landings { called, returned, departed });
            self.resume(&mut (*state).compiled, frame, address);
            std::mem::transmute::<*const (), extern "C" fn(*mut ThreadState)>(entry.0 as _)(state);
            (*state).landings = usual;
            Self::departure(&(*state).compiled)
        }
    }
}
