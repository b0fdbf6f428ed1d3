//! Any bytes, as a class file: converted, and written as dex.

use fulmar_dx::classfile::ClassFile;
use fulmar_dx::convert::{self, Options};

use crate::dex;

pub fn check(input: &[u8]) {
    let options = Options { locals: true, ..Options::default() };
    if let Ok(classes) = ClassFile::parse(input).and_then(|file| convert::class(&file, &options)) {
        dex::written(&classes);
    }
}
