//! Java strings: making, reading and interning them.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

use dexfmt::Mutf8;
use hashbrown::HashTable;

use crate::fault::Result;
use crate::hash::ShortHash;
use crate::heap::{Object, Slot};
use crate::loader::known;
use crate::sync::{Mutex, publication_fence};
use crate::thread::Thread;

const LATIN1: u8 = 0;
const UTF16: u8 = 1;

/// Holds its strings weakly, each with its hash.
type Table = HashTable<(ShortHash, Slot)>;

/// The strings that were interned since the last collection are apart, for a young one to sweep.
struct Interned {
    old: Table,
    recent: Table,
}

static INTERNED: Mutex<Interned> = Mutex::new(Interned { old: Table::new(), recent: Table::new() });

pub fn from_str(thread: &Thread, text: &str) -> Result<Object> {
    match text.is_ascii() {
        true => from_bytes(thread, text.as_bytes(), LATIN1),
        false => from_utf16(thread, &text.encode_utf16().collect::<Vec<_>>()),
    }
}

pub fn from_mutf8(thread: &Thread, text: Mutf8<'_>) -> Result<Object> {
    match text.0.is_ascii() {
        true => from_bytes(thread, text.0, LATIN1),
        false => from_utf16(thread, &text.utf16().collect::<Vec<_>>()),
    }
}

pub fn from_utf16(thread: &Thread, units: &[u16]) -> Result<Object> {
    match units.iter().map(|&unit| u8::try_from(unit)).collect::<Result<Vec<_>, _>>() {
        Ok(bytes) => from_bytes(thread, &bytes, LATIN1),
        Err(_) => from_bytes(
            thread,
            &units.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>(),
            UTF16,
        ),
    }
}

fn from_bytes(thread: &Thread, bytes: &[u8], coder: u8) -> Result<Object> {
    let known = known();
    let value = thread.hold(thread.new_array_of(bytes)?);
    let string = thread.new_instance(known.string)?;
    string.set_field(thread, known.string_value, Some(value.get()));
    string.field(known.string_coder).store(coder, Relaxed);
    publication_fence();
    Ok(string)
}

fn contents<'a>(string: Object) -> (&'a [Cell<u8>], u8) {
    let bytes = string.field(known().string_value).get().map_or(&[][..], Object::elements);
    (bytes, string.field(known().string_coder).load(Relaxed))
}

pub fn to_utf16(string: Object) -> Vec<u16> {
    match contents(string) {
        (bytes, LATIN1) => bytes.iter().map(|byte| byte.get().into()).collect(),
        (bytes, _) => bytes
            .as_chunks()
            .0
            .iter()
            .map(|[low, high]| u16::from_le_bytes([low.get(), high.get()]))
            .collect(),
    }
}

pub fn to_mutf8(string: Object) -> Vec<u8> {
    Mutf8::encode(to_utf16(string))
}

/// An unpaired surrogate becomes U+FFFD.
pub fn to_string(string: Object) -> String {
    String::from_utf16_lossy(&to_utf16(string))
}

/// `String.intern`.
pub fn intern(string: Object) -> Object {
    let text = contents(string);
    // SAFETY: cells of bytes are bytes, and a string's are never written.
    let bytes: &[u8] = unsafe { std::slice::from_raw_parts(text.0.as_ptr().cast(), text.0.len()) };
    let hash = ShortHash::of(bytes);

    let Interned { old, recent } = &mut *INTERNED.lock();
    let is_equal = |(other, slot): &(ShortHash, Slot)| {
        *other == hash && slot.get().map(contents) == Some(text)
    };
    let found = [&*old, recent].into_iter().find_map(|table| table.find(hash.widen(), is_equal));
    found.and_then(|(_, slot)| slot.get()).unwrap_or_else(|| {
        let slot = Slot::null();
        slot.set(Some(string));
        insert(recent, (hash, slot));
        string
    })
}

fn insert(table: &mut Table, entry: (ShortHash, Slot)) {
    table.insert_unique(entry.0.widen(), entry, rehash);
}

fn rehash((hash, _): &(ShortHash, Slot)) -> u64 {
    hash.widen()
}

/// For the collector: forgets the dead strings, and has `relocate` update the rest.
pub(crate) fn sweep(is_full: bool, is_live: impl Fn(Object) -> bool, relocate: impl Fn(&Slot)) {
    let Interned { old, recent } = &mut *INTERNED.lock();
    let survives = |(_, slot): &(ShortHash, Slot)| {
        slot.get().filter(|&it| is_live(it)).inspect(|_| relocate(slot)).is_some()
    };
    if is_full {
        old.retain(|entry| survives(entry));
        old.shrink_to(2 * old.len(), rehash);
    }
    std::mem::take(recent).into_iter().filter(survives).for_each(|entry| insert(old, entry));
}
