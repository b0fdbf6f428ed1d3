//! The encoding of a record: a bit for each entry that it has, and then each one's length and
//! contents. Both numbers are in LEB128.

/// As `Metadata.java` numbers them. The commonest come first, so that a record's bits are short.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry {
    /// A nested class's simple name, or that of a parameter or a record component. Also the text or
    /// number that a constant is.
    Name,
    /// Those of a nested class, a parameter, or a member whose own have been changed.
    Modifiers,
    Signature,
    Exceptions,
    Annotations,
    /// A list.
    Parameters,
    /// What a library class has lost.
    Omitted,
    DeclaringClass,
    NestHost,
    /// An [`order`].
    FieldOrder,
    MethodOrder,
    /// A list, in the VM's order of members, which may end early.
    Fields,
    Methods,
    ParameterAnnotations,
    /// That of a local or anonymous class.
    EnclosingClass,
    EnclosingMethod,
    /// That of the enclosing method, or of a record component.
    Descriptor,
    MemberClasses,
    NestMembers,
    /// The list that the class's annotations index.
    Constants,
    SerialVersion,
    PermittedSubclasses,
    /// A list.
    RecordComponents,
    TypeAnnotations,
    DefaultValue,
}

/// What has no entries.
pub const EMPTY: [u8; 1] = [0];

pub fn record(entries: impl IntoIterator<Item = (Entry, Option<Vec<u8>>)>) -> Vec<u8> {
    let present = entries.into_iter().filter_map(|(entry, contents)| Some((entry, contents?)));
    let mut present: Vec<_> = present.collect();
    present.sort_by_key(|&(entry, _)| entry);
    let mut bytes = Vec::new();
    push_leb128(&mut bytes, present.iter().map(|&(entry, _)| 1 << entry as usize).sum());
    for (_, contents) in present {
        push_leb128(&mut bytes, contents.len());
        bytes.extend(contents);
    }
    bytes
}

/// A count and the records, unless there are none.
pub fn list(records: Vec<Vec<u8>>) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    push_leb128(&mut bytes, records.len());
    (!records.is_empty()).then(|| [bytes, records.concat()].concat())
}

/// Little-endian, without the zeros at its end.
pub fn number(bits: u64) -> Vec<u8> {
    bits.to_le_bytes()[..(u64::BITS - bits.leading_zeros()).div_ceil(8) as usize].to_vec()
}

/// A permutation, as how many positions each skips after the last, going round at the end.
/// Overloads are mostly declared together, so 0 is common. `None` if nothing moves.
pub fn order(positions: &[usize]) -> Option<Vec<u8>> {
    let (mut bytes, mut expected) = (Vec::new(), 0);
    for &position in positions {
        push_leb128(&mut bytes, (positions.len() + position - expected) % positions.len());
        expected = position + 1;
    }
    (!positions.is_sorted()).then_some(bytes)
}

fn push_leb128(bytes: &mut Vec<u8>, number: usize) {
    leb128::write::unsigned(bytes, number as u64).expect("a vector takes any bytes");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_has_only_the_entries_that_are_there_in_order() {
        let entries = [
            (Entry::Signature, Some(b"TT;".to_vec())),
            (Entry::Name, None),
            (Entry::Modifiers, Some(number(0))),
        ];
        assert_eq!(record(entries), b"\x06\x00\x03TT;");
        assert_eq!(record([(Entry::Name, None)]), EMPTY);
    }

    #[test]
    fn an_order_counts_from_the_last_position() {
        assert_eq!(order(&[2, 3, 0, 1]), Some(vec![2, 0, 0, 0]));
        assert_eq!(order(&[0, 2, 1]), Some(vec![0, 1, 1]));
        assert_eq!(order(&[0, 1, 2]), None);
    }
}
