//! Turns constant pool entries into symbols.

use anyhow::{Context, Result, bail, ensure};
use dexfmt::model::{FieldRef, Member, MethodHandle, MethodRef, Proto, Str, Type};
use dexfmt::{HandleKind, descriptor};
use noak::reader::cpool::{self, ConstantPool, Index, Item, MethodKind};

use super::ClassFile;
use crate::stack::{Constant, Dynamic};

/// Dynamic constants may be each other's arguments, even in a cycle. This many are followed.
const MAX_NESTED_CONSTANTS: u32 = 4096;
const MAX_CONSTANT_DEPTH: u32 = 32;

/// The entries that code names again and again, and so are worth remembering.
#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Class(Type),
    Field(FieldRef),
    Method(MethodRef),
}

pub(super) fn class_type<'a>(pool: &ConstantPool<'a>, at: Index<cpool::Class<'a>>) -> Result<Type> {
    let name = pool.get(pool.get(at)?.name)?.content.as_bytes();
    let descriptor = if name.starts_with(b"[") { name } else { &[b"L", name, b";"].concat() };
    checked_type(Str::from_mutf8(descriptor))
}

fn checked_type(descriptor: Str) -> Result<Type> {
    let is_valid = descriptor::is_valid(descriptor.mutf8().0) && descriptor != "V";
    ensure!(is_valid, "{descriptor:?} is not a type");
    Ok(Type(descriptor))
}

