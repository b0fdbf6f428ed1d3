//! Copies objects and static fields from the scratch VM to the prepared classes.
//!
//! Both linked the same classes, so fields have the same offsets. Only addresses differ.

#![allow(unsafe_code)]

use std::alloc::Layout;

use dexfmt::Storage;
use fulmar_core::layout::{ObjectHeader, card};
use fulmar_heap::Place;
use fulmar_linker::{Alone, Linker};
use fulmar_memory::{address_of, pointer};
use fulmar_object::initial::{InitialObjects, probes};
use fulmar_object::{Class, DexFile, Field, Slot, storage_size};
use fulmar_runtime::{Vm, strings};
use rustc_hash::{FxHashMap, FxHashSet};

use super::scratch::{PINNED, Pinned, slots};

const CARD_SIZE: u32 = 1 << card::SHIFT;

pub struct Image<'a> {
    vm: &'static Vm,
    linker: &'a Linker,
    /// Interned strings, their bytes, mirrors, and all others.
    parts: [Vec<Pinned>; 4],
    /// By each object's address, that of its copy.
    addresses: FxHashMap<u32, u32>,
}

const CONSTANTS: usize = 0;
const CONSTANT_BYTES: usize = 1;
const MIRRORS: usize = 2;
const OTHERS: usize = 3;

/// The prepared class that stands for one of the scratch VM's.
pub fn counterpart(linker: &Linker, class: &Class) -> Option<&'static Class> {
    linker.find_class(&mut Alone, class.descriptor().0).ok().flatten()
}

