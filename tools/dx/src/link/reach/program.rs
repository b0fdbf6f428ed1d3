//! Decides how much of a needed input class to keep.
//!
//! The application's own classes are whole. A class from one of its jars loses the code that neither
//! a call nor reflection can run. Otherwise one unused method that loads classes by name, as Kotlin's
//! library has, would bring in every jar whole.

use dexfmt::AccessFlags;
use dexfmt::model::{Method, Str, Type};
use rustc_hash::FxHashSet;

use super::{Reach, gate};
use crate::link::loaded::Origin;
use crate::link::reasons::{Node, Reason};

#[derive(Default)]
pub struct Program {
    /// The main class's, with its closing slash.
    package: &'static str,
    /// The needed classes that are not the application's own.
    trimmed: Vec<Type>,
    /// The names of methods that are looked up in classes that cannot be foreseen.
    pub method_names: FxHashSet<Str>,
}

impl Program {
    pub fn around(main_class: Type) -> Self {
        let name = main_class.internal_name();
        Self { package: &name[..name.rfind('/').map_or(0, |slash| slash + 1)], ..Self::default() }
    }

    fn is_in_main_package(&self, ty: Type) -> bool {
        let rest = ty.internal_name().strip_prefix(self.package);
        rest.is_some_and(|rest| !self.package.is_empty() || !rest.contains('/'))
    }
}

impl Reach<'_> {
    pub(super) fn keep_input_class(&mut self, ty: Type) {
        self.observe(ty);
        self.initialize(ty);
        let Some(loaded) = self.classes.get(ty) else { return };
        self.reflection.note_constants_of(&loaded.class);
        // The library calls an annotation's methods by reflection.
        let is_annotation = loaded.class.access.contains(AccessFlags::ANNOTATION);
        let methods: Vec<_> = loaded.class.methods.iter().map(|method| method.id).collect();
        if is_annotation {
            self.keep_methods(ty, |_| true);
        }
        if self.program.is_in_main_package(ty) || !self.classes.is_from_archive(ty) {
            self.instantiate(ty);
            methods.into_iter().for_each(|method| self.reach(method));
        } else {
            self.program.trimmed.push(ty);
        }
    }

    /// Reflection lists every member of a trimmed class or a lambda, and can run those that it may
    /// look up.
    pub(super) fn keep_reflected_input_members(&mut self) {
        let makes_instances = self.passes(gate::CONSTRUCTORS) || self.passes(gate::ALLOCATION);
        let lists = self.passes(gate::CONSTRUCTORS) || self.passes(gate::METHODS);
        let finder = self.reflection.computes_methods;
        let names = std::mem::take(&mut self.program.method_names);
        let is_found = |method: &Method| match method.id.name.as_str() {
            "<init>" => makes_instances,
            "<clinit>" => false,
            _ => finder.is_some() || names.contains(&method.id.name),
        };
        let is_lambda = |ty: &Type| self.classes.origin(*ty) == Some(Origin::Generated);
        let mut trimmed = self.program.trimmed.clone();
        trimmed.extend(self.observed().into_iter().filter(is_lambda));
        for ty in trimmed {
            self.reason = Reason::Rule(
                "reflection".into(),
                Some(finder.map_or(Node::Class(ty), Node::Method)),
            );
            self.keep_methods(ty, is_found);
            let Some(loaded) = self.classes.get(ty).filter(|_| lists) else { continue };
            self.declared.extend(loaded.class.methods.iter().map(|method| method.id));
            if loaded.is_interface() && finder.is_some() {
                // A proxy can run an interface's code, which no instance of a class need inherit.
                let methods: Vec<_> = loaded.class.methods.iter().map(|method| method.id).collect();
                methods.into_iter().for_each(|method| self.reach(method));
            }
        }
        self.program.method_names = names;
    }
}
