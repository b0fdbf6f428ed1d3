//! The stored form of one slot's place.

use std::marker::PhantomData;

use crate::ir::{Backing, Known, Placed, Register, Residence, Slot, Type};

/// Stands for the slot of a field, which then has a word of its own.
const FIELD: u32 = (1 << TYPE_SHIFT) - 1;
const _: () = assert!(Slot::COUNT <= FIELD as usize && Slot::STACK_WORDS.is_power_of_two());

const TYPE_SHIFT: u32 = 11;
const WIDE: u32 = 1 << TYPE_SHIFT;
const _: () = assert!(Type::ALL[1].is_wide() && Type::ALL[3].is_wide());
const REGISTER_SHIFT: u32 = 13;
const NO_REGISTER: u32 = 1 << 19;
const KIND_SHIFT: u32 = 20;
const OPERAND_SHIFT: u32 = 23;
const NON_NULL: u32 = 1 << 30;
const HAS_CLASS: u32 = 1 << 31;

/// What backs the value, and so what the operand and the payload mean.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Unbacked,
    /// The operand is the distance from its own slot.
    NearHome,
    Spill,
    /// The operand is the value.
    SmallConstant,
    // The rest have a payload.
    FarHome,
    /// Sign-extended.
    Constant,
    WideConstant,
    /// The operand is its number, and the payload its size.
    Object,
}

impl Kind {
    fn payload_words(self) -> usize {
        usize::from(self as u8 >= Self::FarHome as u8) + usize::from(self == Self::WideConstant)
    }
}

/// Gives `put` each word of the entry for `placed`.
pub(super) fn encode(placed: &Placed, mut put: impl FnMut(u32)) {
    let &Placed { slot, ty, residence, known, bits } = placed;
    let is_small = |value: i64| (-64..64).contains(&value);
    let (kind, operand, payload) = match residence.backing {
        Backing::None => (Kind::Unbacked, 0, 0),
        Backing::Home(home) => match i64::from(home.0) - i64::from(slot.0) {
            distance if is_small(distance) => (Kind::NearHome, distance, 0),
            _ => (Kind::FarHome, 0, home.0.into()),
        },
        Backing::Spill(spill) => (Kind::Spill, spill.into(), 0),
        Backing::Constant if is_small(bits) => (Kind::SmallConstant, bits, 0),
        Backing::Constant if i32::try_from(bits).is_ok() => (Kind::Constant, 0, bits),
        Backing::Constant => (Kind::WideConstant, 0, bits),
        Backing::Object(number) => (Kind::Object, number.into(), bits),
    };
    let register = residence.register.map_or(NO_REGISTER, |it| u32::from(it.0) << REGISTER_SHIFT);
    put(u32::from(slot.0).min(FIELD)
        | (ty as u32) << TYPE_SHIFT
        | register
        | (kind as u32) << KIND_SHIFT
        | (operand as u32 & 0x7f) << OPERAND_SHIFT
        | if known.non_null { NON_NULL } else { 0 }
        | if known.class != 0 { HAS_CLASS } else { 0 });
    if slot.as_field().is_some() {
        put(slot.0.into());
    }
    (0..kind.payload_words()).for_each(|word| put((payload >> (32 * word)) as u32));
    if known.class != 0 {
        put(known.class);
    }
}

/// An entry, of which only what is asked for is decoded.
#[derive(Clone, Copy)]
pub(crate) struct StoredEntry<'a> {
    first: u32,
    address: *const u32,
    words: PhantomData<&'a [u32]>,
}

