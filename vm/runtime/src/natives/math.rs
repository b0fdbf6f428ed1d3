//! Functions of `Math` and `StrictMath`.
//!
//! `Math` takes the C library's, which like HotSpot's almost always round correctly. `StrictMath`
//! must give fdlibm's bits: these are the functions in which `libm` does, and the kernel has the rest.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::native_call::Native;
use crate::natives;

pub const NATIVES: &[Native] = natives! {
    "Ljava/lang/Math;" {
        "sqrt(D)D" => |_, x: f64| x.sqrt(),
        "sin(D)D" => |_, x: f64| x.sin(),
        "cos(D)D" => |_, x: f64| x.cos(),
        "tan(D)D" => |_, x: f64| x.tan(),
        "exp(D)D" => |_, x: f64| x.exp(),
        "log(D)D" => |_, x: f64| x.ln(),
        "pow(DD)D" => |_, base, exponent| pow(base, exponent),
        "fma(DDD)D" => |_, a: f64, b, addend| a.mul_add(b, addend),
        "fma(FFF)F" => |_, a: f32, b, addend| a.mul_add(b, addend),
    }
    "Ljava/lang/StrictMath;" {
        "tan(D)D" => |_, x| libm::tan(x),
        "asin(D)D" => |_, x| libm::asin(x),
        "acos(D)D" => |_, x| libm::acos(x),
        "atan(D)D" => |_, x| libm::atan(x),
        "atan2(DD)D" => |_, y, x| atan2(y, x),
        "expm1(D)D" => |_, x| libm::expm1(x),
        "IEEEremainder(DD)D" => |_, dividend, divisor| libm::remainder(dividend, divisor),
    }
};

/// C says that one to any power is one. Java does not.
pub fn pow(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { base.powf(exponent) }
}

/// Differs from `libm` only where one argument dwarfs the other.
fn atan2(y: f64, x: f64) -> f64 {
    const PI_TAIL: f64 = 1.224_646_799_147_353_2e-16;
    let high = |value: f64| (value.abs().to_bits() >> 32) as i32;
    if !x.is_finite() || !y.is_finite() || x == 0.0 || y == 0.0 || x == 1.0 {
        return libm::atan2(y, x);
    }
    let angle = match (high(y) - high(x)) >> 20 {
        61.. => FRAC_PI_2,
        ..-60 if x < 0.0 => 0.0,
        _ => libm::atan((y / x).abs()),
    };
    (if x > 0.0 { angle } else { PI - (angle - PI_TAIL) }).copysign(y)
}
