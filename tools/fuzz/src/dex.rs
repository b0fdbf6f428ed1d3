//! Makes dex files for the targets.

use dexfmt::model::Class;
use dexfmt::{Dex, lift, write};

/// The input with the sizes and checksums that suit it, which a fuzzer could not guess.
pub fn resealed(input: &[u8]) -> Vec<u8> {
    let mut file = input.to_vec();
    write::tamper::reseal(&mut file);
    file
}

/// The writer may refuse classes, but what it writes must be readable.
pub fn written(classes: &[Class]) -> Option<Vec<u8>> {
    let file = write::dex(classes, write::OLDEST_VERSION).ok()?;
    lift::classes(&Dex::parse(&file).unwrap()).unwrap();
    Some(file)
}
