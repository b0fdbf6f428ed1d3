//! Resolves references and selects methods, by the rules that the VM will follow.
//!
//! Only what is found here is packed, and the VM must come to the same result without the rest.

use std::rc::Rc;

use dexfmt::AccessFlags;
use dexfmt::model::{Field, FieldRef, MethodRef, Type};
use fulmar_resolution::{self as resolution, Hierarchy};

use super::ClassPath;
use crate::types::OBJECT;

pub type Declaration = resolution::Declaration<Type, MethodRef>;

/// What a call needs in the packed file.
pub struct Selection {
    /// The method that runs, or the default methods among which the VM chooses.
    pub targets: Vec<MethodRef>,
    /// Methods that do not run, but through which a target overrides the one that is called.
    pub links: Vec<MethodRef>,
}

impl ClassPath<'_> {
    /// The class, its superclasses from the nearest, and then all their interfaces: those that exist.
    pub fn ancestry(&mut self, ty: Type) -> Rc<[Type]> {
        if let Some(known) = self.ancestries.get(&ty) {
            return known.clone();
        }
        let mut found = Vec::new();
        let mut next = Some(ty);
        while let Some(loaded) = next.and_then(|ty| self.load(ty)) {
            let ty = loaded.class.ty;
            found.push(ty);
            next = loaded.class.superclass;
            if next.take_if(|superclass| found.contains(superclass)).is_some() {
                self.circular.insert(ty);
            }
        }
        let mut index = 0;
        while let Some(loaded) = found.get(index).and_then(|&ty| self.get(ty)) {
            for interface in loaded.class.interfaces.clone() {
                if !found.contains(&interface) && self.load(interface).is_some() {
                    found.push(interface);
                }
            }
            index += 1;
        }
        self.ancestries.entry(ty).or_insert(found.into()).clone()
    }

    /// The method that a reference means, and its flags.
    pub fn resolve_method(&mut self, method: MethodRef) -> Option<(MethodRef, AccessFlags)> {
        let class =
            if method.class.component().is_some() { Type::new(OBJECT) } else { method.class };
        self.ancestry(class);
        let found = resolution::resolve_method(self, class, self.declarer(method)).method()?;
        Some((found.member, found.access))
    }

    pub fn resolve_field(&mut self, field: FieldRef) -> Option<&Field> {
        self.ancestry(field.class);
        resolution::resolve_field(self, field.class, |ty| {
            let fields = &self.get(ty)?.class.fields;
            fields.iter().find(|found| found.id.name == field.name && found.id.ty == field.ty)
        })
    }

    /// For a virtual or an interface call of `resolved` on an instance of `receiver`.
    pub fn select(&mut self, receiver: Type, resolved: Declaration) -> Selection {
        self.ancestry(receiver);
        let declared = self.declarer(resolved.member);
        let targets = ids(resolution::select(self, receiver, resolved, &declared).candidates());
        if resolution::is_overridable_from_anywhere(resolved.access) {
            return Selection { targets, links: Vec::new() };
        }
        Selection {
            targets,
            links: ids(&resolution::overriders(self, receiver, resolved, declared)),
        }
    }

    /// The targets of an `invoke-super` of `method` in the class `caller`.
    pub fn select_super(&mut self, caller: Type, method: MethodRef) -> Vec<MethodRef> {
        self.ancestry(caller);
        self.ancestry(method.class);
        ids(resolution::select_super(self, caller, method.class, self.declarer(method))
            .candidates())
    }

    /// Finds a class's own method with the name and the prototype of `wanted`.
    fn declarer(&self, wanted: MethodRef) -> impl Fn(Type) -> Option<Declaration> {
        move |class| {
            let method = self.get(class)?.method(wanted.name, wanted.proto)?;
            Some(Declaration { class, access: method.access, member: method.id })
        }
    }
}

fn ids(methods: &[Declaration]) -> Vec<MethodRef> {
    methods.iter().map(|method| method.member).collect()
}

/// Holds for the classes that [`ClassPath::ancestry`] has loaded. A missing one has no supertypes.
impl Hierarchy for ClassPath<'_> {
    type Class = Type;

    fn descriptor(&self, class: Type) -> &[u8] {
        class.0.mutf8().0
    }

    fn access(&self, class: Type) -> AccessFlags {
        self.get(class).map(|loaded| loaded.class.access).unwrap_or_default()
    }

    fn superclass(&self, class: Type) -> Option<Type> {
        let loaded = self.get(class).filter(|_| !self.circular.contains(&class))?;
        loaded.class.superclass.filter(|&parent| !loaded.is_interface() || parent == OBJECT)
    }

    fn direct_interfaces(&self, class: Type) -> impl Iterator<Item = Type> {
        self.get(class).into_iter().flat_map(|loaded| &loaded.class.interfaces).copied()
    }
}
