//! The methods that compiled code does for itself: natives, and Java that one instruction beats.

mod classes;
mod numbers;
mod objects;
mod raw_memory;
mod reflection;
mod strings;

use fulmar_jit::{Helper, Type, Value};

use super::{Flow, Outcome, Recorder};
use fulmar_object::Method;

pub(crate) use raw_memory::CompareAndSet;

/// Describes a whole call, whose receiver is known not to be null.
type Intrinsic = fn(&mut Recorder<'_>) -> Outcome;

/// A class's descriptor, and its methods by name and descriptor.
type Table = (&'static str, &'static [(&'static str, Intrinsic)]);

const TABLES: &[&[Table]] = &[
    classes::TABLES,
    numbers::TABLES,
    objects::TABLES,
    raw_memory::TABLES,
    reflection::TABLES,
    strings::TABLES,
];

pub(crate) fn is_intrinsic(method: &Method) -> bool {
    find(method).is_some()
}

/// Whether it is an intrinsic or an indirect call whose first argument is a method.
pub(crate) fn takes_method(native: &Method) -> bool {
    native.class().descriptor() == reflection::MIRROR
}

pub(super) fn find(method: &Method) -> Option<Intrinsic> {
    let class = method.class().descriptor();
    let tables = TABLES.iter().copied().flatten();
    let mut methods =
        tables.filter(|table| class.0 == table.0.as_bytes()).flat_map(|table| table.1).peekable();
    let signature = methods.peek().map(|_| method.signature())?;
    let name = signature.name();
    methods
        .find(|(text, _)| text.as_bytes().starts_with(name.0) && signature.is(text))
        .map(|found| found.1)
}

impl Recorder<'_> {
    fn give(&mut self, result: Value) -> Outcome {
        self.builder.set_result(result);
        Ok(Flow::StepOver)
    }

    fn give_call(&mut self, helper: &'static Helper, ty: Type, arguments: &[Value]) -> Outcome {
        let result = self.builder.call(helper, Some(ty), arguments);
        self.give(result)
    }
}
