//! Allocation removal.
//!
//! A small new object starts out virtual: its fields are only values. It is allocated, with all
//! that it refers to, when something else could see it. Snapshots list the fields of those that
//! are still virtual, so an exit can build them and a side trace can inherit them.

use super::Pass;
use super::memory::Place;
use crate::build::Builder;
use crate::ir::*;
use fulmar_core::layout::{ArrayHeader, OBJECT_ALIGNMENT, ObjectHeader};
use heapless::Vec;
use std::mem::offset_of;

const CLASS: Access =
    Access::new(Region::Class, Width::Full, offset_of!(ObjectHeader, class) as u32);
const LENGTH: Access =
    Access::new(Region::Length, Width::Full, offset_of!(ArrayHeader, length) as u32);

/// An `Op::Virtual` has its size as its first operand, and once it is allocated, the real object
/// as its second.
pub(crate) struct Objects {
    numbered: [Value; Slot::MAX_OBJECTS],
    fields: Vec<Field, 128>,
}

#[derive(Clone, Copy)]
struct Field {
    object: Value,
    access: Access,
    value: Value,
}

type Group = Vec<Value, { Slot::MAX_OBJECTS }>;

impl Objects {
    pub const fn new() -> Self {
        Self { numbered: [Value::NONE; Slot::MAX_OBJECTS], fields: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.numbered.fill(Value::NONE);
        self.fields.clear();
    }

    fn fields_of(&self, object: Value) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.object == object)
    }

    fn release(&mut self, object: Value) {
        self.fields.retain(|field| field.object != object);
        self.numbered
            .iter_mut()
            .filter(|held| **held == object)
            .for_each(|held| *held = Value::NONE);
    }
}

impl Builder {
    pub fn new_instance(&mut self, class: u32, size: u32) -> Value {
        let size = self.address(size);
        self.new_object(class, size, Value::NONE)
    }

    /// Element 0 is at `offset`. `length` must be small enough that the size cannot overflow.
    pub fn new_array(
        &mut self,
        class: u32,
        offset: u32,
        element_shift: u32,
        length: Value,
    ) -> Value {
        let padding = self.address(offset + OBJECT_ALIGNMENT - 1);
        let padded = self.element_address(padding, length, element_shift);
        let size = self.with_literal(Binary::And, padded, -i64::from(OBJECT_ALIGNMENT));
        self.new_object(class, size, length)
    }

    pub fn load_class(&mut self, object: Value) -> Value {
        self.load(Type::Int, CLASS, object)
    }

    pub fn load_length(&mut self, array: Value) -> Value {
        self.load(Type::Int, LENGTH, array)
    }

    /// Ends a constructor of a class with final fields: whoever sees the object must see those too.
    pub fn freeze_receiver(&mut self, register: u16) {
        self.freeze(self.peek(self.slot(register)));
    }

    fn freeze(&mut self, object: Value) {
        if !self.is_virtual(object) {
            self.fence(Fence::Stores);
        }
    }

    fn new_object(&mut self, class: u32, size: Value, length: Value) -> Value {
        let is_small =
            self.trace.constant(size).is_some_and(|size| size <= Slot::MAX_OBJECT_SIZE.into());
        let number = (is_small && self.is_on(Pass::Escape)).then(|| self.free_number()).flatten();
        let object = match number {
            Some(number) => self.new_virtual(number, size),
            None => self.allocate(size),
        };
        let class_word = self.address(class);
        self.store(CLASS, object, Value::NONE, class_word);
        if length.is_some() {
            self.store(LENGTH, object, Value::NONE, length);
        }
        self.assume_class(object, class);
        self.freeze(object);
        object
    }

    fn allocate(&mut self, size: Value) -> Value {
        let object =
            self.append_exiting(Inst::new(Op::Allocate, Type::Int, [size]), Reason::Allocation);
        self.facts.refine(object, GuardSet::EMPTY, |facts| facts.is_fresh = true);
        object
    }

    fn new_virtual(&mut self, number: u8, size: Value) -> Value {
        let origin = Residence::backed(Backing::Object(number));
        let object = self.append(Inst { origin, ..Inst::new(Op::Virtual, Type::Int, [size]) });
        self.objects.numbered[usize::from(number)] = object;
        object
    }

    fn free_number(&mut self) -> Option<u8> {
        let is_crowded = |objects: &Objects| objects.fields.len() > objects.fields.capacity() / 2;
        if is_crowded(&self.objects) || !self.objects.numbered.contains(&Value::NONE) {
            let held = self.objects.numbered.into_iter().filter(|&object| self.holds(object));
            let reachable = self.closure(held);
            for object in
                self.objects.numbered.into_iter().filter(|object| !reachable.contains(object))
            {
                self.objects.release(object);
            }
        }
        let free = self.objects.numbered.iter().position(|object| !object.is_some());
        free.filter(|_| !is_crowded(&self.objects)).map(|number| number as u8)
    }

    pub(crate) fn inherit_object(&mut self, number: u8, size: u32) -> Value {
        match self.objects.numbered[usize::from(number)] {
            Value::NONE => {
                let size = self.address(size);
                self.new_virtual(number, size)
            }
            object => object,
        }
    }

    pub(crate) fn inherit_field(&mut self, number: u8, offset: u32, width: Width, value: Value) {
        let object = self.objects.numbered[usize::from(number)];
        let region = if offset == CLASS.offset { Region::Class } else { Region::Unknown };
        let pushed = self.objects.fields.push(Field {
            object,
            access: Access::new(region, width, offset),
            value,
        });
        self.check(pushed);
    }

