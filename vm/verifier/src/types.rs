//! What a register, a field or a parameter holds, in one word.
//!
//! The low byte is the set of ways in which the value may be used. Constants have no type in dex,
//! so they have several uses, and where paths meet only the common uses remain.

use dexfmt::{Kind, Storage};

/// The primitive types' letters. A position here is an [`Element`].
const PRIMITIVES: &[u8; 9] = b"ZBCSIJFDV";

/// A primitive type or a class: what is left of a type without its dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element(u16);

impl Element {
    pub fn of_letter(letter: u8) -> Option<Self> {
        PRIMITIVES.iter().position(|&other| other == letter).map(|at| Self(at as u16))
    }

    /// `None` past the last number that fits.
    pub fn of_class(number: usize) -> Option<Self> {
        (number + PRIMITIVES.len()).try_into().ok().map(Self)
    }

    /// The letter in a shorty.
    #[inline]
    pub fn letter(self) -> u8 {
        PRIMITIVES.get(self.0 as usize).copied().unwrap_or(b'L')
    }

    #[inline]
    pub fn class_number(self) -> Option<usize> {
        (self.0 as usize).checked_sub(PRIMITIVES.len())
    }
}

pub mod uses {
    pub const INT: u8 = 1;
    pub const FLOAT: u8 = 2;
    pub const NULL: u8 = 4;
    /// This and `DOUBLE` mark the low half of a pair.
    pub const LONG: u8 = 8;
    pub const DOUBLE: u8 = 16;
    pub const HIGH_HALF: u8 = 32;
    /// The upper bytes hold the dimensions and the element.
    pub const OBJECT: u8 = 64;
    /// The upper bytes hold the offset of the `new-instance`.
    pub const UNINITIALIZED: u8 = 128;

    pub const WIDE: u8 = LONG | DOUBLE;
    pub const REFERENCE: u8 = NULL | OBJECT | UNINITIALIZED;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type(u32);

impl Type {
    /// Never written, or written with types that have no use in common.
    pub(crate) const UNUSABLE: Self = Self(0);
    pub(crate) const INT: Self = Self::used_as(uses::INT);
    pub(crate) const CONSTANT: Self = Self::used_as(uses::INT | uses::FLOAT);
    pub(crate) const ZERO: Self = Self::used_as(uses::INT | uses::FLOAT | uses::NULL);
    pub(crate) const WIDE_CONSTANT: Self = Self::used_as(uses::WIDE);
    pub(crate) const HIGH_HALF: Self = Self::used_as(uses::HIGH_HALF);
    /// Also the type of every class that cannot be loaded, since null is its only value.
    pub(crate) const NULL: Self = Self::used_as(uses::NULL);
    /// Offsets in a method are below this.
    pub(crate) const OFFSET_LIMIT: usize = (1 << 24) - 1;
    pub(crate) const UNINITIALIZED_THIS: Self = Self::uninitialized(Self::OFFSET_LIMIT);

    pub(crate) const fn used_as(uses: u8) -> Self {
        Self(uses as u32)
    }

    pub(crate) const fn uninitialized(offset: usize) -> Self {
        Self((offset as u32) << 8 | uses::UNINITIALIZED as u32)
    }

    /// A type as it is declared. Unlike a register's, it tells `byte` from `int`.
    #[inline]
    pub(crate) fn declared(dimensions: u8, element: Element) -> Self {
        let letter = if dimensions == 0 { element.letter() } else { b'L' };
        let uses = match Kind::of_descriptor(letter) {
            Some(Kind::Reference) => uses::OBJECT,
            kind => kind.map_or(0, uses_of),
        };
        Self((element.0 as u32) << 16 | (dimensions as u32) << 8 | uses as u32)
    }

    /// What a register holds once a value of this declared type is put in it.
    #[inline]
    pub(crate) fn in_register(self) -> Self {
        if self.is(uses::OBJECT) { self } else { Self::used_as(self.uses()) }
    }

    /// Whether the collector must treat it as a reference. The constant zero need not be.
    pub fn is_reference(self) -> bool {
        self.is(uses::REFERENCE) && self != Self::ZERO
    }

    #[inline]
    pub(crate) fn uses(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub(crate) fn is(self, any_of: u8) -> bool {
        self.uses() & any_of != 0
    }

    #[inline]
    pub(crate) fn dimensions(self) -> u8 {
        (self.0 >> 8) as u8
    }

    #[inline]
    pub(crate) fn element(self) -> Element {
        Element((self.0 >> 16) as u16)
    }

    pub(crate) fn allocated_at(self) -> usize {
        self.0 as usize >> 8
    }

    /// The declared type of an array's elements.
    #[inline]
    pub(crate) fn component(self) -> Option<Self> {
        let dimensions = self.dimensions().checked_sub(1).filter(|_| self.is(uses::OBJECT))?;
        Some(Self::declared(dimensions, self.element()))
    }

    /// A declared type's letter in a shorty.
    #[inline]
    pub(crate) fn letter(self) -> u8 {
        if self.is(uses::REFERENCE) { b'L' } else { self.element().letter() }
    }

    /// Of a declared type. `None` for `void`.
    #[inline]
    pub(crate) fn storage(self) -> Option<Storage> {
        Storage::of_descriptor(self.letter())
    }
}

/// The uses of which an operand of this kind needs one.
#[inline]
pub const fn uses_of(kind: Kind) -> u8 {
    match kind {
        Kind::Int => uses::INT,
        Kind::Long => uses::LONG,
        Kind::Float => uses::FLOAT,
        Kind::Double => uses::DOUBLE,
        Kind::Reference => uses::REFERENCE,
        Kind::Narrow => uses::INT | uses::FLOAT,
        Kind::Wide => uses::WIDE,
        Kind::IntOrReference => uses::INT | uses::REFERENCE,
    }
}

/// For a message.
pub fn describe_uses(set: u8) -> String {
    let names = [
        (uses::INT, "int"),
        (uses::FLOAT, "float"),
        (uses::LONG, "long"),
        (uses::DOUBLE, "double"),
        (
            uses::OBJECT | uses::UNINITIALIZED,
            match (set & uses::OBJECT, set & uses::UNINITIALIZED) {
                (0, _) => "an uninitialised object",
                (_, 0) => "an initialised object",
                _ => "a reference",
            },
        ),
    ];
    let names = names.iter().filter(|(bit, _)| set & bit != 0).map(|&(_, name)| name);
    names.collect::<Vec<_>>().join(" or ")
}
