//! Leaf natives. The first word of the thread's `leaf_arguments` says afterwards whether one has failed.

use std::cell::Cell;

use fulmar_core::layout::MAX_LEAF_WORDS;
use fulmar_object::Method;
use fulmar_runtime::Context;
use fulmar_runtime::upcalls::{Binding, Body};
use fulmar_threads::Thread;

/// # Safety
/// `thread` is the current one, and its `leaf_arguments` are those of the leaf that has this binding.
pub(super) unsafe extern "C" fn call_leaf(thread: &Thread, binding: &Binding) -> u64 {
    let Body::Leaf(function) = binding.body else { unreachable!("a trace calls only leaves") };
    // SAFETY: the caller's promise. A `Cell` has the layout of its contents.
    unsafe {
        let words: &[Cell<u32>; MAX_LEAF_WORDS] =
            &*(&raw const (*thread.state()).leaf_arguments).cast();
        let outcome = function(&Context::of(thread), binding.arguments(words));
        words[0].set(outcome.is_err().into());
        outcome.unwrap_or_default()
    }
}

/// For stored code, which was compiled before any native was bound.
///
/// # Safety
/// As for [`call_leaf`].
pub(super) unsafe extern "C" fn call_unbound_leaf(thread: &Thread, native: &Method) -> u64 {
    // SAFETY: the caller's promise.
    unsafe {
        let binding = Context::of(thread).vm.binding(native);
        call_leaf(thread, binding.expect("the packer has found it in the same tables"))
    }
}
