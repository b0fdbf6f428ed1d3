//! The stored form of one slot's place.
//!
//! It has four fields of 16 bits. Their low bytes come first, and then their high ones. Zeros at the
//! end are left out, so a word in a register takes two bytes.
//!
//! ```text
//! slot
//! place   = type:2 register:7 non_null:1 kind:2     the register counts from one
//! operand   as the kind says
//! class     a literal, counting from one
//! ```

use std::marker::PhantomData;
use std::ops::Deref;

use fulmar_core::layout::OBJECT_ALIGNMENT;

use crate::ir::{Backing, Known, Placed, Register, Residence, Slot, Type};

// The kinds of backing.
/// The operand is the spill slot, counting from one. Zero stands for no backing.
const SPILL: u32 = 0;
/// The operand is the [`zigzag`] distance from its own slot.
const HOME: u32 = 1;
/// The operand is twice a small [`zigzag`] value, or one more than twice the number of a literal.
const CONSTANT: u32 = 2;
/// The operand is its size in units of alignment, and below that its number.
const OBJECT: u32 = 3;

const KIND: u32 = 3;
const NON_NULL: u32 = 1 << 2;
const REGISTER: u32 = 0x7f;
const REGISTER_SHIFT: u32 = 3;
const TYPE_SHIFT: u32 = 10;
const OBJECTS: u32 = Slot::MAX_OBJECTS as u32;

/// Makes small numbers of either sign small: 0, -1, 1, -2 become 0, 1, 2, 3.
#[inline(always)]
fn zigzag(value: i32) -> u32 {
    (value << 1 ^ value >> 31) as u32
}

#[inline(always)]
fn unzigzag(bits: u32) -> i32 {
    (bits >> 1) as i32 ^ -((bits & 1) as i32)
}

/// Only what is asked for is decoded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(super) low: u32,
    pub(super) high: u32,
}

impl Entry {
    /// `literal` gives the number of the first of some words among the trace's literals.
    #[inline(always)]
    pub(super) fn new(placed: &Placed, mut literal: impl FnMut(&[u32]) -> u32) -> Self {
        let &Placed { slot, ty, residence, known, bits } = placed;
        let (kind, operand) = match residence.backing {
            Backing::None => (SPILL, 0),
            Backing::Spill(spill) => (SPILL, u32::from(spill) + 1),
            Backing::Home(home) => (HOME, zigzag((home.0.wrapping_sub(slot.0) as i16).into())),
            Backing::Constant if (-64..64).contains(&bits) => (CONSTANT, 2 * zigzag(bits as i32)),
            Backing::Constant => {
                let words = [bits as u32, (bits >> 32) as u32];
                (CONSTANT, 2 * literal(&words[..ty.words().into()]) + 1)
            }
            Backing::Object(number) => {
                (OBJECT, bits as u32 / OBJECT_ALIGNMENT * OBJECTS + u32::from(number))
            }
        };
        let place = kind
            | if known.non_null { NON_NULL } else { 0 }
            | residence.register.map_or(0, |it| u32::from(it.0) + 1) << REGISTER_SHIFT
            | (ty as u32) << TYPE_SHIFT;
        let class = if known.class == 0 { 0 } else { literal(&[known.class]) + 1 };
        const LOW_BYTES: u32 = 0x00ff_00ff;
        let (even, odd) = (u32::from(slot.0) | operand << 16, place | class << 16);
        Self {
            low: even & LOW_BYTES | (odd & LOW_BYTES) << 8,
            high: even >> 8 & LOW_BYTES | odd & !LOW_BYTES,
        }
    }

    /// The usual entry: a slot of the stack, and the number of the general register that has its one word.
    #[inline(always)]
    pub fn as_word_in_register(self) -> Option<(Slot, usize)> {
        let register = (self.low >> 8 & 0xff) >> REGISTER_SHIFT;
        (self.high == 0 && register != 0)
            .then(|| (Slot(self.low as u16 & 0xff), register as usize - 1))
    }

    #[inline(always)]
    pub fn stack_slot(self) -> Option<Slot> {
        Some(self.slot()).filter(|slot| slot.is_on_stack())
    }

