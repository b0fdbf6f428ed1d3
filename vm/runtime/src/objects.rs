//! Makes mirrors and filled arrays.

use std::sync::atomic::Ordering::Relaxed;

use fulmar_object::{Class, Element, Result};
use fulmar_threads::Local;

use crate::vm::Context;

impl<'t> Context<'t> {
    /// The `java.lang.Class` that stands for a class.
    pub fn mirror(&mut self, class: &'static Class) -> Result<Local<'t>> {
        if let Some(mirror) = class.mirror().get(self.no_gc()) {
            return Ok(self.hold(mirror));
        }
        let known = &self.vm.known;
        let mirror = self.new_instance(known.class)?;
        mirror.get(self).field(known.class_address).store(class.address(), Relaxed);
        Ok(self.hold(self.heap().constants.set(class.mirror(), mirror.get(self))))
    }

    #[inline(never)]
    pub fn new_array_of<T: Element>(&mut self, values: &[T]) -> Result<Local<'t>> {
        let class = match T::ARRAY {
            b"[B" => self.vm.known.byte_array,
            b"[I" => self.vm.known.int_array,
            descriptor => self.vm.linker.load_class(self, descriptor)?,
        };
        let array = self.new_array(class, values.len().try_into().unwrap_or(i32::MAX))?;
        array.get(self).write(0, values)?;
        Ok(array)
    }

    /// An array with one element, of the class `component`, for each item.
    pub fn new_object_array<T>(
        &mut self,
        component: &'static Class,
        items: impl ExactSizeIterator<Item = T>,
        mut element: impl FnMut(&mut Self, T) -> Result<Local<'t>>,
    ) -> Result<Local<'t>> {
        let class = self.array_of(component)?;
        let array = self.new_array(class, items.len() as i32)?;
        for (index, item) in items.enumerate() {
            let value = element(self, item)?;
            self.barrier().set_element(array.get(self), index, Some(value.get(self)));
        }
        Ok(array)
    }
}
