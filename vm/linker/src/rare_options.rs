//! The rare options that initialisers may take for absent when the packer runs them.

/// The property through which the kernel learns of `-ea`.
pub const ASSERTIONS: &str = "fulmar.assertions";

/// Nearly every initialiser that boxes a number or ends a line reads one of the last two.
const KEYS: [&str; 3] = [ASSERTIONS, "java.lang.Integer.IntegerCache.high", "line.separator"];

/// A set of them.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct RareOptions(u32);

impl RareOptions {
    pub const NONE: Self = Self(0);

    /// Returns false if the property is not one of them.
    pub fn insert(&mut self, key: &str) -> bool {
        let position = KEYS.iter().position(|&it| it == key);
        position.inspect(|position| self.0 |= 1 << position).is_some()
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
