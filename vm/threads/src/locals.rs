//! The roots that a thread's native code holds.

use std::cell::RefCell;
use std::rc::Rc;

use fulmar_object::Slot;

/// A slot that is given back is used again, so holding an object seldom allocates.
#[derive(Default)]
pub(crate) struct Locals {
    all: RefCell<Vec<Rc<Slot>>>,
    /// These are null.
    free: RefCell<Vec<Rc<Slot>>>,
}

impl Locals {
    pub fn take(&self) -> Rc<Slot> {
        self.free.borrow_mut().pop().unwrap_or_else(|| {
            let slot = Rc::new(Slot::null());
            self.all.borrow_mut().push(slot.clone());
            slot
        })
    }

    pub fn give_back(&self, slot: Rc<Slot>) {
        slot.clear();
        self.free.borrow_mut().push(slot);
    }

    pub fn add_roots<'a>(&'a self, roots: &mut Vec<&'a [Slot]>) {
        // SAFETY: no slot is dropped before the list is.
        let root = |slot| std::slice::from_ref(unsafe { &*Rc::as_ptr(slot) });
        roots.extend(self.all.borrow().iter().map(root));
    }
}
