//! Arrays.

use std::mem::offset_of;

use dexfmt::ArrayData;
use fulmar_core::layout::ThreadState;
use fulmar_jit::{Access, Binary, Condition, Reason, Region, Type, Value, helper};

use super::fields::width_of;
use super::{Decline, Outcome, Recorder, calls};
use fulmar_memory::address_of;
use fulmar_object::{Class, Object, Shape};

/// A longer array is left to the runtime, which places it outside the thread's buffer.
const MAX_INLINE_BYTES: u32 = 2048;

pub(crate) fn is_short_array(class: &Class, length: u32) -> bool {
    length <= MAX_INLINE_BYTES >> class.element_shift
}

/// The type of the elements of an array of this class, and how to reach them.
fn elements_of(class: &Class) -> Outcome<(Type, Access)> {
    let storage = class.element_storage().ok_or(Decline::Throws)?;
    let letter = if class.shape == Shape::ObjectArray { b'L' } else { class.descriptor().0[1] };
    Ok((
        calls::type_of(letter),
        Access::new(Region::Elements(letter), width_of(storage), class.instance_size),
    ))
}

impl Recorder<'_> {
    pub(super) fn array_length(&mut self) -> Outcome<()> {
        let (array, _) = self.non_null(1)?;
        let length = self.builder.load_length(array);
        self.define(length);
        Ok(())
    }

    /// The array, its class and the index, which is not guarded yet. The verifier has fixed the kind of its elements.
    fn element(&mut self) -> Outcome<(Value, &'static Class, Value)> {
        let (array, object) = self.non_null(1)?;
        if self.seen_int(2) as u32 >= object.length() {
            return Err(Decline::Throws);
        }
        Ok((array, object.class(), self.operand(2, Type::Int)))
    }

    pub(super) fn array_get(&mut self) -> Outcome<()> {
        let (array, class, index) = self.element()?;
        let (ty, access) = elements_of(class)?;
        let value = self.builder.load_element(ty, access, array, index);
        self.define(value);
        Ok(())
    }

    pub(super) fn array_put(&mut self) -> Outcome<()> {
        let (array, class, index) = self.element()?;
        let (ty, access) = elements_of(class)?;
        self.builder.check_index(array, index);
        let value = self.operand(0, ty);
        if class.shape == Shape::ObjectArray {
            self.check_store(array, class, value, self.seen_object(0))?;
        }
        self.builder.store(access, array, index, value);
        Ok(())
    }

    pub(super) fn new_array(&mut self) -> Outcome<()> {
        let (class, length) = (self.named_class()?, self.operand(1, Type::Int));
        let array = self.allocate_array(class, length, self.seen_int(1) as u32)?;
        self.define(array);
        Ok(())
    }

    pub(super) fn allocate_array(
        &mut self,
        class: &Class,
        length: Value,
        seen: u32,
    ) -> Outcome<Value> {
        let limit = MAX_INLINE_BYTES >> class.element_shift;
        if !class.is_array() || seen > limit {
            return Err(Decline::Rare);
        }
        self.builder.guard_literal(Condition::BelowOrEq, length, limit as i32, Reason::Speculation);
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
        let array = self.allocate_array(class, length, count as u32)?;
        // Until it is the result, nothing can see the array, so a guard may still resume here.
        for at in 0..count {
            let (index, value) = (self.builder.int(at as i32), self.operand(at, Type::Int));
            if class.shape == Shape::ObjectArray {
                self.check_store(array, class, value, self.seen_object(at))?;
            }
            self.builder.store(access, array, index, value);
        }
        self.builder.set_result(array);
        Ok(())
    }

    pub(super) fn fill_array_data(&mut self) -> Outcome<()> {
        let (array, object) = self.non_null(0)?;
        let code = self.method.code().map_or(&[][..], |code| code.insns);
        let payload = self.instruction.target(self.offset);
        let data = ArrayData::decode(code, payload).map_err(|_| Decline::Throws)?;
        let class = object.class();
        if class.shape != Shape::PrimitiveArray
            || 1 << class.element_shift != data.width
            || data.element_count() > object.length() as usize
        {
            return Err(Decline::Throws);
        }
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
        self.builder.call(helper!(libc::memmove, Fills(0)), None, &[to, from, size]);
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
            self.builder.call(
                helper!(fulmar_heap::move_references, Fills(2)),
                None,
                &[to, from, count, barrier],
            );
        } else {
            let size = self.builder.with_literal(Binary::Shl, count, class.element_shift.into());
            self.builder.call(helper!(libc::memmove, Fills(0)), None, &[to, from, size]);
        }
    }

    /// Guards that `count` elements from `start` are all within `array`.
    pub(super) fn check_range(
        &mut self,
        (array, object): (Value, Object<'_>),
        start: usize,
        count: usize,
    ) -> Outcome<()> {
        let end = u64::from(self.seen_int(start) as u32) + u64::from(self.seen_int(count) as u32);
        if end > object.length().into() {
            return Err(Decline::Throws);
        }
        let [start, count] = [start, count].map(|operand| self.operand(operand, Type::Int));
        let length = self.builder.load_length(array);
        self.builder.guard(Condition::BelowOrEq, start, length, Reason::Fault);
        let room = self.builder.binary(Binary::Sub, length, start);
        self.builder.guard(Condition::BelowOrEq, count, room, Reason::Fault);
        Ok(())
    }
}
