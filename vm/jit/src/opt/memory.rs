//! Loads and stores: alias analysis, redundant loads and dead stores.

use super::Pass;
use crate::build::Builder;
use crate::ir::*;
use heapless::Vec;
use std::sync::atomic::{AtomicI64, Ordering::SeqCst};

/// A place in the heap, as the program names it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub object: Value,
    /// `NONE` for a field, or for an element whose index is in the offset.
    pub index: Value,
    pub access: Access,
}

#[derive(Clone, Copy)]
struct Content {
    place: Place,
    value: Value,
    /// The instruction that wrote it, if this trace did.
    store: Value,
}

pub(crate) struct Memory {
    contents: Vec<Content, 48>,
    /// The last instruction at which someone may have looked at the heap.
    observer: Value,
}

impl Memory {
    pub const fn new() -> Self {
        Self { contents: Vec::new(), observer: Value::NONE }
    }

    pub fn clear(&mut self) {
        self.contents.clear();
        self.observer = Value::NONE;
    }

    pub fn observe(&mut self, observer: Value) {
        self.observer = observer;
    }

    fn find(&self, place: Place) -> Option<&Content> {
        let key = |place: Place| (place.object, place.index, place.access.offset);
        self.contents.iter().rfind(|content| key(content.place) == key(place))
    }

    pub(super) fn remember(&mut self, place: Place, value: Value, store: Value) {
        if self.contents.is_full() {
            self.contents.remove(0);
        }
        _ = self.contents.push(Content { place, value, store });
    }
}

/// The regions that `inst` may change, or whose earlier reads it makes stale.
pub(super) fn clobbers(inst: &Inst) -> impl Fn(Region) -> bool + use<> {
    let op = inst.op;
    move |read| match op {
        Op::Load(access) | Op::Store(access) if access.order == Order::Volatile => {
            !read.is_immutable()
        }
        Op::Store(access) => access.region.may_change(read),
        Op::CompareAndSwap | Op::Fence(Fence::Full) => !read.is_immutable(),
        Op::Call(helper) => match helper.effect {
            Effect::None | Effect::Reads => false,
            Effect::Fills(_) => matches!(read, Region::Elements(_) | Region::Unknown),
            Effect::Atomic | Effect::Any => !read.is_immutable(),
        },
        _ => false,
    }
}

/// A 32-bit machine has no plain instruction that moves 64 bits at once.
extern "C" fn load_atomically(place: &AtomicI64) -> i64 {
    place.load(SeqCst)
}

extern "C" fn store_atomically(place: &AtomicI64, value: i64) {
    place.store(value, SeqCst);
}

/// The core registers could not hold these arguments.
extern "C" fn swap_atomically(place: &AtomicI64, expected: f64, new: f64) -> u32 {
    place
        .compare_exchange(expected.to_bits() as i64, new.to_bits() as i64, SeqCst, SeqCst)
        .is_ok()
        .into()
}

impl Builder {
    /// The base for an access at an absolute `address`, which is a `long`.
    pub fn pointer(&mut self, address: Value) -> Value {
        if self.target.halves_longs { self.halves(address).0 } else { address }
    }

    /// Reads a field of `object`, which guards or the verifier have shown to have it.
    pub fn load(&mut self, ty: Type, access: Access, object: Value) -> Value {
        self.load_guarded(ty, access, object, Value::NONE, GuardSet::EMPTY)
    }

    /// Reads an element of `array`, which is not null, or exits if `index` is out of range.
    pub fn load_element(&mut self, ty: Type, access: Access, array: Value, index: Value) -> Value {
        let in_range = self.range_guards(array, index);
        self.load_guarded(ty, access, array, index, in_range)
    }

    /// Exits unless `index` is in range for `array`, which is not null.
    pub fn check_index(&mut self, array: Value, index: Value) {
        self.range_guards(array, index);
    }

    fn range_guards(&mut self, array: Value, index: Value) -> GuardSet {
        let length = self.load_length(array);
        self.ensure(Condition::Below, index, length, Reason::Fault)
    }

    pub(super) fn load_guarded(
        &mut self,
        ty: Type,
        access: Access,
        object: Value,
        index: Value,
        in_range: GuardSet,
    ) -> Value {
        self.guarded_by(in_range, |builder| {
            builder.facts.rely_on_facts_of(object);
            builder.find_or_load(ty, access, object, index)
        })
    }

