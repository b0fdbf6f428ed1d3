//! Functions of `Math` and `StrictMath`.
//!
//! `Math` takes the C library's, which like HotSpot's almost always round correctly. `StrictMath`
//! must give fdlibm's bits: these are the functions in which `libm` does, and the kernel has the rest.

use std::f64::consts::{FRAC_PI_2, PI};

use fulmar_runtime::native_call::Native;
use fulmar_runtime::natives;

pub const NATIVES: &[Native] = natives! {
    "Ljava/lang/Math;" {
        leaf "sqrt(D)D" => |_, x: f64| x.sqrt(),
        leaf "sin(D)D" => |_, x| sin(x),
        leaf "cos(D)D" => |_, x| cos(x),
        leaf "tan(D)D" => |_, x| tan(x),
        leaf "exp(D)D" => |_, x| exp(x),
        leaf "log(D)D" => |_, x| log(x),
        leaf "pow(DD)D" => |_, base, exponent| pow(base, exponent),
        leaf "fma(DDD)D" => |_, a: f64, b, addend| a.mul_add(b, addend),
        leaf "fma(FFF)F" => |_, a: f32, b, addend| a.mul_add(b, addend),
    }
    "Ljava/lang/StrictMath;" {
        leaf "tan(D)D" => |_, x| libm::tan(x),
        leaf "asin(D)D" => |_, x| asin(x),
        leaf "acos(D)D" => |_, x| acos(x),
        leaf "atan(D)D" => |_, x| atan(x),
        leaf "atan2(DD)D" => |_, y, x| atan2(y, x),
        leaf "expm1(D)D" => |_, x| libm::expm1(x),
        leaf "IEEEremainder(DD)D" => |_, dividend, divisor| libm::remainder(dividend, divisor),
    }
};

/// Defines functions that compiled code can call too.
macro_rules! shared {
    ($($name:ident = $function:path;)*) => {$(
        pub extern "C" fn $name(x: f64) -> f64 {
            $function(x)
        }
    )*};
}

shared! {
    sin = f64::sin;
    cos = f64::cos;
    tan = f64::tan;
    exp = f64::exp;
    log = f64::ln;
    asin = libm::asin;
    acos = libm::acos;
    atan = libm::atan;
}

/// C says that one to any power is one. Java does not.
pub extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { base.powf(exponent) }
}

/// Differs from `libm` only where one argument dwarfs the other.
pub extern "C" fn atan2(y: f64, x: f64) -> f64 {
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
