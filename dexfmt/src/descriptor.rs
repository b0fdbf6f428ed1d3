//! The syntax of type descriptors, as bytes.

use crate::Mutf8;

/// The most dimensions that an array type may have.
pub const MAX_DIMENSIONS: usize = 255;
/// No call can pass more.
pub const MAX_PARAMETERS: usize = 255;

/// The letter in a shorty, where every reference is `L`.
#[inline]
pub fn shorty(descriptor: &[u8]) -> u8 {
    match descriptor {
        [b'[', ..] | [] => b'L',
        [letter, ..] => *letter,
    }
}

/// The registers that values with these letters of a shorty take.
#[inline]
pub fn words(letters: &[u8]) -> usize {
    letters.len() + letters.iter().filter(|letter| matches!(letter, b'J' | b'D')).count()
}

pub fn dimensions(descriptor: &[u8]) -> usize {
    descriptor.iter().take_while(|&&byte| byte == b'[').count()
}

/// Whether it names a type or `void`. A class may have any name that a class file allows, which is
/// more than Android does.
pub fn is_valid(descriptor: &[u8]) -> bool {
    let dimensions = dimensions(descriptor);
    match &descriptor[dimensions..] {
        _ if dimensions > MAX_DIMENSIONS => false,
        b"V" => dimensions == 0,
        [b'Z' | b'B' | b'S' | b'C' | b'I' | b'J' | b'F' | b'D'] => true,
        [b'L', name @ .., b';'] => name.split(|&byte| byte == b'/').all(|part| {
            !part.is_empty() && !part.iter().any(|byte| matches!(byte, b'.' | b';' | b'['))
        }),
        _ => false,
    }
}

/// The type as Java source spells it, such as `java.lang.String[]`.
pub fn source_name(descriptor: Mutf8<'_>) -> String {
    let dimensions = dimensions(descriptor.0);
    let element = match &descriptor.0[dimensions..] {
        [b'L', name @ .., b';'] => &Mutf8(name).to_str_lossy().replace('/', "."),
        b"Z" => "boolean",
        b"B" => "byte",
        b"C" => "char",
        b"S" => "short",
        b"I" => "int",
        b"J" => "long",
        b"F" => "float",
        b"D" => "double",
        _ => "void",
    };
    element.to_owned() + &"[]".repeat(dimensions)
}
