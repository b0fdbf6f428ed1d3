//! Builds vtables, as JVMS 5.4.5 and 5.4.6 lay down.

use std::num::NonZeroU32;

use dexfmt::{AccessFlags, EncodedMethod, Mutf8};
use hashbrown::HashTable;

use crate::class::{Class, Method, Role, Selector, Signature};
use crate::fault::{Fault, Kind, Result};
use crate::hash::ShortHash;
use crate::memory::{Low, arena};

/// One less than the index that stands for none.
const MAX_LENGTH: usize = u16::MAX as usize;

/// Numbers the signatures of virtual methods.
pub(super) struct Selectors(HashTable<Numbered>);

/// A signature, as the first method that was seen to have it.
struct Numbered {
    hash: ShortHash,
    file: Low<super::DexFile>,
    method: u16,
    selector: Selector,
}

impl Selectors {
    pub(super) const fn new() -> Self {
        Self(HashTable::new())
    }

    pub(super) fn of(&mut self, method: &Method) -> Selector {
        let signature = method.signature();
        let hash = ShortHash::of((signature.name().0, signature.shorty()));
        let selector = Selector(NonZeroU32::MIN.saturating_add(self.0.len() as u32));
        let is_equal = |known: &Numbered| {
            let known = Signature::new(known.file.get(), u32::from(known.method).into());
            known.is_ok_and(|known| known.compare(&signature).is_eq())
        };
        let fresh = Numbered { hash, file: method.file, method: method.index().0 as u16, selector };
        let entry = self.0.entry(hash.widen(), is_equal, |known| known.hash.widen());
        entry.or_insert(fresh).get().selector
    }
}

pub(super) struct Vtable {
    pub(super) entries: Vec<Low<Method>>,
    /// The inherited methods that the class replaces.
    pub(super) overridden: Vec<&'static Method>,
}

impl Vtable {
    /// `interfaces` are all that the class implements, of which it adds the first `added`.
    pub(super) fn build(
        descriptor: Mutf8<'_>,
        inherited: &[Low<Method>],
        methods: &'static [Method],
        interfaces: &[Low<Class>],
        added: usize,
    ) -> Result<Self, Fault> {
        let mut vtable = Self { entries: inherited.to_vec(), overridden: Vec::new() };
        for method in methods.iter().filter(|method| method.is_virtual()) {
            vtable.add_declared(descriptor, inherited, method)?;
        }
        let from_interfaces = interfaces[..added].iter().flat_map(|interface| interface.methods);
        for method in from_interfaces.filter(|method| method.is_virtual()) {
            vtable.add_from_interface(method, interfaces)?;
        }
        if vtable.entries.len() > MAX_LENGTH {
            return Err(
                Kind::ClassFormat.because(format_args!("{descriptor} has too many methods"))
            );
        }
        Ok(vtable)
    }

    fn add_declared(
        &mut self,
        descriptor: Mutf8<'_>,
        inherited: &[Low<Method>],
        method: &'static Method,
    ) -> Result<(), Fault> {
        for (index, old) in inherited.iter().enumerate() {
            if old.selector != method.selector || !is_inherited_by(old, descriptor) {
                continue;
            }
            if old.access.contains(AccessFlags::FINAL) {
                let class = crate::class::source_name(descriptor);
                let message = format!("class {class} overrides final method {}", old.get());
                return Err(Kind::IncompatibleClassChange.because(message));
            }
            self.entries[index] = Low::new(method);
            self.overridden.push(old.get());
            method.set_vtable_index(index as u16);
        }
        if method.vtable_index().is_none() {
            method.set_vtable_index(self.entries.len() as u16);
            self.entries.push(Low::new(method));
        }
        Ok(())
    }

    fn add_from_interface(
        &mut self,
        method: &'static Method,
        interfaces: &[Low<Class>],
    ) -> Result<(), Fault> {
        let is_match = |other: &Method| other.selector == method.selector;
        match self.entries.iter_mut().find(|entry| is_match(entry)) {
            None => self.entries.push(Low::new(method)),
            // A class's own method beats any interface's, even if it is not public.
            Some(entry) if entry.vtable_index().is_some() => {}
            Some(entry) => {
                let methods = interfaces.iter().flat_map(|interface| interface.methods);
                let candidates: Vec<_> = methods.filter(|other| is_match(other)).collect();
                *entry = Low::new(match most_specific(&candidates) {
                    Ok(best) => best.unwrap_or(method),
                    Err(rival) => stand_in(rival, Role::Conflict, rival.class())?,
                });
            }
        }
        Ok(())
    }
}

/// Of interface methods with one signature, the only default that no other overrides, or else an
/// abstract one. If defaults conflict, the error is one of them.
pub(super) fn most_specific(
    candidates: &[&'static Method],
) -> Result<Option<&'static Method>, &'static Method> {
    let maximal = candidates.iter().copied().filter(|&method| {
        !candidates
            .iter()
            .any(|&other| other != method && other.class().is_subtype_of(method.class()))
    });
    let mut defaults = maximal.clone().filter(|method| !method.is_abstract());
    match (defaults.next(), defaults.next()) {
        (_, Some(rival)) => Err(rival),
        (only, None) => Ok(only.or_else(|| maximal.clone().next())),
    }
}

/// An abstract method of `class`, with the signature of `model`.
pub(super) fn stand_in(
    model: &Method,
    role: Role,
    class: &'static Class,
) -> Result<&'static Method, Fault> {
    let access = model.access | AccessFlags::ABSTRACT;
    let encoded = EncodedMethod { index: model.index(), access, code_offset: 0 };
    let mut method = Method::new(model.file.get(), encoded)?;
    method.selector = model.selector;
    method.role = role;
    method.class.set(class);
    Ok(arena::keep(method))
}

fn is_inherited_by(method: &Method, descriptor: Mutf8<'_>) -> bool {
    method.access.intersects(AccessFlags::PUBLIC | AccessFlags::PROTECTED)
        || package(method.class().descriptor) == package(descriptor)
}

pub(super) fn package(descriptor: Mutf8<'_>) -> &[u8] {
    &descriptor.0[..descriptor.0.iter().rposition(|&byte| byte == b'/').unwrap_or(0)]
}
