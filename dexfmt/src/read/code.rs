//! A method's instructions and exception handlers.

use super::{Cursor, DebugInfo};
use crate::{Instructions, Result, TypeIdx};

#[derive(Clone, Copy)]
pub struct CodeItem<'a> {
    pub registers: u16,
    /// How many of the last registers hold the arguments. Never more than `registers`.
    pub ins: u16,
    /// The longest argument list of any call in the method.
    pub outs: u16,
    pub insns: &'a [u16],
    try_count: u16,
    debug_info: u32,
    file: &'a [u8],
    after_insns: &'a [u8],
}

#[derive(Clone, Copy)]
pub struct TryItem<'a> {
    pub start: u32,
    /// Exclusive.
    pub end: u32,
    handlers: Cursor<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CatchHandler {
    /// `None` catches everything, and comes last.
    pub exception: Option<TypeIdx>,
    pub address: u32,
}

impl<'a> CodeItem<'a> {
    #[inline]
    pub(crate) fn read(file: &'a [u8], offset: u32) -> Result<Self> {
        let mut cursor = Cursor::new(file, offset, "code");
        let [registers, ins, outs, try_count] = cursor.read::<[u16; 4]>()?;
        let [debug_info, units] = cursor.read::<[u32; 2]>()?;
        if ins > registers {
            return Err(cursor.malformed());
        }
        let insns = cursor.slice(units)?;
        Ok(Self {
            registers,
            ins,
            outs,
            insns,
            try_count,
            debug_info,
            file,
            after_insns: cursor.rest(),
        })
    }

    pub fn instructions(&self) -> Instructions<'a> {
        Instructions::new(self.insns)
    }

    pub fn has_tries(&self) -> bool {
        self.try_count != 0
    }

    fn try_table(&self) -> Result<(&'a [[u32; 2]], &'a [u8])> {
        let padding = self.insns.len() as u32 % 2 * 2;
        let mut cursor = Cursor::new(self.after_insns, padding, "try blocks");
        Ok((cursor.slice(self.try_count.into())?, cursor.rest()))
    }

    /// In order of address, and not overlapping, if the file is well formed.
    pub fn tries(&self) -> Result<impl ExactSizeIterator<Item = TryItem<'a>> + Clone + use<'a>> {
        let (rows, handlers) = self.try_table()?;
        Ok(rows.iter().map(move |&row| TryItem::new(row, handlers)))
    }

    /// The try block that covers `pc`.
    pub fn try_at(&self, pc: u32) -> Result<Option<TryItem<'a>>> {
        let (rows, handlers) = self.try_table()?;
        let last = rows[..rows.partition_point(|row| row[0] <= pc)].last();
        Ok(last.map(|&row| TryItem::new(row, handlers)).filter(|item| pc < item.end))
    }

    pub fn debug_info(&self) -> Result<DebugInfo<'a>> {
        DebugInfo::read(self.file, self.debug_info)
    }

    /// The source line of the instruction at `pc`, if the file tells it readably.
    pub fn line_at(&self, pc: u32) -> Option<u32> {
        self.debug_info().ok()?.line_at(pc)
    }
}

impl<'a> TryItem<'a> {
    fn new([start, rest]: [u32; 2], handlers: &'a [u8]) -> Self {
        let handlers = Cursor::new(handlers, rest >> 16, "exception handlers");
        Self { start, end: start.saturating_add(rest & 0xffff), handlers }
    }

    /// In the order in which they are tried.
    pub fn handlers(&self) -> Result<impl Iterator<Item = Result<CatchHandler>> + Clone + use<'a>> {
        let mut cursor = self.handlers;
        let size = cursor.sleb()?;
        let mut typed = size.unsigned_abs();
        Ok(cursor.repeat(typed + (size <= 0) as u32, move |cursor| {
            let exception = (typed != 0).then(|| cursor.uleb().map(TypeIdx)).transpose()?;
            typed = typed.saturating_sub(1);
            Ok(CatchHandler { exception, address: cursor.uleb()? })
        }))
    }
}
