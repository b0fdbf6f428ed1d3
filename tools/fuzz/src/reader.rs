//! Any bytes, as a packed or a plain dex file: read, disassembled, lifted and written again.

use dexfmt::packed::Container;
use dexfmt::{Dex, Disassembler, Packed, lift};

use crate::dex;

pub fn check(input: &[u8]) {
    let file = dex::resealed(input);
    if let Ok(packed) = Packed::open(&file, u32::MAX) {
        _ = packed.all_resources();
        match packed.container {
            Container::Version1(_) => assert!(packed.dex_files().is_ok()),
            Container::Graded(container) => _ = lift::graded(&container),
        }
    }
    let Ok(dex) = Dex::parse(&file) else { return };
    // A full buffer is an error, which ends the text of a file that repeats itself.
    let mut text = &mut vec![0; 1 << 18][..];
    for class in dex.classes() {
        _ = Disassembler(dex).write_class(&class, &mut text);
        _ = dex.descriptor(class.ty).map(|name| dex.find_type(name).map(|ty| dex.find_class(ty)));
    }
    if let Ok(classes) = lift::classes(&dex) {
        dex::written(&classes);
    }
}
