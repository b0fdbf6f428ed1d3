//! How compiled code passes arguments to a method. A result goes where a first argument would.
//!
//! The frame pointer is at the callee's frame, and the link register holds the return address. A call
//! that may reach a method without code also gives that method, in `method_register`.

#[derive(Clone, Copy, Debug)]
pub struct Convention {
    /// How many general registers, from the first up, carry arguments.
    pub general_arguments: u8,
    /// Whether a `long` is two `int`s.
    pub halves_longs: bool,
    pub method_register: u8,
}

const FLOATING_ARGUMENTS: u8 = 8;

impl Convention {
    pub const AARCH64: Self =
        Self { general_arguments: 12, halves_longs: false, method_register: 14 };
    pub const ARMV7: Self = Self { general_arguments: 7, halves_longs: true, method_register: 11 };
    pub const NATIVE: Self = if cfg!(target_arch = "arm") { Self::ARMV7 } else { Self::AARCH64 };

    /// Gives the place of each value in turn, if told whether it is floating.
    #[inline(always)]
    pub fn places(self) -> impl FnMut(bool) -> Place {
        let (mut general, mut floating, mut spill) = (0, 0, 0);
        let take = |counter: &mut u8| core::mem::replace(counter, *counter + 1);
        move |is_floating| match is_floating {
            true if floating < FLOATING_ARGUMENTS => Place::Floating(take(&mut floating)),
            false if general < self.general_arguments => Place::General(take(&mut general)),
            _ => Place::Spill(take(&mut spill)),
        }
    }
}

/// A register, or a slot of [`CompiledState::spills`](crate::layout::CompiledState::spills).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    General(u8),
    Floating(u8),
    Spill(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArgumentKind {
    pub is_wide: bool,
    pub is_floating: bool,
}

impl ArgumentKind {
    /// For the type whose descriptor starts with `letter`.
    #[inline]
    pub fn of(letter: u8) -> Self {
        Self { is_wide: matches!(letter, b'J' | b'D'), is_floating: matches!(letter, b'F' | b'D') }
    }
}

/// Two bits for each of a method's first eight arguments. Any later ones are `int`s or references.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct ArgumentKinds(u16);

impl ArgumentKinds {
    pub const FLOATING_BITS: u16 = 0xaaaa;
    /// For a method that does not fit the scheme.
    const UNKNOWN: Self = Self(u16::MAX);

    /// `parameters` are letters of a shorty.
    #[inline]
    pub fn of(has_receiver: bool, parameters: &[u8]) -> Self {
        let Some(last) = parameters.iter().rposition(|it| matches!(it, b'J' | b'F' | b'D')) else {
            return Self(0);
        };
        if last + usize::from(has_receiver) >= 8 {
            return Self::UNKNOWN;
        }
        let kinds = parameters[..=last].iter().map(|&letter| ArgumentKind::of(letter));
        let bits = |it: ArgumentKind| u16::from(it.is_wide) | u16::from(it.is_floating) << 1;
        Self(kinds.rfold(0, |later, kind| later << 2 | bits(kind)) << (2 * u32::from(has_receiver)))
    }

    /// It goes on for ever. `None` if only the method's signature can tell.
    #[inline(always)]
    pub fn iter(self) -> Option<impl Iterator<Item = ArgumentKind>> {
        let bits = core::iter::successors(Some(self.0), |bits| Some(bits >> 2));
        let kind = |bits| ArgumentKind { is_wide: bits & 1 != 0, is_floating: bits & 2 != 0 };
        (self != Self::UNKNOWN).then(|| bits.map(kind))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_register_file_overflows_into_the_same_slots() {
        let mut next = Convention::ARMV7.places();
        assert!((0..7).all(|number| next(false) == Place::General(number)));
        assert_eq!(next(false), Place::Spill(0));
        assert!((0..8).all(|number| next(true) == Place::Floating(number)));
        assert_eq!([next(true), next(false)], [Place::Spill(1), Place::Spill(2)]);
    }

    #[test]
    fn kinds_are_kept_unless_a_late_one_is_no_word() {
        let letters = b"LJFDZIIDIL";
        for (has_receiver, parameters) in [(false, &letters[..]), (true, &letters[1..])] {
            let kinds = ArgumentKinds::of(has_receiver, parameters).iter().unwrap();
            assert!(kinds.take(10).eq(letters.map(ArgumentKind::of)));
        }
        assert!(ArgumentKinds::of(true, b"IIIIIIIF").iter().is_none());
    }
}
