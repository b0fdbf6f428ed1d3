//! Invariant code motion and range-check elimination.

use super::*;

#[test]
fn invariants_move_ahead_of_the_loop() {
    check(
        "loop a i k; non-null a; x = load field1+8 a; y = mul x, k; i = add i, y; loop",
        "g0: guard.i ne a, 0 -> invariant; v1 = load.i field1+8 a needs g0; v2 = mul.i k, v1
         label:; v3 = add.i i, v2; loop i=v3",
    );
}

#[test]
fn a_load_stays_if_the_loop_may_change_it() {
    check(
        "loop a b i; x = load field1+8 a; i = add i, x; store field1+8 b, i; loop",
        "label:; v1 = load.i field1+8 a; v2 = add.i i, v1; store.i field1+8 b, v2; loop i=v2",
    );
    check(
        "loop a i; x = load field1+8 a; call; i = add i, x; loop",
        "label:; v1 = load.i field1+8 a; v2 = call.i nothing; v3 = add.i i, v1; loop i=v3",
    );
}

#[test]
fn a_volatile_read_keeps_every_load_in_the_loop() {
    check(
        "loop a i; v = load volatile field2+12 a; guard eq v, 0; x = load field1+8 a
         i = add i, x; loop",
        "label:; v1 = load.i volatile field2+12 a; guard.i eq v1, 0 -> branch
         v2 = load.i field1+8 a; v3 = add.i i, v2; loop i=v3",
    );
}

#[test]
fn a_loop_that_runs_zero_times_leaves_by_its_header_and_does_not_throw() {
    check(
        "loop a i n; guard lt i, n; non-null a; x = load field1+8 a; i = add i, x; loop",
        "g1: guard.i ne a, 0 -> invariant; v1 = load.i field1+8 a needs g1
         label:; guard.i lt i, n -> branch; v2 = add.i i, v1; loop i=v2",
    );
}

#[test]
fn an_element_stays_behind_the_guard_that_protects_it() {
    check(
        "loop a i k; guard lt k, i; x = load [I+12 a, k; i = sub i, x; loop",
        "v1 = add.i a, 12
         label:; g0: guard.i lt k, i -> branch; v2 = load.i [I+0 v1, k needs g0; v3 = sub.i i, v2
         loop i=v3",
    );
}

#[test]
fn a_counted_loop_checks_its_range_once() {
    check(
        "loop a i n s; guard lt i, n; x = element [I+12 a, i
         s = add s, x; i = add i, 1; loop",
        "v1 = load.i length+8 a; v2 = add.i a, 12; g2: guard.i ge i, 0 -> bounds
         g3: guard.i le n, v1 -> bounds
         label:; g0: guard.i lt i, n -> branch; v3 = load.i [I+0 v2, i needs g0 g2 g3
         v4 = add.i s, v3; v5 = add.i i, 1; loop i=v5 s=v4",
    );
    check(
        "loop a i s; guard ge i, 0; x = element [I+12 a, i
         s = add s, x; i = sub i, 1; loop",
        "v1 = load.i length+8 a; v2 = add.i a, 12; g2: guard.i lt i, v1 -> bounds
         label:; g0: guard.i ge i, 0 -> branch; v3 = load.i [I+0 v2, i needs g0 g2
         v4 = add.i s, v3; v5 = add.i i, -1; loop i=v5 s=v4",
    );
}

#[test]
fn a_counter_that_could_wrap_needs_a_lower_limit_or_keeps_its_checks() {
    check(
        "loop a i n s; guard lt i, n; x = element [I+12 a, i
         s = add s, x; i = add i, 2; loop",
        "v1 = load.i length+8 a; v2 = add.i a, 12; g2: guard.i ge i, 0 -> bounds
         g3: guard.i le n, v1 -> bounds; g4: guard.i le n, 2147482623 -> bounds
         label:; g0: guard.i lt i, n -> branch; v3 = load.i [I+0 v2, i needs g0 g2 g3 g4
         v4 = add.i s, v3; v5 = add.i i, 2; loop i=v5 s=v4",
    );
    check(
        "loop a i n s; guard lt i, n; x = element [I+12 a, i
         s = add s, x; i = add i, 2000000000; loop",
        "v1 = load.i length+8 a; v2 = add.i a, 12
         label:; g0: guard.i lt i, n -> branch; g1: guard.i below i, v1 -> fault
         v3 = load.i [I+0 v2, i needs g0 g1; v4 = add.i s, v3; v5 = add.i i, 2000000000
         loop i=v5 s=v4",
    );
    check(
        "loop a i n s; guard ne i, n; x = element [I+12 a, i
         s = add s, x; i = add i, 1; loop",
        "v1 = load.i length+8 a; v2 = add.i a, 12
         label:; guard.i ne i, n -> branch; g1: guard.i below i, v1 -> fault
         v3 = load.i [I+0 v2, i needs g1; v4 = add.i s, v3; v5 = add.i i, 1; loop i=v5 s=v4",
    );
}
