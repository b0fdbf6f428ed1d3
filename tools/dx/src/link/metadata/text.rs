//! The encoding of text: modified UTF-8, in which a control character stands for a name that the VM
//! knows anyway. `Abbreviations.java` expands them.

use std::iter;

use dexfmt::model::{Str, Type};

use crate::types::element_type;

/// The bytes from 1 up to this one are abbreviations.
const LAST_ABBREVIATION: u8 = 0x1f;
/// Starts a character of two bytes, as which a control character stands for itself.
const ESCAPE: u8 = 0xc0;

/// What each abbreviation stands for, or nothing where it has no use.
#[derive(Clone)]
pub struct Abbreviations(Vec<&'static str>);

impl Abbreviations {
    /// For the class `a/B$C$D`: `a/B$C$D`, `a/B$C`, `a/B`, `D` and `a/`.
    pub fn of(class: Type) -> Self {
        let name = class.internal_name();
        let (outer, inner) = name.rsplit_once('$').unwrap_or_default();
        let top_level = name.split_once('$').unwrap_or_default().0;
        let package = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        Self(vec![name, outer, top_level, inner, package])
    }

    pub fn text(&self, text: Str) -> Vec<u8> {
        let (mut rest, mut bytes) = (text.mutf8().0, Vec::new());
        while let [first, ..] = *rest {
            let (abbreviation, length) = self.longest_at(rest).unwrap_or((first, 1));
            if length == 1 && first <= LAST_ABBREVIATION {
                bytes.extend([ESCAPE, 0x80 | first]);
            } else {
                bytes.push(abbreviation);
            }
            rest = &rest[length..];
        }
        bytes
    }

    /// A signature can also abbreviate the classes in its erasure, each as `La/B`.
    pub fn signature(&self, signature: Str, erasure: impl IntoIterator<Item = Type>) -> Vec<u8> {
        let classes = erasure.into_iter().map(element_type);
        let names = classes.filter_map(|class| class.descriptor().strip_suffix(';'));
        Self(self.0.iter().copied().chain(names).collect()).text(signature)
    }

    /// The abbreviation that saves most at the start of `text`, and the length of its meaning.
    fn longest_at(&self, text: &[u8]) -> Option<(u8, usize)> {
        // Other characters may have lost something on the way to a `str`, or to the kernel.
        let fits = |name: &str| {
            name.len() > 1
                && name.as_bytes()[0] == text[0]
                && text.starts_with(name.as_bytes())
                && name.bytes().all(|byte| byte.is_ascii() && byte != b'.')
        };
        let fitting = iter::zip(1..=LAST_ABBREVIATION, &self.0).filter(|(_, name)| fits(name));
        let lengths = fitting.map(|(abbreviation, name)| (abbreviation, name.len()));
        lengths.min_by_key(|&(_, length)| std::cmp::Reverse(length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_of_the_own_name_take_a_byte_each() {
        let names = Abbreviations::of(Type::new("La/Top$Mid$Own;"));
        let text = names.text(Str::new("La/Top$Mid$Own;La/Top$Mid;La/Top$X;Own La/Other;"));
        assert_eq!(text, b"L\x01;L\x02;L\x03$X;\x04 L\x05Other;");
    }

    #[test]
    fn a_signature_does_not_repeat_its_erasure() {
        let erasure = ["I", "[Lb/List;", "Lb/Map;"].map(Type::new);
        let signature = Str::new("(I[Lb/List<TT;>;)Lb/Map<Lb/List;*>;");
        let text = Abbreviations::of(Type::new("LOwn;")).signature(signature, erasure);
        assert_eq!(text, b"(I[\x06<TT;>;)\x07<\x06;*>;");
    }

    #[test]
    fn a_control_character_is_escaped() {
        let text = Abbreviations::of(Type::new("LOwn;")).text(Str::new("\n\0é"));
        assert_eq!(text, b"\xc0\x8a\xc0\x80\xc3\xa9");
    }
}
