//! Reads a dex file into the [`model`](crate::model), so that it can be merged, linked and written
//! again.

mod class;
mod code;
mod reserve;
mod symbols;
mod value;

pub use reserve::graded;

use crate::model::{Class, FieldRef, MethodRef, Proto, Str, Type};
use crate::{ClassIdx, Dex, Error, Result};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Items may be shared, so a small file could stand for a vast model. Real files make fewer
/// instructions, values and members than they have bytes.
const NODES_PER_BYTE: usize = 4;
const FREE_NODES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiftError {
    /// The class or member at fault, if that much could be read.
    pub place: Option<String>,
    pub cause: Error,
}

impl LiftError {
    fn at(place: impl std::fmt::Display) -> impl FnOnce(Error) -> Self {
        move |cause| Self { place: Some(place.to_string()), cause }
    }
}

impl From<Error> for LiftError {
    fn from(cause: Error) -> Self {
        Self { place: None, cause }
    }
}

impl std::fmt::Display for LiftError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{}: {}", place.escape_debug(), self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl std::error::Error for LiftError {}

/// Every class of a file that came from outside, which is verified first.
pub fn classes(dex: &Dex) -> Result<Vec<Class>, LiftError> {
    dex.verify()?;
    let lifter = Lifter::new(*dex);
    (0..dex.class_count() as u32).map(|index| lifter.class(ClassIdx(index))).collect()
}

/// Lifts one class at a time, from any thread, and remembers the symbols that it has met.
pub struct Lifter<'a> {
    dex: Dex<'a>,
    strings: Cache<Str>,
    types: Cache<Type>,
    protos: Cache<Proto>,
    fields: Cache<FieldRef>,
    methods: Cache<MethodRef>,
    nodes_left: AtomicUsize,
}

impl<'a> Lifter<'a> {
    pub fn new(dex: Dex<'a>) -> Self {
        Self {
            dex,
            strings: Cache::new(dex.string_count()),
            types: Cache::new(dex.type_count()),
            protos: Cache::new(dex.proto_count()),
            fields: Cache::new(dex.field_count()),
            methods: Cache::new(dex.method_count()),
            nodes_left: (dex.bytes().len().saturating_mul(NODES_PER_BYTE) + FREE_NODES).into(),
        }
    }

    pub fn dex(&self) -> &Dex<'a> {
        &self.dex
    }

    fn spend(&self, nodes: usize) -> Result<()> {
        let spend = |left: usize| left.checked_sub(nodes);
        let spent = self.nodes_left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend);
        spent.map(drop).map_err(|_| Error::Expands)
    }
}

struct Cache<T>(Box<[OnceLock<T>]>);

impl<T: Copy> Cache<T> {
    fn new(count: usize) -> Self {
        Self((0..count).map(|_| OnceLock::new()).collect())
    }

    /// `lift` reports an index that is out of range.
    fn get(&self, index: u32, lift: impl FnOnce() -> Result<T>) -> Result<T> {
        let slot = self.0.get(index as usize);
        match slot.and_then(OnceLock::get) {
            Some(&symbol) => Ok(symbol),
            None => lift().inspect(|&symbol| _ = slot.map(|slot| slot.set(symbol))),
        }
    }
}