impl<'a> Image<'a> {
    /// Gives the static fields their values, and fills the slots of the strings and mirrors that it stores.
    /// Every class that the objects need has a counterpart.
    pub fn store(
        vm: &'static Vm,
        (linker, file): (&'a Linker, &DexFile),
        fields: &[&'static Field],
        constants: &[Pinned],
    ) -> InitialObjects {
        let mut image =
            Self { vm, linker, parts: Default::default(), addresses: Default::default() };
        let held = fields.iter().filter_map(|field| field.static_slot()?.get(PINNED));
        image.gather(held.chain(constants.iter().copied()).collect());
        let objects = image.write_objects();
        fields.iter().for_each(|field| image.write_static(field));
        for &string in &image.parts[CONSTANTS] {
            let index = file.dex.find_string(strings::to_mutf8(vm, string));
            index.and_then(|it| file.string_slot(it)).inspect(|slot| image.fill(slot, string));
        }
        for &mirror in &image.parts[MIRRORS] {
            image.fill(image.mirrored(mirror).mirror(), mirror);
        }
        objects
    }

    /// Lists all that the roots lead to, each object before what it holds.
    fn gather(&mut self, mut due: Vec<Pinned>) {
        let known = &self.vm.known;
        let interned = self.vm.threads.heap.interned.all(PINNED);
        let is_interned: FxHashSet<_> = interned.iter().map(|it| it.address()).collect();
        let mut seen = FxHashSet::default();
        due.reverse();
        while let Some(object) = due.pop() {
            if seen.insert(object.address()) {
                let part = match () {
                    () if is_interned.contains(&object.address()) => CONSTANTS,
                    () if object.class() == known.class => MIRRORS,
                    () => OTHERS,
                };
                self.parts[part].push(object);
                let held: Vec<_> = slots(object).filter_map(|slot| slot.get(PINNED)).collect();
                due.extend(held.into_iter().rev());
            }
        }
        let values = self.parts[CONSTANTS].iter().filter_map(|it| it.follow(known.string_value));
        let values: FxHashSet<_> = values.map(Pinned::address).collect();
        let others = std::mem::take(&mut self.parts[OTHERS]).into_iter();
        (self.parts[CONSTANT_BYTES], self.parts[OTHERS]) =
            others.partition(|it| values.contains(&it.address()));
    }

    fn write_objects(&mut self) -> InitialObjects {
        let all = self.parts.concat();
        if all.is_empty() {
            return InitialObjects::NONE;
        }
        // Linking an array's class takes records too.
        let classes: Vec<_> = all.iter().map(|object| self.class(object.class())).collect();
        self.parts[MIRRORS].iter().for_each(|&mirror| _ = self.mirrored(mirror));
        let sizes = self.parts.each_ref().map(|part| part.iter().map(|it| it.size()).sum::<u32>());
        let size: u32 = sizes.iter().sum();
        let records = &self.linker.metadata.records;
        let layout = Layout::from_size_align(size as usize + size_of::<u32>(), CARD_SIZE as usize)
            .expect("it is small");
        let start = records.zeroed(layout).as_ptr().expose_provenance() as u32;
        let (mut end, mut first_objects) = (start, Vec::new());
        for object in &all {
            let address = end;
            end += object.size();
            self.addresses.insert(object.address(), address);
            first_objects.resize((end - start).div_ceil(CARD_SIZE) as usize, address);
        }
        all.iter().zip(classes).for_each(|(&object, class)| self.write_object(object, class));
        let mirrors = start + sizes[CONSTANTS] + sizes[CONSTANT_BYTES];
        let bounds = [start, mirrors, mirrors + sizes[MIRRORS], end];
        let (first_objects, interned) = (records.keep_all(first_objects), self.interned_table());
        // SAFETY: they have just been written so, and the device makes their pages writable.
        unsafe { InitialObjects::new(bounds, first_objects, records.keep_all(interned)) }
    }

    /// The copy is unlocked, and has no identity hash.
    fn write_object(&self, object: Pinned, class: &'static Class) {
        const HEADER: u32 = size_of::<ObjectHeader>() as u32;
        let (from, to) = (object.address(), self.addresses[&object.address()]);
        assert_eq!(class.reference_offsets(), object.class().reference_offsets());
        if object.class() == self.vm.known.string {
            self.remember_hash(object);
        }
        // SAFETY: the copy has room for the object, and the same layout.
        unsafe {
            (*pointer::<ObjectHeader>(to)).class = class.address();
            let size = (object.size() - HEADER) as usize;
            pointer::<u8>(from + HEADER).copy_to(pointer(to + HEADER), size);
            for slot in slots(object) {
                let copy = &*pointer::<Slot>(to + (address_of(slot) - from));
                slot.get(PINNED).inspect(|&held| self.fill(copy, held));
            }
            if object.class() == self.vm.known.class {
                let address = pointer::<u32>(to + self.vm.known.class_address_offset());
                address.write(self.mirrored(object).address());
            }
        }
    }

    /// So that `hashCode` takes no time on the device, and dirties no page.
    fn remember_hash(&self, string: Pinned) {
        let units = strings::to_utf16(self.vm, string).into_iter();
        let hash = units.fold(0u32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
        for (name, value) in [("hash", hash), ("hashIsZero", (hash == 0).into())] {
            let field = self.vm.known.string.field_named(name.as_bytes());
            if let Some(field) = field.filter(|it| !it.is_static() && it.storage != Storage::Object)
            {
                // SAFETY: it holds no reference.
                unsafe {
                    Place::of_instance(string, field)
                        .set(value.into(), self.vm.threads.heap.barrier)
                };
            }
        }
    }

    fn interned_table(&self) -> Vec<Slot> {
        let size = self.parts[CONSTANTS].len() * 3 / 2 + 1;
        let table: Vec<_> = (0..size).map(|_| Slot::null()).collect();
        for &string in &self.parts[CONSTANTS] {
            let bytes =
                string.follow(self.vm.known.string_value).map_or(Vec::new(), Pinned::to_vec);
            let free = probes(&bytes, size).find(|&place| table[place].is_null());
            self.fill(&table[free.expect("the table has room")], string);
        }
        table
    }

    fn write_static(&self, from: &Field) {
        let position = from.class().fields().element_offset(from).expect("its class has it");
        let to = &self.class(from.class()).fields()[position];
        assert!(to.is_static() && from.name() == to.name() && from.storage == to.storage);
        match from.static_slot().zip(to.static_slot()) {
            Some((from, to)) => _ = from.get(PINNED).inspect(|&held| self.fill(to, held)),
            // SAFETY: both are static fields of this size.
            None => unsafe {
                let size = storage_size(from.storage) as usize;
                pointer::<u8>(from.offset).copy_to(pointer(to.offset), size);
            },
        }
    }

    fn fill(&self, slot: &Slot, object: Pinned) {
        // SAFETY: the copy is there, and never moves.
        unsafe { slot.set_bits(self.addresses[&object.address()]) };
    }

    fn class(&self, class: &Class) -> &'static Class {
        counterpart(self.linker, class).expect("only linked classes were chosen")
    }

    fn mirrored(&self, mirror: Pinned) -> &'static Class {
        self.class(self.vm.known.mirrored_class(mirror).expect("it is a mirror"))
    }
}