impl StoredEntry<'_> {
    /// # Safety
    /// The words that [`encode`] gave are at `address`.
    #[inline(always)]
    pub(super) unsafe fn new(address: *const u32) -> Self {
        // SAFETY: the caller's promise.
        Self { first: unsafe { *address }, address, words: PhantomData }
    }

    /// The usual entry: a slot of the stack, and the number of the general register that has its one word.
    #[inline(always)]
    pub fn as_word_in_register(self) -> Option<(Slot, usize)> {
        const OFF_STACK: u32 = FIELD - (Slot::STACK_WORDS as u32 - 1);
        const FLOATING: u32 = (Register::floating(0).0 as u32) << REGISTER_SHIFT;
        let is_usual = self.first & (OFF_STACK | WIDE | FLOATING | NO_REGISTER) == 0;
        let slot = Slot((self.first & FIELD & !OFF_STACK) as u16);
        is_usual.then_some((slot, (self.first >> REGISTER_SHIFT) as usize % 32))
    }

    #[inline(always)]
    pub fn stack_slot(self) -> Option<Slot> {
        Some(Slot((self.first & FIELD) as u16)).filter(|slot| slot.is_on_stack())
    }

    #[inline(always)]
    pub fn slot(self) -> Slot {
        Slot(if self.is_field() { self.word(1) } else { self.first & FIELD } as u16)
    }

    #[inline(always)]
    pub fn ty(self) -> Type {
        Type::ALL[(self.first >> TYPE_SHIFT & 3) as usize]
    }

    #[inline(always)]
    pub fn is_wide(self) -> bool {
        self.first & WIDE != 0
    }

    #[inline(always)]
    pub fn register(self) -> Option<Register> {
        (self.first & NO_REGISTER == 0)
            .then_some(Register((self.first >> REGISTER_SHIFT & 0x3f) as u8))
    }

    #[inline(always)]
    fn kind(self) -> Kind {
        match self.first >> KIND_SHIFT & 7 {
            0 => Kind::Unbacked,
            1 => Kind::NearHome,
            2 => Kind::Spill,
            3 => Kind::SmallConstant,
            4 => Kind::FarHome,
            5 => Kind::Constant,
            6 => Kind::WideConstant,
            _ => Kind::Object,
        }
    }

    #[inline(always)]
    pub fn backing(self) -> Backing {
        let operand = (self.first >> OPERAND_SHIFT & 0x7f) as u8;
        match self.kind() {
            Kind::Unbacked => Backing::None,
            Kind::NearHome => {
                Backing::Home(Slot(self.slot().0.wrapping_add(self.signed_operand() as u16)))
            }
            Kind::FarHome => Backing::Home(Slot(self.payload(0) as u16)),
            Kind::Spill => Backing::Spill(operand),
            Kind::SmallConstant | Kind::Constant | Kind::WideConstant => Backing::Constant,
            Kind::Object => Backing::Object(operand),
        }
    }

    /// A constant's bits, or a virtual object's size.
    #[inline(always)]
    pub fn bits(self) -> i64 {
        match self.kind() {
            Kind::SmallConstant => self.signed_operand().into(),
            Kind::Constant | Kind::Object => (self.payload(0) as i32).into(),
            Kind::WideConstant => i64::from(self.payload(0)) | i64::from(self.payload(1)) << 32,
            _ => 0,
        }
    }

    pub fn decode(self) -> Placed {
        let has_class = self.first & HAS_CLASS != 0;
        let class = if has_class { self.payload(self.kind().payload_words()) } else { 0 };
        Placed {
            slot: self.slot(),
            ty: self.ty(),
            residence: Residence { register: self.register(), backing: self.backing() },
            known: Known { non_null: self.first & NON_NULL != 0, class },
            bits: self.bits(),
        }
    }

    #[inline(always)]
    fn is_field(self) -> bool {
        self.first & FIELD == FIELD
    }

    #[inline(always)]
    fn signed_operand(self) -> i32 {
        ((self.first << (25 - OPERAND_SHIFT)) as i32) >> 25
    }

    #[inline(always)]
    fn payload(self, word: usize) -> u32 {
        self.word(1 + usize::from(self.is_field()) + word)
    }

    #[inline(always)]
    fn word(self, at: usize) -> u32 {
        // SAFETY: it is asked only for the words that the first one announces.
        unsafe { *self.address.add(at) }
    }
}
