//! Walks an object's references.

use fulmar_object::{Class, Object, ReferenceFields, Shape, Slot};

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
