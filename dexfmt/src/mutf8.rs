//! Strings as dex stores them.

use std::{borrow::Cow, cmp::Ordering, fmt};

/// Modified UTF-8, without the terminator: each UTF-16 code unit is encoded on its own, and NUL
/// takes two bytes. Ordered by code unit, as dex pools are.
///
/// Crates for this encoding convert through `str`, which cannot hold the unpaired surrogates that
/// Java strings may.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mutf8<'a>(pub &'a [u8]);

impl<'a> Mutf8<'a> {
    pub fn encode(units: impl IntoIterator<Item = u16>) -> Vec<u8> {
        let mut bytes = Vec::new();
        for unit in units {
            let tail = |shift: u32| 0x80 | (unit >> shift) as u8 & 0x3f;
            match unit {
                1..0x80 => bytes.push(unit as u8),
                ..0x800 => bytes.extend([0xc0 | (unit >> 6) as u8, tail(0)]),
                _ => bytes.extend([0xe0 | (unit >> 12) as u8, tail(6), tail(0)]),
            }
        }
        bytes
    }

    #[inline]
    pub const fn as_bytes(self) -> &'a [u8] {
        self.0
    }

    /// The UTF-16 code units. A malformed sequence reads as U+FFFD.
    pub fn utf16(self) -> impl Iterator<Item = u16> + Clone + 'a {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let tail = |byte: u8| byte as u16 & 0x3f;
            let (unit, size) = match *rest {
                [] => return None,
                [a @ ..0x80, ..] => (a as u16, 1),
                [a @ 0xc0..0xe0, b @ 0x80..0xc0, ..] => ((a as u16 & 0x1f) << 6 | tail(b), 2),
                [a @ 0xe0..0xf0, b @ 0x80..0xc0, c @ 0x80..0xc0, ..] => {
                    ((a as u16) << 12 | tail(b) << 6 | tail(c), 3)
                }
                _ => (char::REPLACEMENT_CHARACTER as u16, 1),
            };
            rest = &rest[size..];
            Some(unit)
        })
    }

    /// An unpaired surrogate becomes U+FFFD.
    pub fn to_str_lossy(self) -> Cow<'a, str> {
        let decoded = |_| String::from_utf16_lossy(&self.utf16().collect::<Vec<_>>()).into();
        str::from_utf8(self.0).map_or_else(decoded, Cow::Borrowed)
    }
}

impl AsRef<[u8]> for Mutf8<'_> {
    fn as_ref(&self) -> &[u8] {
        self.0
    }
}

impl Ord for Mutf8<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        // Bytes sort as their code units do, except for the 0xc0 that only NUL starts with.
        let rank = |byte: u8| if byte == 0xc0 { 0 } else { byte as u16 + 1 };
        match self.0.iter().zip(other.0).find(|(left, right)| left != right) {
            Some((&left, &right)) => rank(left).cmp(&rank(right)),
            None => self.0.len().cmp(&other.0.len()),
        }
    }
}

impl PartialOrd for Mutf8<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Meant for names in the source: NUL and characters past U+FFFF never compare equal.
impl PartialEq<&str> for Mutf8<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.0 == other.as_bytes()
    }
}

impl fmt::Display for Mutf8<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_str_lossy())
    }
}

/// A Java string literal, in ASCII.
impl fmt::Debug for Mutf8<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for unit in self.utf16() {
            match u8::try_from(unit) {
                Ok(byte @ (b' '..=b'~' | b'\t' | b'\n' | b'\r')) => {
                    write!(f, "{}", byte.escape_ascii())
                }
                _ => write!(f, "\\u{unit:04x}"),
            }?;
        }
        f.write_str("\"")
    }
}
