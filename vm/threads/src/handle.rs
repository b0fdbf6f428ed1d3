//! References that survive a collection.

use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;

use fulmar_object::{Class, NoGc, Object, Slot};

use crate::locals::Locals;
use crate::mutator::Mutator;

/// A root that is not null: a register of a frame, or a [`Local`]. It stays on its thread.
#[repr(transparent)]
pub struct Handle(Slot, PhantomData<*const ()>);

impl Handle {
    /// # Safety
    /// `root` is a root of the current thread, and is not cleared while the handle lives.
    #[inline]
    pub unsafe fn of(root: &Slot) -> Option<&Self> {
        // SAFETY: a handle is a slot.
        (!root.is_null()).then(|| unsafe { &*std::ptr::from_ref(root).cast() })
    }

    /// Where the object is until the next safepoint.
    #[inline]
    pub fn get<'a>(&self, mutator: &'a Mutator<'_>) -> Object<'a> {
        self.within(mutator.no_gc())
    }

    #[inline]
    pub fn within<'a>(&self, no_gc: NoGc<'a>) -> Object<'a> {
        self.0.get(no_gc).expect("a handle is not null")
    }

    pub fn class(&self) -> &'static Class {
        // SAFETY: a thread that blocks cannot take its handles along, so this one is running.
        self.within(unsafe { NoGc::assume() }).class()
    }
}

/// A handle that lasts until it is dropped.
pub struct Local<'t> {
    slot: Rc<Slot>,
    locals: &'t Locals,
}

impl<'t> Mutator<'t> {
    pub fn hold(&self, object: Object<'_>) -> Local<'t> {
        let locals = &self.thread().locals;
        let slot = locals.take();
        // SAFETY: the thread's locals are roots.
        unsafe { slot.set(Some(object)) };
        Local { slot, locals }
    }
}

impl Deref for Local<'_> {
    type Target = Handle;

    fn deref(&self) -> &Handle {
        // SAFETY: the slot is a root until the local is dropped.
        unsafe { Handle::of(&self.slot) }.expect("a local is not null")
    }
}

impl Drop for Local<'_> {
    #[inline(never)]
    fn drop(&mut self) {
        self.locals.give_back(self.slot.clone());
    }
}
