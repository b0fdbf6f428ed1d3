//! A class and its members, without their code.

use anyhow::{Context, Result, bail, ensure};
use dexfmt::AccessFlags;
use dexfmt::model::{Class, Field, FieldRef, Member, Method, MethodRef, Type, Value};
use noak::reader;
use rustc_hash::FxHashSet;

use super::{Attributes, ClassFile, find};
use crate::stack::Constant;

/// The flags that dex allows. The JVM ignores any others.
const CLASS_FLAGS: u32 = 0x7611;
const FIELD_FLAGS: u32 = 0x50df;
const METHOD_FLAGS: u32 = 0x1dff;

impl<'a> ClassFile<'a> {
    /// Everything but code. Methods are in the class file's order.
    pub fn declaration(&self) -> Result<Class> {
        let attributes = self.class.attributes();
        let mut access = self.access(self.class.access_flags(), CLASS_FLAGS, &attributes)?;
        if access.contains(AccessFlags::INTERFACE) {
            // Compilers before Java 6 could leave it out.
            access |= AccessFlags::ABSTRACT;
        }
        let superclass = self.class.super_class().map(|at| self.class_at(at)).transpose()?;
        let mut class = Class::new(self.ty, access, superclass);
        for interface in self.class.interfaces() {
            class.interfaces.push(self.class_at(interface?)?);
        }
        for ty in class.supertypes().chain([self.ty]) {
            ensure!(ty.component().is_none(), "the array type {ty} stands where a class must");
        }
        if let Some(source) = find!(self, attributes, SourceFile) {
            class.source_file = Some(self.string(source.source_file())?);
        }
        class.annotations = self.annotations(&attributes)?;
        class.annotations.extend(self.class_metadata()?);

        let mut seen = FxHashSet::default();
        for field in self.class.fields() {
            let field = self.field(&field?)?;
            ensure!(seen.insert(field.id), "field {} is defined twice", field.id.name);
            class.fields.push(field);
        }
        class.methods = self.methods.iter().map(|it| self.method(it)).collect::<Result<_>>()?;
        Ok(class)
    }

    /// The private and protected members, at much less cost than the whole declaration.
    pub fn restricted_members(&self) -> Result<Vec<(Member, AccessFlags)>> {
        let restricted = |flags: noak::AccessFlags| {
            let access = AccessFlags::from_bits_retain(flags.bits().into());
            access.intersects(AccessFlags::PRIVATE | AccessFlags::PROTECTED).then_some(access)
        };
        let mut members = Vec::new();
        for field in self.class.fields() {
            let field = field?;
            if let Some(access) = restricted(field.access_flags()) {
                members.push((Member::Field(self.field_id(&field)?), access));
            }
        }
        for (&(name, proto), &index) in &self.method_indices {
            if let Some(access) = restricted(self.methods[index].access_flags()) {
                members.push((Member::Method(MethodRef::new(self.ty, name, proto)), access));
            }
        }
        Ok(members)
    }

    fn field_id(&self, field: &reader::Field<'a>) -> Result<FieldRef> {
        Ok(FieldRef::new(self.ty, self.string(field.name())?, self.descriptor(field.descriptor())?))
    }

    fn access(
        &self,
        flags: noak::AccessFlags,
        allowed: u32,
        attributes: &Attributes<'a>,
    ) -> Result<AccessFlags> {
        let mut access = AccessFlags::from_bits_retain(flags.bits() as u32 & allowed);
        if find!(self, attributes, Synthetic).is_some() {
            access |= AccessFlags::SYNTHETIC;
        }
        Ok(access)
    }

    fn field(&self, source: &reader::Field<'a>) -> Result<Field> {
        let id = self.field_id(source)?;
        let attributes = source.attributes();
        let access = self.access(source.access_flags(), FIELD_FLAGS, &attributes)?;
        let mut field = Field::new(id, access);
        if field.is_static()
            && let Some(constant) = find!(self, attributes, ConstantValue)
        {
            let value = typed_value(self.constant(constant.value())?, id.ty);
            field.value = Some(value.with_context(|| format!("field {}", id.name))?);
        }
        field.annotations = self.annotations(&attributes)?;
        Ok(field)
    }

    fn method(&self, source: &reader::Method<'a>) -> Result<Method> {
        let (name, proto) = (self.string(source.name())?, self.proto(source.descriptor())?);
        let attributes = source.attributes();
        let mut access = self.access(source.access_flags(), METHOD_FLAGS, &attributes)?;
        if name == "<clinit>" {
            access = access & AccessFlags::SYNTHETIC | AccessFlags::STATIC;
        }
        if access.contains(AccessFlags::SYNCHRONIZED) {
            access |= AccessFlags::DECLARED_SYNCHRONIZED;
            access.set(AccessFlags::SYNCHRONIZED, access.contains(AccessFlags::NATIVE));
        }
        let mut method = Method::new(MethodRef::new(self.ty, name, proto), access, None);
        method.annotations = self.annotations(&attributes)?;
        method.annotations.extend(self.method_metadata(&attributes)?);
        method.parameter_annotations = self.parameter_annotations(&attributes)?;
        Ok(method)
    }
}

/// Class files keep every small integer as an `int`; dex keeps the field's own type.
pub(super) fn typed_value(constant: Constant, ty: Type) -> Result<Value> {
    Ok(match (constant, ty.shorty()) {
        (Constant::Int(value), b'Z') => Value::Boolean(value & 1 != 0),
        (Constant::Int(value), b'B') => Value::Byte(value as i8),
        (Constant::Int(value), b'S') => Value::Short(value as i16),
        (Constant::Int(value), b'C') => Value::Char(value as u16),
        (Constant::Int(value), b'I') => Value::Int(value),
        (Constant::Long(value), b'J') => Value::Long(value),
        (Constant::Float(bits), b'F') => Value::Float(bits),
        (Constant::Double(bits), b'D') => Value::Double(bits),
        (Constant::String(text), b'L') => Value::String(text),
        _ => bail!("the constant is not of type {ty}"),
    })
}
