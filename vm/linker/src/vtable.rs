//! Builds vtables, as JVMS 5.4.5 and 5.4.6 lay down.

use std::num::NonZeroU32;

use dexfmt::{AccessFlags, Mutf8};
use fulmar_memory::{Low, ShortHash};
use fulmar_object::define::{ClassDraft, MAX_VTABLE_LENGTH, Metadata, MethodDraft, VtableEntry};
use fulmar_object::{Class, DexFile, Kind, Method, Result, Role, Selector, Signature, source_name};
use hashbrown::HashTable;

/// Numbers the signatures of virtual methods.
#[derive(Default)]
pub(super) struct Selectors(HashTable<Numbered>);

/// A signature, as the first method that was seen to have it.
struct Numbered {
    hash: ShortHash,
    file: Low<DexFile>,
    method: u16,
    selector: Selector,
}

impl Selectors {
    pub(super) fn of(&mut self, method: &MethodDraft) -> Selector {
        let signature = method.signature;
        let hash = ShortHash::of((signature.name().0, signature.shorty()));
        let selector = Selector(NonZeroU32::MIN.saturating_add(self.0.len() as u32));
        let is_equal = |known: &Numbered| {
            let known = Signature::new(known.file.get(), u32::from(known.method).into());
            known.is_ok_and(|known| known.compare(&signature).is_eq())
        };
        let fresh = Numbered {
            hash,
            file: Low::new(signature.file()),
            method: method.index().0 as u16,
            selector,
        };
        let entry = self.0.entry(hash.widen(), is_equal, |known| known.hash.widen());
        entry.or_insert(fresh).get().selector
    }
}

pub(super) struct Vtable {
    pub(super) entries: Vec<VtableEntry>,
    /// The inherited methods that the class replaces.
    pub(super) overridden: Vec<&'static Method>,
}

impl Vtable {
    pub(super) fn build(metadata: &Metadata, class: &ClassDraft) -> Result<Self> {
        let inherited = class.superclass.map_or(&[][..], Class::vtable);
        let entries = inherited.iter().map(|method| VtableEntry::Inherited(method.get())).collect();
        let mut vtable = Self { entries, overridden: Vec::new() };
        for position in (0..class.methods.len()).filter(|&at| class.methods[at].selector.is_some())
        {
            vtable.add_declared(class, inherited, position)?;
        }
        let added =
            class.interfaces.len() - class.superclass.map_or(0, |parent| parent.interfaces().len());
        let from_interfaces =
            class.interfaces[..added].iter().flat_map(|interface| interface.methods());
        for method in from_interfaces.filter(|method| method.is_virtual()) {
            vtable.add_from_interface(metadata, class, method);
        }
        if vtable.entries.len() > MAX_VTABLE_LENGTH {
            return Err(Kind::ClassFormat
                .because(format_args!("{} has too many methods", class.descriptor)));
        }
        Ok(vtable)
    }

    fn add_declared(
        &mut self,
        class: &ClassDraft,
        inherited: &[Low<Method>],
        position: usize,
    ) -> Result<()> {
        let (selector, count_before) = (class.methods[position].selector, self.overridden.len());
        for (index, old) in inherited.iter().enumerate() {
            if old.selector != selector || !is_inherited_by(old, class.descriptor) {
                continue;
            }
            if old.access.contains(AccessFlags::FINAL) {
                let class = source_name(class.descriptor);
                let message = format!("class {class} overrides final method {}", old.get());
                return Err(Kind::IncompatibleClassChange.because(message));
            }
            self.entries[index] = VtableEntry::Declared(position);
            self.overridden.push(old.get());
        }
        if self.overridden.len() == count_before {
            self.entries.push(VtableEntry::Declared(position));
        }
        Ok(())
    }

    fn add_from_interface(
        &mut self,
        metadata: &Metadata,
        class: &ClassDraft,
        method: &'static Method,
    ) {
        let selector_of = |entry: &VtableEntry| match *entry {
            VtableEntry::Inherited(method) => method.selector,
            VtableEntry::Declared(position) => class.methods[position].selector,
        };
        match self.entries.iter_mut().find(|entry| selector_of(entry) == method.selector) {
            None => self.entries.push(VtableEntry::Inherited(method)),
            Some(VtableEntry::Inherited(entry)) if entry.vtable_index().is_none() => {
                let methods = class.interfaces.iter().flat_map(|interface| interface.methods());
                let candidates: Vec<_> =
                    methods.filter(|other| other.selector == method.selector).collect();
                *entry = match most_specific(&candidates) {
                    Ok(best) => best.unwrap_or(method),
                    Err(rival) => metadata.stand_in(rival, Role::Conflict, rival.class()),
                };
            }
            // A class's own method beats any interface's, even if it is not public.
            Some(_) => {}
        }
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

fn is_inherited_by(method: &Method, descriptor: Mutf8<'_>) -> bool {
    method.access.intersects(AccessFlags::PUBLIC | AccessFlags::PROTECTED)
        || package(method.class().descriptor()) == package(descriptor)
}

pub(super) fn package(descriptor: Mutf8<'_>) -> &[u8] {
    &descriptor.0[..descriptor.0.iter().rposition(|&byte| byte == b'/').unwrap_or(0)]
}
