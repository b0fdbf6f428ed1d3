//! Turns a dex file's indices into members, as JVMS 5.4.3 lays down.

use dexfmt::{AccessFlags, Error, FieldIdx, MethodIdx};
use fulmar_object::define::Metadata;
use fulmar_object::{Class, DexFile, Field, Kind, Method, Result, Role, Signature};

use crate::host::Host;
use crate::linker::Linker;
use crate::vtable;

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
            let first = class.fields().partition_point(|field| field.name() < name);
            let mut named = class.fields()[first..].iter().take_while(|field| field.name() == name);
            named.find(|field| field.descriptor() == descriptor)
        };
        // The interfaces that a class adds come first in its list, and before its superclass.
        let field = std::iter::once(class).chain(class.superclasses()).find_map(|class| {
            let inherited = class.superclass.map_or(0, |parent| parent.interfaces().len());
            let added = &class.interfaces()[..class.interfaces().len() - inherited];
            declared_in(class).or_else(|| added.iter().find_map(|it| declared_in(it.get())))
        });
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
        let method = match class_method(class, &signature) {
            Some(method) => method,
            None => inherit_from_interfaces(self.metadata, class, &signature)?,
        };
        file.remember_method(index, method);
        Ok(method)
    }
}

/// A method of the class itself, or of a superclass.
fn class_method(class: &'static Class, signature: &Signature) -> Option<&'static Method> {
    let is_visible = |method: &&Method| {
        // An interface inherits only the public instance methods of `Object`.
        let is_public = method.access.contains(AccessFlags::PUBLIC) && !method.is_static();
        !method.access.contains(AccessFlags::CONSTRUCTOR) && (is_public || !class.is_interface())
    };
    let inherited = || class.superclasses().find_map(|parent| declared(parent, signature));
    declared(class, signature).or_else(|| inherited().filter(is_visible))
}

fn inherit_from_interfaces(
    metadata: &Metadata,
    class: &'static Class,
    signature: &Signature,
) -> Result<&'static Method> {
    match superinterface_method(class, signature) {
        Ok(Some(method)) if class.is_interface() => {
            Ok(metadata.stand_in(method, Role::Inherited, class))
        }
        Ok(Some(method)) => Ok(method),
        // It resolves, since a receiver may override them all. Running it fails.
        Err(rival) => {
            let owner = if class.is_interface() { class } else { rival.class() };
            Ok(metadata.stand_in(rival, Role::Conflict, owner))
        }
        Ok(None) => {
            let wanted = signature.describe(&format!("{class}."));
            Err(Kind::NoSuchMethod.because(format_args!("'{wanted}'")))
        }
    }
}

/// See [`vtable::most_specific`].
pub(super) fn superinterface_method(
    class: &Class,
    signature: &Signature,
) -> Result<Option<&'static Method>, &'static Method> {
    let candidates = class.interfaces().iter().filter_map(|it| declared(it, signature));
    vtable::most_specific(&candidates.filter(|method| method.is_virtual()).collect::<Vec<_>>())
}

fn declared(class: &Class, signature: &Signature) -> Option<&'static Method> {
    let position = class.methods().binary_search_by(|method| method.signature().compare(signature));
    Some(&class.methods()[position.ok()?])
}
