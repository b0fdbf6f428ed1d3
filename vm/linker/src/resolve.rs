//! Turns a dex file's indices into members.

use dexfmt::{Error, FieldIdx, MethodIdx};
use fulmar_object::define::Metadata;
use fulmar_object::{Class, DexFile, Field, Kind, Method, Result, Role, Signature};

use crate::hierarchy::{Classes, Declared, Found, declared_field, declared_method};
use crate::host::Host;
use crate::linker::Linker;

impl Linker {
    pub fn resolve_field(
        &self,
        host: &mut dyn Host,
        file: &'static DexFile,
        index: FieldIdx,
    ) -> Result<&'static Field> {
        if let Some(field) = file.resolved_field(index) {
            return Ok(field);
        }
        if !DexFile::can_remember(index.0) {
            return Err(Error::Index("field", index.0).into());
        }
        let id = file.dex.field(index)?;
        let class = self.resolve_class(host, file, id.class)?;
        let (name, descriptor) = (file.dex.string(id.name)?, file.dex.descriptor(id.ty)?);
        let declared_in = |class: &'static Class| {
            if class.file.is_some_and(|origin| std::ptr::eq(origin.get(), file))
                && let Ok(position) = class.fields().binary_search_by_key(&index, Field::index)
            {
                return Some(&class.fields()[position]);
            }
            declared_field(class, name, descriptor)
        };
        let field = field_in(class, &declared_in);
        let field = field.ok_or_else(|| Kind::NoSuchField.because(name))?;
        file.remember_field(index, field);
        Ok(field)
    }

    pub fn resolve_method(
        &self,
        host: &mut dyn Host,
        file: &'static DexFile,
        index: MethodIdx,
    ) -> Result<&'static Method> {
        if let Some(method) = file.resolved_method(index) {
            return Ok(method);
        }
        if !DexFile::can_remember(index.0) {
            return Err(Error::Index("method", index.0).into());
        }
        let signature = Signature::new(file, index)?;
        let class = self.resolve_class(host, file, signature.class())?;
        let method = match method_in(class, &|class| declared_method(class, &signature)) {
            Found::Declared(method) => method.member,
            inherited => inherit(self.metadata, class, &inherited).ok_or_else(|| {
                let wanted = signature.describe(&format!("{class}."));
                Kind::NoSuchMethod.because(format_args!("'{wanted}'"))
            })?,
        };
        file.remember_method(index, method);
        Ok(method)
    }
}

pub(crate) fn field_in(
    named: &'static Class,
    declared: &dyn Fn(&'static Class) -> Option<&'static Field>,
) -> Option<&'static Field> {
    fulmar_resolution::resolve_field(&Classes::default(), named, declared)
}

pub(crate) fn method_in<'a>(named: &'a Class, declared: Declared<'a, '_>) -> Found<'a> {
    fulmar_resolution::resolve_method(&Classes::default(), named, declared)
}

/// What a reference that names the class `named` resolves to, when only superinterfaces have the
/// method. See [`Role`].
fn inherit(metadata: &Metadata, named: &'static Class, found: &Found) -> Option<&'static Method> {
    let method = found.method()?.member;
    Some(match (found.is_conflict(), named.is_interface()) {
        (false, false) => method,
        (false, true) => metadata.stand_in(method, Role::Inherited, named),
        (true, false) => metadata.stand_in(method, Role::Conflict, method.class()),
        (true, true) => metadata.stand_in(method, Role::Conflict, named),
    })
}
