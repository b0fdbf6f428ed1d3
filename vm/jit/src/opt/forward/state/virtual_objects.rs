//! The objects that escape analysis has not allocated, and the values of their fields.

use crate::ir::*;
use crate::opt::forward::emitter::Emitter;
use heapless::Vec;

pub(crate) const MAX_FIELDS: usize = 128;

pub(crate) struct VirtualObjects {
    /// Snapshots name an object by its position here.
    numbered: [Value; Slot::MAX_OBJECTS],
    /// One that is not listed is zero.
    fields: Vec<Field, MAX_FIELDS>,
}

#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub object: Value,
    pub access: Access,
    pub value: Value,
}

type Group = Vec<Value, { Slot::MAX_OBJECTS }>;

impl VirtualObjects {
    pub const fn new() -> Self {
        Self { numbered: [Value::NONE; Slot::MAX_OBJECTS], fields: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.numbered.fill(Value::NONE);
        self.fields.clear();
    }

    /// The object with this number, or `NONE`.
    pub fn numbered(&self, number: u8) -> Value {
        self.numbered[usize::from(number)]
    }

    pub fn add(&mut self, out: &mut Emitter, number: u8, size: Value) -> Value {
        let incoming = Residence::backed(Backing::Object(number));
        let object = out.append(Inst { incoming, ..Inst::new(Op::Virtual, Type::Int, [size]) });
        self.numbered[usize::from(number)] = object;
        object
    }

    pub fn release(&mut self, object: Value) {
        self.fields.retain(|field| field.object != object);
        self.numbered.iter_mut().filter(|it| **it == object).for_each(|it| *it = Value::NONE);
    }

    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    pub fn fields_of(&self, object: Value) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.object == object)
    }

    pub fn get(&self, object: Value, offset: u32) -> Option<Value> {
        self.fields_of(object).find(|field| field.access.offset == offset).map(|field| field.value)
    }

    pub fn set(&mut self, trace: &mut Trace, new: Field) {
        self.fields
            .retain(|old| (old.object, old.access.offset) != (new.object, new.access.offset));
        if trace.constant(new.value) != Some(0) {
            self.push(trace, new);
        }
    }

    /// Sets a field that is not listed yet.
    pub fn push(&mut self, trace: &mut Trace, field: Field) {
        trace.overflowed |= self.fields.push(field).is_err();
    }

    pub fn has_room_for(&self, fields: usize) -> bool {
        self.fields.len() + fields <= MAX_FIELDS
    }

    /// A number for another object, if there is one, and room for that object's fields.
    pub fn free_number(&self) -> Option<u8> {
        let free = self.numbered.iter().position(|object| !object.is_some());
        free.filter(|_| self.has_room_for(MAX_FIELDS / 2)).map(|number| number as u8)
    }

    /// Releases the objects that cannot be reached from `slots`.
    pub fn collect(&mut self, trace: &Trace, slots: &[Value]) {
        let held = self.numbered.into_iter().filter(|object| slots.contains(object));
        let reachable = self.reachable_from(trace, held);
        for object in self.numbered.into_iter().filter(|object| !reachable.contains(object)) {
            self.release(object);
        }
    }

    /// The virtual objects among `roots`, and all that they refer to.
    pub fn reachable_from(&self, trace: &Trace, roots: impl Iterator<Item = Value>) -> Group {
        let mut group = Group::new();
        let add = |group: &mut Group, value| {
            if trace.is_virtual(value) && !group.contains(&value) {
                group.push(value).expect("each has a number");
            }
        };
        roots.for_each(|root| add(&mut group, root));
        let mut visited = 0;
        while let Some(&object) = group.get(visited) {
            self.fields_of(object).for_each(|field| add(&mut group, field.value));
            visited += 1;
        }
        group
    }
}
