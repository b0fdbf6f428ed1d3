//! Arrays.

use std::mem::offset_of;

use dexfmt::{ArrayData, Storage};
use fulmar_core::layout::{ThreadState, elements_offset};
use fulmar_jit::{Access, Binary, Condition, Reason, Region, Type, Value};

use super::fields::width_of;
use super::{Decline, Outcome, Recorder, calls};
use crate::helpers;
use crate::observation::LONG_ARRAY;
use fulmar_memory::address_of;
use fulmar_object::{Class, Shape};

/// A longer array is left to the runtime, which places it outside the thread's buffer.
const MAX_INLINE_BYTES: u32 = 2048;

const MAX_LENGTH_GUESSES: u8 = 2;

pub(crate) fn is_short_array(class: &Class, length: u32) -> bool {
    length <= MAX_INLINE_BYTES >> class.element_shift
}

/// The type of the elements that have this descriptor, and how to reach them.
fn elements(letter: u8) -> (Type, Access) {
    let storage = Storage::of_descriptor(letter).expect("it is an element's");
    let access = Access::new(Region::Elements(letter), width_of(storage), elements_offset(storage));
    (calls::type_of(letter), access)
}

fn elements_of(class: &Class) -> Outcome<(Type, Access)> {
    match class.shape {
        Shape::ObjectArray => Ok(elements(b'L')),
        Shape::PrimitiveArray => Ok(elements(class.descriptor().0[1])),
        _ => Err(Decline::Throws),
    }
}