    fn find_or_load(&mut self, ty: Type, access: Access, object: Value, index: Value) -> Value {
        let place = self.place_of(ty, access, object, index);
        if access.region == Region::Class
            && let Some(class) = self.class_of(place.object)
        {
            return self.address(class);
        }
        if let Some(value) = self.load_virtual(ty, place) {
            return value;
        }
        let place = Place { object: self.materialize(place.object), ..place };
        let may_reuse =
            self.is_on(Pass::Memory) && !access.is_ordered() && access.region != Region::Unknown;
        if may_reuse
            && let Some(&Content { value, .. }) =
                self.memory.find(place).filter(|known| self.type_of(known.value) == ty)
        {
            // Its type is now that of the array's elements, which a cast may have narrowed.
            if access.region == Region::Elements(b'L') && self.trace.constant(value).is_none() {
                self.facts.add_guards(value, self.facts.relied_on());
            }
            return value;
        }
        let value = self.emit_load(ty, place);
        if may_reuse && !access.region.is_immutable() {
            self.memory.remember(place, value, Value::NONE);
        }
        value
    }

    fn emit_load(&mut self, ty: Type, place: Place) -> Value {
        let (access, [base, index]) = self.addressing(ty, place);
        if self.needs_atomic_helper(ty, access) {
            let address = self.with_literal(Binary::Add, base, access.offset.into());
            let bits =
                self.call(crate::helper!(load_atomically, Any), Some(Type::Long), &[address]);
            return self.reinterpret(bits, ty);
        }
        if access.region.is_immutable() && !self.is_halved(ty) {
            return self.pure(Op::Load(access), ty, [base, index]);
        }
        let word_type = if self.is_halved(ty) { Type::Int } else { ty };
        let value = self.append_effect(Inst::new(Op::Load(access), word_type, [base, index]));
        self.with_second_result(ty, value)
    }

    pub fn store(&mut self, access: Access, object: Value, index: Value, value: Value) {
        let ty = self.type_of(value);
        let place = self.place_of(ty, access, object, index);
        if self.store_virtual(place, value) {
            return;
        }
        let value = self.materialize(value);
        let place = Place { object: self.materialize(place.object), ..place };
        let earlier = self.memory.find(place).copied().filter(|_| self.is_on(Pass::Memory));
        let is_plain = !access.is_ordered() && access.region != Region::Unknown;
        if let Some(Content { store, .. }) = earlier.filter(|_| is_plain)
            && store > self.memory.observer
        {
            self.trace[store] = Inst::NOP;
        }

        let store = self.emit_store(place, value);
        let mut contents = std::mem::take(&mut self.memory.contents);
        contents.retain(|content| !self.may_overlap(place, content.place));
        self.memory.contents = contents;
        if is_plain {
            let stored = self.truncate(value, access.width);
            self.memory.remember(place, stored, store);
        }
    }

    pub(super) fn emit_store(&mut self, place: Place, value: Value) -> Value {
        let ty = self.type_of(value);
        // A new object is young, and no collection can age it before the trace is left.
        let needs_card = place.access.width == Width::Reference
            && self.as_constant(value) != Some(0)
            && !self.facts.of(place.object).is_fresh;
        let (mut access, [mut base, mut index]) = self.addressing(ty, place);
        if needs_card && matches!(access.region, Region::Elements(_)) {
            base = self.element_address(base, index, 2);
            base = self.with_literal(Binary::Add, base, access.offset.into());
            (index, access.offset) = (Value::NONE, 0);
        }
        if self.needs_atomic_helper(ty, access) {
            let address = self.with_literal(Binary::Add, base, access.offset.into());
            let bits = self.reinterpret(value, Type::Long);
            return self.call(crate::helper!(store_atomically, Atomic), None, &[address, bits]);
        }
        let mut parts = self.parts(value);
        let [low, high] = [(); 2].map(|()| parts.next().unwrap_or_default());
        let inst = Inst::new(Op::Store(access), self.type_of(low), [base, index, low, high]);
        let store = self.append_effect(inst);
        if needs_card {
            self.mark_card(base);
        }
        store
    }

    /// The write barrier, for a reference stored in the object or the element at `address`.
    pub fn mark_card(&mut self, address: Value) {
        self.pure(Op::MarkCard, Type::Int, [address]);
    }

    pub fn fence(&mut self, fence: Fence) {
        let fence = self.append_effect(Inst::new(Op::Fence(fence), Type::Int, []));
        self.memory.observe(fence);
    }

    /// Atomically replaces `expected` with `new` in a field of `object`, or exits.
    pub fn compare_and_swap(&mut self, access: Access, object: Value, expected: Value, new: Value) {
        let place = self.place_of(Type::Int, access, object, Value::NONE);
        if self.load_virtual(Type::Int, place) == Some(expected) && self.store_virtual(place, new) {
            return;
        }
        let [object, expected, new] = [object, expected, new].map(|value| self.materialize(value));
        let address = self.with_literal(Binary::Add, object, access.offset.into());
        if self.is_halved(self.type_of(new)) {
            let [expected, new] = [expected, new].map(|long| self.reinterpret(long, Type::Double));
            let swapped = self.call(
                crate::helper!(swap_atomically, Atomic),
                Some(Type::Int),
                &[address, expected, new],
            );
            return self.guard_literal(Condition::Ne, swapped, 0, Reason::Speculation);
        }
        let inst = Inst::new(Op::CompareAndSwap, self.type_of(new), [address, expected, new]);
        let exit = Some(self.exit(Reason::Speculation));
        self.append_effect(Inst { exit, ..inst });
    }

