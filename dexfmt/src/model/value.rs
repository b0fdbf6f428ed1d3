//! Constants, annotations, method handles and call sites.

use super::{FieldRef, MethodRef, Proto, Str, Type};
use crate::{HandleKind, Visibility};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Null,
    Boolean(bool),
    Byte(i8),
    Short(i16),
    Char(u16),
    Int(i32),
    Long(i64),
    /// The bits, so that NaNs and zeros stay distinct.
    Float(u32),
    Double(u64),
    String(Str),
    Type(Type),
    Field(FieldRef),
    Enum(FieldRef),
    Method(MethodRef),
    MethodType(Proto),
    MethodHandle(MethodHandle),
    Array(Vec<Value>),
    Annotation(EncodedAnnotation),
}

impl Value {
    /// What a field of this type holds before it is assigned.
    pub fn zero(ty: Type) -> Self {
        match ty.shorty() {
            b'Z' => Self::Boolean(false),
            b'B' => Self::Byte(0),
            b'S' => Self::Short(0),
            b'C' => Self::Char(0),
            b'I' => Self::Int(0),
            b'J' => Self::Long(0),
            b'F' => Self::Float(0),
            b'D' => Self::Double(0),
            _ => Self::Null,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Annotation {
    pub visibility: Visibility,
    pub body: EncodedAnnotation,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EncodedAnnotation {
    pub ty: Type,
    /// In any order.
    pub elements: Vec<(Str, Value)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Member {
    Field(FieldRef),
    Method(MethodRef),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MethodHandle {
    pub kind: HandleKind,
    pub member: Member,
}

/// Each `invoke-custom` is linked on its own, even if its call site equals another's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CallSite {
    pub bootstrap: MethodHandle,
    pub name: Str,
    pub proto: Proto,
    pub arguments: Vec<Value>,
}
