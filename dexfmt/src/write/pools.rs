//! Gathers a file's symbols, and numbers them in the order that the format requires.

use super::WriteError;
use super::sections::{Item, Place, Sections};
use crate::descriptor;
use crate::layout::{NO_INDEX, Section};
use crate::model::{Class, FieldRef, Member, Method, MethodHandle, MethodRef, Proto, Str, Type};
use crate::model::{Symbol, Symbols};
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// Instructions hold 16-bit indices, but for strings.
const INDEX_LIMIT: usize = 1 << 16;

pub struct Pool<T> {
    pub entries: Vec<T>,
    indices: FxHashMap<T, u32>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), indices: FxHashMap::default() }
    }
}

impl<T: Copy + Eq + Hash> Pool<T> {
    /// Whether it is new.
    fn add(&mut self, symbol: T) -> bool {
        let new = self.indices.insert(symbol, NO_INDEX).is_none();
        if new {
            self.entries.push(symbol);
        }
        new
    }

    fn number<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.entries.sort_by_cached_key(key);
        self.indices.extend(self.entries.iter().copied().zip(0..));
    }

    pub fn index(&self, symbol: T) -> u32 {
        self.indices[&symbol]
    }

    pub fn optional_index(&self, symbol: Option<T>) -> u32 {
        symbol.map_or(NO_INDEX, |symbol| self.index(symbol))
    }

    fn short_index(&self, symbol: T) -> u16 {
        self.index(symbol) as u16
    }
}

#[derive(Default)]
pub struct Pools {
    pub strings: Pool<Str>,
    pub types: Pool<Type>,
    pub protos: Pool<Proto>,
    pub fields: Pool<FieldRef>,
    pub methods: Pool<MethodRef>,
    pub method_handles: Pool<MethodHandle>,
    /// They are not shared, and are numbered as code is written.
    pub call_site_count: usize,
}

impl Pools {
    pub fn new(classes: &[&Class]) -> Result<Self, WriteError> {
        let mut pools = Self::default();
        classes.iter().for_each(|class| pools.add_class(class));
        pools.check_limits()?;
        pools.check_descriptors()?;
        pools.number();
        Ok(pools)
    }

    pub fn add_class(&mut self, class: &Class) {
        class.symbols(&mut |symbol| self.add(symbol));
        let insns = class.methods.iter().flat_map(|method| &method.code).flat_map(|c| c.insns());
        self.call_site_count +=
            insns.filter(|insn| insn.opcode.op() == crate::Op::InvokeCustom).count();
    }

    pub fn add_method(&mut self, method: &Method) {
        method.symbols(&mut |symbol| self.add(symbol));
    }

