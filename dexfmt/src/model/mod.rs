//! Classes as owned, editable data that refers to everything by symbol and to no file.

mod class;
mod code;
mod intern;
mod symbol;
mod training;
mod value;
mod visit;

pub use class::{Class, Field, Method};
pub use code::{ArrayData, Catch, Code, Insn, Item, Label, Local, Operand, Try};
pub use symbol::{FieldId, FieldRef, MethodId, MethodRef, Proto, ProtoId, Str, Type};
pub use training::{MethodProfile, Site, Training};
pub use value::{Annotation, CallSite, EncodedAnnotation, Member, MethodHandle, Value};
pub use visit::{Symbol, Symbols};
