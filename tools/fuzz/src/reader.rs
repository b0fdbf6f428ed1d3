//! Any bytes, as a packed or a plain dex file: read, disassembled, lifted and written again.

use dexfmt::packed::{Container, Graded};
use dexfmt::reserve::{Entry, Reader};
use dexfmt::{Dex, Disassembler, Packed, lift};

use crate::dex;

pub fn check(input: &[u8]) {
    let file = dex::resealed(input);
    if let Ok(packed) = Packed::open(&file, u32::MAX) {
        _ = packed.all_resources();
        match packed.container {
            Container::Version1(_) => assert!(packed.dex_files().is_ok()),
            Container::Graded(container) => return check_graded(&container),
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

/// Reads it as `fulmar-dx dump` does, and then piece by piece, as the VM does.
fn check_graded(container: &Graded) {
    if let Ok(lifted) = lift::graded(container) {
        dex::written(&lifted.into_iter().map(|(class, _)| class).collect::<Vec<_>>());
    }
    let mut reader = Reader::new(container.directory, container.expander(None));
    for (id, _) in container.directory.all().take(16) {
        let Ok(bytes) = reader.entry(id).map(<[u8]>::to_vec) else { continue };
        let Ok(entry) = Entry::parse(&bytes) else { continue };
        container.directory.candidates(entry.descriptor.0).for_each(drop);
        _ = (entry.field(1), entry.method(1), reader.code(&entry, 1).is_ok());
        _ = reader.lines(&entry).map(|lines| lines.line_at(1, 2));
    }
    if let Ok(resources) = container.resources()
        && let Some(index) = resources.find(b"notes", 0)
    {
        let middle = resources.size(index).unwrap() / 2;
        _ = resources.read(&mut reader.blocks, index, middle, &mut [0; 2]);
    }
}
