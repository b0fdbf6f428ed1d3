//! Makes dex files for the targets.

use dexfmt::model::Class;
use dexfmt::{Dex, lift, write};

/// The input with a size and a checksum that suit it, which a fuzzer could not guess.
pub fn resealed(input: &[u8]) -> Vec<u8> {
    let mut file = input.to_vec();
    if let Some(size) = file.get_mut(32..36) {
        size.copy_from_slice(&(input.len() as u32).to_le_bytes());
        let checksum = simd_adler32::adler32(&&file[12..]);
        file[8..12].copy_from_slice(&checksum.to_le_bytes());
    }
    file
}

/// The writer may refuse classes, but what it writes must be readable.
pub fn written(classes: &[Class]) -> Option<Vec<u8>> {
    let file = write::dex(classes, write::OLDEST_VERSION).ok()?;
    lift::classes(&Dex::parse(&file).unwrap()).unwrap();
    Some(file)
}
