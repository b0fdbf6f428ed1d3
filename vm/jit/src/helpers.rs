//! The helpers for what a machine has no instruction for.

use std::sync::atomic::{AtomicI64, Ordering::SeqCst};

use fulmar_core::arith::{self, BinaryOp};

crate::helpers! {
    from 0;
    LOAD_ATOMICALLY = load_atomically, Any;
    STORE_ATOMICALLY = store_atomically, Atomic;
    SWAP_ATOMICALLY = swap_atomically, Atomic;
    DIVIDE_LONGS = divide_longs, None;
    LONG_TO_FLOAT = long_to_float, None;
    DOUBLE_TO_LONG = double_to_long, None;
    REMAINDER = remainder, None;
}

/// The number that the runtime's own helpers start at.
pub const FIRST_FREE_HELPER: u8 = COUNT as u8;

extern "C" fn load_atomically(place: &AtomicI64) -> i64 {
    place.load(SeqCst)
}

extern "C" fn store_atomically(place: &AtomicI64, value: i64) {
    place.store(value, SeqCst);
}

/// The core registers could not hold these arguments.
extern "C" fn swap_atomically(place: &AtomicI64, expected: f64, new: f64) -> u32 {
    place
        .compare_exchange(expected.to_bits() as i64, new.to_bits() as i64, SeqCst, SeqCst)
        .is_ok()
        .into()
}

extern "C" fn divide_longs(a: i64, b: i64) -> i64 {
    arith::on_longs(BinaryOp::Div, a, b).unwrap_or_default()
}

extern "C" fn long_to_float(value: i64) -> f32 {
    value as f32
}

extern "C" fn double_to_long(value: f64) -> i64 {
    value as i64
}

extern "C" fn remainder(a: f64, b: f64) -> f64 {
    arith::on_doubles(BinaryOp::Rem, a, b)
}
