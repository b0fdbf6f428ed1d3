//! The JDK's `SharedSecrets`, through which its packages reach each other's private parts.
//!
//! Each of its fields is set once, by one class's initialiser, and its getter first initialises that
//! class. So the field counts as that class's own.

use fulmar_object::{Class, Field};

use super::scratch::statics;

#[derive(Default)]
pub struct Registry(Vec<(&'static Field, &'static Class)>);

pub fn is_registry(class: &Class) -> bool {
    class.descriptor() == "Ljdk/internal/access/SharedSecrets;"
}

impl Registry {
    /// Returns false if the field has been set before.
    pub fn set(&mut self, field: &'static Field, setter: &'static Class) -> bool {
        let is_new = self.setter(field).is_none();
        self.0.extend(is_new.then_some((field, setter)));
        is_new
    }

    pub fn setter(&self, field: &Field) -> Option<&'static Class> {
        self.0.iter().find(|entry| std::ptr::eq(entry.0, field)).map(|entry| entry.1)
    }

    /// The static fields to which a class's initialiser has given their values.
    pub fn fields_of(&self, class: &'static Class) -> impl Iterator<Item = &'static Field> {
        let entries = self.0.iter().filter(move |entry| entry.1 == class).map(|entry| entry.0);
        statics(class).filter(|field| self.setter(field).is_none()).chain(entries)
    }
}
