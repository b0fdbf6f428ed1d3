//! Branches, calls and returns.
#![allow(non_snake_case)]

use std::sync::atomic::Ordering::Relaxed;

use dexfmt::{Condition, Instruction, InvokeKind, Kind, Registers, Switch};
use fulmar_core::layout::FrameHeader;

use super::{Machine, Outcome, Pace, Stop, is_hot};
use crate::class::Method;
use crate::heap::Object;
use crate::interpreter::invoke::INVOKE_UNITS;
use crate::memory::pointer;
use crate::sync::publication_fence;
use crate::thread::{Frame, HEADER_SIZE};

/// The operations that have no common case.
macro_rules! always_slow {
    ($($op:ident),*) => {$(
        #[inline(always)]
        pub(super) fn $op(&mut self, _: Instruction) -> Outcome {
            Err(Stop::Slow)
        }
    )*};
}

impl Machine<'_> {
    always_slow!(Throw, FilledNewArray, FillArrayData);
    always_slow!(InvokePolymorphic, InvokeCustom, ConstMethodHandle, ConstMethodType);

    #[inline(always)]
    pub(super) fn Nop(&mut self, it: Instruction) -> Outcome {
        if self.mask == Pace::Run as u8 { self.next(it) } else { Err(Stop::Done) }
    }

    #[inline(always)]
    fn jump(&mut self, offset: i32) -> Outcome {
        self.pc = self.pc.wrapping_offset(offset as isize);
        if offset > 0 {
            Ok(())
        } else if self.thread.stack_limit().load(Relaxed) == 0 {
            Err(Stop::Poll)
        } else if self.thread.jit.tick(self.address()) {
            Err(Stop::HotBranch)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub(super) fn Goto(&mut self, it: Instruction) -> Outcome {
        self.jump(it.offset())
    }

    #[inline(always)]
    pub(super) fn If(&mut self, it: Instruction, condition: Condition) -> Outcome {
        if condition.holds(self.get(it, 0), self.get(it, 1)) {
            self.jump(it.offset())
        } else {
            self.next(it)
        }
    }

    #[inline(always)]
    pub(super) fn IfZero(&mut self, it: Instruction, condition: Condition) -> Outcome {
        if condition.holds(self.get(it, 0), 0) { self.jump(it.offset()) } else { self.next(it) }
    }

    #[inline(always)]
    pub(super) fn PackedSwitch(&mut self, it: Instruction) -> Outcome {
        self.switch(it, true)
    }

    #[inline(always)]
    pub(super) fn SparseSwitch(&mut self, it: Instruction) -> Outcome {
        self.switch(it, false)
    }

    #[inline(always)]
    fn switch(&mut self, it: Instruction, is_packed: bool) -> Outcome {
        // SAFETY: the code is verified, so the offset leads to a whole table of the right kind.
        let switch = unsafe {
            let table = self.pc.offset(it.offset() as isize);
            let count = usize::from(*table.add(1));
            let units = if is_packed { 4 + 2 * count } else { 2 + 4 * count };
            let switch =
                Switch::decode(std::slice::from_raw_parts(table, units), 0).unwrap_unchecked();
            std::hint::assert_unchecked(switch.is_packed() == is_packed);
            switch
        };
        match switch.lookup(self.get(it, 0)) {
            Some(offset) => self.jump(offset),
            None => self.next(it),
        }
    }

    #[inline(always)]
    pub(super) fn Invoke(&mut self, it: Instruction, kind: InvokeKind) -> Outcome {
        let named = self.file.resolved_method(it.index()).ok_or(Stop::Slow)?;
        let callee = match kind {
            InvokeKind::Static => named.is_callable_statically.load(Relaxed).then_some(named),
            InvokeKind::Direct => self.object(it, 0).filter(|_| !named.is_static()).map(|_| named),
            InvokeKind::Super => self.object(it, 0).and(self.method().class().select_super(named)),
            InvokeKind::Virtual | InvokeKind::Interface if !named.is_virtual() => None,
            InvokeKind::Virtual | InvokeKind::Interface => {
                self.non_null(it, 0)?.class().select(named)
            }
        };
        self.push(callee.ok_or(Stop::Slow)?, it.registers)
    }

    #[inline(always)]
    fn push(&mut self, callee: &'static Method, arguments: Registers) -> Outcome {
        let caller = self.frame();
        let start = caller.address() + self.method().frame_size;
        let end = start + callee.frame_size;
        if end >= self.thread.stack_limit().load(Relaxed) {
            return Err(Stop::Slow);
        }
        let first = pointer::<u32>(end).wrapping_sub(arguments.len());
        // SAFETY: the frame is inside the stack, and its last registers take the arguments.
        let pass = |position, register| unsafe { first.add(position).write(self.read(register)) };
        match arguments {
            // A loop over constant positions unrolls, and keeps the list out of memory.
            Registers::List { count, list } => {
                (0..list.len())
                    .take_while(|&at| at < count.into())
                    .for_each(|at| pass(at, list[at]));
            }
            Registers::Range { .. } => {
                arguments.iter().enumerate().for_each(|(at, it)| pass(at, it))
            }
        }
        caller.set_instruction_address(self.address());
        let header = pointer::<FrameHeader>(start);
        // SAFETY: the frame is inside the stack. Its pc is written when it stops or calls.
        unsafe {
            (*header).return_address = 0;
            (*header).caller = caller.address();
            (*header).method = callee.address();
        }
        let entry = callee.entry.load(Relaxed);
        (self.registers, self.pc, self.file) =
            (pointer(start + HEADER_SIZE), pointer(entry), callee.file.get());
        match entry {
            0 => Err(Stop::Unstarted),
            _ if is_hot(self.thread, callee) => Err(Stop::HotMethod),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn ReturnVoid(&mut self, _: Instruction) -> Outcome {
        if self.method().publishes_finals {
            publication_fence();
        }
        self.pop()
    }

    #[inline(always)]
    pub(super) fn Return(&mut self, it: Instruction, kind: Kind) -> Outcome {
        match kind.is_wide() {
            true => self.thread.result.set(self.get(it, 0)),
            // SAFETY: the low half of a cell of this thread.
            false => unsafe { self.thread.result.as_ptr().cast::<u32>().write(self.get(it, 0)) },
        }
        self.pop()
    }

    #[inline(always)]
    fn pop(&mut self) -> Outcome {
        if self.frame().return_address() != 0 {
            return Err(Stop::ReturnToCompiled);
        }
        // SAFETY: without a return address the header is filled in, and a method has a caller.
        let caller = unsafe { Frame::from_address((*self.frame().header()).caller) };
        self.registers = pointer(caller.address() + HEADER_SIZE);
        self.pc = pointer(caller.instruction_address());
        self.file = caller.method().ok_or(Stop::Done)?.file.get();
        self.pc = self.pc.wrapping_add(INVOKE_UNITS);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn MoveResult(&mut self, it: Instruction, kind: Kind) -> Outcome {
        let result = self.thread.result.get();
        if kind.is_wide() { self.define(it, result) } else { self.define(it, result as u32) }
    }

    #[inline(always)]
    pub(super) fn MoveException(&mut self, it: Instruction) -> Outcome {
        self.define(it, self.thread.exception.take().map_or(0, Object::address))
    }
}
