//! A set of a method's registers.

use alloc::boxed::Box;
use alloc::vec;

use dexfmt::{Kind, VReg};

const INLINE_WORDS: usize = 2;

/// Needs no allocation for up to 64 registers.
#[derive(Clone, PartialEq, Eq)]
pub struct RegisterSet {
    registers: u16,
    first: [u32; INLINE_WORDS],
    rest: Box<[u32]>,
}

impl RegisterSet {
    /// An empty one, for a method with so many registers.
    #[inline]
    pub fn new(registers: u16) -> Self {
        let rest = match usize::from(registers).div_ceil(32) {
            ..=INLINE_WORDS => Box::default(),
            words => vec![0; words - INLINE_WORDS].into(),
        };
        Self { registers, first: [0; _], rest }
    }

    /// How many the method has.
    #[inline]
    pub fn registers(&self) -> u16 {
        self.registers
    }

    /// A bit for each register, lowest first.
    #[inline]
    pub fn words(&self) -> impl Iterator<Item = u32> {
        self.first.iter().chain(&self.rest).copied()
    }

    /// Adds the registers of `words`, which are in that form.
    #[inline]
    pub fn add_words(&mut self, words: &[u32]) {
        for (index, added) in words.iter().enumerate() {
            if let Some(word) = self.word_mut(index) {
                *word |= added;
            }
        }
    }

    #[inline]
    fn word_mut(&mut self, index: usize) -> Option<&mut u32> {
        self.first.get_mut(index).or_else(|| self.rest.get_mut(index - INLINE_WORDS))
    }

    #[inline]
    pub fn contains(&self, register: VReg) -> bool {
        let index = usize::from(register / 32);
        let word = self.first.get(index).or_else(|| self.rest.get(index - INLINE_WORDS));
        word.is_some_and(|word| word >> (register % 32) & 1 != 0)
    }

    #[inline]
    pub fn set(&mut self, register: VReg, is_member: bool) {
        if let Some(word) = self.word_mut(usize::from(register / 32)) {
            let bit = 1 << (register % 32);
            *word = if is_member { *word | bit } else { *word & !bit };
        }
    }

    #[inline]
    pub fn insert(&mut self, register: VReg) {
        self.set(register, true);
    }

    /// As [`set`](Self::set), for both halves if the operand is wide.
    #[inline]
    pub fn set_operand(&mut self, (register, kind): (VReg, Kind), is_member: bool) {
        self.set(register, is_member);
        if kind.is_wide() {
            self.set(register.saturating_add(1), is_member);
        }
    }

    /// In ascending order.
    pub fn iter(&self) -> impl Iterator<Item = VReg> {
        self.words().enumerate().flat_map(|(index, mut word)| {
            core::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros())?;
                word &= word - 1;
                Some((32 * index as u32 + bit) as VReg)
            })
        })
    }
}

impl core::fmt::Debug for RegisterSet {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