impl<'a> ClassFile<'a> {
    fn item<I>(&self, at: Index<I>) -> Result<&Item<'a>> {
        Ok(self.class.pool().get(Index::<Item>::new(at.as_u16())?)?)
    }

    pub(super) fn string(&self, at: Index<cpool::Utf8<'_>>) -> Result<Str> {
        match self.item(at)? {
            Item::Utf8(text) => Ok(Str::from_mutf8(text.content.as_bytes())),
            _ => bail!("constant {} is not text", at.as_u16()),
        }
    }

    pub(super) fn descriptor(&self, at: Index<cpool::Utf8<'_>>) -> Result<Type> {
        checked_type(self.string(at)?)
    }

    pub(super) fn proto(&self, at: Index<cpool::Utf8<'_>>) -> Result<Proto> {
        let text = self.string(at)?;
        let is_valid = |proto: &Proto| {
            let mut types = proto.parameters.iter().chain([&proto.return_type]);
            types.all(|ty| descriptor::is_valid(ty.0.mutf8().0))
        };
        Proto::parse(text.as_str())
            .filter(is_valid)
            .with_context(|| format!("{text:?} is not a method's type"))
    }

    fn symbol<I>(&self, at: Index<I>) -> Result<Symbol> {
        let item = self.item(at)?;
        let cache = &self.symbols[at.as_u16() as usize];
        if let Some(&symbol) = cache.get() {
            return Ok(symbol);
        }
        let pool = self.class.pool();
        let symbol = match *item {
            Item::Class(_) => Symbol::Class(class_type(pool, Index::new(at.as_u16())?)?),
            Item::FieldRef(cpool::FieldRef { class, name_and_type }) => {
                let cpool::NameAndType { name, descriptor } = *pool.get(name_and_type)?;
                let (name, ty) = (self.string(name)?, self.descriptor(descriptor)?);
                Symbol::Field(FieldRef::new(self.class_at(class)?, name, ty))
            }
            Item::MethodRef(cpool::MethodRef { class, name_and_type })
            | Item::InterfaceMethodRef(cpool::InterfaceMethodRef { class, name_and_type }) => {
                Symbol::Method(self.method_in(class, name_and_type)?)
            }
            _ => bail!("constant {} is not a class or a member", at.as_u16()),
        };
        Ok(*cache.get_or_init(|| symbol))
    }

    pub(super) fn class_at(&self, at: Index<cpool::Class<'a>>) -> Result<Type> {
        // Checked first, or a member that names itself as its class would never finish.
        self.class.pool().get(at)?;
        let Symbol::Class(ty) = self.symbol(at)? else { unreachable!("the entry is a class") };
        Ok(ty)
    }

    pub(super) fn field_at<I>(&self, at: Index<I>) -> Result<FieldRef> {
        match self.symbol(at)? {
            Symbol::Field(field) => Ok(field),
            _ => bail!("constant {} is not a field", at.as_u16()),
        }
    }

    pub(super) fn method_at<I>(&self, at: Index<I>) -> Result<MethodRef> {
        match self.symbol(at)? {
            Symbol::Method(method) => Ok(method),
            _ => bail!("constant {} is not a method", at.as_u16()),
        }
    }

    pub(super) fn method_in(
        &self,
        class: Index<cpool::Class<'a>>,
        name_and_type: Index<cpool::NameAndType<'a>>,
    ) -> Result<MethodRef> {
        let cpool::NameAndType { name, descriptor } = *self.class.pool().get(name_and_type)?;
        Ok(MethodRef::new(self.class_at(class)?, self.string(name)?, self.proto(descriptor)?))
    }

    pub(super) fn constant<I>(&self, at: Index<I>) -> Result<Constant> {
        self.nested_constant(at, &mut Nesting::default())
    }

    pub(super) fn call_site(&self, at: Index<cpool::InvokeDynamic<'a>>) -> Result<Dynamic<Proto>> {
        let site = self.class.pool().get(at)?;
        let parts = (at.as_u16(), site.bootstrap_method_attr, site.name_and_type);
        self.dynamic(parts, Self::proto, &mut Nesting::default())
    }

    fn nested_constant<I>(&self, at: Index<I>, nesting: &mut Nesting) -> Result<Constant> {
        Ok(match self.item(at)? {
            Item::Integer(number) => Constant::Int(number.value),
            Item::Long(number) => Constant::Long(number.value),
            Item::Float(number) => Constant::Float(number.value.to_bits()),
            Item::Double(number) => Constant::Double(number.value.to_bits()),
            Item::String(text) => Constant::String(self.string(text.string)?),
            Item::Class(_) => Constant::Class(self.class_at(Index::new(at.as_u16())?)?),
            Item::MethodType(ty) => Constant::MethodType(self.proto(ty.descriptor)?),
            Item::MethodHandle(handle) => Constant::MethodHandle(self.handle(handle)?),
            Item::Dynamic(constant) => {
                let parts = (at.as_u16(), constant.bootstrap_method_attr, constant.name_and_type);
                Constant::Dynamic(Box::new(self.dynamic(parts, Self::descriptor, nesting)?))
            }
            _ => bail!("constant {} is not a value", at.as_u16()),
        })
    }

    fn dynamic<T>(
        &self,
        (id, bootstrap, name_and_type): (u16, u16, Index<cpool::NameAndType<'a>>),
        read_type: fn(&Self, Index<cpool::Utf8<'_>>) -> Result<T>,
        nesting: &mut Nesting,
    ) -> Result<Dynamic<T>> {
        nesting.count += 1;
        nesting.depth += 1;
        ensure!(
            nesting.count <= MAX_NESTED_CONSTANTS && nesting.depth <= MAX_CONSTANT_DEPTH,
            "dynamic constants nest more than {MAX_CONSTANT_DEPTH} deep or \
             {MAX_NESTED_CONSTANTS} in all"
        );
        let pool = self.class.pool();
        let entry = self.bootstraps.get(bootstrap as usize).context("missing bootstrap method")?;
        let arguments = entry.arguments().into_iter().map(|at| self.nested_constant(at?, nesting));
        let arguments = arguments.collect::<Result<_>>()?;
        nesting.depth -= 1;
        let cpool::NameAndType { name, descriptor } = *pool.get(name_and_type)?;
        Ok(Dynamic {
            id: id.into(),
            bootstrap: self.handle(pool.get(entry.method_ref())?)?,
            arguments,
            name: self.string(name)?,
            ty: read_type(self, descriptor)?,
        })
    }

    fn handle(&self, handle: &cpool::MethodHandle<'a>) -> Result<MethodHandle> {
        let kind = match handle.kind {
            MethodKind::GetField => HandleKind::InstanceGet,
            MethodKind::GetStatic => HandleKind::StaticGet,
            MethodKind::PutField => HandleKind::InstancePut,
            MethodKind::PutStatic => HandleKind::StaticPut,
            MethodKind::InvokeVirtual => HandleKind::InvokeInstance,
            MethodKind::InvokeStatic => HandleKind::InvokeStatic,
            MethodKind::InvokeSpecial => HandleKind::InvokeDirect,
            MethodKind::NewInvokeSpecial => HandleKind::InvokeConstructor,
            MethodKind::InvokeInterface => HandleKind::InvokeInterface,
        };
        let member = match kind.is_field() {
            true => Member::Field(self.field_at(handle.reference)?),
            false => Member::Method(self.method_at(handle.reference)?),
        };
        Ok(MethodHandle { kind, member })
    }

    pub fn is_own_private(&self, method: MethodRef) -> bool {
        method.class == self.ty
            && self.method_index(method.name, method.proto).is_some_and(|index| {
                self.methods[index].access_flags().contains(noak::AccessFlags::PRIVATE)
            })
    }
}

#[derive(Default)]
struct Nesting {
    count: u32,
    depth: u32,
}
