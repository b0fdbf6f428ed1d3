//! Keeps what object streams need beyond the members that `reflect.rules` names.

use dexfmt::AccessFlags;
use dexfmt::model::Type;

use super::{OrderedSet, Reach, gate};
use crate::link::loaded::Origin;
use crate::link::reasons::{Node, Reason};
use crate::types::element_type;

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
        // The program's own streams may name any class, and may come from another program.
        if reads && let Some(witness) = self.reflection.computes_classes {
            self.reason = Reason::Rule("what a stream may hold".into(), witness.cause);
            self.keep_expected_classes();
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

    /// The library's classes that the program is ready to use, though it may make none itself, and
    /// those of their fields.
    fn keep_expected_classes(&mut self) {
        let facts = &self.reflection;
        let mut expected: OrderedSet<_> = facts.literals.union(&facts.expected).copied().collect();
        let mut next = 0;
        while let Some(&ty) = expected.get_index(next) {
            next += 1;
            if !self.is_serializable(ty) || self.classes.origin(ty) != Some(Origin::Library) {
                continue;
            }
            self.instantiate(ty);
            let Some(loaded) = self.classes.get(ty) else { continue };
            let unwritten = AccessFlags::STATIC | AccessFlags::TRANSIENT;
            let fields = loaded.class.fields.iter().filter(|it| !it.access.intersects(unwritten));
            expected.extend(fields.map(|field| element_type(field.id.ty)));
            expected.extend(loaded.class.superclass);
        }
    }
}
