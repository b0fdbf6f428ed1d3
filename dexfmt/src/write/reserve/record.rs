//! All that the reserve holds for one name, before it is placed in a group.

use std::collections::BTreeMap;

use super::READABLE;
use super::code::{Encoder, Used};
use super::symbols::{Declared, Symbols, pseudo_type};
use crate::model::{FieldRef, MethodRef, Type};
use crate::reserve::{REMAINDER, usual_source_file};
use crate::write::WriteError;
use crate::write::package::{Owner, Plan};
use crate::write::sections::Item;
use crate::{AccessFlags, CodeItem, DebugEvent};

pub(super) struct Record {
    pub name: Type,
    pub owner: Owner,
    /// The parts of its entry that come before and after where its slots are.
    pub heading: Item,
    pub members: Item,
    /// The static values, and then each method's code. Those at the end that are empty are left out.
    pub slots: Vec<Item>,
    pub used: Used,
    pub lines: Item,
    pub description: Vec<u8>,
}

pub(super) struct Recorder<'a> {
    pub symbols: &'a Symbols,
    pub plan: &'a Plan,
    pub descriptions: &'a BTreeMap<Type, Vec<u8>>,
}

impl Recorder<'_> {
    pub fn class(&self, class: &Declared) -> Result<Record, WriteError> {
        let mut record = self.heading(class.ty, Some(class));
        record.members.uleb(class.fields.len() as u32).uleb(class.methods.len() as u32);
        for &(field, encoded) in &class.fields {
            self.field(&mut record.members, field, encoded.access);
        }
        for &(method, encoded) in &class.methods {
            let code = class.file.dex().code(encoded.code_offset).expect(READABLE);
            let locals = code.map(|code| code.registers - code.ins);
            self.method(&mut record.members, method, encoded.access, locals);
        }
        // The VM holds a method's place in 16 bits.
        if let Some((method, _)) =
            class.methods.iter().find(|it| it.0.name.mutf8().0.len() > 60_000)
        {
            return Err(WriteError::LongName(method.class));
        }
        let mut encoder = Encoder::new(self.symbols, class, record.name);
        record.slots.push(encoder.static_values());
        self.contents(record, encoder, class, |_| true)
    }

    /// What the dex leaves out of a class that it defines.
    pub fn remainder(&self, class: &Declared) -> Result<Record, WriteError> {
        let mut record = self.members(pseudo_type(REMAINDER, class.ty), &[], &[]);
        record.slots.push(Item::default());
        let encoder = Encoder::new(self.symbols, class, record.name);
        self.contents(record, encoder, class, |method| !self.plan.is_plain(method))
    }

    /// An entry that defines no class.
    pub fn members(&self, name: Type, fields: &[FieldRef], methods: &[MethodRef]) -> Record {
        let (mut record, access) = (self.heading(name, None), AccessFlags::empty());
        record.members.uleb(fields.len() as u32).uleb(methods.len() as u32);
        fields.iter().for_each(|&field| self.field(&mut record.members, field, access));
        methods.iter().for_each(|&method| self.method(&mut record.members, method, access, None));
        record
    }

    fn heading(&self, name: Type, class: Option<&Declared>) -> Record {
        let mut heading = Item::default();
        heading.type_id(self.symbols.id(name)).text(name.0.mutf8().0);
        heading.uleb(class.map_or(0, |class| class.definition.access.bits().saturating_add(1)));
        heading.type_id(class.and_then(|class| class.superclass).map(|ty| self.symbols.id(ty)));
        let interfaces = class.map_or(&[][..], |class| &class.interfaces);
        heading.uleb(interfaces.len() as u32);
        interfaces.iter().for_each(|&ty| _ = heading.type_id(self.symbols.id(ty)));
        let (members, slots, used, lines, description) = Default::default();
        Record { name, owner: Owner::Container, heading, members, slots, used, lines, description }
    }

    fn field(&self, item: &mut Item, field: FieldRef, access: AccessFlags) {
        item.text(field.name.mutf8().0).uleb(access.bits()).u8(field.ty.shorty());
        self.references(item, [field.ty]);
    }

    fn method(&self, item: &mut Item, method: MethodRef, access: AccessFlags, locals: Option<u16>) {
        let proto = method.proto;
        item.text(method.name.mutf8().0).text(proto.shorty().mutf8().0);
        self.references(item, [proto.return_type].into_iter().chain(proto.parameters.to_vec()));
        item.uleb(access.bits()).uleb(locals.map_or(0, |locals| u32::from(locals) + 1));
    }

    fn references(&self, item: &mut Item, types: impl IntoIterator<Item = Type>) {
        for ty in types.into_iter().filter(|ty| ty.is_reference()) {
            item.type_id(self.symbols.id(ty));
        }
    }

    /// Adds the description, and the code and the lines of the methods that are wanted.
    fn contents(
        &self,
        mut record: Record,
        mut encoder: Encoder,
        class: &Declared,
        is_wanted: impl Fn(MethodRef) -> bool,
    ) -> Result<Record, WriteError> {
        source_file(&mut record.lines, class);
        let mut line = 0;
        for &(method, encoded) in &class.methods {
            let code = class.file.dex().code(encoded.code_offset).expect(READABLE);
            let code = code.filter(|_| is_wanted(method));
            let findings = self.plan.findings.get(&method).map_or(&[][..], Vec::as_slice);
            let slot = code.map(|code| encoder.code(code, findings)).transpose();
            record.slots.push(slot.map_err(|it| WriteError::Code(method, it))?.unwrap_or_default());
            line_table(&mut record.lines, code, &mut line);
        }
        while record.slots.pop_if(|slot| slot.len() == 0).is_some() {}
        if encoder.used.most() >= u16::MAX.into() {
            return Err(WriteError::TooManySymbols(class.ty));
        }
        let description = self.descriptions.get(&class.ty).cloned().unwrap_or_default();
        Ok(Record { owner: Owner::Class(class.ty), used: encoder.used, description, ..record })
    }
}

fn source_file(item: &mut Item, class: &Declared) {
    let name = class.definition.source_file.map(|it| class.file.dex().string(it).expect(READABLE));
    match name {
        None => item.u8(0),
        Some(name) if name.0 == usual_source_file(class.ty.0.mutf8()) => item.u8(1),
        Some(name) => item.u8(2).text(name.0),
    };
}

fn line_table(item: &mut Item, code: Option<CodeItem>, last_line: &mut u32) {
    let events = code.into_iter().flat_map(|code| code.debug_info().expect(READABLE).events());
    let start = |event: crate::Result<_>| match event.expect(READABLE) {
        (address, DebugEvent::Line(line)) => Some((address, line)),
        _ => None,
    };
    let (starts, mut last_address): (Vec<(u32, u32)>, _) = (events.filter_map(start).collect(), 0);
    item.uleb(starts.len() as u32);
    for (address, line) in starts {
        item.uleb(address - last_address).sleb(line.wrapping_sub(*last_line) as i32);
        (last_address, *last_line) = (address, line);
    }
}
