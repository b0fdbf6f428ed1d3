//! The exceptions that the VM itself throws. The kernel's `Entry` class builds them.

use crate::class::Class;
use crate::heap::{Object, Overdraft};
use crate::launch::fatal;
use crate::thread::Thread;
use crate::{interpreter, loader, strings};

/// An exception is pending, in [`Thread::exception`].
#[derive(Debug)]
pub struct Thrown(());

pub type Result<T, E = Thrown> = std::result::Result<T, E>;

pub enum Fault {
    NullPointer,
    DivideByZero,
    StackOverflow,
    IllegalMonitorState,
    ArrayIndex { index: i32, length: u32 },
    NegativeArraySize(i32),
    ClassCast { from: &'static Class, to: &'static Class },
    ArrayStore(&'static Class),
    OutOfMemory,
    Described(Kind, String),
}

/// The exceptions whose message the VM writes, numbered as `Entry.linkage` expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    NoClassDefFound = 0,
    NoSuchField = 1,
    NoSuchMethod = 2,
    AbstractMethod = 3,
    IncompatibleClassChange = 4,
    IllegalAccess = 5,
    Instantiation = 6,
    UnsatisfiedLink = 7,
    Verify = 8,
    ClassCircularity = 9,
    ClassFormat = 10,
    Internal = 11,
    ArrayIndex = 12,
    ArrayStore = 13,
}

impl Kind {
    pub fn because(self, message: impl ToString) -> Fault {
        Fault::Described(self, message.to_string())
    }
}

impl From<dexfmt::Error> for Fault {
    fn from(error: dexfmt::Error) -> Self {
        Kind::ClassFormat.because(error)
    }
}

impl Thread {
    /// Makes the fault's exception pending, or whichever one building it ran into.
    #[cold]
    pub fn throw(&self, fault: Fault) -> Thrown {
        match self.build(fault) {
            Ok(exception) => self.throw_object(exception),
            Err(thrown) => thrown,
        }
    }

    pub fn throw_object(&self, exception: Object) -> Thrown {
        self.exception.set(Some(exception));
        Thrown(())
    }

    fn build(&self, fault: Fault) -> Result<Object> {
        match fault {
            Fault::NullPointer => self.ask_kernel("nullPointer", &[]),
            Fault::DivideByZero => self.ask_kernel("divideByZero", &[]),
            Fault::StackOverflow => self.with_stack_reserve(|is_starved| match is_starved {
                true => self.out_of_memory(true),
                false => self.ask_kernel("stackOverflow", &[]),
            }),
            Fault::IllegalMonitorState => self.ask_kernel("illegalMonitorState", &[]),
            Fault::ArrayIndex { index, length } => {
                self.ask_kernel("arrayIndex", &[index as u32, length])
            }
            Fault::NegativeArraySize(size) => self.ask_kernel("negativeArraySize", &[size as u32]),
            Fault::ClassCast { from, to } => {
                let from = self.hold(self.mirror(from)?);
                let to = self.mirror(to)?;
                self.ask_kernel("classCast", &[from.get().address(), to.address()])
            }
            Fault::ArrayStore(class) => {
                self.ask_kernel("arrayStore", &[self.mirror(class)?.address()])
            }
            Fault::OutOfMemory => self.out_of_memory(false),
            Fault::Described(kind, message) => {
                let message = strings::from_str(self, &message)?;
                self.ask_kernel("linkage", &[kind as u32, message.address()])
            }
        }
    }

    /// An error of its own if there is room past the heap's limit, or else the one made at boot.
    fn out_of_memory(&self, is_stack: bool) -> Result<Object> {
        const FRESH: &str = "newOutOfMemory";
        let has_entry = loader::known().entry.method_named(FRESH).is_some();
        if !has_entry || self.heap_overdraft.get() != Overdraft::None {
            return self.ask_kernel("outOfMemory", &[]);
        }
        self.allow_overdraft(Overdraft::Error);
        let error = self.ask_kernel(FRESH, &[is_stack.into()]);
        self.allow_overdraft(Overdraft::None);
        error
    }

    /// Calls an entry that returns a `Throwable`.
    pub(crate) fn ask_kernel(&self, entry: &str, arguments: &[u32]) -> Result<Object> {
        let exception = interpreter::call(self, loader::entry(entry), arguments)?;
        // SAFETY: the entry returns a reference. Only `outOfMemory`, during boot, gives null.
        let exception = unsafe { Object::from_address(exception as u32) };
        Ok(exception.unwrap_or_else(|| fatal("the heap is too small to start in: raise -Xmx")))
    }
}

/// Turns a fault into a pending exception.
pub trait OrThrow<T> {
    fn or_throw(self, thread: &Thread) -> Result<T>;
}

impl<T> OrThrow<T> for Result<T, Fault> {
    #[inline]
    fn or_throw(self, thread: &Thread) -> Result<T> {
        self.map_err(|fault| thread.throw(fault))
    }
}

/// `None` is a null pointer.
impl<T> OrThrow<T> for Option<T> {
    #[inline]
    fn or_throw(self, thread: &Thread) -> Result<T> {
        self.ok_or_else(|| thread.throw(Fault::NullPointer))
    }
}