    /// The real object, if `value` was virtual and has been allocated since.
    pub(crate) fn resolve(&self, value: Value) -> Value {
        match &self.trace[value] {
            Inst { op: Op::Virtual, args: [_, real, ..], .. } if real.is_some() => *real,
            _ => value,
        }
    }

    pub(super) fn is_virtual(&self, value: Value) -> bool {
        self.trace[self.resolve(value)].op == Op::Virtual
    }

    /// Unsafe and variable indices can reach any field, so they need a real object.
    fn is_virtual_field(&self, place: Place) -> bool {
        self.is_virtual(place.object)
            && !place.index.is_some()
            && place.access.region != Region::Unknown
    }

    pub(super) fn load_virtual(&mut self, ty: Type, place: Place) -> Option<Value> {
        if !self.is_virtual_field(place) {
            return None;
        }
        let is_halved = self.is_halved(ty);
        let mut at = |ty, offset| {
            let field =
                self.objects.fields_of(place.object).find(|field| field.access.offset == offset);
            let stored = field.map(|field| self.resolve(field.value));
            stored.unwrap_or_else(|| self.constant(ty, 0))
        };
        let offset = place.access.offset;
        if is_halved {
            let (low, high) = (at(Type::Int, offset), at(Type::Int, offset + 4));
            return Some(self.join(ty, low, high));
        }
        Some(at(ty, offset))
    }

    pub(super) fn store_virtual(&mut self, place: Place, value: Value) -> bool {
        let Place { object, access, .. } = place;
        if !self.is_virtual_field(place)
            || self.objects.fields.len() + 2 > self.objects.fields.capacity()
        {
            return false;
        }
        let value = self.truncate(value, access.width);
        for (value, offset) in self.parts(value).zip([access.offset, access.offset + 4]) {
            self.objects
                .fields
                .retain(|field| (field.object, field.access.offset) != (object, offset));
            if self.trace.constant(value) != Some(0) {
                let access = Access::new(access.region, access.width, offset);
                _ = self.objects.fields.push(Field { object, access, value });
            }
        }
        self.discard_snapshot();
        true
    }

    /// The virtual objects among `roots`, and all that they refer to.
    fn closure(&self, roots: impl Iterator<Item = Value>) -> Group {
        let mut group = Group::new();
        let add = |group: &mut Group, value| {
            if self.is_virtual(value) && !group.contains(&value) {
                group.push(value).expect("each has a number");
            }
        };
        roots.for_each(|root| add(&mut group, root));
        let mut visited = 0;
        while let Some(&object) = group.get(visited) {
            self.objects.fields_of(object).for_each(|field| add(&mut group, field.value));
            visited += 1;
        }
        group
    }

    /// Completes the snapshot that starts at entry `start`.
    pub(crate) fn add_virtual_fields(&mut self, start: usize) {
        if self.objects.fields.is_empty() {
            return;
        }
        let first_field = self.trace.entries.len();
        let group = self.closure(self.trace.entries[start..].iter().map(|entry| entry.value));
        for at in 0..self.objects.fields.len() {
            let Field { object, access, value } = self.objects.fields[at];
            if let Backing::Object(number) = self.trace[object].origin.backing
                && group.contains(&object)
            {
                self.add_entry(Slot::field(number, access.offset, access.width), value);
            }
        }
        self.trace.entries[first_field..].sort_unstable_by_key(|entry| entry.slot);
    }

    /// Allocates `value` if it is virtual, in one piece with the objects that it refers to.
    pub fn materialize(&mut self, value: Value) -> Value {
        if !self.is_virtual(value) {
            return self.resolve(value);
        }
        let group = self.closure([value].into_iter());
        let size_of = |builder: &Self, object: Value| {
            builder.trace.constant(builder.trace[object].args[0]).unwrap_or_default()
        };
        let total =
            self.constant(Type::Int, group.iter().map(|&object| size_of(self, object)).sum());
        let block = self.allocate(total);
        let mut offset = 0;
        for &object in &group {
            let real =
                if offset == 0 { block } else { self.with_literal(Binary::Add, block, offset) };
            self.facts.refine(real, GuardSet::EMPTY, |facts| facts.is_fresh = true);
            self.learn_known(real, self.facts.of(object).known, GuardSet::EMPTY);
            self.trace[object].args[1] = real;
            offset += size_of(self, object);
        }
        for &object in &group {
            self.initialize(object);
            self.objects.release(object);
        }
        self.fence(Fence::Stores);
        self.discard_snapshot();
        self.resolve(value)
    }

    /// Writes a newly allocated object's fields, in order, so that neighbours can be paired.
    fn initialize(&mut self, object: Value) {
        let mut fields: Vec<_, 128> = self.objects.fields_of(object).copied().collect();
        fields.sort_unstable_by_key(|field| field.access.offset);
        for Field { access, value, .. } in fields {
            let place = Place { object: self.resolve(object), index: Value::NONE, access };
            let value = self.resolve(value);
            // Nothing has read this memory, so the store changes nothing that is known.
            let fresh = Access { region: Region::Constant, ..access };
            self.emit_store(Place { access: fresh, ..place }, value);
            self.memory.remember(place, value, Value::NONE);
        }
    }
}
