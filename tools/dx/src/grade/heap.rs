//! The fields and elements of the objects that the walk has made.

use dexfmt::model::{FieldRef, Type};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::chances::Chance;
use super::program::Program;
use super::value::{ObjectId, Value};

/// A point in the walk.
#[derive(Clone, Copy)]
pub struct Moment {
    /// That the run comes here.
    pub chance: Chance,
    /// How many loops it is in, those of callers included. The walk takes each only once.
    pub loops: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    Field(FieldRef),
    Element(i32),
    /// Stands for all that an array has held.
    AnyElement,
    Length,
}

struct Object {
    made: Moment,
    /// Whether code that the walk did not follow, or an unknown index, may have changed it.
    is_stale: bool,
}

#[derive(Default)]
pub struct Heap {
    objects: Vec<Object>,
    slots: FxHashMap<(ObjectId, Slot), Value>,
    /// All that each field has been given, in any object.
    fields: FxHashMap<FieldRef, Value>,
    /// The fields that have been set in an object that is not known.
    aliased: FxHashSet<FieldRef>,
    /// An instance of each class that has one, and the best chance that it has.
    pub instances: IndexMap<Type, (Value, Chance), FxBuildHasher>,
    /// For each class or interface, those of `instances` that are its subtypes.
    subtypes: FxHashMap<Type, Vec<Type>>,
}

impl Heap {
    pub fn allocate(&mut self, made: Moment) -> ObjectId {
        self.objects.push(Object { made, is_stale: false });
        ObjectId(self.objects.len() as u32 - 1)
    }

    pub fn new_instance(&mut self, program: &Program, class: Type, now: Moment) -> Value {
        if !self.instances.contains_key(&class) {
            let supertypes = program.supertypes(class);
            supertypes
                .for_each(|supertype| self.subtypes.entry(supertype).or_default().push(class));
        }
        let object = Value::Object(class, Some(self.allocate(now)));
        let (known, chance) = self.instances.entry(class).or_insert((object, now.chance));
        (*known, *chance) = (known.join(object), chance.max(now.chance));
        object
    }

    /// The subtypes of `ty` that have instances.
    pub fn instances_of(&self, ty: Type) -> &[Type] {
        self.subtypes.get(&ty).map_or(&[], Vec::as_slice)
    }

    pub fn new_array(&mut self, ty: Type, length: Value, now: Moment) -> Value {
        let id = self.allocate(now);
        self.slots.insert((id, Slot::Length), length);
        Value::Object(ty, Some(id))
    }

    pub fn mark_stale(&mut self, object: Value) {
        object.id().inspect(|id| self.objects[id.0 as usize].is_stale = true);
    }

    pub fn length(&self, array: Value) -> Value {
        self.slot(array.id(), Slot::Length).unwrap_or(Value::Unknown)
    }

    /// `is_final` fields never go stale.
    pub fn field(&self, object: Option<ObjectId>, field: FieldRef, is_final: bool) -> Value {
        let anywhere = self.fields.get(&field).copied();
        let Some(id) = object else {
            return match anywhere {
                Some(value) if is_final => value,
                Some(value) if field.ty.is_reference() => value,
                _ => Value::Unknown,
            };
        };
        let own = self.slot(object, Slot::Field(field));
        let is_stale = self.objects[id.0 as usize].is_stale;
        match own.unwrap_or(Value::ZERO) {
            value if is_final && own.is_some() || value.is_object() => value,
            value if self.aliased.contains(&field) && !is_stale => {
                value.join(anywhere.unwrap_or(value))
            }
            value if !is_stale => value,
            _ => self.field(None, field, is_final),
        }
    }

    pub fn set_field(
        &mut self,
        object: Option<ObjectId>,
        field: FieldRef,
        value: Value,
        now: Moment,
    ) {
        self.fields.entry(field).and_modify(|known| *known = known.join(value)).or_insert(value);
        match object {
            Some(id) => self.store(id, Slot::Field(field), value, now),
            None => _ = self.aliased.insert(field),
        }
    }

    pub fn element(&self, array: Value, index: Value) -> Value {
        let Some(id) = array.id() else { return Value::Unknown };
        let any = self.slot(Some(id), Slot::AnyElement);
        match index.int() {
            _ if self.objects[id.0 as usize].is_stale => any
                .filter(|any| any.class().is_some())
                .map_or(Value::Unknown, |any| any.join(Value::ZERO)),
            Some(index) => self.slot(Some(id), Slot::Element(index)).unwrap_or(Value::ZERO),
            None => any.unwrap_or(Value::ZERO),
        }
    }

    pub fn set_element(&mut self, array: Value, index: Value, value: Value, now: Moment) {
        let Some(id) = array.id() else { return };
        let any = self.slots.entry((id, Slot::AnyElement)).or_insert(value);
        *any = any.join(value);
        match index.int() {
            Some(index) if now.loops <= self.objects[id.0 as usize].made.loops => {
                self.store(id, Slot::Element(index), value, now);
            }
            _ => self.mark_stale(array),
        }
    }

    fn slot(&self, object: Option<ObjectId>, slot: Slot) -> Option<Value> {
        self.slots.get(&(object?, slot)).copied()
    }

    fn store(&mut self, id: ObjectId, slot: Slot, value: Value, now: Moment) {
        let made = self.objects[id.0 as usize].made;
        let known = self.slots.entry((id, slot)).or_insert(Value::ZERO);
        *known = match value {
            // Other turns of the loop may store other numbers.
            Value::Int(_) if now.loops > made.loops => known.join(value),
            _ => known.blend(value, now.chance / made.chance),
        };
    }
}
