//! Turns indices into members.

use dexfmt::reserve::MemberRef;
use dexfmt::{Error, FieldIdx, MethodIdx};
use fulmar_object::define::Metadata;
use fulmar_object::{Class, DexFile, Field, FieldSignature, Kind, Method, Result, Role, Signature};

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
        let symbol = file.symbols.field(index).transpose()?;
        let class = match symbol {
            Some(symbol) => self.loader(host).load(host, symbol.named())?,
            None => self.resolve_class(host, file, file.dex.field(index)?.class)?,
        };
        let fields = class.fields();
        let position = match symbol {
            Some(symbol) => own_position(symbol),
            None if class.file.is_some_and(|it| it.has_dex_of(file)) => {
                fields.binary_search_by_key(&Some(index), Field::index).ok()
            }
            None => None,
        };
        let field = match position.and_then(|position| fields.get(position)) {
            Some(field) => field,
            None => {
                let signature = FieldSignature::new(file, index)?;
                let field = field_in(class, &|class| declared_field(class, &signature));
                field.ok_or_else(|| Kind::NoSuchField.because(signature.name))?
            }
        };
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
        let symbol = file.symbols.method(index).transpose()?;
        let class = match symbol {
            Some(symbol) => self.loader(host).load(host, symbol.named())?,
            None => self.resolve_class(host, file, file.dex.method(index)?.class)?,
        };
        let method = match symbol.and_then(own_position).and_then(|at| class.methods().get(at)) {
            Some(method) => method,
            None => self.search_method(class, &Signature::new(file, index)?)?,
        };
        file.remember_method(index, method);
        Ok(method)
    }

    fn search_method(
        &self,
        class: &'static Class,
        signature: &Signature,
    ) -> Result<&'static Method> {
        match method_in(class, &|class| declared_method(class, signature)) {
            Found::Declared(method) => Ok(method.member),
            inherited => inherit(self.metadata, class, &inherited).ok_or_else(|| {
                let wanted = signature.describe(&format!("{class}."));
                Kind::NoSuchMethod.because(format_args!("'{wanted}'"))
            }),
        }
    }
}

/// Where the class that a symbol names declares the member, if it does.
fn own_position(symbol: MemberRef) -> Option<usize> {
    (symbol.declarer() == symbol.named()).then_some(symbol.position().into())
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
