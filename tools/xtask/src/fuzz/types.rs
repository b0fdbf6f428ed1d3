//! The types that generated programs compute with.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    Long,
    Float,
    Double,
    Boolean,
    /// Each program's own class, with a field of every type and a few subclasses.
    Cell,
    /// The Java name of the element, and the type that it is read as.
    Array(&'static str, &'static Type),
}

use Type::*;

impl Type {
    pub const NUMBERS: [Self; 4] = [Int, Long, Float, Double];
    pub const ARRAYS: [Self; 8] = [
        Array("int", &Int),
        Array("long", &Long),
        Array("float", &Float),
        Array("double", &Double),
        Array("byte", &Int),
        Array("char", &Int),
        Array("short", &Int),
        Array("Cell", &Cell),
    ];

    pub fn name(self) -> String {
        match self {
            Cell => "Cell".to_owned(),
            Array(element, _) => format!("{element}[]"),
            primitive => format!("{primitive:?}").to_lowercase(),
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Int | Long)
    }

    pub fn is_number(self) -> bool {
        Self::NUMBERS.contains(&self)
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Cell | Array(..))
    }

    /// The fields of a `Cell` that are read as this type, each with its own.
    pub fn fields(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Int => &[("i", "int"), ("k", "int"), ("b", "byte"), ("c", "char"), ("s", "short")],
            Long => &[("j", "long"), ("j", "long"), ("shared", "long")],
            Float => &[("f", "float")],
            Double => &[("d", "double")],
            Boolean => &[("z", "boolean")],
            Cell => &[("next", "Cell")],
            Array(..) => &[],
        }
    }

    /// An array has at least eight elements.
    pub fn plain_value(self) -> String {
        match self {
            Int => "1".to_owned(),
            Long => "1L".to_owned(),
            Float => "1f".to_owned(),
            Double => "1d".to_owned(),
            Boolean => "true".to_owned(),
            Cell => "new Cell()".to_owned(),
            Array("Cell", _) => "cells()".to_owned(),
            Array(element, _) => format!("(new {element}[8])"),
        }
    }

    pub fn random_value(self, rng: &mut Rng) -> String {
        let text = match self {
            Int => (integer(rng, 32) as i32).to_string(),
            Long => format!("{}L", integer(rng, 64)),
            Float => real(rng, "Float", 'f'),
            Double => real(rng, "Double", 'd'),
            Boolean => rng.bool().to_string(),
            Array(element, number) if number.is_number() => {
                let cast = if number.name() == element { "" } else { &format!("({element}) ") };
                let length = rng.usize(8..=9);
                let values: Vec<_> =
                    (0..length).map(|_| format!("{cast}{}", number.random_value(rng))).collect();
                format!("(new {element}[] {{{}}})", values.join(", "))
            }
            _ => self.plain_value(),
        };
        if text.starts_with('-') { format!("({text})") } else { text }
    }
}

/// Mostly near zero or a power of two, where encodings and rewrites have their limits.
fn integer(rng: &mut Rng, bits: u32) -> i64 {
    let near_power = (1_i64 << rng.u32(..bits)).wrapping_add(rng.i64(-1..=1));
    match rng.u8(..8) {
        0..=2 => rng.i64(-2..=10),
        3 => rng.i64(-300..=300),
        4 | 5 => near_power,
        6 => near_power.wrapping_neg(),
        _ => rng.i64(..),
    }
}

fn real(rng: &mut Rng, class: &str, suffix: char) -> String {
    let special = ["NaN", "POSITIVE_INFINITY", "NEGATIVE_INFINITY", "MIN_VALUE", "MAX_VALUE"];
    match rng.u8(..24) {
        0 => format!("{class}.{}", special[rng.usize(..special.len())]),
        1 => format!("-0{suffix}"),
        2..=6 => format!("{}{suffix}", integer(rng, 64)),
        7..=14 => format!("{}{suffix}", f64::from(rng.i8(..)) / 8.0),
        _ => format!("{:.3}{suffix}", rng.f64() * 4.0 - 2.0),
    }
}
