//! A whole program as ordinary dex files. They are what is verified, and what the reserve is made from.

use rayon::prelude::*;

use crate::Dex;
use crate::layout::header;
use crate::model::Class;
use crate::write::file::unsealed;
use crate::write::sections::set_words;
use crate::write::{OLDEST_VERSION, WriteError, split};

pub struct Draft<'a> {
    pub(super) classes: &'a [Class],
    /// Each with its class table.
    files: Vec<(Vec<u8>, Vec<u16>)>,
}

impl<'a> Draft<'a> {
    pub fn new(classes: &'a [Class]) -> Result<Self, WriteError> {
        let write = |classes| {
            let bytes = sized(unsealed(classes, OLDEST_VERSION, &[])?);
            let table = class_table(&bytes);
            Ok((bytes, table))
        };
        let files: Vec<_> = split(classes, |_| false)?.into_par_iter().map(write).collect();
        Ok(Self { classes, files: files.into_iter().collect::<Result<_, _>>()? })
    }

    pub fn files(&self) -> Vec<Dex<'_>> {
        self.files.iter().map(|(bytes, table)| open(bytes, table)).collect()
    }
}

/// Makes a file readable, without the cost of sealing it.
pub(super) fn sized(mut dex: Vec<u8>) -> Vec<u8> {
    let size = dex.len() as u32;
    set_words(&mut dex, header::FILE_SIZE, &[size]);
    dex
}

pub(super) fn open<'a>(bytes: &'a [u8], class_table: &'a [u16]) -> Dex<'a> {
    Dex::parse(bytes).expect("the writer's output is readable").with_class_table(class_table)
}

/// For each type, the index of the class that defines it, or 0xffff.
pub(super) fn class_table(dex: &[u8]) -> Vec<u16> {
    let dex = open(dex, &[]);
    let mut table = vec![u16::MAX; dex.type_count()];
    for (index, class) in dex.classes().enumerate() {
        table[class.ty.as_usize()] = index as u16;
    }
    table
}
