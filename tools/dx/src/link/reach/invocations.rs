//! Which methods and constructors reflection can run: those that one call finds, and another is able
//! to give their arguments.

use dexfmt::AccessFlags;
use dexfmt::model::{Method, MethodRef};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::OrderedSet;
use super::flow::Name;

/// How a `Method` or a `Constructor` is run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Invocation {
    /// The number of arguments, if it is known.
    pub arity: Option<usize>,
    /// If not, only a static method can run.
    pub has_receiver: bool,
}

impl Invocation {
    pub const ANY: Self = Self { arity: None, has_receiver: true };

    fn fits(self, method: &Method) -> bool {
        self.arity.is_none_or(|arity| arity == method.id.proto.parameters.len())
            && (self.has_receiver || method.is_static())
    }
}

/// All the ways in which the program runs what it finds.
#[derive(Clone, Default)]
pub struct Invocations {
    pub of_methods: OrderedSet<Invocation>,
    pub of_constructors: OrderedSet<Invocation>,
}

impl Invocations {
    pub fn count(&self) -> usize {
        self.of_methods.len() + self.of_constructors.len()
    }

    pub fn can_run(&self, method: &Method) -> bool {
        match method.id.name.as_str() {
            "<clinit>" => false,
            "<init>" => self.of_constructors.iter().any(|it| it.fits(method)),
            _ => self.of_methods.iter().any(|it| it.fits(method)),
        }
    }

    /// Whether one is meant for such a static method. A call of a getter or a setter on an object is not.
    pub fn is_meant_for_static(&self, method: &Method) -> bool {
        self.of_methods.iter().any(|it| it.fits(method) && (!it.has_receiver || it.arity.is_none()))
    }
}

/// The methods that a look-up asks a class for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Search {
    pub name: Name,
    /// The number of parameters, if it is known.
    pub arity: Option<usize>,
    /// It also finds those that are not public.
    pub is_declared: bool,
}

impl Search {
    pub fn finds(&self, method: &Method) -> bool {
        (self.is_declared || method.access.contains(AccessFlags::PUBLIC))
            && self.arity.is_none_or(|arity| arity == method.id.proto.parameters.len())
            && !method.access.contains(AccessFlags::CONSTRUCTOR)
            && self.name.matches(method.id.name.as_str())
    }
}

/// What the program does with classes that cannot be foreseen.
#[derive(Clone, Default)]
pub struct Blind {
    /// Those by computed names, each with a method that makes it.
    pub searches: IndexMap<Search, MethodRef, FxBuildHasher>,
    /// A method that looks up their constructors.
    pub constructs: Option<MethodRef>,
    pub invocations: Invocations,
    /// One of the searches is the application's own, or asks for a method by its name.
    pub chooses_freely: bool,
}

impl Blind {
    /// Grows with what can be run.
    pub fn extent(&self) -> usize {
        let flags = usize::from(self.constructs.is_some()) + usize::from(self.chooses_freely);
        self.searches.len() + self.invocations.count() + flags
    }

    /// Whether it can call a method with any arguments, as a script or a template does.
    pub fn passes_any_arguments(&self) -> bool {
        self.invocations.of_methods.contains(&Invocation::ANY)
    }

    /// Whether it is only a library that lists methods and calls them in set ways. Such a *binder*
    /// chooses by annotations, which the class library lacks, or else goes for properties.
    pub fn is_binder(&self) -> bool {
        !self.chooses_freely && !self.passes_any_arguments()
    }

    pub fn searcher(&self) -> Option<MethodRef> {
        self.searches.values().next().copied()
    }

    pub fn runs(&self, method: &Method) -> bool {
        self.invocations.can_run(method) && self.searches.keys().any(|it| it.finds(method))
    }

    pub fn constructs_with(&self, method: &Method) -> bool {
        self.constructs.is_some() && method.id.name == "<init>" && self.invocations.can_run(method)
    }
}
