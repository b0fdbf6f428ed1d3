use super::*;

fn s(number: u8) -> FloatReg {
    FloatReg::single(number)
}

fn d(number: u8) -> FloatReg {
    FloatReg::double(number)
}

#[test]
fn arithmetic_in_both_precisions() {
    use {VfpBinary::*, VfpUnary::*};
    check([(Add, "vadd"), (Sub, "vsub"), (Mul, "vmul"), (Div, "vdiv")].into_iter().flat_map(
        |(op, name)| {
            [
                (vfp_binary(op, s(31), s(0), s(2)), format!("{name}.f32 s31, s0, s2")),
                (vfp_binary(op, s(0), s(31), s(30)), format!("{name}.f32 s0, s31, s30")),
                (vfp_binary(op, s(2), s(30), s(31)), format!("{name}.f32 s2, s30, s31")),
                (vfp_binary(op, d(15), d(1), d(8)), format!("{name}.f64 d15, d1, d8")),
            ]
        },
    ));
    let unary = [(Move, "vmov"), (Abs, "vabs"), (Neg, "vneg"), (Sqrt, "vsqrt"), (Compare, "vcmp")];
    check(unary.into_iter().flat_map(|(op, name)| {
        [
            (vfp_unary(op, s(31), s(2)), format!("{name}.f32 s31, s2")),
            (vfp_unary(op, s(0), s(31)), format!("{name}.f32 s0, s31")),
            (vfp_unary(op, d(1), d(15)), format!("{name}.f64 d1, d15")),
        ]
    }));
    check([
        (vcmp_zero(s(31)), "vcmp.f32 s31, #0.0"),
        (vcmp_zero(d(15)), "vcmp.f64 d15, #0.0"),
        (VMRS, "vmrs APSR_nzcv, fpscr"),
        (vfp_unary(Convert, d(15), s(3)), "vcvt.f64.f32 d15, s3"),
        (vfp_unary(Convert, s(3), d(15)), "vcvt.f32.f64 s3, d15"),
        (vfp_unary(FromInt, d(1), s(31)), "vcvt.f64.s32 d1, s31"),
        (vfp_unary(FromInt, s(31), s(2)), "vcvt.f32.s32 s31, s2"),
        (vfp_unary(ToInt, s(31), d(1)), "vcvt.s32.f64 s31, d1"),
        (vfp_unary(ToInt, s(2), s(31)), "vcvt.s32.f32 s2, s31"),
    ]);
}

#[test]
fn transfers() {
    let at = |base, offset| WordAddress::new(r(base), offset).unwrap();
    check([
        (vmov_from_core(s(31), r(1)), "vmov s31, r1"),
        (vmov_to_core(r(14), s(2)), "vmov lr, s2"),
        (vmov_from_pair(d(15), r(14), r(1)), "vmov d15, lr, r1"),
        (vmov_to_pair(r(1), r(14), d(1)), "vmov r1, lr, d1"),
        (vldr(s(31), at(14, 1020)), "vldr s31, [lr, #1020]"),
        (vldr(d(15), at(1, -1020)), "vldr d15, [r1, #-1020]"),
        (vstr(s(1), at(13, -4)), "vstr s1, [sp, #-4]"),
        (vstr(d(1), at(0, 0)), "vstr d1, [r0]"),
        (vpush(d(8), 8), "vpush {d8-d15}"),
        (vpop(d(0), 16), "vpop {d0-d15}"),
    ]);
}

#[test]
fn exactly_the_vfp_immediates_are_accepted() {
    let single = |value: f64| vmov_immediate(s(31), (value as f32).to_bits().into());
    let double = |value: f64| vmov_immediate(d(15), value.to_bits());
    // objdump prints the field, `sign exponent:3 fraction:4`, whose exponents run 1 to 4, -3 to 0.
    check((0..256).flat_map(|byte| {
        let exponent = ((byte >> 4 & 7) ^ 4) - 3;
        let size = f64::from(16 + byte % 16) / 16.0 * 2f64.powi(exponent);
        let value = if byte < 128 { size } else { -size };
        [
            (single(value).unwrap(), format!("vmov.f32 s31, #{byte}")),
            (double(value).unwrap(), format!("vmov.f64 d15, #{byte}")),
        ]
    }));
    for refused in [0.0, -0.0, 32.0, 31.0 / 256.0, 1.0 + 1.0 / 32.0, f64::INFINITY, f64::NAN] {
        assert_eq!((single(refused), double(refused)), (None, None), "{refused}");
    }
    assert_eq!(double(1f64.next_up()), None);
}
