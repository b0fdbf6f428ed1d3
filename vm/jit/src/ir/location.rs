//! The places where values are kept.

use super::access::Width;
use super::value::Type;
use fulmar_core::layout::STACK_RED_ZONE;

/// A machine register: general ones by their own numbers, and floating ones from 32 up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub(crate) u8);

impl Register {
    pub(crate) const fn general(number: u8) -> Self {
        Self(number)
    }

    pub(crate) const fn floating(number: u8) -> Self {
        Self(32 + number)
    }

    #[inline]
    pub(crate) const fn is_floating(self) -> bool {
        self.0 >= 32
    }

    /// Within its register file.
    #[inline]
    pub(crate) const fn number(self) -> u8 {
        self.0 % 32
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize % 64
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RegisterSet(pub u64);

impl RegisterSet {
    pub const EMPTY: Self = Self(0);

    pub const fn new(general: u32, floating: u32) -> Self {
        Self(general as u64 | (floating as u64) << 32)
    }

    /// Those that can hold `ty`.
    pub fn of_type(self, ty: Type) -> Self {
        Self(self.0 & if ty.is_floating() { !0 << 32 } else { !0 >> 32 })
    }

    pub fn contains(self, register: Register) -> bool {
        self.0 >> register.index() & 1 != 0
    }

    pub fn insert(&mut self, register: Register) {
        self.0 |= 1 << register.index();
    }

    pub fn remove(&mut self, register: Register) {
        self.0 &= !(1 << register.index());
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn lowest(self) -> Option<Register> {
        (self.0 != 0).then(|| Register(self.0.trailing_zeros() as u8))
    }

    pub fn highest(self) -> Option<Register> {
        self.0.checked_ilog2().map(|index| Register(index as u8))
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Register> {
        // A word at a time, which is all that ARMv7 has.
        let (mut general, mut floating) = (self.0 as u32, (self.0 >> 32) as u32);
        let take = |file: &mut u32| {
            let number = (*file != 0).then(|| file.trailing_zeros() as u8)?;
            *file &= *file - 1;
            Some(number)
        };
        std::iter::from_fn(move || {
            take(&mut general)
                .map(Register::general)
                .or_else(|| take(&mut floating).map(Register::floating))
        })
    }
}

/// What a snapshot gives a value for.
///
/// The first slots are the words of the Java stack, from the header of the frame that the trace
/// started in. Later ones have no home in memory: a call's result, the values that a loop computed
/// ahead of time, and the fields of virtual objects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Slot(pub u16);

impl Slot {
    pub const STACK_WORDS: u16 = (STACK_RED_ZONE / 8) as u16;
    pub(crate) const RESULT: Self = Self(Self::STACK_WORDS);
    pub(crate) const INVARIANTS: Self = Self(Self::RESULT.0 + 2);
    pub(crate) const MAX_INVARIANTS: u16 = 30;
    /// How many there are, apart from fields.
    pub(crate) const COUNT: usize = (Self::INVARIANTS.0 + Self::MAX_INVARIANTS) as usize;

    pub(crate) const MAX_OBJECTS: usize = 16;
    pub(crate) const MAX_OBJECT_SIZE: u32 = 128;

    /// `1 object:4 offset:8 width:3`
    pub(crate) fn field(object: u8, offset: u32, width: Width) -> Self {
        Self(0x8000 | u16::from(object) << 11 | (offset as u16) << 3 | width as u16)
    }

    #[inline]
    pub(crate) fn is_field(self) -> bool {
        self.0 >= 0x8000
    }

    pub(crate) fn as_field(self) -> Option<(u8, u32, Width)> {
        let (object, offset) = (self.0 >> 11 & 0xf, self.0 >> 3 & 0xff);
        self.is_field().then(|| (object as u8, offset.into(), Width::ALL[self.index() & 7]))
    }

    #[inline]
    pub(crate) fn is_on_stack(self) -> bool {
        self.0 < Self::STACK_WORDS
    }

    pub(crate) fn is_invariant(self) -> bool {
        self >= Self::INVARIANTS && !self.is_field()
    }

    pub const fn plus(self, words: u16) -> Self {
        Self(self.0 + words)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn bytes(self) -> u32 {
        self.0 as u32 * 4
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Register(Register),
    Home(Slot),
    Spill(u8),
}

/// Where a value can be had again, once it has lost its register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backing {
    None,
    /// Homes are written only as a trace ends, so this holds throughout one.
    Home(Slot),
    Spill(u8),
    Constant,
    /// It is the virtual object with this number.
    Object(u8),
}

impl Backing {
    pub fn location(self) -> Option<Location> {
        match self {
            Self::Home(slot) => Some(Location::Home(slot)),
            Self::Spill(slot) => Some(Location::Spill(slot)),
            _ => None,
        }
    }
}

/// Everywhere that a value is at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Residence {
    pub register: Option<Register>,
    pub backing: Backing,
}

impl Residence {
    pub const NOWHERE: Self = Self::backed(Backing::None);

    pub const fn backed(backing: Backing) -> Self {
        Self { register: None, backing }
    }

    #[inline]
    pub fn is_nowhere(self) -> bool {
        self.register.is_none() && matches!(self.backing, Backing::None)
    }

    #[inline]
    pub fn is_only_at_home(self, slot: Slot) -> bool {
        self.register.is_none() && matches!(self.backing, Backing::Home(home) if home == slot)
    }

    #[inline]
    pub fn is_at(self, location: Location) -> bool {
        match location {
            Location::Register(register) => self.register == Some(register),
            _ => self.backing.location() == Some(location),
        }
    }

    #[inline]
    pub fn quickest(self) -> Option<Location> {
        self.register.map(Location::Register).or(self.backing.location())
    }

    /// The quickest first.
    pub fn locations(self) -> impl Iterator<Item = Location> {
        [self.register.map(Location::Register), self.backing.location()].into_iter().flatten()
    }
}

impl From<Location> for Residence {
    fn from(location: Location) -> Self {
        match location {
            Location::Register(register) => Self { register: Some(register), ..Self::NOWHERE },
            Location::Home(slot) => Self::backed(Backing::Home(slot)),
            Location::Spill(slot) => Self::backed(Backing::Spill(slot)),
        }
    }
}
