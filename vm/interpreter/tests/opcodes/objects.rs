//! Type checks, allocation, locks and the write barrier.

use fulmar_heap::Extent;

use crate::{call, thrown, with_vm};

#[test]
fn type_checks_see_classes_interfaces_and_null() {
    with_vm(|cx| {
        let mut of_each = |name| [0, 1, 2].map(|kind| call(cx, name, &[kind]));
        assert_eq!(of_each("Objects.kinds"), [Ok(0), Ok(100), Ok(111)]);
        assert_eq!(of_each("Objects.cast"), [Ok(0), thrown("ClassCastException"), Ok(2)]);
        assert_eq!(of_each("Objects.store"), [Ok(0), thrown("ArrayStoreException"), Ok(2)]);
    });
}

#[test]
fn an_array_has_its_length_unless_that_is_negative_or_too_large() {
    with_vm(|cx| {
        for length in [0, 1, 3, 100_000] {
            assert_eq!(call(cx, "Objects.length", &[length]), Ok(length));
        }
        assert_eq!(call(cx, "Objects.length", &[-1]), thrown("NegativeArraySizeException"));
        // In 32 bits, its size would wrap to nothing.
        assert_eq!(call(cx, "Objects.length", &[1 << 29]), thrown("OutOfMemoryError"));
        assert_eq!(call(cx, "Objects.filled", &[-9]), Ok(-9));
    });
}

#[test]
fn a_lock_is_released_as_often_as_it_was_taken() {
    with_vm(|cx| {
        // The last is deeper than a thin lock can count.
        for depth in [0, 1, 2, 5000] {
            assert_eq!(call(cx, "Objects.lock", &[depth, depth]), Ok(0));
            let outcome = call(cx, "Objects.lock", &[depth, depth + 1]);
            assert_eq!(outcome, thrown("IllegalMonitorStateException"));
        }
    });
}

#[test]
fn constants_resolve_to_one_object() {
    with_vm(|cx| assert_eq!(call(cx, "Objects.constants", &[]), Ok(1)));
}

#[test]
fn a_young_collection_finds_what_only_an_old_object_refers_to() {
    with_vm(|cx| {
        call(cx, "Objects.makeHolders", &[]).unwrap();
        // In the second round, nothing is left to the slow path.
        for place in [1, 2, 3, 1, 2, 3] {
            cx.collect(Extent::Full);
            call(cx, "Objects.length", &[1]).unwrap();
            call(cx, "Objects.link", &[place]).unwrap();
            cx.collect(Extent::Young);
            call(cx, "Objects.length", &[1000]).unwrap();
            assert_eq!(call(cx, "Objects.linked", &[place]), Ok(place));
        }
    });
}
