//! Functions of `Math` and `StrictMath`.
//!
//! `Math` takes the C library's, which like HotSpot's almost always round correctly. `StrictMath`
//! must give fdlibm's bits: these are the functions in which `libm` does, and the kernel has the rest.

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
        "sin(D)D" => |_, x| libm::sin(x),
        "cos(D)D" => |_, x| libm::cos(x),
        "tan(D)D" => |_, x| libm::tan(x),
        "asin(D)D" => |_, x| libm::asin(x),
        "acos(D)D" => |_, x| libm::acos(x),
        "atan(D)D" => |_, x| libm::atan(x),
        "atan2(DD)D" => |_, y, x| libm::atan2(y, x),
        "sinh(D)D" => |_, x| libm::sinh(x),
        "cosh(D)D" => |_, x| libm::cosh(x),
        "tanh(D)D" => |_, x| libm::tanh(x),
        "log(D)D" => |_, x| libm::log(x),
        "log10(D)D" => |_, x| libm::log10(x),
        "log1p(D)D" => |_, x| libm::log1p(x),
        "expm1(D)D" => |_, x| libm::expm1(x),
        "IEEEremainder(DD)D" => |_, dividend, divisor| libm::remainder(dividend, divisor),
    }
};

/// C says that one to any power is one. Java does not.
pub fn pow(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { base.powf(exponent) }
}
