//! What a search for a member yields.

use dexfmt::AccessFlags;

/// A field or a method, in the class that declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration<Class, Member> {
    pub class: Class,
    pub access: AccessFlags,
    /// The caller's own name for it.
    pub member: Member,
}

/// The outcome of resolving or selecting a method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found<Class, Member> {
    /// The type where the search began declares it, or a superclass does.
    Declared(Declaration<Class, Member>),
    /// None of those does. These are the maximally specific methods of the superinterfaces, of
    /// which there may be any number.
    Inherited(Vec<Declaration<Class, Member>>),
}

impl<Class: Copy, Member: Copy> Found<Class, Member> {
    /// Every declaration that decides the outcome.
    pub fn candidates(&self) -> &[Declaration<Class, Member>] {
        match self {
            Self::Declared(method) => std::slice::from_ref(method),
            Self::Inherited(methods) => methods,
        }
    }

    /// The first candidate that is not abstract, or else the first of all.
    pub fn method(&self) -> Option<Declaration<Class, Member>> {
        self.concrete().next().or(self.candidates().first()).copied()
    }

    /// Whether default methods compete. A reference to them resolves, since a receiver may
    /// override them all, but selecting them is an `IncompatibleClassChangeError`.
    pub fn is_conflict(&self) -> bool {
        self.concrete().count() > 1
    }

    fn concrete(&self) -> impl Iterator<Item = &Declaration<Class, Member>> {
        self.candidates().iter().filter(|it| !it.access.contains(AccessFlags::ABSTRACT))
    }
}
