//! Reads a dex file where it lies.
//!
//! Opening checks only the header and that the pools lie inside the file. Everything else is
//! checked when it is asked for, so nothing here allocates or panics, and only [`Dex::verify`] walks
//! the whole file.

mod annotation;
mod class;
mod code;
mod cursor;
mod debug;
mod file;
mod map;
mod structure;
mod type_list;
mod value;

pub use annotation::{AnnotationDirectory, AnnotationSet};
pub use class::{ClassData, ClassDef, EncodedField, EncodedMethod};
pub use code::{CatchHandler, CodeItem, TryItem};
pub(crate) use cursor::Cursor;
pub use debug::{DebugEvent, DebugInfo};
pub use file::{Dex, FieldId, MethodHandleItem, MethodId, ProtoId};
pub use map::SectionSpan;
pub use type_list::TypeList;
pub use value::{EncodedAnnotation, EncodedArray, EncodedValue};
