//! Code items.

mod addresses;
mod debug;
mod instructions;
mod tries;

use super::CodeError;
use super::file::Writer;
use super::sections::{Item, Place, Sections};
use crate::layout::Section;
use crate::model::{Code, Method};
use addresses::Addresses;

impl Writer<'_> {
    /// Equal code items are not shared, if they have instructions: a VM may know a method by their address.
    pub fn code(&mut self, method: &Method, code: &Code) -> Result<Place, CodeError> {
        let ins = method.ins();
        if ins > code.registers.into() {
            return Err(CodeError::TooFewRegisters { ins, registers: code.registers });
        }
        let calls = code.insns().filter(|insn| insn.opcode.op().is_invoke());
        let outs = calls.map(|insn| insn.registers.len()).max().unwrap_or(0);
        let addresses = Addresses::new(code, self.pools)?;
        let units = self.instructions(&addresses)?;
        let blocks = tries::flatten(code, &addresses)?;
        let debug_info = debug::encode(method, code, &addresses, self.pools)
            .map(|mut item| self.sections.share(Section::DebugInfo, &mut item));

        let mut item = Item::default();
        item.u16(code.registers)
            .u16(ins as u16)
            .u16(outs as u16)
            .u16(blocks.len().try_into().map_err(|_| CodeError::TooManyHandlers)?)
            .link(debug_info)
            .u32(units.len() as u32)
            .bytes(bytemuck::cast_slice(&units));
        if !blocks.is_empty() {
            tries::encode(&blocks, self.pools, item.align(4))?;
        }
        let store = if units.is_empty() { Sections::share } else { Sections::add };
        Ok(store(&mut self.sections, Section::Code, &mut item))
    }
}
