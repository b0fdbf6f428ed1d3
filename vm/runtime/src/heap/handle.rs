//! References that survive a collection.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;

use super::{Object, Slot};
use crate::class::Class;
use crate::thread::Thread;

/// A root that is not null: a native's argument in its frame, or a [`Local`].
#[repr(transparent)]
pub struct Handle(Slot, PhantomData<*const ()>);

impl Handle {
    /// `root` must be a root, and not be cleared while the handle lives.
    #[inline]
    pub(crate) fn of(root: &Slot) -> Option<&Self> {
        // SAFETY: a handle is a slot.
        root.get().map(|_| unsafe { &*std::ptr::from_ref(root).cast() })
    }

    /// Where the object is now.
    #[inline]
    pub fn get(&self) -> Object {
        self.0.get().expect("a handle is not null")
    }

    pub fn class(&self) -> &'static Class {
        self.get().class()
    }
}

/// The roots that a thread's native code holds.
#[derive(Default)]
pub(crate) struct Locals(pub(super) RefCell<Vec<Rc<Slot>>>);

/// A handle that lasts until it is dropped.
pub struct Local<'t> {
    slot: Rc<Slot>,
    locals: &'t Locals,
}

impl Thread {
    pub fn hold(&self, object: Object) -> Local<'_> {
        let slot = Rc::new(Slot::null());
        slot.set(Some(object));
        self.locals.0.borrow_mut().push(slot.clone());
        Local { slot, locals: &self.locals }
    }
}

impl Deref for Local<'_> {
    type Target = Handle;

    fn deref(&self) -> &Handle {
        Handle::of(&self.slot).expect("a local is not null")
    }
}

impl Drop for Local<'_> {
    fn drop(&mut self) {
        let mut slots = self.locals.0.borrow_mut();
        if let Some(position) = slots.iter().rposition(|slot| Rc::ptr_eq(slot, &self.slot)) {
            slots.swap_remove(position);
        }
    }
}
