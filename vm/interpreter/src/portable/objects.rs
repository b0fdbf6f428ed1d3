//! Fields, arrays, allocation, type checks and locks.
#![allow(non_snake_case)]

use dexfmt::Storage;
use fulmar_core::layout::elements_offset;

use fulmar_memory::pointer;
use fulmar_object::{Class, Object, storage_size};
use fulmar_threads::monitor;

use super::{Machine, Operands, Outcome, Stop};

impl<'t> Machine<'t> {
    /// Volatile in Rust's sense only: other threads may write the place at any time.
    #[inline(always)]
    fn load(&mut self, it: Operands, storage: Storage, at: *mut u8) -> Outcome {
        // SAFETY: the place is a field or an element of this storage.
        unsafe {
            match storage {
                Storage::Word | Storage::Object => {
                    self.define(it, at.cast::<u32>().read_volatile())
                }
                Storage::DoubleWord => self.define(it, at.cast::<u64>().read_volatile()),
                Storage::Boolean => self.define(it, i32::from(at.read_volatile())),
                Storage::Byte => self.define(it, i32::from(at.cast::<i8>().read_volatile())),
                Storage::Char => self.define(it, i32::from(at.cast::<u16>().read_volatile())),
                Storage::Short => self.define(it, i32::from(at.cast::<i16>().read_volatile())),
            }
        }
    }

    #[inline(always)]
    fn store(&mut self, it: Operands, storage: Storage, at: *mut u8) -> Outcome {
        // SAFETY: the place is a field or an element of this storage.
        unsafe {
            match storage_size(storage) {
                1 => at.write_volatile(self.get::<u32>(it, 0) as u8),
                2 => at.cast::<u16>().write_volatile(self.get::<u32>(it, 0) as u16),
                4 => at.cast::<u32>().write_volatile(self.get(it, 0)),
                _ => at.cast::<u64>().write_volatile(self.get(it, 0)),
            }
        }
        self.next(it)
    }

    #[inline(always)]
    fn instance_field(&self, it: Operands) -> Result<(Object<'t>, *mut u8), Stop> {
        let offset = self.file.plain_offset(it.index()).ok_or(Stop::Slow)?;
        let object = self.non_null(it, 1)?;
        Ok((object, pointer::<u8>(object.address()).wrapping_add(offset as usize)))
    }

    #[inline(always)]
    pub(super) fn InstanceGet(&mut self, it: Operands, storage: Storage) -> Outcome {
        self.load(it, storage, self.instance_field(it)?.1)
    }

    #[inline(always)]
    pub(super) fn InstancePut(&mut self, it: Operands, storage: Storage) -> Outcome {
        let (object, field) = self.instance_field(it)?;
        if storage == Storage::Object {
            // SAFETY: it is an instance.
            unsafe { self.thread.barrier().mark(object.address()) };
        }
        self.store(it, storage, field)
    }

    #[inline(always)]
    fn static_field(&self, it: Operands) -> Result<*mut u8, Stop> {
        self.file.plain_static(it.index()).map(pointer).ok_or(Stop::Slow)
    }

    #[inline(always)]
    pub(super) fn StaticGet(&mut self, it: Operands, storage: Storage) -> Outcome {
        self.load(it, storage, self.static_field(it)?)
    }

    #[inline(always)]
    pub(super) fn StaticPut(&mut self, it: Operands, storage: Storage) -> Outcome {
        if self.file.resolved_field(it.index()).is_some_and(|field| field.is_final()) {
            return Err(Stop::Slow);
        }
        self.store(it, storage, self.static_field(it)?)
    }

    #[inline(always)]
    fn array(&self, it: Operands) -> Result<(Object<'t>, u32), Stop> {
        let array = self.non_null(it, 1)?;
        // SAFETY: the code is verified.
        Ok((array, unsafe { array.length_unchecked() }))
    }

    #[inline(always)]
    fn element(&self, it: Operands, storage: Storage) -> Result<(Object<'t>, *mut u8), Stop> {
        let ((array, length), index) = (self.array(it)?, self.get::<u32>(it, 2));
        if index >= length {
            return Err(Stop::Slow);
        }
        let size = storage_size(storage);
        let offset = elements_offset(storage) as usize + index as usize * size as usize;
        Ok((array, pointer::<u8>(array.address()).wrapping_add(offset)))
    }

    #[inline(always)]
    pub(super) fn ArrayLength(&mut self, it: Operands) -> Outcome {
        self.define(it, self.array(it)?.1)
    }

    #[inline(always)]
    pub(super) fn ArrayGet(&mut self, it: Operands, storage: Storage) -> Outcome {
        self.load(it, storage, self.element(it, storage)?.1)
    }

    #[inline(always)]
    pub(super) fn ArrayPut(&mut self, it: Operands, storage: Storage) -> Outcome {
        let (array, element) = self.element(it, storage)?;
        if storage == Storage::Object
            && let Some(value) = self.object(it, 0)
        {
            if !array.class().can_hold(value.class()) {
                return Err(Stop::Slow);
            }
            // SAFETY: it is an element.
            unsafe { self.thread.barrier().mark(element.addr() as u32) };
        }
        self.store(it, storage, element)
    }

    #[inline(always)]
    fn class(&self, it: Operands) -> Result<&'static Class, Stop> {
        self.file.resolved_class(it.index()).ok_or(Stop::Slow)
    }

    #[inline(always)]
    fn define_object(&mut self, it: Operands, object: Option<Object<'t>>) -> Outcome {
        self.define(it, object.ok_or(Stop::Slow)?.address())
    }

    #[inline(always)]
    pub(super) fn ConstString(&mut self, it: Operands) -> Outcome {
        self.define_object(
            it,
            self.file.string_slot(it.index()).and_then(|slot| slot.get(self.no_gc())),
        )
    }

    #[inline(always)]
    pub(super) fn ConstClass(&mut self, it: Operands) -> Outcome {
        self.define_object(it, self.class(it)?.mirror().get(self.no_gc()))
    }

    #[inline(always)]
    pub(super) fn NewInstance(&mut self, it: Operands) -> Outcome {
        self.define_object(it, self.thread.buffer().try_new_instance(self.class(it)?, self.no_gc()))
    }

    #[inline(always)]
    pub(super) fn NewArray(&mut self, it: Operands) -> Outcome {
        self.define_object(
            it,
            self.thread.buffer().try_new_array(self.class(it)?, self.get(it, 1), self.no_gc()),
        )
    }

    #[inline(always)]
    pub(super) fn CheckCast(&mut self, it: Operands) -> Outcome {
        match self.object(it, 0) {
            Some(object) if !object.class().is_subtype_of(self.class(it)?) => Err(Stop::Slow),
            _ => self.next(it),
        }
    }

    #[inline(always)]
    pub(super) fn InstanceOf(&mut self, it: Operands) -> Outcome {
        match self.object(it, 1) {
            Some(object) => {
                self.define(it, u32::from(object.class().is_subtype_of(self.class(it)?)))
            }
            None => self.define(it, 0u32),
        }
    }

    #[inline(always)]
    pub(super) fn MonitorEnter(&mut self, it: Operands) -> Outcome {
        if monitor::try_enter(&self.thread, self.non_null(it, 0)?) {
            self.next(it)
        } else {
            Err(Stop::Slow)
        }
    }

    #[inline(always)]
    pub(super) fn MonitorExit(&mut self, it: Operands) -> Outcome {
        if monitor::try_exit(&self.thread, self.non_null(it, 0)?) {
            self.next(it)
        } else {
            Err(Stop::Slow)
        }
    }
}
