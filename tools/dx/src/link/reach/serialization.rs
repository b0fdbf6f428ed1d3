//! Keeps what object streams need beyond the members that `reflect.rules` names.

use dexfmt::model::Type;
use rustc_hash::FxHashSet;

use super::{Reach, gate};
use crate::link::library::archive;
use crate::link::reasons::{Node, Reason};
use crate::types;

impl Reach<'_> {
    /// The observed classes that are serializable, if the program can ask for a serial form.
    pub fn serializable_classes(&mut self) -> Vec<Type> {
        let mut classes =
            if self.passes(gate::SERIAL_FORMS) { self.observed() } else { Vec::new() };
        classes.retain(|&ty| self.is_serializable(ty));
        classes
    }

    fn is_serializable(&mut self, ty: Type) -> bool {
        ty.is_reference()
            && self.classes.ancestry(ty).contains(&Type::new("Ljava/io/Serializable;"))
    }

    pub(super) fn keep_serial_forms(&mut self) {
        let reads = self.passes(gate::DESERIALIZATION);
        for ty in self.serializable_classes() {
            self.reason = Reason::Rule("serialization".into(), Some(Node::Class(ty)));
            // Reading its serialVersionUID initialises it.
            if self.reflection.literals.contains(&ty) {
                self.initialize(ty);
            }
            if reads {
                self.keep_superclass_constructors(ty);
            }
        }
    }

    /// An instance is made by the first superclass that is not serializable, provided that each
    /// class on the way there has a constructor that its subclass may call.
    fn keep_superclass_constructors(&mut self, ty: Type) {
        let superclass = self.classes.get(ty).and_then(|loaded| loaded.class.superclass);
        let Some(superclass) = superclass else { return };
        let runs = !self.is_serializable(superclass);
        let Some(loaded) = self.classes.get(superclass) else { return };
        let constructors = loaded.class.methods.iter().filter(|method| method.id.name == "<init>");
        for (id, access) in constructors.map(|it| (it.id, it.access)).collect::<Vec<_>>() {
            self.declared.insert(id);
            if runs && id.proto.parameters.is_empty() {
                self.call(superclass, id, access);
            }
        }
    }

    /// A stream may come from another program, and hold any class that is serializable. The internals of
    /// modules other than `java.base` count only if the program uses their packages anyway.
    pub(super) fn keep_stream_classes(&mut self) {
        let used: FxHashSet<_> = self.usage.keys().filter_map(|&ty| types::package(ty)).collect();
        let is_candidate = |ty: &Type| {
            archive::package_of(ty.internal_name()).is_some_and(|it| {
                it.is_exported
                    || it.module == "java.base"
                    || types::package(*ty).is_some_and(|it| used.contains(it))
            })
        };
        let mut classes = self.library_classes().to_vec();
        classes.retain(is_candidate);
        if !self.options.drop_unnamed {
            classes.extend(self.classes.program.clone());
        }
        let reader = self.reason.node();
        if let Some(cause) = reader {
            if let Node::Method(reader) = cause {
                self.note_proxy(reader, None);
            }
            self.reason = Reason::Guess("what a stream may hold", cause);
        }
        let is_own = reader.is_some_and(|it| self.is_application(it.class()));
        for ty in classes {
            if self.is_serializable(ty) {
                self.instantiate(ty);
                if is_own {
                    self.note_subject(ty);
                }
            }
        }
    }
}
