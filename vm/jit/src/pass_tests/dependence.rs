//! What needs which guards, and that no pass runs it ahead of them.

use super::*;
use crate::ir::{GuardId, GuardSet, Value};

#[test]
fn an_element_needs_the_guards_that_implied_its_range_check() {
    check(
        "loop a p k s; p = add p, 1; guard ge p, 7; n = length a; guard gt n, p; j = and k, 7
         x = element [I+12 a, j; s = add s, x; loop",
        "v1 = load.i length+8 a; v2 = and.i k, 7; v3 = add.i a, 12
         label:; v4 = add.i p, 1; g0: guard.i ge v4, 7 -> branch; g1: guard.i gt v1, v4 -> branch
         v5 = load.i [I+0 v3, v2 needs g0 g1; v6 = add.i s, v5; loop p=v4 s=v6",
    );
}

#[test]
fn a_read_needs_the_guard_that_showed_the_type_of_its_object() {
    check(
        "loop a m; m = add m, 1; types m, a; n = length a; m = xor m, n; loop",
        "label:; v1 = add.i m, 1; g0: guard.i eq v1, 64 -> speculation
         v2 = load.i length+8 a needs g0; v3 = xor.i v2, 64; loop m=v3",
    );
}

#[test]
fn an_element_moves_with_the_guards_that_implied_its_range_check() {
    check(
        "loop a k s; n = length a; guard gt n, 7; j = and k, 7; x = element [I+12 a, j
         s = add s, x; loop",
        "v1 = load.i length+8 a; g0: guard.i gt v1, 7 -> invariant; v2 = and.i k, 7
         v3 = add.i a, 12; v4 = load.i [I+0 v3, v2 needs g0
         label:; v5 = add.i s, v4; loop s=v5",
    );
}

#[test]
fn an_index_or_a_length_that_a_guard_made_constant_needs_that_guard() {
    check(
        "loop a i s; guard eq i, 3; x = element [I+12 a, i; i = add i, x; loop",
        "v1 = load.i length+8 a
         label:; g0: guard.i eq i, 3 -> branch; g1: guard.i below i, v1 -> fault
         v2 = load.i [I+24 a needs g0 g1; v3 = add.i v2, 3; loop i=v3",
    );
    check(
        "loop a i k; n = length a; guard le n, 9; guard ge i, 9; guard ge n, i
         x = element [I+12 a, k; i = add i, x; loop",
        "v1 = load.i length+8 a; g0: guard.i le v1, 9 -> invariant
         g3: guard.i below k, 9 -> invariant; v2 = add.i a, 12
         label:; g1: guard.i ge i, 9 -> branch; g2: guard.i ge v1, i -> branch
         v3 = load.i [I+0 v2, k needs g0 g1 g2 g3; v4 = add.i v3, 9; loop i=v4",
    );
    // A 32-bit machine computes the address, and folds that.
    check_narrow(
        "loop a i k s:d; j = shl k, 1; guard ge i, 2; guard ge k, i; guard le k, 2
         x = element.d [D+16 a, j; s = add s, x; i = add i, 1; loop",
        "v1 = shl.i k, 1; g2: guard.i le k, 2 -> invariant; v2 = load.i length+8 a
         g3: guard.i below v1, v2 -> invariant; v3 = add.i a, 32
         label:; g0: guard.i ge i, 2 -> branch; g1: guard.i ge k, i -> branch
         v4 = load.d [D+16 v3 needs g0 g1 g2 g3; v5 = add.d s, v4; v6 = add.i i, 1
         loop i=v6 s=v5",
    );
}

#[test]
fn a_division_needs_the_guards_on_its_divisor() {
    check(
        "loop i k d; q = div k, d; i = add i, q; loop",
        "g0: guard.i ne d, 0 -> invariant; v1 = div.i k, d needs g0
         label:; v2 = add.i i, v1; loop i=v2",
    );
    check(
        "loop i k d; guard ge i, 0; guard gt d, i; q = div k, d; i = add i, q; loop",
        "label:; g0: guard.i ge i, 0 -> branch; g1: guard.i gt d, i -> branch
         v1 = div.i k, d needs g0 g1; v2 = add.i i, v1; loop i=v2",
    );
    check_narrow(
        "trace k:l d:l; q = div k, d; return q",
        "v1 = or.i d, d_high; g0: guard.i ne v1, 0 -> fault
         v2 = call.i divide_longs k, k_high, d, d_high needs g0; v3 = high v2; r0 <- v2; r1 <- v3
         return",
    );
}

#[test]
fn the_range_of_a_remainder_needs_the_guards_that_it_was_derived_from() {
    check(
        "loop a i k; n = length a; guard gt n, 9; guard ge i, 0; guard ge k, i; j = rem k, 8
         x = element [I+12 a, j; i = add i, x; loop",
        "v1 = load.i length+8 a; g0: guard.i gt v1, 9 -> invariant; v2 = and.i k, 7
         v3 = add.i a, 12
         label:; g1: guard.i ge i, 0 -> branch; g2: guard.i ge k, i -> branch
         v4 = load.i [I+0 v3, v2 needs g0 g1 g2; v5 = add.i i, v4; loop i=v5",
    );
}

#[test]
fn a_field_needs_the_checks_of_its_objects_type() {
    check(
        "trace a; non-null a; c = class a; t = load constant+8 c; guard eq t, 4096
         x = load field1+8 a; return x",
        "g0: guard.i ne a, 0 -> null; v1 = load.i class+0 a needs g0; v2 = load.i constant+8 v1
         g1: guard.i eq v2, 4096 -> branch; v3 = load.i field1+8 a needs g0 g1; r0 <- v3; return",
    );
    // Only the check of a store says what the element is that is then read back.
    check(
        "loop a b s; a = load reference field1+8 a; t = ask a, b; guard ne t, 0
         store reference [L+12 a, 0, b; x = load field2+8 b; s = add s, x; loop",
        "label:; v1 = load.i reference field1+8 a; v2 = call.i nothing v1, b
         g0: guard.i ne v2, 0 -> branch; v3 = add.i v1, 12; store.i reference [L+0 v3, b
         markcard v3; v4 = load.i field2+8 b needs g0; v5 = add.i s, v4; loop a=v1 s=v5",
    );
}

#[test]
fn an_element_that_is_read_again_needs_the_cast_of_its_array() {
    check(
        "trace a; x = load reference [L+12 a, 0; c = class a; guard eq c, 4096
         y = load reference [L+12 a, 0; z = load field1+8 y; return z",
        "v1 = load.i reference [L+12 a; v2 = load.i class+0 a; g0: guard.i eq v2, 4096 -> branch
         v3 = load.i field1+8 v1 needs g0; r0 <- v3; return",
    );
}

#[test]
fn selection_keeps_what_a_fused_load_and_a_trap_stood_for() {
    check_selected(
        "trace a i; non-null a; x = element byte [B+16 a, i; y = and x, 255; return y",
        "g0: v1 = load.i length+8 a -> null; g1: guard.i below i, v1 -> fault; v2 = add.i a, 16
         v3 = load.i unsignedbyte [B+0 v2, i needs g0 g1; r0 <- v3; return",
    );
}

#[test]
fn guards_that_share_the_last_number_hold_back_all_that_needs_any_of_them() {
    let tests: String = (100..170).map(|bound| format!("guard ne i, {bound}; ")).collect();
    let input =
        format!("loop a i; {tests} guard eq i, 3; x = element [I+12 a, i; i = copy x; loop");
    let listing = parse::compile::<Aarch64>(UNSELECTED, &input);
    let (_, body) = listing.split_once("label:").unwrap();
    assert!(body.contains("load.i [I+24 a needs g63"), "{listing}");
}

#[test]
fn an_instruction_that_is_moved_past_its_guard_is_noticed() {
    let input = "trace a; non-null a; x = load field1+8 a; return x";
    let mut compiler = parse::compiled::<Aarch64>(UNSELECTED, input);
    let trace = compiler.builder.trace_mut();
    let needs_guard = |&value: &Value| trace[value].needs == GuardSet::of(Some(GuardId::FIRST));
    let load = trace.values().find(needs_guard).unwrap();
    assert_eq!(trace.first_unguarded(), None);
    trace[load].hoisted = true;
    assert_eq!(trace.first_unguarded(), Some(load));
}
