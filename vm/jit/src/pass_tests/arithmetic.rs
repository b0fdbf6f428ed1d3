//! `fold`, `divide`, `halves`, `expressions`, `guards`, `dead` and instruction selection.

use super::*;

#[test]
fn constants_fold_as_java_computes() {
    check(
        "trace; a = add 2147483647, 1; b = div a, -1; c = shr b, 33; return c",
        "r0 <- -1073741824; return",
    );
    check("trace; a = div 1.0, -0.0; b = convert.i a; return b", "r0 <- -2147483648; return");
}

#[test]
fn identities_and_chains_simplify() {
    check("trace x; a = add x, 3; b = sub a, 3; c = mul b, 1; return c", "r0 <- x; return");
    check("trace x; a = mul x, 8; b = shl a, 2; return b", "v1 = shl.i x, 5; r0 <- v1; return");
    check(
        "trace x; a = shl x, 7; b = ushr x, 25; c = or a, b; return c",
        "v1 = rotateright.i x, 25; r0 <- v1; return",
    );
}

#[test]
fn floating_identities_that_nan_or_negative_zero_break_stay() {
    check(
        "trace x:d; a = add x, 0.0; b = sub a, a; return b",
        "v1 = add.d x, 0.0; v2 = sub.d v1, v1; d0 <- v2; return",
    );
    check(
        "trace x:d; a = div x, 4.0; b = div a, 3.0; return b",
        "v1 = mul.d x, 0.25; v2 = div.d v1, 3.0; d0 <- v2; return",
    );
}

#[test]
fn a_constant_divisor_becomes_a_multiplier() {
    check(
        "trace x; a = div x, 10; return a",
        "v1 = mulhigh.i x, 1717986919; v2 = shr.i v1, 2; v3 = ushr.i x, 31
         v4 = add.i v2, v3; r0 <- v4; return",
    );
    check(
        "trace x; a = div x, -2147483648; return a",
        "v1 = div.i x, -2147483648; r0 <- v1; return",
    );
}

#[test]
fn only_a_natural_dividend_may_be_masked() {
    check(
        "trace x; guard ge x, 0; a = rem x, 8; return a",
        "guard.i ge x, 0 -> branch; v1 = and.i x, 7; r0 <- v1; return",
    );
    check(
        "trace x; a = rem x, 8; return a",
        "v1 = shr.i x, 31; v2 = ushr.i v1, 29; v3 = add.i x, v2; v4 = shr.i v3, 3
         v5 = shl.i v4, 3; v6 = sub.i x, v5; r0 <- v6; return",
    );
}

#[test]
fn a_narrow_machine_computes_only_the_halves_that_are_used() {
    check_narrow(
        "trace x:l y:l; a = add x, y; b = convert.i a; return b",
        "v1 = add.i x, y; r0 <- v1; return",
    );
    check_narrow(
        "trace x:l y:l; a = add x, y; b = ushr a, 32; c = convert.i b; return c",
        "v1 = pair add x, y, x_high, y_high; v2 = high v1; r0 <- v2; return",
    );
    check_narrow(
        "trace x y; a = convert.l x; b = convert.l y; c = mul a, b; return c",
        "v1 = pair mulsigned x, y; v2 = high v1; r0 <- v1; r1 <- v2; return",
    );
}

#[test]
fn equal_expressions_are_shared() {
    check(
        "trace x y; a = mul x, y; b = mul y, x; c = add a, b; return c",
        "v1 = mul.i x, y; v2 = add.i v1, v1; r0 <- v2; return",
    );
    check(
        "trace x y; a = sub x, y; b = sub y, x; c = and a, b; return c",
        "v1 = sub.i x, y; v2 = sub.i y, x; v3 = and.i v1, v2; r0 <- v3; return",
    );
}

#[test]
fn doubles_that_differ_only_in_their_high_half_stay_apart() {
    check(
        "trace x:d; a = mul x, 3.0; b = mul x, 5.0; c = add a, b; return c",
        "v1 = mul.d x, 3.0; v2 = mul.d x, 5.0; v3 = add.d v1, v2; d0 <- v3; return",
    );
    check_narrow(
        "trace x:d; a = add x, 0.0; b = add x, -0.0; c = mul a, b; return c",
        "v1 = add.d x, 0.0; v2 = add.d x, -0.0; v3 = mul.d v1, v2; d0 <- v3; return",
    );
}

#[test]
fn implied_guards_go() {
    check(
        "trace x y; guard lt x, y; guard ne y, x; guard le x, y; return",
        "guard.i lt x, y -> branch; return",
    );
    check(
        "trace a; non-null a; c = class a; guard eq c, 64; non-null a; d = class a
         guard eq d, 64; return",
        "g0: guard.i ne a, 0 -> null; v1 = load.i class+0 a needs g0; guard.i eq v1, 64 -> branch
         return",
    );
    check(
        "trace x; i = and x, 15; guard below i, 16; guard below i, 15; return",
        "v1 = and.i x, 15; guard.i below v1, 15 -> branch; return",
    );
}

#[test]
fn a_sum_that_may_wrap_proves_nothing() {
    check(
        "trace x; guard ge x, 0; y = add x, 1; guard gt y, 0; return",
        "guard.i ge x, 0 -> branch; v1 = add.i x, 1; guard.i gt v1, 0 -> branch; return",
    );
    check(
        "trace x; guard below x, 9; y = add x, 1; guard gt y, 0; return",
        "guard.i below x, 9 -> branch; return",
    );
}

#[test]
fn nan_keeps_a_comparison_with_itself() {
    check(
        "trace x:d; c = compare x, x; guard eq c, 0; return",
        "guard.d eq x, x -> branch; return",
    );
}

#[test]
fn only_what_an_exit_or_the_result_needs_is_computed() {
    check(
        "trace x y; a = mul x, y; y = xor x, 5; guard ne x, 0; y = copy 0; return y",
        "v1 = xor.i x, 5; guard.i ne x, 0 -> branch; r0 <- 0; return",
    );
}

#[test]
fn selection_fuses_what_has_one_use() {
    check_selected(
        "trace x y; a = shl x, 3; b = add y, a; c = mul b, x; d = sub y, c; return d",
        "v1 = shifted(add, shl, 3) y, x; v2 = accumulate(sub) x, v1, y; r0 <- v2; return",
    );
    check_selected(
        "trace x y; a = shl x, 3; b = add y, a; c = xor b, a; return c",
        "v1 = shl.i x, 3; v2 = add.i v1, y; v3 = xor.i v1, v2; r0 <- v3; return",
    );
    check_selected(
        "trace x; a = ushr x, 8; b = and a, 255; return b",
        "v1 = extract { lowest: 8, width: 8 } x; r0 <- v1; return",
    );
}

#[test]
fn a_null_check_is_left_to_a_near_access() {
    check_selected(
        "trace a; non-null a; x = load field1+8 a; return x",
        "v1 = load.i field1+8 a -> null; r0 <- v1; return",
    );
    check_selected(
        "trace a; non-null a; x = load field1+4096 a; return x",
        "g0: guard.i ne a, 0 -> null; v1 = load.i field1+4096 a needs g0; r0 <- v1; return",
    );
}