    pub fn call(
        &mut self,
        helper: &'static Helper,
        result: Option<Type>,
        arguments: &[Value],
    ) -> Value {
        let mut args = [Value::NONE; 4];
        let mut count = 0;
        for &argument in arguments {
            let argument = self.materialize(argument);
            // The C convention starts a `long` in an even register.
            if self.is_halved(self.type_of(argument)) {
                count += count % 2;
            }
            for part in self.parts(argument) {
                args[count] = part;
                count += 1;
            }
        }
        let ty = result.unwrap_or_default();
        let word_type = if self.is_halved(ty) { Type::Int } else { ty };
        let value = match helper.effect {
            Effect::None => self.guarded_by(GuardSet::EMPTY, |builder| {
                args.iter().for_each(|&arg| builder.facts.rely_on_facts_of(arg));
                builder.pure(Op::Call(helper), word_type, args)
            }),
            _ => self.append_effect(Inst::new(Op::Call(helper), word_type, args)),
        };
        self.with_second_result(ty, value)
    }

    fn with_second_result(&mut self, ty: Type, value: Value) -> Value {
        if !self.is_halved(ty) {
            return value;
        }
        let high = self.second_result(value);
        self.join(ty, value, high)
    }

    /// Adds an instruction that reads or writes the heap.
    fn append_effect(&mut self, inst: Inst) -> Value {
        let value = match inst.op {
            Op::Load(access) | Op::Store(access) if access.may_fault => {
                self.append_exiting(inst, Reason::Fault)
            }
            _ => self.append(inst),
        };
        let is_stale = clobbers(&inst);
        // `store` knows better than this what a plain store overwrites.
        if !matches!(inst.op, Op::Store(access) if !access.is_ordered()) {
            self.memory.contents.retain(|content| !is_stale(content.place.access.region));
            self.memory.observe(value);
        }
        self.note_clobber(is_stale);
        value
    }

    /// Whether the access is a call, which cannot survive a fault.
    pub fn needs_atomic_helper(&self, ty: Type, access: Access) -> bool {
        self.target.halves_longs && ty.is_wide() && access.is_ordered()
    }

    fn place_of(&mut self, ty: Type, mut access: Access, object: Value, index: Value) -> Place {
        let object = self.resolve(object);
        if let Some(index @ 0..4096) = index.is_some().then(|| self.as_constant(index)).flatten() {
            access.offset += (index as u32) << access.width.shift(ty);
            return Place { object, index: Value::NONE, access };
        }
        // Neighbouring statics then share one base.
        if let Some(address) =
            self.trace.constant(object).filter(|_| self.type_of(object) == Type::Int)
        {
            let address = (address as u32).wrapping_add(access.offset);
            access.offset = address % 1024;
            return Place { object: self.address(address - access.offset), index, access };
        }
        Place { object, index, access }
    }

    /// The base and the index. No machine adds an offset as well as an index.
    fn addressing(
        &mut self,
        ty: Type,
        Place { object, index, access }: Place,
    ) -> (Access, [Value; 2]) {
        if !index.is_some() {
            (access, [object, index])
        } else if self.target.halves_longs && ty != Type::Int {
            (access, [self.element_address(object, index, access.width.shift(ty)), Value::NONE])
        } else {
            let elements = self.with_literal(Binary::Add, object, access.offset.into());
            (Access { offset: 0, ..access }, [elements, index])
        }
    }

    /// `base + (index << shift)`
    pub fn element_address(&mut self, base: Value, index: Value, shift: u32) -> Value {
        if !index.is_some() {
            return base;
        }
        let scaled = self.with_literal(Binary::Shl, index, shift.into());
        self.binary(Binary::Add, base, scaled)
    }

    fn may_overlap(&self, written: Place, read: Place) -> bool {
        if !written.access.region.may_change(read.access.region) {
            return false;
        }
        if written.access.region == Region::Unknown {
            return true;
        }
        let [(a, a_step), (b, b_step)] =
            [written, read].map(|place| self.trace.as_offset(place.index));
        let are_apart = a == b && (a_step, written.access.offset) != (b_step, read.access.offset);
        !are_apart && !self.are_different_objects(written.object, read.object)
    }
}
