//! Checks what a file's pools promise: that indices are in range, and entries in order.
//!
//! This runs at every start, so it reads little but the pools themselves. Text, class data and code
//! are checked as they are used.

use super::Dex;
use super::file::header_word;
use crate::layout::{HEADER_SIZE, NO_INDEX, header};
use crate::{Error, ProtoIdx, Result, descriptor};

impl Dex<'_> {
    /// Verifies the checksum and the structure.
    pub fn verify(&self) -> Result<()> {
        self.verify_checksum()?;
        self.verify_structure()
    }

    pub(crate) fn verify_structure(&self) -> Result<()> {
        self.verify_map()?;
        let size = self.bytes().len() as u32;
        let [strings, types, protos] =
            [self.strings.len(), self.types.len(), self.protos.len()].map(|count| count as u32);
        let below = |index: u32, count: u32| index < count || index == NO_INDEX;
        // A member's first word holds its class, below its type or prototype.
        let members = |pool: &[[u32; 2]], kinds: u32| {
            let key = |&[pair, name]: &[u32; 2]| (pair as u16, name, pair >> 16);
            pool.is_sorted_by(|a, b| key(a) < key(b))
                && pool.iter().all(|&[pair, name]| pair >> 16 < kinds && name < strings)
                && pool.last().is_none_or(|&[pair, _]| pair & 0xffff < types)
        };
        require("string pool", self.strings.iter().all(|&offset| offset < size))?;
        require("type pool", types <= 1 << 16 && self.types.is_sorted_by(|a, b| a < b))?;
        require("type pool", self.types.last().is_none_or(|&name| name < strings))?;
        (0..protos).try_for_each(|index| self.verify_shorty(ProtoIdx(index)))?;
        require("field pool", members(self.fields, types))?;
        require("method pool", members(self.methods, protos))?;
        require(
            "class list",
            self.classes.iter().all(|&[ty, _, superclass, interfaces, source, ref items @ ..]| {
                ty < types
                    && below(superclass, types)
                    && below(source, strings)
                    && items.iter().chain([&interfaces]).all(|&offset| offset < size)
            }),
        )
    }

    /// A VM lays out arguments by the shorty, and verifies them by their types.
    fn verify_shorty(&self, index: ProtoIdx) -> Result<()> {
        let agrees = || {
            let proto = self.proto(index).ok()?;
            let (&result, parameters) = self.string(proto.shorty).ok()?.0.split_first()?;
            let letter = |ty| self.letter(ty).ok();
            let matches = |(ty, &stated)| stated != b'V' && letter(ty) == Some(stated);
            Some(
                parameters.len() == proto.parameters.len()
                    && parameters.len() <= descriptor::MAX_PARAMETERS
                    && letter(proto.return_type) == Some(result)
                    && proto.parameters.iter().zip(parameters).all(matches),
            )
        };
        require("prototype pool", agrees() == Some(true))
    }

    /// The map and the header must agree on where the pools are.
    fn verify_map(&self) -> Result<()> {
        let word = |at| header_word(self.bytes(), at);
        require("header", word(header::HEADER_SIZE)? as usize == HEADER_SIZE)?;
        for span in self.sections()? {
            let span = span?;
            if let Some(at) = span.section.header_field() {
                require("map", word(at)? == span.items)?;
                require("map", span.items == 0 || word(at + 4)? == span.offset)?;
            }
        }
        Ok(())
    }
}

fn require(what: &'static str, holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Malformed(what)) }
}
