//! Line and local-variable tables.
//!
//! Obfuscators and coverage tools leave tables that disagree with the code, and the JVM runs such
//! classes. So nothing here fails: an entry that makes no sense is left out.

use dexfmt::model::Local;
use noak::reader::AttributeContent;
use noak::reader::attributes::{Code, LocalVariable};
use rustc_hash::FxHashMap;

use super::ClassFile;
use crate::options::{Options, Positions};
use crate::stack::{Insn, Shape, Variable};

#[derive(Default)]
pub(super) struct DebugTables {
    /// Lines and scopes with the offsets at which they take effect, in order.
    pub events: Vec<(u32, Insn)>,
    pub variables: Vec<Variable>,
}

impl<'a> ClassFile<'a> {
    pub(super) fn debug_tables(&self, code: &Code<'a>, options: &Options) -> DebugTables {
        let mut tables = DebugTables::default();
        if options.positions != Positions::None {
            // Read here, since noak takes an entry's offset to have four bytes.
            for table in self.raw_attributes(code.attributes(), "LineNumberTable") {
                let (entries, _) = table.content().get(2..).unwrap_or_default().as_chunks();
                tables.events.extend(entries.iter().map(|&[a, b, c, d]| {
                    let (offset, line) = (u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d]));
                    (offset.into(), Insn::Line(line.into()))
                }));
            }
        }
        if options.locals {
            self.add_variables(code, &mut tables);
        }
        tables.events.sort_by_key(|(at, event)| (*at, matches!(event, Insn::EnterScope(_))));
        tables
    }

    fn add_variables(&self, code: &Code<'a>, tables: &mut DebugTables) {
        let mut signatures = FxHashMap::default();
        for table in self.attributes(code.attributes(), "LocalVariableTypeTable") {
            let Ok(AttributeContent::LocalVariableTypeTable(table)) = table else { continue };
            for entry in table.locals().iter().flatten() {
                let place = (entry.range().start.as_u32(), entry.index());
                signatures.extend(self.string(entry.signature()).ok().map(|text| (place, text)));
            }
        }
        for table in self.attributes(code.attributes(), "LocalVariableTable") {
            let Ok(AttributeContent::LocalVariableTable(table)) = table else { continue };
            for entry in table.locals().iter().flatten() {
                let (start, end) = (entry.range().start.as_u32(), entry.range().end.as_u32());
                let Some(mut variable) = self.variable(&entry).filter(|_| start < end) else {
                    continue;
                };
                variable.local.signature = signatures.get(&(start, entry.index())).copied();
                let index = tables.variables.len();
                tables.variables.push(variable);
                tables.events.push((start, Insn::EnterScope(index)));
                tables.events.push((end, Insn::LeaveScope(index)));
            }
        }
    }

    fn variable(&self, entry: &LocalVariable) -> Option<Variable> {
        let (name, ty) =
            (self.string(entry.name()).ok()?, self.descriptor(entry.descriptor()).ok()?);
        let local = Local { name: Some(name), ty: Some(ty), signature: None };
        Some(Variable { slot: entry.index().into(), shape: Shape::of(ty)?, local })
    }
}