    #[inline(always)]
    pub fn slot(self) -> Slot {
        Slot(self.field(0) as u16)
    }

    #[inline(always)]
    pub fn ty(self) -> Type {
        Type::ALL[(self.place() >> TYPE_SHIFT & 3) as usize]
    }

    #[inline(always)]
    pub fn is_wide(self) -> bool {
        const _: () = assert!(Type::ALL[1].is_wide() && Type::ALL[3].is_wide());
        self.place() >> TYPE_SHIFT & 1 != 0
    }

    #[inline(always)]
    pub fn register(self) -> Option<Register> {
        ((self.place() >> REGISTER_SHIFT & REGISTER) as u8).checked_sub(1).map(Register)
    }

    #[inline(always)]
    pub fn backing(self) -> Backing {
        let operand = self.operand();
        match self.place() & KIND {
            SPILL if operand == 0 => Backing::None,
            SPILL => Backing::Spill((operand - 1) as u8),
            HOME => Backing::Home(Slot(self.slot().0.wrapping_add(unzigzag(operand) as u16))),
            CONSTANT => Backing::Constant,
            _ => Backing::Object((operand % OBJECTS) as u8),
        }
    }

    #[inline(always)]
    pub(super) fn is_object(self) -> bool {
        self.place() & KIND == OBJECT
    }

    /// Whether its value is nowhere but in the home of a slot: its own, or another.
    #[inline(always)]
    pub(super) fn is_only_in_frame(self) -> bool {
        self.place() & (KIND | REGISTER << REGISTER_SHIFT) == HOME
    }

    /// Whether that slot is another.
    #[inline(always)]
    pub(super) fn is_copy(self) -> bool {
        self.is_only_in_frame() && self.operand() != 0
    }

    #[inline(always)]
    fn place(self) -> u32 {
        self.field(1)
    }

    #[inline(always)]
    fn operand(self) -> u32 {
        self.field(2)
    }

    #[inline(always)]
    fn field(self, at: u32) -> u32 {
        self.low >> (8 * at) & 0xff | (self.high >> (8 * at) & 0xff) << 8
    }
}

/// An entry in the cache, with the literals that it may name.
#[derive(Clone, Copy)]
pub(crate) struct StoredEntry<'a> {
    entry: Entry,
    literals: *const u32,
    records: PhantomData<&'a [u8]>,
}

impl Deref for StoredEntry<'_> {
    type Target = Entry;

    #[inline(always)]
    fn deref(&self) -> &Entry {
        &self.entry
    }
}

impl StoredEntry<'_> {
    /// # Safety
    /// The entry was made for the `literals` that are there.
    #[inline(always)]
    pub(super) unsafe fn new(entry: Entry, literals: *const u32) -> Self {
        Self { entry, literals, records: PhantomData }
    }

    /// A constant's bits, or a virtual object's size.
    #[inline(always)]
    pub fn bits(self) -> i64 {
        let operand = self.operand();
        match self.place() & KIND {
            CONSTANT if operand & 1 == 0 => unzigzag(operand / 2).into(),
            CONSTANT if self.is_wide() => {
                i64::from(self.literal(operand / 2))
                    | i64::from(self.literal(operand / 2 + 1)) << 32
            }
            CONSTANT => (self.literal(operand / 2) as i32).into(),
            OBJECT => (operand / OBJECTS * OBJECT_ALIGNMENT).into(),
            _ => 0,
        }
    }

    pub fn decode(self) -> Placed {
        let class = self.field(3).checked_sub(1).map_or(0, |number| self.literal(number));
        Placed {
            slot: self.slot(),
            ty: self.ty(),
            residence: Residence { register: self.register(), backing: self.backing() },
            known: Known { non_null: self.place() & NON_NULL != 0, class },
            bits: self.bits(),
        }
    }

    #[inline(always)]
    fn literal(self, number: u32) -> u32 {
        // SAFETY: it is asked only for those that the entry names.
        unsafe { self.literals.add(number as usize).read_unaligned() }
    }
}
