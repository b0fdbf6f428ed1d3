//! Type checks.
//!
//! Guarding on an exact class is cheapest, and answers every later question about the object. A
//! check that has seen several classes gives that up, so that it stops splitting the trace.

use dexfmt::AccessFlags;
use fulmar_jit::{Access, Condition, Reason, Region, Type, Value, Width};

use super::{Decline, Outcome, Recorder};
use crate::helpers;
use crate::witness::Seen;
use fulmar_object::Class;

/// How many exact classes a check tries before it calls the runtime.
const MAX_GUESSES: u8 = 2;

fn has_no_subtypes(class: &Class) -> bool {
    match class.component {
        Some(component) => component.is_primitive() || has_no_subtypes(&component),
        None => class.access.contains(AccessFlags::FINAL),
    }
}

impl Recorder<'_> {
    pub(super) fn named_class(&self) -> Outcome<&'static Class> {
        self.method.file.resolved_class(self.instruction.index()).ok_or(Decline::NotReady)
    }

    /// `object` is not null.
    pub(super) fn guard_class(&mut self, object: Value, class: &Class) {
        self.progress.is_exact = true;
        let actual = self.builder.load_class(object);
        self.guard_address(true, actual, class.address());
    }

    pub(super) fn guard_address(&mut self, is_equal: bool, value: Value, address: u32) {
        let condition = if is_equal { Condition::Eq } else { Condition::Ne };
        self.builder.guard_literal(condition, value, address as i32, Reason::Speculation);
    }

    /// A word of a class or a method that never changes.
    pub(super) fn metadata(&mut self, base: Value, offset: u32) -> Value {
        self.builder.load(Type::Int, Access::new(Region::Constant, Width::Full, offset), base)
    }

    /// Whether `value`, which is now `seen`, is an instance of `target`; `None` if it is null.
    pub(super) fn test_type(
        &mut self,
        value: Value,
        seen: Option<Seen<'_>>,
        target: &Class,
    ) -> Option<bool> {
        self.guard_address(seen.is_none(), value, 0);
        let class = seen?.class;
        let is_instance = class.is_subtype_of(target);
        if self.builder.class_of(value) == Some(class.address())
            || target.superclass.is_none() && !target.is_interface()
        {
            return Some(is_instance);
        }
        let (actual, retries) = (self.builder.load_class(value), self.builder.retries());
        if has_no_subtypes(target) || class == target && retries == 0 {
            self.progress.is_exact = is_instance;
            self.guard_address(is_instance, actual, target.address());
        } else if target.is_in_display() {
            let ancestor = self.metadata(actual, target.check_offset);
            self.guard_address(is_instance, ancestor, target.address());
        } else if retries < MAX_GUESSES {
            self.guard_class(value, class);
        } else {
            let target = self.builder.address(target.address());
            let answer =
                self.builder.call(&helpers::IS_SUBTYPE, Some(Type::Int), &[actual, target]);
            self.guard_address(!is_instance, answer, 0);
        }
        Some(is_instance)
    }

    /// The named class, or for a null operand, nothing: null resolves no class.
    fn test_operand(&mut self, operand: usize) -> Outcome<Option<bool>> {
        let (value, seen) = (self.operand(operand, Type::Int), self.seen_object(operand)?);
        if seen.is_none() {
            self.guard_address(true, value, 0);
            return Ok(None);
        }
        Ok(self.test_type(value, seen, self.named_class()?))
    }

    pub(super) fn check_cast(&mut self) -> Outcome<()> {
        if self.test_operand(0)? == Some(false) { Err(Decline::Throws) } else { Ok(()) }
    }

    pub(super) fn instance_of(&mut self) -> Outcome<()> {
        let is_instance = self.test_operand(1)? == Some(true);
        let result = self.builder.int(is_instance.into());
        self.define(result);
        Ok(())
    }

    /// Guards that `array`, which is now of `class`, may hold what is in the operand.
    pub(super) fn check_store(
        &mut self,
        array: Value,
        class: &Class,
        operand: usize,
    ) -> Outcome<()> {
        let (value, seen) = (self.operand(operand, Type::Int), self.seen_object(operand).ok());
        let component = class.component.filter(|it| !it.is_primitive()).ok_or(Decline::Throws)?;
        if seen.flatten().is_some_and(|seen| !seen.class.is_subtype_of(&component)) {
            return Err(Decline::Throws);
        }
        if self.builder.as_constant(value) == Some(0) {
            return Ok(());
        }
        let holds_anything = component.superclass.is_none() && !component.is_interface();
        if self.builder.retries() > MAX_GUESSES || seen.is_none() && !holds_anything {
            let answer = self.builder.call(&helpers::CAN_STORE, Some(Type::Int), &[array, value]);
            self.builder.guard_literal(Condition::Ne, answer, 0, Reason::Fault);
            return Ok(());
        }
        self.guard_class(array, class);
        if !holds_anything {
            self.test_type(value, seen.flatten(), &component);
        }
        Ok(())
    }
}
