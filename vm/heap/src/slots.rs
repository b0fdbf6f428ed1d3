//! Walks an object's references.

use std::ops::Range;

use fulmar_object::{Class, Object, ReferenceFields, Shape, Slot};

use crate::COLLECTOR;

/// Visits every reference in the object, weak ones too.
#[inline(always)]
pub(crate) fn for_each_slot(object: Object<'_>, mut visit: impl FnMut(&Slot)) {
    let class = object.class();
    // Through `&mut visit`, the closure would not be inlined.
    for slot in object.strong_fields() {
        visit(slot);
    }
    match class.shape {
        Shape::Instance | Shape::Primitive | Shape::PrimitiveArray => {}
        Shape::ObjectArray => object.reference_elements().iter().for_each(visit),
        Shape::SoftReference | Shape::WeakReference | Shape::PhantomReference => {
            visit(referent(object))
        }
    }
}

/// Of a soft, weak or phantom reference.
#[inline(never)]
pub(crate) fn referent(reference: Object<'_>) -> &Slot {
    reference.field(reference_fields(reference.class()).referent)
}

pub(crate) fn reference_fields(class: &Class) -> &'static ReferenceFields {
    class.reference_fields.expect("it is a reference's class").get()
}

/// The objects that start in a range, in which they lie end to end from its start.
pub(crate) fn objects_in(range: Range<u32>) -> impl Iterator<Item = Object<'static>> + Clone {
    let at = move |address| {
        // SAFETY: objects lie end to end.
        unsafe { Object::from_address(address, COLLECTOR) }.filter(|_| address < range.end)
    };
    std::iter::successors(at(range.start), move |object| at(object.address() + object.size()))
}
