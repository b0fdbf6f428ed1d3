//! From indices to symbols.

use super::Lifter;
use crate::model::{FieldRef, Member, MethodHandle, MethodRef, Proto, Str, Type};
use crate::{Error, MethodHandleItem, Result, TypeList, descriptor};
use crate::{FieldIdx, MethodHandleIdx, MethodIdx, ProtoIdx, StringIdx, TypeIdx};

impl Lifter<'_> {
    pub fn string(&self, index: StringIdx) -> Result<Str> {
        self.strings.get(index.0, || {
            let bytes = self.dex.string(index)?.0;
            self.spend(bytes.len())?;
            let text = Str::from_mutf8(bytes);
            if text.mutf8().0 == bytes { Ok(text) } else { Err(Error::Malformed("string")) }
        })
    }

    pub(super) fn optional_string(&self, index: Option<StringIdx>) -> Result<Option<Str>> {
        index.map(|index| self.string(index)).transpose()
    }

    pub fn ty(&self, index: TypeIdx) -> Result<Type> {
        self.types.get(index.0, || {
            let text = self.string(self.dex.descriptor_index(index)?)?;
            self.spend(text.mutf8().0.len())?;
            let valid = descriptor::is_valid(text.mutf8().0);
            valid.then_some(Type(text)).ok_or(Error::Malformed("type descriptor"))
        })
    }

    pub(super) fn optional_type(&self, index: Option<TypeIdx>) -> Result<Option<Type>> {
        index.map(|index| self.ty(index)).transpose()
    }

    /// A type that a value can have.
    fn value_type(&self, index: TypeIdx) -> Result<Type> {
        Some(self.ty(index)?).filter(|&ty| ty != "V").ok_or(Error::Malformed("use of void"))
    }

    pub(crate) fn type_list(&self, list: TypeList) -> Result<Vec<Type>> {
        self.spend(list.len())?;
        list.iter().map(|index| self.value_type(index)).collect()
    }

    pub fn proto(&self, index: ProtoIdx) -> Result<Proto> {
        self.protos.get(index.0, || {
            let id = self.dex.proto(index)?;
            Ok(Proto::new(self.ty(id.return_type)?, &self.type_list(id.parameters)?))
        })
    }

    pub fn field_ref(&self, index: FieldIdx) -> Result<FieldRef> {
        self.fields.get(index.0, || {
            let id = self.dex.field(index)?;
            Ok(FieldRef::new(self.ty(id.class)?, self.string(id.name)?, self.value_type(id.ty)?))
        })
    }

    pub fn method_ref(&self, index: MethodIdx) -> Result<MethodRef> {
        self.methods.get(index.0, || {
            let id = self.dex.method(index)?;
            Ok(MethodRef::new(self.ty(id.class)?, self.string(id.name)?, self.proto(id.proto)?))
        })
    }

    pub(super) fn method_handle(&self, index: MethodHandleIdx) -> Result<MethodHandle> {
        let (kind, member) = match self.dex.method_handle(index)? {
            MethodHandleItem::Field(kind, index) => (kind, Member::Field(self.field_ref(index)?)),
            MethodHandleItem::Method(kind, index) => {
                (kind, Member::Method(self.method_ref(index)?))
            }
        };
        Ok(MethodHandle { kind, member })
    }
}
