//! `escape`: allocation removal.

use super::*;

#[test]
fn an_object_that_nothing_sees_is_never_made() {
    check(
        "trace x; o = new 64; store field1+8 o, x; y = load field1+8 o
         z = load field2+12 o; r = add y, z; return r",
        "r0 <- x; return",
    );
    check(
        "trace a; o = new 64; guard ne o, a; non-null o; c = class o; return c",
        "r0 <- 64; return",
    );
}

#[test]
fn an_exit_can_rebuild_it() {
    check(
        "trace o x; o = new 64; y = mul x, x; store field1+8 o, y; guard ne x, 0; return",
        "v1 = mul.i x, x; guard.i ne x, 0 -> branch 4=v2 6=x object0+0=64 object0+8=v1
         return",
    );
}

#[test]
fn objects_that_escape_together_are_allocated_together() {
    check(
        "trace; inner = new 64; outer = new 128; store reference field1+8 outer, inner
         return outer",
        "v1 = allocate 32 -> allocation; v2 = add.i v1, 16; store.i constant+0 v1, 128
         store.i reference constant+8 v1, v2; store.i constant+0 v2, 64; fence(stores)
         r0 <- v1; return",
    );
}

#[test]
fn a_store_into_the_heap_or_an_unknown_access_makes_it() {
    check(
        "trace a; o = new 64; store reference field1+8 a, o; return",
        "v1 = allocate 16 -> allocation; store.i constant+0 v1, 64; fence(stores)
         store.i reference field1+8 a, v1; markcard a; return",
    );
    check(
        "trace; o = new 64; x = load unknown+8 o; return x",
        "v1 = allocate 16 -> allocation; store.i constant+0 v1, 64; fence(stores)
         v2 = load.i unknown+8 v1; r0 <- v2; return",
    );
}