impl Recorder<'_> {
    pub(super) fn array_length(&mut self) -> Outcome<()> {
        let array = self.non_null(1)?;
        let length = self.builder.load_length(array);
        self.define(length);
        Ok(())
    }

    /// The array, how to reach its elements, and the index, which is not guarded yet. The verifier has
    /// fixed the kind of its elements.
    fn element(&mut self, storage: Storage) -> Outcome<(Value, (Type, Access), Value)> {
        let array = self.non_null(1)?;
        let elements = match storage {
            Storage::Object => elements(b'L'),
            Storage::Boolean => elements(b'Z'),
            Storage::Byte => elements(b'B'),
            Storage::Char => elements(b'C'),
            Storage::Short => elements(b'S'),
            Storage::Word | Storage::DoubleWord => {
                let seen = self.seen_object(1)?.map(|seen| seen.class);
                let fitting = seen.filter(|class| class.element_storage() == Some(storage));
                elements_of(fitting.ok_or(Decline::Throws)?)?
            }
        };
        let index = self.operand(2, Type::Int);
        match self.seen_int(2).zip(self.seen_length(1)) {
            Some((index, length)) if index as u32 >= length => return Err(Decline::Throws),
            Some(_) => {}
            None => self.builder.check_index(array, index),
        }
        self.check_possible().map(|()| (array, elements, index))
    }

    pub(super) fn array_get(&mut self, storage: Storage) -> Outcome<()> {
        let (array, (ty, access), index) = self.element(storage)?;
        let value = self.builder.load_element(ty, access, array, index);
        self.define(value);
        Ok(())
    }

    pub(super) fn array_put(&mut self, storage: Storage) -> Outcome<()> {
        let (array, (ty, access), index) = self.element(storage)?;
        self.builder.check_index(array, index);
        let value = self.operand(0, ty);
        if storage == Storage::Object {
            let class = self.seen_object(1)?.ok_or(Decline::Throws)?.class;
            self.check_store(array, class, 0)?;
        }
        self.builder.store(access, array, index, value);
        Ok(())
    }

    pub(super) fn new_array(&mut self) -> Outcome<()> {
        let (class, length) = (self.named_class()?, self.operand(1, Type::Int));
        let seen = self.seen_int(1).map(|length| length as u32);
        if seen.is_none() && self.observed_flags() & LONG_ARRAY != 0 {
            return Err(Decline::Rare);
        }
        let array = self.allocate_array(class, length, seen)?;
        self.define(array);
        Ok(())
    }

    pub(super) fn allocate_array(
        &mut self,
        class: &Class,
        length: Value,
        seen: Option<u32>,
    ) -> Outcome<Value> {
        let limit = MAX_INLINE_BYTES >> class.element_shift;
        // Where the length is not known, a failed guess shows that it can be long.
        let seen = seen.or((self.builder.retries() > MAX_LENGTH_GUESSES).then_some(u32::MAX));
        if !class.is_array() || seen.is_some_and(|seen| seen > limit) {
            return Err(Decline::Rare);
        }
        self.builder.guard_literal(Condition::BelowOrEq, length, limit as i32, Reason::Speculation);
        self.check_possible()?;
        Ok(self.builder.new_array(
            class.address(),
            class.instance_size,
            class.element_shift.into(),
            length,
        ))
    }

    pub(super) fn filled_new_array(&mut self) -> Outcome<()> {
        let (class, count) = (self.named_class()?, self.instruction.registers.len());
        let (Type::Int, access) = elements_of(class)? else { return Err(Decline::Rare) };
        if class.element_shift != 2 {
            return Err(Decline::Rare);
        }
        let length = self.builder.int(count as i32);
        let array = self.allocate_array(class, length, Some(count as u32))?;
        // Until it is the result, nothing can see the array, so a guard may still resume here.
        for at in 0..count {
            let (index, value) = (self.builder.int(at as i32), self.operand(at, Type::Int));
            if class.shape == Shape::ObjectArray {
                self.check_store(array, class, at)?;
            }
            self.builder.store(access, array, index, value);
        }
        self.builder.set_result(array);
        Ok(())
    }

    pub(super) fn fill_array_data(&mut self) -> Outcome<()> {
        let (array, seen) = self.seen_non_null(0)?;
        let code = self.method.code().map_or(&[][..], |code| code.insns);
        let payload = self.instruction.target(self.offset);
        let data = ArrayData::decode(code, payload).map_err(|_| Decline::Throws)?;
        let class = seen.class;
        if class.shape != Shape::PrimitiveArray
            || 1 << class.element_shift != data.width
            || seen.object.is_some_and(|it| data.element_count() > it.length() as usize)
        {
            return Err(Decline::Throws);
        }
        self.guard_class(array, class);
        let length = self.builder.load_length(array);
        self.builder.guard_literal(
            Condition::Ge,
            length,
            data.element_count() as i32,
            Reason::Fault,
        );
        let to = self.builder.with_literal(Binary::Add, array, class.instance_size.into());
        let [from, size] = [address_of(data.bytes), data.bytes.len() as u32]
            .map(|word| self.builder.address(word));
        self.builder.call(&helpers::MEMMOVE, None, &[to, from, size]);
        Ok(())
    }

    /// The address of element `index` of `array`, which holds the same kind of thing as `class`.
    pub(super) fn address_in(&mut self, class: &Class, array: Value, index: Value) -> Value {
        let element = self.builder.element_address(array, index, class.element_shift.into());
        self.builder.with_literal(Binary::Add, element, class.instance_size.into())
    }

    /// Copies `count` elements between two arrays, which hold the same kind of thing as `class`.
    pub(super) fn copy_elements(
        &mut self,
        class: &Class,
        from: [Value; 2],
        to: [Value; 2],
        count: Value,
    ) {
        let [from, to] = [from, to].map(|[array, index]| self.address_in(class, array, index));
        if class.shape == Shape::ObjectArray {
            let barrier = self.builder.thread_word(offset_of!(ThreadState, card_base));
            self.builder.call(&helpers::MOVE_REFERENCES, None, &[to, from, count, barrier]);
        } else {
            let size = self.builder.with_literal(Binary::Shl, count, class.element_shift.into());
            self.builder.call(&helpers::MEMMOVE, None, &[to, from, size]);
        }
    }

    /// Guards that the array in one operand has the elements that the next and `count` stand for.
    pub(super) fn check_range(&mut self, array: usize, count: usize) -> Outcome<()> {
        let seen = [array + 1, count].map(|it| self.seen_int(it).map(|it| u64::from(it as u32)));
        if let ([Some(start), Some(count)], Some(length)) = (seen, self.seen_length(array))
            && start + count > length.into()
        {
            return Err(Decline::Throws);
        }
        let [array, start, count] = [array, array + 1, count].map(|it| self.operand(it, Type::Int));
        let length = self.builder.load_length(array);
        self.builder.guard(Condition::BelowOrEq, start, length, Reason::Fault);
        let room = self.builder.binary(Binary::Sub, length, start);
        self.builder.guard(Condition::BelowOrEq, count, room, Reason::Fault);
        Ok(())
    }
}
