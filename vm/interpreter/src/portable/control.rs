//! Branches, calls and returns.
#![allow(non_snake_case)]

use dexfmt::{Condition, InvokeKind, Kind, Switch};
use fulmar_core::layout::FrameHeader;

use fulmar_linker::select_super;
use fulmar_memory::pointer;
use fulmar_memory::sync::publication_fence;
use fulmar_object::{Method, Object};
use fulmar_threads::{Frame, HEADER_SIZE};

use super::{Machine, Operands, Outcome, RUN, Stop};
use crate::call::INVOKE_UNITS;

/// The operations that have no common case.
macro_rules! always_slow {
    ($($op:ident),*) => {$(
        #[inline(always)]
        pub(super) fn $op(&mut self, _: Operands) -> Outcome {
            Err(Stop::Slow)
        }
    )*};
}

impl Machine<'_> {
    always_slow!(Throw, FilledNewArray, FillArrayData);
    always_slow!(InvokePolymorphic, InvokeCustom, ConstMethodHandle, ConstMethodType);

    #[inline(always)]
    pub(super) fn Nop(&mut self, it: Operands) -> Outcome {
        if self.mask == RUN { self.next(it) } else { Err(Stop::Done) }
    }

    #[inline(always)]
    fn jump(&mut self, offset: i32) -> Outcome {
        self.pc = self.pc.wrapping_offset(offset as isize);
        if offset > 0 || self.thread.stack_limit() != 0 { self.fetch() } else { Err(Stop::Poll) }
    }

    #[inline(always)]
    pub(super) fn Goto(&mut self, it: Operands) -> Outcome {
        self.jump(it.offset())
    }

    #[inline(always)]
    pub(super) fn If(&mut self, it: Operands, condition: Condition) -> Outcome {
        if condition.holds(self.get(it, 0), self.get(it, 1)) {
            self.jump(it.offset())
        } else {
            self.next(it)
        }
    }

    #[inline(always)]
    pub(super) fn IfZero(&mut self, it: Operands, condition: Condition) -> Outcome {
        if condition.holds(self.get(it, 0), 0) { self.jump(it.offset()) } else { self.next(it) }
    }

    #[inline(always)]
    pub(super) fn PackedSwitch(&mut self, it: Operands) -> Outcome {
        self.switch(it, true)
    }

    #[inline(always)]
    pub(super) fn SparseSwitch(&mut self, it: Operands) -> Outcome {
        self.switch(it, false)
    }

    #[inline(always)]
    fn switch(&mut self, it: Operands, is_packed: bool) -> Outcome {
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
    pub(super) fn Invoke(&mut self, it: Operands, kind: InvokeKind) -> Outcome {
        let named = self.file.resolved_method(it.index()).ok_or(Stop::Slow)?;
        let callee = match kind {
            InvokeKind::Static => named.is_callable_statically().then_some(named),
            InvokeKind::Direct => self.object(it, 0).filter(|_| !named.is_static()).map(|_| named),
            InvokeKind::Super => {
                self.object(it, 0).and(select_super(self.file, it.index(), self.method().class()))
            }
            InvokeKind::Virtual | InvokeKind::Interface if !named.is_virtual() => None,
            InvokeKind::Virtual | InvokeKind::Interface => {
                self.non_null(it, 0)?.class().select(named)
            }
        };
        self.push(callee.ok_or(Stop::Slow)?, it)
    }

    #[inline(always)]
    fn push(&mut self, callee: &'static Method, it: Operands) -> Outcome {
        let caller = self.frame();
        let start = caller.address() + self.method().frame_size;
        let end = start + callee.frame_size;
        if end >= self.thread.stack_limit() {
            return Err(Stop::Slow);
        }
        let (ins, from) = (pointer::<u32>(end).wrapping_sub(it.count), self.registers);
        // SAFETY: the frame is inside the stack, and its last registers take the arguments.
        let pass =
            move |at, register: usize| unsafe { ins.add(at).write_volatile(*from.add(register)) };
        if it.opcode.format().is_range() {
            for at in 0..it.count {
                pass(at, usize::from(it.registers[0]) + at);
            }
        } else {
            // A constant bound lets the loop unroll.
            for at in 0..it.registers.len() {
                if at == it.count {
                    break;
                }
                pass(at, it.registers[at].into());
            }
        }

        let header = pointer::<FrameHeader>(start);
        // SAFETY: the frame is inside the stack. Its pc is written when it stops or calls.
        unsafe {
            caller.set_pc(self.address());
            (*header).return_address = 0;
            (*header).caller = caller.address();
            (*header).method = callee.address();
        }
        let entry = callee.entry();
        (self.registers, self.pc, self.file) = (
            pointer(start + HEADER_SIZE),
            pointer(entry.map_or(0, |entry| entry.address())),
            callee.file.get(),
        );
        if entry.is_some() { self.fetch() } else { Err(Stop::Unstarted) }
    }

    #[inline(always)]
    pub(super) fn ReturnVoid(&mut self, _: Operands) -> Outcome {
        if self.method().publishes_finals {
            publication_fence();
        }
        self.pop()
    }

    #[inline(always)]
    pub(super) fn Return(&mut self, it: Operands, kind: Kind) -> Outcome {
        // SAFETY: it is the method's result.
        unsafe {
            match kind.is_wide() {
                true => self.thread.set_result(self.get(it, 0)),
                false => self.thread.result_address().write(self.get(it, 0)),
            }
        }
        self.pop()
    }

    #[inline(always)]
    fn pop(&mut self) -> Outcome {
        // SAFETY: without compiled code every header is filled in, and a method has a caller.
        let caller = unsafe { Frame::from_address((*self.frame().header()).caller, self.no_gc()) };
        self.registers = pointer(caller.address() + HEADER_SIZE);
        self.pc = pointer(caller.pc().map_or(0, |pc| pc.address()));
        self.file = caller.method().ok_or(Stop::Done)?.file.get();
        self.pc = self.pc.wrapping_add(INVOKE_UNITS);
        self.fetch()
    }

    #[inline(always)]
    pub(super) fn MoveResult(&mut self, it: Operands, kind: Kind) -> Outcome {
        let result = self.thread.result();
        if kind.is_wide() { self.define(it, result) } else { self.define(it, result as u32) }
    }

    #[inline(always)]
    pub(super) fn MoveException(&mut self, it: Operands) -> Outcome {
        let exception = self.thread.exception().map_or(0, Object::address);
        self.thread.set_exception(None);
        self.define(it, exception)
    }
}
