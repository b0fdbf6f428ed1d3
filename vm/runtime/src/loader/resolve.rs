//! Turns a dex file's indices into classes, members and strings, as JVMS 5.4.3 lays down.

use dexfmt::{AccessFlags, Error, FieldIdx, MethodIdx, StringIdx, TypeIdx};

use super::{DexFile, vtable, with_linker};
use crate::class::{Class, Field, Method, Role, Signature};
use crate::fault::{Fault, Kind, OrThrow, Result};
use crate::heap::{Object, roots};
use crate::strings;
use crate::thread::Thread;

impl DexFile {
    pub fn resolve_class(
        &'static self,
        thread: &Thread,
        index: TypeIdx,
    ) -> Result<&'static Class, Fault> {
        match self.resolved_class(index) {
            Some(class) => Ok(class),
            None => with_linker(thread, |linker| linker.resolve(thread, self, index)),
        }
    }

    pub fn resolve_field(
        &'static self,
        thread: &Thread,
        index: FieldIdx,
    ) -> Result<&'static Field, Fault> {
        if let Some(field) = self.resolved_field(index) {
            return Ok(field);
        }
        self.fields.get(index.as_usize()).ok_or(Error::Index("field", index.0))?;
        let id = self.dex.field(index)?;
        let class = self.resolve_class(thread, id.class)?;
        let (name, descriptor) = (self.dex.string(id.name)?, self.dex.descriptor(id.ty)?);
        let declared_in = |class: &'static Class| {
            if class.origin.is_some_and(|(file, _)| std::ptr::eq(file.get(), self))
                && let Ok(position) = class.fields.binary_search_by_key(&index, Field::index)
            {
                return Some(&class.fields[position]);
            }
            let first = class.fields.partition_point(|field| field.name() < name);
            let mut named = class.fields[first..].iter().take_while(|field| field.name() == name);
            named.find(|field| field.descriptor() == descriptor)
        };
        // The interfaces that a class adds come first in its list, and before its superclass.
        let field = std::iter::once(class).chain(class.superclasses()).find_map(|class| {
            let inherited = class.superclass.map_or(0, |parent| parent.interfaces.len());
            let added = &class.interfaces[..class.interfaces.len() - inherited];
            declared_in(class).or_else(|| added.iter().find_map(|it| declared_in(it.get())))
        });
        let field = field.ok_or_else(|| Kind::NoSuchField.because(name))?;
        self.remember_field(index, field);
        Ok(field)
    }

    pub fn resolve_method(
        &'static self,
        thread: &Thread,
        index: MethodIdx,
    ) -> Result<&'static Method, Fault> {
        let cell = self.methods.get(index.as_usize()).ok_or(Error::Index("method", index.0))?;
        if let Some(method) = cell.get() {
            return Ok(method);
        }
        let signature = Signature::new(self, index)?;
        let class = self.resolve_class(thread, signature.class())?;
        let method = match class_method(class, &signature) {
            Some(method) => method,
            None => inherit_from_interfaces(class, &signature)?,
        };
        cell.set(method);
        Ok(method)
    }

    pub fn resolve_string(&self, thread: &Thread, index: StringIdx) -> Result<Object> {
        if let Some(string) = self.resolved_string(index).and_then(|slot| slot.get()) {
            return Ok(string);
        }
        let text = self.dex.string(index).map_err(Fault::from).or_throw(thread)?;
        let string = strings::intern(strings::from_mutf8(thread, text)?);
        Ok(roots::set_constant(&self.strings[index.as_usize()], string))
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
    class: &'static Class,
    signature: &Signature,
) -> Result<&'static Method, Fault> {
    match superinterface_method(class, signature) {
        Ok(Some(method)) if class.is_interface() => {
            vtable::stand_in(method, Role::Inherited, class)
        }
        Ok(Some(method)) => Ok(method),
        // It resolves, since a receiver may override them all. Running it fails.
        Err(rival) => {
            let owner = if class.is_interface() { class } else { rival.class() };
            vtable::stand_in(rival, Role::Conflict, owner)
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
    let candidates = class.interfaces.iter().filter_map(|it| declared(it, signature));
    vtable::most_specific(&candidates.filter(|method| method.is_virtual()).collect::<Vec<_>>())
}

fn declared(class: &Class, signature: &Signature) -> Option<&'static Method> {
    let position = class.methods.binary_search_by(|method| method.signature().compare(signature));
    Some(&class.methods[position.ok()?])
}
