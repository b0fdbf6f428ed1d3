//! The compiler knows methods and instructions only as addresses. This turns them back.

use fulmar_jit::{Builder, LiveSet, Liveness, Value, When};
use fulmar_linker::Linker;
use fulmar_memory::{Low, immortal};
use fulmar_object::{Class, CodePtr, Method, NoGc, Object};

/// # Safety
/// The compiler has handed back `address` as that of a method.
#[inline(always)]
pub(crate) unsafe fn method_at(address: u32) -> &'static Method {
    // SAFETY: the recorder gives it no other address for one.
    unsafe { Low::<Method>::from_address(address).unwrap_unchecked() }.get()
}

/// # Safety
/// The compiler has handed back `address` as that of an instruction.
#[inline(always)]
pub(crate) unsafe fn instruction_at(address: u32) -> CodePtr {
    // SAFETY: the recorder gives it no other address for one.
    unsafe { CodePtr::from_address(address).unwrap_unchecked() }
}

/// # Safety
/// Only the compiler calls the result.
pub(crate) unsafe fn liveness(linker: &'static Linker) -> Liveness {
    immortal(move |method: u32, pc: u32, when: When| {
        // SAFETY: it asks only about the places that it was given.
        let (method, pc) = unsafe { (method_at(method), instruction_at(pc)) };
        match when {
            When::Before => linker.analysis(method).live_in(method.offset_of(pc)),
            When::During => linker.analysis(method).live_across(method.offset_of(pc)),
            When::Never => LiveSet::new(method.registers()),
        }
    })
}

/// The methods of the trace's frames, innermost first.
pub(crate) fn methods(builder: &Builder) -> impl Iterator<Item = &'static Method> {
    // SAFETY: the recorder gives the builder no other address for one.
    builder.frames().map(|frame| unsafe { method_at(frame.method) })
}

/// The exact class of `object`, if the trace knows it.
pub(crate) fn known_class(builder: &Builder, object: Value) -> Option<&'static Class> {
    // SAFETY: the recorder tells the builder of no other address for one.
    builder.class_of(object).and_then(|class| unsafe { Low::from_address(class) }).map(Low::get)
}

/// # Safety
/// `address` is that of an initial object, which never moves.
pub(crate) unsafe fn initial_object(address: u32) -> Object<'static> {
    // SAFETY: the caller's promise.
    unsafe { Object::from_address(address, NoGc::assume()).unwrap_unchecked() }
}
