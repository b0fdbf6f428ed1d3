//! The loops inside `String`. Most strings are so short that reaching a compiled loop, which takes
//! a call, would cost more than running it.

use std::cell::Cell;

use fulmar_core::layout::PRIMITIVE_ELEMENTS;
use fulmar_jit::{Helper, Type, Value, helper};

use super::{Flow, Outcome, Recorder, Table};
use crate::heap::Object;
use crate::memory::pointer;

pub(super) const TABLES: &[Table] = &[
    (
        "Ljava/lang/StringLatin1;",
        &[
            ("equals([B[B)Z", |it| it.of_arrays::<2>(helper!(are_equal, Reads))),
            ("compareTo([B[B)I", |it| it.of_arrays::<2>(helper!(compare, Reads))),
            ("hashCode([B)I", |it| it.of_arrays::<1>(helper!(hash, Reads))),
            ("indexOf([BII)I", |it| it.index_of()),
            ("inflate([BI[CII)V", |it| it.inflate()),
        ],
    ),
    ("Ljava/lang/StringUTF16;", &[("compress([CI[BII)I", |it| it.compress())]),
    ("Ljava/lang/StringCoding;", &[("hasNegatives([BII)Z", |it| it.has_negatives())]),
];

/// # Safety
/// The recorder has guarded that this many elements are at `address`.
unsafe fn elements<'a, T>(address: u32, count: u32) -> &'a [Cell<T>] {
    // SAFETY: passed on to the caller.
    unsafe { std::slice::from_raw_parts(pointer(address), count as usize) }
}

/// The verifier has proved that `array` is a `byte[]`.
fn bytes<'a>(array: Object) -> &'a [Cell<u8>] {
    // SAFETY: these are all of its elements.
    unsafe { elements(array.address() + PRIMITIVE_ELEMENTS, array.length()) }
}

extern "C" fn are_equal(a: Object, b: Object) -> u32 {
    // SAFETY: an array is padded with zeros to a whole number of words.
    let words = |array: Object| unsafe {
        elements::<u32>(array.address() + PRIMITIVE_ELEMENTS, a.length().div_ceil(4))
    };
    (a.length() == b.length() && words(a).iter().zip(words(b)).all(|(a, b)| a == b)).into()
}

extern "C" fn compare(a: Object, b: Object) -> i32 {
    match bytes(a).iter().zip(bytes(b)).find(|(a, b)| a != b) {
        Some((a, b)) => i32::from(a.get()) - i32::from(b.get()),
        None => a.length() as i32 - b.length() as i32,
    }
}

extern "C" fn hash(text: Object) -> u32 {
    bytes(text).iter().fold(0, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.get().into()))
}

extern "C" fn index_of(text: Object, wanted: u32, from: i32) -> i32 {
    let rest = bytes(text).get(from.max(0) as usize..).unwrap_or_default();
    let found = rest.iter().position(|byte| u32::from(byte.get()) == wanted);
    found.map_or(-1, |at| from.max(0) + at as i32)
}

extern "C" fn inflate(to: u32, from: u32, count: u32) {
    // SAFETY: both ranges are guarded.
    let (chars, bytes) = unsafe { (elements::<u16>(to, count), elements::<u8>(from, count)) };
    chars.iter().zip(bytes).for_each(|(char, byte)| char.set(byte.get().into()));
}

/// Gives `count`, or zero if a character is not Latin-1.
extern "C" fn compress(to: u32, from: u32, count: u32) -> u32 {
    // SAFETY: both ranges are guarded.
    let (bytes, chars) = unsafe { (elements::<u8>(to, count), elements::<u16>(from, count)) };
    let copy = |(byte, char): (&Cell<u8>, &Cell<u16>)| char.get().try_into().map(|it| byte.set(it));
    bytes.iter().zip(chars).try_for_each(copy).map_or(0, |()| count)
}

extern "C" fn has_negatives(from: u32, count: u32) -> u32 {
    // SAFETY: the range is guarded.
    unsafe { elements::<u8>(from, count) }.iter().fold(0, |all, byte| all | u32::from(byte.get()))
        >> 7
}

impl Recorder<'_> {
    fn of_arrays<const N: usize>(&mut self, helper: &'static Helper) -> Outcome {
        let mut arrays = [Value::NONE; N];
        for (operand, array) in arrays.iter_mut().enumerate() {
            *array = self.non_null(operand)?.0;
        }
        self.give_call(helper, Type::Int, &arrays)
    }

    fn index_of(&mut self) -> Outcome {
        let text = self.non_null(0)?.0;
        let [wanted, from] = [1, 2].map(|operand| self.operand(operand, Type::Int));
        self.give_call(helper!(index_of, Reads), Type::Int, &[text, wanted, from])
    }

    fn inflate(&mut self) -> Outcome {
        let (from, to) = (self.range_start(0, 4)?, self.range_start(2, 4)?);
        let count = self.operand(4, Type::Int);
        self.builder.call(helper!(inflate, Fills(1)), None, &[to, from, count]);
        Ok(Flow::StepOver(None))
    }

    fn compress(&mut self) -> Outcome {
        let (from, to) = (self.range_start(0, 4)?, self.range_start(2, 4)?);
        let count = self.operand(4, Type::Int);
        self.give_call(helper!(compress, Fills(0)), Type::Int, &[to, from, count])
    }

    fn has_negatives(&mut self) -> Outcome {
        let arguments = [self.range_start(0, 2)?, self.operand(2, Type::Int)];
        self.give_call(helper!(has_negatives, Reads), Type::Int, &arguments)
    }

    /// The address of the element that operands `array` and `array + 1` name, with `count` in range.
    fn range_start(&mut self, array: usize, count: usize) -> Outcome<Value> {
        let (value, seen) = self.non_null(array)?;
        self.check_range((value, seen), array + 1, count)?;
        let index = self.operand(array + 1, Type::Int);
        Ok(self.address_in(seen.class(), value, index))
    }
}
