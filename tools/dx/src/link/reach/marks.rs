//! The marks that classes and methods get, and what each one implies.
//!
//! A class with a mark has an entry in `usage`, as do all its supertypes that exist. A virtual call
//! and an instance meet at the call's receiver type, whichever of them is found first.

use dexfmt::AccessFlags;
use dexfmt::model::{MethodRef, Type};

use super::Reach;
use crate::link::classes::{Declaration, Selection};
use crate::link::loaded::{Loaded, Origin};
use crate::link::reasons::{Node, Reason};
use crate::types::element_type;

/// How much of a class the program needs. A class with none of these only has to exist.
#[derive(Default)]
pub struct Usage {
    /// Its members are used, so it has all its instance fields.
    pub is_used: bool,
    /// The program can get hold of its `Class`, and ask how it is declared.
    pub is_exposed: bool,
    /// It can also list its members.
    pub is_observed: bool,
    pub is_initialized: bool,
    pub is_instantiated: bool,
    /// The instantiated classes that are this one or its subtypes.
    pub(super) instances: Vec<Type>,
    /// Classes that are made at run time may implement it.
    pub(super) is_proxied: bool,
    /// What the virtual calls on this type resolve to.
    pub(super) calls: Vec<Declaration>,
    /// Private methods that are called, and need an instance to run on.
    waiting: Vec<MethodRef>,
}

impl Usage {
    /// Existing counts as one.
    pub(super) fn mark_count(&self) -> usize {
        let flags = [
            self.is_used,
            self.is_exposed,
            self.is_observed,
            self.is_initialized,
            self.is_instantiated,
            self.is_proxied,
        ];
        1 + flags.into_iter().filter(|&flag| flag).count()
    }
}

impl Reach<'_> {
    pub(super) fn is_library(&self, ty: Type) -> bool {
        self.classes.origin(ty) == Some(Origin::Library)
    }

    /// Makes a class exist, with its supertypes. Returns false if there is no such class.
    pub(super) fn mention(&mut self, ty: Type) -> bool {
        let ty = element_type(ty);
        if self.usage.contains_key(&ty) {
            return true;
        }
        if !ty.is_reference() {
            return false;
        }
        let Some(loaded) = self.classes.load(ty) else {
            self.report.note_missing(ty, &self.reason, &self.classes);
            return false;
        };
        let supertypes: Vec<_> = loaded.class.supertypes().collect();
        if loaded.origin == Origin::Program {
            self.classes_to_keep.push(ty);
        }
        self.usage.insert(ty, Usage::default());
        self.reasons.insert(Node::Class(ty), &self.reason);
        let outer = std::mem::replace(&mut self.reason, Reason::Node(Node::Class(ty)));
        for supertype in supertypes {
            self.mention(supertype);
        }
        self.reason = outer;
        true
    }

    /// Sets a flag on a class and its supertypes.
    fn mark_ancestry(&mut self, ty: Type, flag: fn(&mut Usage) -> &mut bool) {
        let ty = element_type(ty);
        if self.mention(ty) && !*flag(&mut self.usage[&ty]) {
            for ancestor in self.classes.ancestry(ty).iter() {
                *flag(&mut self.usage[ancestor]) = true;
            }
        }
    }

    pub(super) fn use_class(&mut self, ty: Type) {
        self.mark_ancestry(ty, |usage| &mut usage.is_used);
    }

    pub(super) fn expose(&mut self, ty: Type) {
        self.mark_ancestry(ty, |usage| &mut usage.is_exposed);
    }

    pub(super) fn observe(&mut self, ty: Type) {
        self.use_class(ty);
        self.expose(ty);
        self.mark_ancestry(ty, |usage| &mut usage.is_observed);
    }

    pub(super) fn initialize(&mut self, ty: Type) {
        self.use_class(ty);
        let Some(usage) = self.usage.get_mut(&ty) else { return };
        if std::mem::replace(&mut usage.is_initialized, true) {
            return;
        }
        let Some(loaded) = self.classes.get(ty) else { return };
        let is_interface = loaded.is_interface();
        if let Some(position) = loaded.initializer() {
            self.reach(loaded.class.methods[position].id);
        }
        for &ancestor in self.classes.ancestry(ty).iter().filter(|_| !is_interface) {
            let Some(loaded) = self.classes.get(ancestor) else { continue };
            if loaded.is_interface() {
                let Some(default) = loaded.first_default_method() else { continue };
                // The VM must see it too, even if nothing calls it. The library's initialisers
                // only set their own fields, and so can wait until those are read.
                if loaded.origin == Origin::Program && loaded.initializer().is_some() {
                    self.declared.insert(default);
                }
            }
            self.initialize(ancestor);
        }
    }

    pub(super) fn instantiate(&mut self, ty: Type) {
        self.observe(ty);
        self.initialize(ty);
        if !self.classes.get(ty).is_some_and(Loaded::is_concrete)
            || std::mem::replace(&mut self.usage[&ty].is_instantiated, true)
        {
            return;
        }
        for ancestor in self.classes.ancestry(ty).iter() {
            self.guards.note_instance_of(*ancestor);
            let usage = &mut self.usage[ancestor];
            usage.instances.push(ty);
            let (waiting, calls) = (std::mem::take(&mut usage.waiting), usage.calls.clone());
            waiting.into_iter().for_each(|method| self.reach(method));
            calls.into_iter().for_each(|call| self.dispatch(ty, call));
        }
    }

    pub(super) fn dispatch(&mut self, receiver: Type, call: Declaration) {
        let Selection { targets, links } = self.classes.select(receiver, call);
        self.declared.extend(links);
        targets.into_iter().for_each(|method| self.reach(method));
    }

    /// `method` is a declaration, and not just a reference.
    pub(super) fn reach(&mut self, method: MethodRef) {
        if !self.reached.contains(&method) && !self.hold(method) {
            self.reached.insert(method);
            self.reasons.insert(Node::Method(method), &self.reason);
            self.use_class(method.class);
            self.methods_to_scan.push(method);
        }
    }

    /// Marks all that a call of `declaration` may run, when its receiver is a `receiver`.
    pub(super) fn call(&mut self, receiver: Type, declaration: MethodRef, access: AccessFlags) {
        if !self.called.insert(MethodRef::new(receiver, declaration.name, declaration.proto)) {
            return;
        }
        self.use_class(receiver);
        self.declared.insert(declaration);
        if access.contains(AccessFlags::STATIC) {
            self.initialize(declaration.class);
            self.reach(declaration);
        } else if access.contains(AccessFlags::CONSTRUCTOR) {
            self.reach(declaration);
        } else if access.contains(AccessFlags::PRIVATE) {
            match &mut self.usage[&declaration.class] {
                usage if usage.instances.is_empty() => usage.waiting.push(declaration),
                _ => self.reach(declaration),
            }
        } else {
            let call = Declaration { class: declaration.class, access, member: declaration };
            let usage = &mut self.usage[&receiver];
            usage.calls.push(call);
            usage.instances.clone().into_iter().for_each(|instance| self.dispatch(instance, call));
        }
    }
}
