//! Constant objects: those that are the same whenever the trace runs.
//!
//! One may move, so its address is always loaded. But its class, its identity and whatever cannot
//! change in it are known now. So a handle in a `static final` field leaves no code behind.

use dexfmt::{AccessFlags, Storage};
use fulmar_jit::{Access, Condition, Reason, Region, Type, Value, Width};

use super::{Decline, Outcome, Recorder};
use crate::witness::Witness;
use fulmar_heap::Place;
use fulmar_memory::address_of;
use fulmar_object::{Class, Field, FieldOffset, Object, Slot};

impl Recorder<'_> {
    pub(super) fn is_constant_object(&self, value: Value) -> bool {
        self.progress.constant_objects.contains(&value)
    }

    /// Reads the reference at `base + offset`, which will always be `object`.
    fn load_constant(&mut self, base: Value, offset: u32, object: Option<Object<'_>>) -> Value {
        let Some(object) = object else { return self.builder.int(0) };
        let access = Access::new(Region::Constant, Width::Full, offset);
        let value = self.builder.load(Type::Int, access, base);
        self.builder.assume_class(value, object.class().address());
        if object.class().is_array() {
            self.builder.assume_length(value, object.length());
        }
        if !self.is_constant_object(value) {
            self.progress.constant_objects.push(value);
        }
        if let Witness::Training(_, forecast) = self.scene.witness {
            forecast.remember(value, object);
        }
        value
    }

    fn constant_object(&mut self, slot: &'static Slot) -> Value {
        let base = self.builder.address(address_of(slot));
        self.load_constant(base, 0, slot.get(self.scene.no_gc))
    }

    /// What is in a slot that the interpreter fills once, with an object of this class.
    fn filled_slot(&mut self, slot: &'static Slot, class: &Class) -> Outcome<Value> {
        if !slot.is_null() {
            return Ok(self.constant_object(slot));
        }
        if let Witness::Thread(..) = self.scene.witness {
            return Err(Decline::NotReady);
        }
        let base = self.builder.address(address_of(slot));
        let value = self.metadata(base, 0);
        self.builder.guard_literal(Condition::Ne, value, 0, Reason::Fault);
        self.builder.assume_class(value, class.address());
        Ok(value)
    }

    pub(super) fn static_final(&mut self, field: &'static Field, ty: Type) -> Value {
        if let Some(slot) = field.static_slot() {
            return self.constant_object(slot);
        }
        self.builder.constant(ty, Place::of_static(field).get() as i64)
    }

    /// What the field of `holder`, which is now `seen`, holds for good. Programs and the library
    /// do rewrite final fields, so only those that transparent methods read are trusted.
    pub(super) fn constant_field(
        &mut self,
        holder: Value,
        field: &Field,
        ty: Type,
    ) -> Option<Value> {
        if !self.method.is_transparent() || !self.is_constant_object(holder) {
            return None;
        }
        let seen = self.seen_object(1).ok()??.object?;
        if field.storage != Storage::Object {
            let bits = field.is_final().then(|| Place::of_instance(seen, field).get())?;
            return Some(self.builder.constant(ty, bits as i64));
        }
        let object = seen.follow(FieldOffset::of(field)?);
        (field.is_final() || field.access.contains(AccessFlags::STABLE) && object.is_some())
            .then(|| self.load_constant(holder, field.offset, object))
    }

    pub(super) fn const_string(&mut self) -> Outcome<()> {
        let slot = self.method.file.string_slot(self.instruction.index());
        let value = self.filled_slot(slot.ok_or(Decline::NotReady)?, self.scene.string)?;
        self.define(value);
        Ok(())
    }

    pub(super) fn const_class(&mut self) -> Outcome<()> {
        let value = self.mirror_of(self.named_class()?)?;
        self.define(value);
        Ok(())
    }

    pub(super) fn mirror_of(&mut self, class: &'static Class) -> Outcome<Value> {
        self.filled_slot(class.mirror(), self.scene.mirrors.0)
    }
}
