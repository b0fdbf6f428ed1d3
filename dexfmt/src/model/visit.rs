//! Walks over every symbol that a class mentions.

use super::{Annotation, CallSite, Class, Code, EncodedAnnotation, Field, Item, Method, Operand};
use super::{FieldRef, MethodHandle, MethodRef, Proto, Str, Type, Value};

/// A mention is reported whole: the class, name and type of a member are not reported beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    String(Str),
    Type(Type),
    Proto(Proto),
    Field(FieldRef),
    Method(MethodRef),
    MethodHandle(MethodHandle),
}

pub trait Symbols {
    /// Calls `visit` once for each mention, definitions included.
    fn symbols(&self, visit: &mut impl FnMut(Symbol));
}

impl<T: Symbols> Symbols for [T] {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        self.iter().for_each(|each| each.symbols(visit));
    }
}

impl<T: Symbols> Symbols for Option<T> {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        self.as_slice().symbols(visit);
    }
}

impl Symbols for Str {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        visit(Symbol::String(*self));
    }
}

impl Symbols for Type {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        visit(Symbol::Type(*self));
    }
}

impl Symbols for Class {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        self.ty.symbols(visit);
        self.superclass.symbols(visit);
        self.interfaces.symbols(visit);
        self.source_file.symbols(visit);
        self.annotations.symbols(visit);
        self.fields.symbols(visit);
        self.methods.symbols(visit);
    }
}

impl Symbols for Field {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        visit(Symbol::Field(self.id));
        self.value.symbols(visit);
        self.annotations.symbols(visit);
    }
}

impl Symbols for Method {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        visit(Symbol::Method(self.id));
        self.code.symbols(visit);
        self.annotations.symbols(visit);
        self.parameter_annotations.iter().for_each(|annotations| annotations.symbols(visit));
    }
}

impl Symbols for Code {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        for item in &self.items {
            match item {
                Item::Insn(insn) => insn.operand.symbols(visit),
                Item::StartLocal(_, local) => {
                    local.name.symbols(visit);
                    local.ty.symbols(visit);
                    local.signature.symbols(visit);
                }
                Item::SourceFile(name) => name.symbols(visit),
                _ => {}
            }
        }
        for catch in self.tries.iter().flat_map(|range| &range.catches) {
            catch.exception.symbols(visit);
        }
        self.parameter_names.symbols(visit);
    }
}

impl Symbols for Operand {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        match *self {
            Self::String(text) => visit(Symbol::String(text)),
            Self::Type(ty) => visit(Symbol::Type(ty)),
            Self::Field(field) => visit(Symbol::Field(field)),
            Self::Method(method) => visit(Symbol::Method(method)),
            Self::Polymorphic(method, proto) => {
                visit(Symbol::Method(method));
                visit(Symbol::Proto(proto));
            }
            Self::Proto(proto) => visit(Symbol::Proto(proto)),
            Self::MethodHandle(handle) => visit(Symbol::MethodHandle(handle)),
            Self::CallSite(ref site) => site.symbols(visit),
            _ => {}
        }
    }
}

impl Symbols for CallSite {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        visit(Symbol::MethodHandle(self.bootstrap));
        visit(Symbol::String(self.name));
        visit(Symbol::Proto(self.proto));
        self.arguments.symbols(visit);
    }
}

impl Symbols for Annotation {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        self.body.symbols(visit);
    }
}

impl Symbols for EncodedAnnotation {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        self.ty.symbols(visit);
        for (name, value) in &self.elements {
            name.symbols(visit);
            value.symbols(visit);
        }
    }
}

impl Symbols for Value {
    fn symbols(&self, visit: &mut impl FnMut(Symbol)) {
        match *self {
            Self::String(text) => visit(Symbol::String(text)),
            Self::Type(ty) => visit(Symbol::Type(ty)),
            Self::Field(field) | Self::Enum(field) => visit(Symbol::Field(field)),
            Self::Method(method) => visit(Symbol::Method(method)),
            Self::MethodType(proto) => visit(Symbol::Proto(proto)),
            Self::MethodHandle(handle) => visit(Symbol::MethodHandle(handle)),
            Self::Array(ref values) => values.symbols(visit),
            Self::Annotation(ref annotation) => annotation.symbols(visit),
            _ => {}
        }
    }
}
