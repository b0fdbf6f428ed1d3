//! Where fields are put, and what the collector is told of them.

use fulmar_object::{Class, Shape, storage_size};

use crate::program::Program;

fn offsets<const COUNT: usize>(class: &Class, names: [&str; COUNT]) -> [u32; COUNT] {
    names.map(|name| class.field_named(name.as_bytes()).unwrap().offset)
}

#[test]
fn instance_fields_follow_the_header_largest_first() {
    let class = Program::new(&["A { a:B, b:LA;, c:J, d:C, static s:J }"]).load("A");
    assert_eq!(offsets(class, ["c", "b", "d", "a"]), [8, 16, 20, 22]);
    assert_eq!(class.instance_size, 24);
}

#[test]
fn a_subclass_fills_the_gap_after_its_superclass() {
    let program = Program::new(&["A { a:Z }", "B extends A { b:D, c:I, d:S, e:B }"]);
    assert_eq!(offsets(program.load("B"), ["e", "d", "c", "b"]), [9, 10, 12, 16]);
    assert_eq!(["A", "B"].map(|name| program.load(name).instance_size), [16, 24]);
}

#[test]
fn the_collector_is_told_of_every_instance_reference() {
    let program =
        Program::new(&["A { a:LA;, n:I, static s:LA; }", "B extends A { b:[I }", "C extends B"]);
    let [[a], [b]] = [offsets(program.load("A"), ["a"]), offsets(program.load("B"), ["b"])];
    assert_eq!(program.load("A").reference_offsets(), [a]);
    assert_eq!(program.load("C").reference_offsets(), [a, b]);
}

#[test]
fn a_weak_reference_does_not_hold_its_referent() {
    let program = Program::new(&[
        "public java/lang/ref/Reference { referent:LA;, queue:LA;, discovered:LA; }",
        "public java/lang/ref/WeakReference extends java/lang/ref/Reference",
        "Key extends java/lang/ref/WeakReference",
    ]);
    let strong = offsets(program.load("java/lang/ref/Reference"), ["discovered", "queue"]);
    assert_eq!(program.load("Key").reference_offsets(), strong);
    assert_eq!(program.load("Key").shape, Shape::WeakReference);
}

#[test]
fn static_fields_are_aligned_and_apart() {
    let program = Program::new(&[
        "A { static a:B, static b:J, static c:LA;, static d:S }",
        "B { static a:D, static b:Z, static c:[J }",
    ]);
    let fields = ["A", "B"].into_iter().flat_map(|name| program.load(name).fields());
    let mut spans: Vec<_> = fields.map(|it| (it.offset, storage_size(it.storage))).collect();
    spans.sort();
    assert_eq!(spans.len(), 7);
    assert!(spans.iter().all(|&(address, size)| address % size == 0));
    assert!(spans.is_sorted_by(|a, b| a.0 + a.1 <= b.0));
}
