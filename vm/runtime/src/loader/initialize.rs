//! Runs static initialisers, by the procedure of JVMS 5.5.

use std::sync::atomic::Ordering::Release;

use dexfmt::{AccessFlags, EncodedValue, Error, Storage};

use super::DexFile;
use crate::class::{Class, Field, State};
use crate::fault::{Fault, Kind, OrThrow, Result};
use crate::heap::{Object, Place};
use crate::interpreter;
use crate::sync::{Condvar, Mutex};
use crate::thread::Thread;

struct Progress {
    /// The addresses of each class that is being initialised, and of the thread that does it.
    running: Vec<(u32, u32)>,
    has_waiters: bool,
}

static PROGRESS: Mutex<Progress> = Mutex::new(Progress { running: Vec::new(), has_waiters: false });
static FINISHED: Condvar = Condvar::new();

/// Returns once the class is initialised, or at once if this thread is initialising it.
#[inline]
pub fn initialize(thread: &Thread, class: &'static Class) -> Result<()> {
    if class.is_initialized() { Ok(()) } else { claim_and_run(thread, class) }
}

fn claim_and_run(thread: &Thread, class: &'static Class) -> Result<()> {
    if thread.is_native_stack_full() {
        return Err(thread.throw(Fault::StackOverflow));
    }
    let claim = (class.address(), thread.address());
    let mut progress = PROGRESS.lock();
    if !class.is_in(State::Linked) {
        let is_recursive = progress.running.contains(&claim);
        drop(progress);
        return if is_recursive { Ok(()) } else { await_outcome(thread, class) };
    }
    class.state.store(State::Initializing as u8, Release);
    progress.running.push(claim);
    drop(progress);

    let outcome = run(thread, class);

    let mut progress = PROGRESS.lock();
    progress.running.retain(|&other| other != claim);
    class
        .state
        .store(if outcome.is_ok() { State::Initialized } else { State::Failed } as u8, Release);
    if outcome.is_ok() && !class.access.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE) {
        class.allocation_size.store(class.instance_size, Release);
    }
    if std::mem::take(&mut progress.has_waiters) {
        FINISHED.notify_all();
    }
    outcome
}

fn await_outcome(thread: &Thread, class: &'static Class) -> Result<()> {
    thread.blocking(|| {
        drop(FINISHED.wait_until(PROGRESS.lock(), |progress| {
            progress.has_waiters = true;
            !class.is_in(State::Initializing)
        }));
    });
    if class.is_initialized() {
        return Ok(());
    }
    Err(thread.throw(Kind::NoClassDefFound.because(format!("Could not initialize class {class}"))))
}

fn run(thread: &Thread, class: &'static Class) -> Result<()> {
    let Some((file, definition)) = class.definition() else { return Ok(()) };
    let values = definition.static_values().map_err(Fault::from).or_throw(thread)?;
    for (field, value) in class.fields.iter().filter(|field| field.is_static()).zip(values.iter()) {
        let value = value.map_err(Fault::from).or_throw(thread)?;
        Place::of_static(field).set(constant(thread, file, value, field)?);
    }
    if !class.is_interface() {
        class.superclass.map_or(Ok(()), |parent| initialize(thread, parent.get()))?;
        initialize_interfaces(thread, class)?;
    }
    let Some(initializer) = class.method_named("<clinit>") else { return Ok(()) };
    interpreter::call(thread, initializer, &[]).map(drop).map_err(|thrown| {
        let Some(cause) = thread.exception.get() else { return thrown };
        let wrapped = thread.ask_kernel("initializerFailed", &[cause.address()]);
        wrapped.map_or(thrown, |error| thread.throw_object(error))
    })
}

/// Those with default methods, in the order of declaration, and each after its own.
fn initialize_interfaces(thread: &Thread, class: &Class) -> Result<()> {
    let is_due = |interface: &Class| {
        !interface.is_initialized()
            && interface.methods.iter().any(|method| !method.is_static() && !method.is_abstract())
    };
    if class.interfaces.iter().any(|interface| is_due(interface)) {
        for interface in class.declared_interfaces() {
            initialize_interfaces(thread, interface)?;
            if is_due(interface) {
                initialize(thread, interface)?;
            }
        }
    }
    Ok(())
}

/// The bits of a static field's initial value.
fn constant(
    thread: &Thread,
    file: &'static DexFile,
    value: EncodedValue<'_>,
    field: &Field,
) -> Result<u64> {
    let checked = |object: Object| {
        let ty = file.dex.field(field.index()).map_err(Fault::from).or_throw(thread)?.ty;
        // Resolving is a safepoint, which would leave `object` stale.
        let (class, held) = (object.class(), thread.hold(object));
        match file.resolve_class(thread, ty).or_throw(thread)? {
            declared if class.is_subtype_of(declared) => Ok(held.get().address().into()),
            _ => Err(thread.throw(Error::Malformed("static field's value").into())),
        }
    };
    Ok(match (value, field.storage) {
        (EncodedValue::Null, _) => 0,
        (EncodedValue::Boolean(value), Storage::Boolean) => value.into(),
        (EncodedValue::Byte(value), Storage::Byte) => value as u64,
        (EncodedValue::Short(value), Storage::Short) => value as u64,
        (EncodedValue::Char(value), Storage::Char) => value.into(),
        (EncodedValue::Int(value), Storage::Word) => value as u64,
        (EncodedValue::Float(bits), Storage::Word) => bits.into(),
        (EncodedValue::Long(value), Storage::DoubleWord) => value as u64,
        (EncodedValue::Double(bits), Storage::DoubleWord) => bits,
        (EncodedValue::String(index), Storage::Object) => {
            checked(file.resolve_string(thread, index)?)?
        }
        (EncodedValue::Type(index), Storage::Object) => {
            checked(thread.mirror(file.resolve_class(thread, index).or_throw(thread)?)?)?
        }
        _ => return Err(thread.throw(Error::Malformed("static field's value").into())),
    })
}
