//! Classes and their members, which may be in any order: the writer sorts them.

use super::{Annotation, Code, FieldRef, MethodRef, Str, Type, Value};
use crate::AccessFlags;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    pub ty: Type,
    pub access: AccessFlags,
    pub superclass: Option<Type>,
    pub interfaces: Vec<Type>,
    pub source_file: Option<Str>,
    pub annotations: Vec<Annotation>,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
}

impl Class {
    pub fn new(ty: Type, access: AccessFlags, superclass: Option<Type>) -> Self {
        Self {
            ty,
            access,
            superclass,
            interfaces: Vec::new(),
            source_file: None,
            annotations: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
        }
    }

    /// The superclass, then the interfaces.
    pub fn supertypes(&self) -> impl Iterator<Item = Type> {
        self.superclass.iter().chain(&self.interfaces).copied()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub id: FieldRef,
    pub access: AccessFlags,
    /// A static field's value before the class initialiser runs, if not zero.
    pub value: Option<Value>,
    pub annotations: Vec<Annotation>,
}

impl Field {
    pub fn new(id: FieldRef, access: AccessFlags) -> Self {
        Self { id, access, value: None, annotations: Vec::new() }
    }

    pub fn is_static(&self) -> bool {
        self.access.contains(AccessFlags::STATIC)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Method {
    pub id: MethodRef,
    pub access: AccessFlags,
    pub code: Option<Code>,
    pub annotations: Vec<Annotation>,
    /// Empty, or one list for each parameter.
    pub parameter_annotations: Vec<Vec<Annotation>>,
}

impl Method {
    /// Adds [`AccessFlags::CONSTRUCTOR`] where the name calls for it.
    pub fn new(id: MethodRef, mut access: AccessFlags, code: Option<Code>) -> Self {
        access.set(AccessFlags::CONSTRUCTOR, id.name == "<init>" || id.name == "<clinit>");
        Self { id, access, code, annotations: Vec::new(), parameter_annotations: Vec::new() }
    }

    pub fn is_static(&self) -> bool {
        self.access.contains(AccessFlags::STATIC)
    }

    /// Whether calls to it need no dispatch.
    pub fn is_direct(&self) -> bool {
        self.access
            .intersects(AccessFlags::STATIC | AccessFlags::PRIVATE | AccessFlags::CONSTRUCTOR)
    }

    /// The registers that the receiver and parameters take, which are the last in the frame.
    pub fn ins(&self) -> usize {
        self.id.proto.parameter_words() + !self.is_static() as usize
    }
}
