//! Why a class is left for the device to initialise.

use std::fmt;

use fulmar_object::{Class, Field, Method};

pub type Result<T = ()> = std::result::Result<T, Refusal>;

#[derive(Clone, Copy)]
pub enum Refusal {
    Calls(&'static Method),
    Reads(&'static Field),
    Writes(&'static Field),
    ReadsArray(&'static Method),
    WritesArray(&'static Method),
    Locks(&'static Method),
    Throws(&'static Method),
    MakesNan(&'static Method),
    MakesReference,
    /// It uses a static field of a class whose initialiser needs it in turn.
    Cycle(&'static Field),
    Needs(&'static Class),
    TooLong,
    TooLarge,
    /// The program could tell, through this method of the library.
    Observable(&'static str),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |field: &Field| format!("{}.{}", field.class(), field.name());
        match *self {
            Self::Calls(method) => write!(f, "it calls {method}"),
            Self::Reads(field) => write!(f, "it reads {}, which may change", name(field)),
            Self::Writes(field) => write!(f, "it writes {}, which is not its own", name(field)),
            Self::ReadsArray(method) => write!(f, "{method} reads an array that may change"),
            Self::WritesArray(method) => write!(f, "{method} writes to another class's array"),
            Self::Locks(method) => write!(f, "{method} takes a lock that a thread may hold"),
            Self::Throws(method) => write!(f, "{method} throws an exception"),
            Self::MakesNan(method) => write!(f, "{method} makes a NaN, whose bits vary"),
            Self::MakesReference => write!(f, "it makes a weak, soft or phantom reference"),
            Self::Cycle(field) => write!(f, "it uses {} in a cycle of initialisers", name(field)),
            Self::Needs(class) => write!(f, "it needs {class}"),
            Self::TooLong => write!(f, "it takes too long"),
            Self::TooLarge => write!(f, "its objects are too large for the time that they save"),
            Self::Observable(method) => write!(f, "the program could tell, through {method}"),
        }
    }
}
