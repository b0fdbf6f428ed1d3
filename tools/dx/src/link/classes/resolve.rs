//! Resolves references and selects methods as the VM will.
//!
//! Only what is found here is packed. So where this and the VM disagree, the program fails with a
//! `NoSuchMethodError` or a "was not packed".

use std::rc::Rc;

use dexfmt::AccessFlags;
use dexfmt::model::{Field, FieldRef, MethodRef, Proto, Str, Type};

use super::ClassPath;
use crate::types::OBJECT;

/// What decides, with the receiver's class, which method runs.
#[derive(Clone, Copy)]
pub struct VirtualCall {
    pub name: Str,
    pub proto: Proto,
    pub is_package_private: bool,
}

impl ClassPath<'_> {
    /// The class, its superclasses from the nearest, and then all their interfaces: those that exist.
    pub fn ancestry(&mut self, ty: Type) -> Rc<[Type]> {
        if let Some(known) = self.ancestries.get(&ty) {
            return known.clone();
        }
        let mut found = Vec::new();
        let mut next = Some(ty);
        while let Some(loaded) = next.filter(|ty| !found.contains(ty)).and_then(|ty| self.load(ty))
        {
            found.push(loaded.class.ty);
            next = loaded.class.superclass;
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
        let ancestry = self.ancestry(class);
        let is_interface = self.get(class)?.is_interface();
        let visible = |&ty: &Type| {
            let loaded = self.get(ty)?;
            let found = loaded.method(method.name, method.proto)?;
            let is_inherited = match loaded.is_interface() {
                true => !found.is_direct(),
                // Not `Object.clone`, which would hide a superinterface's.
                false if is_interface => {
                    found.access.contains(AccessFlags::PUBLIC) && !found.is_static()
                }
                false => !found.access.contains(AccessFlags::CONSTRUCTOR),
            };
            (ty == class || is_inherited).then_some((found.id, found.access))
        };
        ancestry.iter().find_map(visible)
    }

    pub fn resolve_field(&mut self, field: FieldRef) -> Option<&Field> {
        let ancestry = self.ancestry(field.class);
        let declared = |&ty: &Type| {
            let fields = &self.get(ty)?.class.fields;
            fields.iter().find(|found| found.id.name == field.name && found.id.ty == field.ty)
        };
        // A class's interfaces come before its superclass, and a field may hide another.
        let candidates: Vec<_> =
            ancestry.iter().filter_map(declared).map(|found| found.id).collect();
        let chosen = match candidates[..] {
            [] => return None,
            [only] => only,
            _ => self.first_in_lookup_order(field.class, &candidates, &mut Vec::new())?,
        };
        self.get(chosen.class)?.class.fields.iter().find(|found| found.id == chosen)
    }

    fn first_in_lookup_order(
        &self,
        ty: Type,
        fields: &[FieldRef],
        seen: &mut Vec<Type>,
    ) -> Option<FieldRef> {
        if seen.contains(&ty) {
            return None;
        }
        seen.push(ty);
        let class = &self.get(ty)?.class;
        fields.iter().copied().find(|field| field.class == ty).or_else(|| {
            let mut supertypes = class.interfaces.iter().chain(&class.superclass);
            supertypes.find_map(|&supertype| self.first_in_lookup_order(supertype, fields, seen))
        })
    }

    /// The methods that a call may run on an instance of `ty`.
    pub fn select(&mut self, ty: Type, call: VirtualCall) -> Vec<MethodRef> {
        let VirtualCall { name, proto, is_package_private } = call;
        let ancestry = self.ancestry(ty);
        let (mut inherited, mut defaults) = (Vec::new(), Vec::new());
        for loaded in ancestry.iter().filter_map(|&ty| self.get(ty)) {
            match loaded.method(name, proto).filter(|method| !method.is_direct()) {
                Some(method) if loaded.is_interface() => defaults.push(method.id),
                // A method of another package does not override a package-private one.
                Some(method) if is_package_private => inherited.push(method.id),
                Some(method) => return vec![method.id],
                None => {}
            }
        }
        if !inherited.is_empty() {
            return inherited;
        }
        let overridden: Vec<_> =
            defaults.iter().flat_map(|method| self.ancestry(method.class)[1..].to_vec()).collect();
        defaults.retain(|method| !overridden.contains(&method.class));
        defaults
    }
}
