//! The disassembler. It writes symbols and instructions as smali does, but with addresses for
//! labels, since those are what the VM's errors and logs give.

mod class;
mod instruction;
mod value;

use crate::{Dex, MethodHandleItem, Result};
use crate::{FieldIdx, MethodHandleIdx, MethodIdx, ProtoIdx, StringIdx, TypeIdx};

#[derive(Clone, Copy)]
pub struct Disassembler<'a>(pub Dex<'a>);

impl Disassembler<'_> {
    /// Unquoted, but with control characters escaped: a name may hold any.
    pub fn name(&self, index: StringIdx) -> Result<String> {
        let mut name = String::new();
        for letter in self.0.string(index)?.to_str_lossy().chars() {
            match letter.is_control() {
                true => name += &format!("\\u{:04x}", letter as u32),
                false => name.push(letter),
            }
        }
        Ok(name)
    }

    pub fn literal(&self, index: StringIdx) -> Result<String> {
        Ok(format!("{:?}", self.0.string(index)?))
    }

    pub fn ty(&self, index: TypeIdx) -> Result<String> {
        self.name(self.0.descriptor_index(index)?)
    }

    pub fn proto(&self, index: ProtoIdx) -> Result<String> {
        let proto = self.0.proto(index)?;
        let parameters: Result<String> = proto.parameters.iter().map(|ty| self.ty(ty)).collect();
        Ok(format!("({}){}", parameters?, self.ty(proto.return_type)?))
    }

    pub fn field(&self, index: FieldIdx) -> Result<String> {
        let id = self.0.field(index)?;
        Ok(format!("{}->{}:{}", self.ty(id.class)?, self.name(id.name)?, self.ty(id.ty)?))
    }

    pub fn method(&self, index: MethodIdx) -> Result<String> {
        let id = self.0.method(index)?;
        Ok(format!("{}->{}{}", self.ty(id.class)?, self.name(id.name)?, self.proto(id.proto)?))
    }

    fn method_handle(&self, index: MethodHandleIdx) -> Result<String> {
        let (kind, member) = match self.0.method_handle(index)? {
            MethodHandleItem::Field(kind, field) => (kind, self.field(field)?),
            MethodHandleItem::Method(kind, method) => (kind, self.method(method)?),
        };
        Ok(format!("{}@{member}", kind.name()))
    }
}

fn comma_separated(parts: impl Iterator<Item = Result<String>>) -> Result<String> {
    Ok(parts.collect::<Result<Vec<_>>>()?.join(", "))
}
