//! The uncommon parts of calls: from the VM, to natives, and to methods that have not run before.

use std::sync::atomic::Ordering::{Acquire, Release};

use dexfmt::{AccessFlags, Opcode};

use crate::class::{Method, Role};
use crate::fault::{Fault, Kind, OrThrow, Result};
use crate::memory::address_of;
use crate::native_call::{Arguments, Native};
use crate::thread::{Thread, monitor};
use crate::{natives, verify};

/// The length of every instruction that calls a method.
pub(super) const INVOKE_UNITS: usize = Opcode::InvokeVirtual.units();

/// Calls exactly this method, whose class the caller has initialised, and returns the bits of its
/// result. The arguments are the words of its registers, and become roots before any safepoint.
pub fn call(thread: &Thread, method: &'static Method, arguments: &[u32]) -> Result<u64> {
    let caller = thread.frame();
    let has_room = !thread.is_native_stack_full() && thread.push_frame(None).is_some();
    if !has_room || push_with_arguments(thread, method, arguments.iter().copied()).is_none() {
        thread.set_frame(caller);
        return Err(thread.throw(Fault::StackOverflow));
    }
    let outcome = super::run(thread, super::enter_if_unstarted(thread));
    thread.set_frame(caller);
    outcome.map(|()| thread.result.get())
}

/// `None` if the stack is full.
pub(super) fn push_with_arguments(
    thread: &Thread,
    method: &Method,
    arguments: impl ExactSizeIterator<Item = u32>,
) -> Option<()> {
    let registers = thread.push_frame(Some(method))?.registers();
    let first = registers.len() - usize::from(method.ins);
    registers[first..].iter().zip(arguments).for_each(|(register, value)| register.set(value));
    Some(())
}

/// Pops the innermost frame, and moves its caller past the call.
pub fn return_to_caller(thread: &Thread) {
    let caller = thread.frame().caller().expect("a boundary lies under every method");
    if !caller.is_boundary() {
        caller.advance(INVOKE_UNITS);
    }
    thread.set_frame(caller);
}

/// If the innermost frame is unstarted, runs its native and returns from it, or else puts it at
/// its first instruction and gives its method.
pub(super) fn start(thread: &Thread) -> Result<Option<&'static Method>> {
    let frame = thread.frame();
    let Some(method) = frame.method().filter(|_| frame.instruction_address() == 0) else {
        return Ok(None);
    };
    if method.is_native() {
        let native = method.native.get().map_or_else(|| bind(method).or_throw(thread), Ok)?;
        thread.result.set(call_native(thread, method, native)?);
        return_to_caller(thread);
        return Ok(None);
    }
    let entry = method.entry().map_or_else(|| prepare(thread, method).or_throw(thread), Ok)?;
    frame.set_instruction_address(entry);
    Ok(Some(method))
}

fn call_native(thread: &Thread, method: &'static Method, native: &Native) -> Result<u64> {
    let run = || (native.function)(thread, Arguments::of(thread.frame()));
    if !method.access.contains(AccessFlags::SYNCHRONIZED) {
        return run();
    }
    let receiver = if method.is_static() { None } else { thread.frame().object(0) };
    let lock = thread.hold(receiver.map_or_else(|| thread.mirror(method.class()), Ok)?);
    monitor::enter(thread, lock.get());
    let outcome = run();
    monitor::exit(thread, lock.get()).or_throw(thread).and(outcome)
}

#[cold]
fn bind(method: &Method) -> Result<&'static &'static Native, Fault> {
    let native =
        natives::find(method).ok_or_else(|| Kind::UnsatisfiedLink.because(quoted(method)))?;
    log_linked(method);
    let native = crate::memory::arena::keep(native);
    method.native.set(native);
    Ok(native)
}

/// Clears a method to run, and returns its entry.
#[cold]
pub fn prepare(_thread: &Thread, method: &'static Method) -> Result<u32, Fault> {
    let Some(code) = method.code() else {
        return Err(match method.role == Role::Conflict {
            true => Kind::IncompatibleClassChange
                .because(format!("Conflicting default methods: {method}")),
            false => Kind::AbstractMethod
                .because(format!("Missing implementation of {}", quoted(method))),
        });
    };
    let entry = address_of(verify::cleared_code(method, code)?);
    log_linked(method);
    // Offsets count from the entry, so of two threads' copies only the first may run.
    Ok(method
        .entry
        .compare_exchange(0, entry, Release, Acquire)
        .map_or_else(|first| first, |_| entry))
}

/// A method is linked at its first call, so `-verbose:method` lists those that a run uses.
fn log_linked(method: &Method) {
    log::info!(target: "method", "linked {}", quoted(method));
}

/// As java's linkage errors name a method.
pub(crate) fn quoted(method: &Method) -> String {
    format!("'{}'", method.signature().describe(&format!("{}.", method.class())))
}