    fn add(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::String(text) => _ = self.strings.add(text),
            Symbol::Type(ty) if self.types.add(ty) => self.add(Symbol::String(ty.0)),
            Symbol::Proto(proto) if self.protos.add(proto) => {
                self.add(Symbol::String(proto.shorty()));
                self.add(Symbol::Type(proto.return_type));
                proto.parameters.iter().for_each(|&ty| self.add(Symbol::Type(ty)));
            }
            Symbol::Field(field) if self.fields.add(field) => {
                self.add(Symbol::Type(field.class));
                self.add(Symbol::String(field.name));
                self.add(Symbol::Type(field.ty));
            }
            Symbol::Method(method) if self.methods.add(method) => {
                self.add(Symbol::Type(method.class));
                self.add(Symbol::String(method.name));
                self.add(Symbol::Proto(method.proto));
            }
            Symbol::MethodHandle(handle) if self.method_handles.add(handle) => {
                self.add(match handle.member {
                    Member::Field(field) => Symbol::Field(field),
                    Member::Method(method) => Symbol::Method(method),
                });
            }
            _ => {}
        }
    }

    fn check_descriptors(&self) -> Result<(), WriteError> {
        if let Some(&ty) =
            self.types.entries.iter().find(|ty| !descriptor::is_valid(ty.0.mutf8().0))
        {
            return Err(WriteError::NotAType(ty));
        }
        match self.protos.entries.iter().find(|it| it.parameters.len() > descriptor::MAX_PARAMETERS)
        {
            Some(proto) => Err(WriteError::TooManyParameters(proto.parameters.len())),
            None => Ok(()),
        }
    }

    /// The size of the largest pool.
    pub fn largest(&self) -> usize {
        let Self { strings, types, fields, methods, .. } = self;
        let sizes = [types.entries.len(), fields.entries.len(), methods.entries.len()];
        sizes.into_iter().fold(strings.entries.len(), usize::max)
    }

    pub fn check_limits(&self) -> Result<(), WriteError> {
        let pools = [
            ("method", self.methods.entries.len(), INDEX_LIMIT),
            ("field", self.fields.entries.len(), INDEX_LIMIT),
            // Android keeps the last index of these two to mean none.
            ("type", self.types.entries.len(), INDEX_LIMIT - 1),
            ("prototype", self.protos.entries.len(), INDEX_LIMIT - 1),
            ("method handle", self.method_handles.entries.len(), INDEX_LIMIT),
            ("call site", self.call_site_count, INDEX_LIMIT),
        ];
        match pools.into_iter().find(|(_, count, limit)| count > limit) {
            Some((pool, count, limit)) => Err(WriteError::TooManyReferences { pool, count, limit }),
            None => Ok(()),
        }
    }

    /// Text is compared once, for the strings. The other pools sort by the indices of their parts.
    fn number(&mut self) {
        let Self { strings, types, protos, fields, methods, method_handles, .. } = self;
        strings.number(|text| text.mutf8());
        types.number(|ty| strings.index(ty.0));
        protos.number(|proto| {
            let parameters: Vec<_> = proto.parameters.iter().map(|&ty| types.index(ty)).collect();
            (types.index(proto.return_type), parameters)
        });
        fields.number(|id| (types.index(id.class), strings.index(id.name), types.index(id.ty)));
        methods
            .number(|id| (types.index(id.class), strings.index(id.name), protos.index(id.proto)));
        method_handles.number(|&handle| handle);
    }

    pub fn needs_version_38(&self) -> bool {
        !self.method_handles.entries.is_empty()
    }

    pub fn write(&self, sections: &mut Sections) {
        let Self { strings, types, protos, fields, methods, method_handles, .. } = self;
        let mut item = Item::default();
        for text in &strings.entries {
            let text = text.mutf8();
            item.uleb(text.utf16().count() as u32).bytes(text.0).u8(0);
            let data = sections.add(Section::StringData, &mut item);
            sections.add(Section::StringIds, item.link(Some(data)));
        }
        for ty in &types.entries {
            sections.add(Section::TypeIds, item.u32(strings.index(ty.0)));
        }
        for proto in &protos.entries {
            item.u32(strings.index(proto.shorty())).u32(types.index(proto.return_type));
            item.link(self.type_list(proto.parameters, sections));
            sections.add(Section::ProtoIds, &mut item);
        }
        for field in &fields.entries {
            item.u16(types.short_index(field.class)).u16(types.short_index(field.ty));
            sections.add(Section::FieldIds, item.u32(strings.index(field.name)));
        }
        for method in &methods.entries {
            item.u16(types.short_index(method.class)).u16(protos.short_index(method.proto));
            sections.add(Section::MethodIds, item.u32(strings.index(method.name)));
        }
        for handle in &method_handles.entries {
            let member = match handle.member {
                Member::Field(field) => fields.index(field),
                Member::Method(method) => methods.index(method),
            };
            sections.add(Section::MethodHandles, item.u32(handle.kind as u32).u32(member));
        }
    }

    pub fn type_list(&self, types: &[Type], sections: &mut Sections) -> Option<Place> {
        types.first()?;
        let mut item = Item::default();
        item.u32(types.len() as u32);
        for &ty in types {
            item.u16(self.types.short_index(ty));
        }
        Some(sections.share(Section::TypeLists, &mut item))
    }
}
