//! Calls of natives that have no intrinsic.
//!
//! A leaf is called within the trace, as a helper is. Any other may collect, wait or throw, so it is
//! called as a method is, and gets a frame.

use std::mem::offset_of;

use dexfmt::AccessFlags;
use fulmar_core::layout::{MAX_LEAF_WORDS, ThreadState};
use fulmar_jit::{Access, Condition, Reason, Region, Type, Value, Width, helper};
use fulmar_memory::address_of;
use fulmar_object::Method;
use fulmar_runtime::upcalls::{Binding, Body};

use super::{Flow, Outcome, Recorder, calls};
use crate::helpers::call_leaf;

fn argument_word(word: u16) -> Access {
    let offset = offset_of!(ThreadState, leaf_arguments) as u32 + 4 * u32::from(word);
    Access::new(Region::Unknown, Width::Full, offset)
}

impl Recorder<'_> {
    /// The native's binding, if a trace can call it without a frame.
    pub(super) fn leaf_binding(&self, native: &Method) -> Option<&'static Binding> {
        // `-Xjitverify` could not undo what it does.
        let is_suitable = !self.jit.options.verifies
            && !native.access.contains(AccessFlags::SYNCHRONIZED)
            && usize::from(native.ins) <= MAX_LEAF_WORDS;
        let binding = is_suitable.then(|| self.cx.vm.binding(native).ok())??;
        matches!(binding.body, Body::Leaf(_)).then_some(binding)
    }

    /// If the leaf fails, the trace exits to the call. The interpreter then makes it again, with the
    /// frame that the exception's stack trace needs.
    pub(super) fn call_leaf(&mut self, native: &Method, binding: &'static Binding) -> Outcome {
        let thread = self.builder.thread_word(offset_of!(ThreadState, address));
        let mut word = 0;
        for argument in self.arguments(native) {
            self.builder.store(argument_word(word), thread, Value::NONE, argument);
            word += self.builder.type_of(argument).words();
        }
        let result = calls::result_type(native);
        let bits = result.map(|ty| if ty.is_wide() { Type::Long } else { Type::Int });
        let arguments = [thread, self.builder.address(address_of(binding))];
        let bits = self.builder.call(helper!(call_leaf, Any), bits, &arguments);
        let has_failed = self.builder.load(Type::Int, argument_word(0), thread);
        self.builder.guard_literal(Condition::Eq, has_failed, 0, Reason::Fault);
        if let Some(ty) = result {
            let result = if ty.is_floating() { self.builder.reinterpret(bits, ty) } else { bits };
            self.builder.set_result(result);
        }
        Ok(Flow::StepOver)
    }
}
