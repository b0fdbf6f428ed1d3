//! Which guards an instruction depends on.
//!
//! A load is safe only where its null, class and range checks have passed, and a division only where
//! its divisor's has. A check that was left out, because earlier guards imply it, is a dependence on
//! those. Each instruction lists its guards in `Inst::needs`, and no pass may run it ahead of them.

use std::ops::{BitOr, BitOrAssign};

/// Guards are numbered as they are made. In a long trace the later ones share the last number, so
/// what depends on one of those depends on them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GuardId(pub u8);

impl GuardId {
    pub const FIRST: Self = Self(0);
    pub const SHARED: Self = Self(u64::BITS as u8 - 1);

    pub fn next(self) -> Self {
        if self == Self::SHARED { self } else { Self(self.0 + 1) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GuardSet(u64);

impl GuardSet {
    pub const EMPTY: Self = Self(0);

    pub fn of(guard: Option<GuardId>) -> Self {
        Self(guard.map_or(0, |guard| 1 << guard.0))
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = GuardId> {
        (0..=GuardId::SHARED.0).filter(move |number| self.0 >> number & 1 != 0).map(GuardId)
    }

    /// Drops `guard`, unless its number stands for others too.
    pub fn without(self, guard: Option<GuardId>) -> Self {
        Self(self.0 & !Self::of(guard.filter(|&guard| guard != GuardId::SHARED)).0)
    }
}

impl BitOr for GuardSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for GuardSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
