//! The class files of a program that reads them.

use anyhow::Result;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use std::io::Write;

use super::index::Item;

/// Each is deflated alone, as in a jar, so that the kernel can show it in one as it is.
#[derive(Default)]
pub struct ClassFileStore(Vec<u8>);

impl ClassFileStore {
    pub fn add(&mut self, class_file: &[u8]) -> Result<Item> {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(class_file)?;
        let deflated = encoder.finish()?;
        let mut checksum = Crc::new();
        checksum.update(class_file);

        let word_offset = self.0.len() / size_of::<u32>();
        let header = [class_file.len() as u32, checksum.sum(), deflated.len() as u32];
        self.0.extend(header.into_iter().flat_map(u32::to_le_bytes));
        self.0.extend(&deflated);
        self.0.resize(self.0.len().next_multiple_of(size_of::<u32>()), 0);
        Ok(Item::ClassFile { word_offset, deflated_size: deflated.len() })
    }

    pub fn finish(self) -> Vec<u8> {
        self.0
    }
}
