//! A class's source file and line numbers, which only stack traces need.

use crate::read::Cursor;
use crate::{Mutf8, Result};

#[derive(Clone, Copy)]
pub struct Lines<'a> {
    source_file: SourceFile<'a>,
    /// For each method a count, and that many steps in the address and the line. The line carries
    /// on from the method before.
    tables: Cursor<'a>,
}

#[derive(Clone, Copy)]
pub struct LineStart {
    /// A position among the class's methods.
    pub method: u16,
    pub address: u32,
    pub line: u32,
}

#[derive(Clone, Copy)]
enum SourceFile<'a> {
    Unknown,
    Usual,
    Spelt(&'a [u8]),
}

impl<'a> Lines<'a> {
    pub(super) fn parse(item: &'a [u8]) -> Result<Self> {
        let mut tables = Cursor::new(item, 0, "line numbers");
        let source_file = match tables.byte() {
            Ok(0) | Err(_) => SourceFile::Unknown,
            Ok(1) => SourceFile::Usual,
            Ok(_) => SourceFile::Spelt(tables.text()?),
        };
        Ok(Self { source_file, tables })
    }

    /// In MUTF-8.
    pub fn source_file(&self, descriptor: Mutf8<'_>) -> Option<Vec<u8>> {
        match self.source_file {
            SourceFile::Unknown => None,
            SourceFile::Usual => Some(usual_source_file(descriptor)),
            SourceFile::Spelt(name) => Some(name.to_vec()),
        }
    }

    /// Where each line starts, in order.
    pub fn starts(&self) -> impl Iterator<Item = LineStart> + use<'a> {
        let (mut cursor, mut left) = (self.tables, 0);
        let mut last = LineStart { method: u16::MAX, address: 0, line: 0 };
        std::iter::from_fn(move || {
            while left == 0 {
                left = cursor.uleb().ok()?;
                (last.method, last.address) = (last.method.wrapping_add(1), 0);
            }
            left -= 1;
            last.address = last.address.wrapping_add(cursor.uleb().ok()?);
            last.line = last.line.wrapping_add_signed(cursor.sleb().ok()?);
            Some(last)
        })
    }

    /// The source line of the instruction at `pc`, in the method at this position.
    pub fn line_at(&self, method: u16, pc: u32) -> Option<u32> {
        let last = self.starts().take_while(|it| (it.method, it.address) <= (method, pc)).last()?;
        (last.method == method).then_some(last.line)
    }
}

/// `Map.java` for `Ljava/util/Map$Entry;`.
pub(crate) fn usual_source_file(descriptor: Mutf8<'_>) -> Vec<u8> {
    let name = descriptor.0.get(1..).unwrap_or_default().rsplit(|&byte| byte == b'/').next();
    let outermost = name.and_then(|name| name.split(|byte| matches!(byte, b'$' | b';')).next());
    [outermost.unwrap_or_default(), b".java"].concat()
}
