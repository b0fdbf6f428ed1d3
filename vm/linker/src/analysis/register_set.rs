//! A set of a method's registers.

use dexfmt::{Kind, VReg};

/// Needs no allocation for up to 64 registers. A register past the method's last is never in it.
#[derive(Clone, PartialEq, Eq)]
pub struct RegisterSet {
    first: u64,
    rest: Box<[u64]>,
}

impl RegisterSet {
    pub fn new(registers: u16) -> Self {
        Self { first: 0, rest: vec![0; usize::from(registers.saturating_sub(1)) / 64].into() }
    }

    /// A bit for each register, lowest first.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        std::iter::once(self.first).chain(self.rest.iter().copied())
    }

    pub(super) fn words_mut(&mut self) -> impl Iterator<Item = &mut u64> {
        std::iter::once(&mut self.first).chain(&mut self.rest)
    }

    #[inline]
    pub fn contains(&self, register: VReg) -> bool {
        let word = match usize::from(register) / 64 {
            0 => self.first,
            index => self.rest.get(index - 1).copied().unwrap_or(0),
        };
        word >> (register % 64) & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, register: VReg, is_member: bool) {
        let word = match usize::from(register) / 64 {
            0 => Some(&mut self.first),
            index => self.rest.get_mut(index - 1),
        };
        if let Some(word) = word {
            let bit = 1 << (register % 64);
            *word = if is_member { *word | bit } else { *word & !bit };
        }
    }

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
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros())?;
                word &= word - 1;
                Some((64 * index as u32 + bit) as VReg)
            })
        })
    }
}

impl std::fmt::Debug for RegisterSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
