//! Builds vtables, which hold what method selection (JVMS 5.4.6) gives for each virtual method.
//!
//! A method shares an entry with one that it overrides only if whatever overrides either also
//! overrides the other. So a package-private method that overrides a public one takes over that
//! one's entry, and also gets its own.

use dexfmt::AccessFlags;
use fulmar_memory::Low;
use fulmar_object::define::{ClassDraft, MAX_VTABLE_LENGTH, Metadata, VtableEntry};
use fulmar_object::{Class, Kind, Method, Result, Role, Selector, source_name};
use fulmar_resolution::{is_overridable_from, is_overridable_from_anywhere, maximally_specific};

use crate::hierarchy::{Classes, declaration};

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
        // Selectors are numbered as they are first seen, so a later one is in no inherited entry.
        let number = |selector: Option<Selector>| selector.map_or(0, |selector| selector.0.get());
        let latest = inherited.iter().map(|method| number(method.selector)).max().unwrap_or(0);
        for position in (0..class.methods.len()).filter(|&at| class.methods[at].selector.is_some())
        {
            let may_override = number(class.methods[position].selector) <= latest;
            vtable.add_declared(class, if may_override { inherited } else { &[] }, position)?;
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

    // Apart, its search of the inherited entries keeps all that it needs in registers.
    #[inline(never)]
    fn add_declared(
        &mut self,
        class: &ClassDraft,
        inherited: &[Low<Method>],
        position: usize,
    ) -> Result<()> {
        let (method, mut last_taken) = (&class.methods[position], None);
        let selector = method.selector;
        for (index, old) in inherited.iter().enumerate() {
            if old.selector == selector && self.take_over(class, position, index, old.get())? {
                last_taken = Some(index);
            }
        }
        // A method's own entry is the last that it holds.
        let may_share = |index| {
            is_overridable_from_anywhere(method.access)
                || !holders(class, index).any(|old| is_overridable_from_anywhere(old.access))
        };
        if !last_taken.is_some_and(may_share) {
            self.entries.push(VtableEntry::Declared(position));
        }
        Ok(())
    }

    /// Gives the entry at `index`, which `old` holds, to the class's method at `position` if that
    /// overrides it. Returns whether it does.
    #[inline(never)]
    fn take_over(
        &mut self,
        class: &ClassDraft,
        position: usize,
        index: usize,
        old: &'static Method,
    ) -> Result<bool> {
        let overrides = |old: &Method| {
            is_overridable_from(class.descriptor.0, old.class().descriptor().0, old.access)
        };
        let overrides_old = overrides(old);
        if overrides_old && old.access.contains(AccessFlags::FINAL) {
            let class = source_name(class.descriptor);
            let message = format!("class {class} overrides final method {old}");
            return Err(Kind::IncompatibleClassChange.because(message));
        }
        // Overriding is transitive, so any method that has held the entry will do.
        let takes_over = overrides_old || holders(class, index).any(overrides);
        if takes_over {
            self.entries[index] = VtableEntry::Declared(position);
            self.overridden.push(old);
        }
        Ok(takes_over)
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
                let rivals = methods.filter(|other| other.selector == method.selector);
                let found = maximally_specific(&Classes::default(), rivals.map(declaration));
                let best = found.method().map_or(method, |best| best.member);
                *entry = match found.is_conflict() {
                    true => metadata.stand_in(best, Role::Conflict, best.class()),
                    false => best,
                };
            }
            // A class's own method beats any interface's, even if it is not public.
            Some(_) => {}
        }
    }
}

/// The method at an index of the vtable in each superclass that has one, from the nearest.
fn holders(class: &ClassDraft, index: usize) -> impl Iterator<Item = &'static Method> + use<> {
    let superclasses = std::iter::successors(class.superclass, |it| it.superclass.map(Low::get));
    superclasses.map_while(move |superclass| Some(superclass.vtable().get(index)?.get()))
}
