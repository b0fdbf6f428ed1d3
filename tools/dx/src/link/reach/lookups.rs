//! Recognises the calls that look up a class or a member by name. What a constant names is kept at
//! once; a computed name is noted for `reflection`.

use dexfmt::model::{MethodRef, Str, Type};
use dexfmt::{AccessFlags, InvokeKind};

use super::constants::{Call, Known};
use super::{API, Reach, Witness};
use crate::link::loaded::Origin;
use crate::types::class_named;

/// A library method that takes a class or a member by name.
enum Lookup {
    Class,
    Initializer,
    Field,
    Constructor,
    Method,
    /// It hands out methods without being given their names.
    AnyMethod,
}

impl Lookup {
    fn of(callee: MethodRef) -> Option<Self> {
        let class = callee.class.internal_name();
        let is_reflective =
            class == "java/lang/Class" || class == "java/lang/invoke/MethodHandles$Lookup";
        Some(match callee.name.as_str() {
            "loadClass" | "findSystemClass" => Self::Class,
            "ensureClassInitialized" | "ensureInitialized" => Self::Initializer,
            "initialize" if class == "fulmar/Vm" => Self::Initializer,
            "newProxyInstance" | "getProxyClass" | "getAccessor" => Self::AnyMethod,
            "registerMBean" | "getBeanInfo" | "getReadMethod" | "getWriteMethod" => Self::AnyMethod,
            _ if !is_reflective => return None,
            "forName" | "findClass" => Self::Class,
            "getField" | "getFields" | "getDeclaredField" | "getDeclaredFields" => Self::Field,
            "findStaticGetter" | "findStaticSetter" | "findStaticVarHandle" => Self::Field,
            "getConstructor" | "getConstructors" | "getDeclaredConstructor" => Self::Constructor,
            "getDeclaredConstructors" | "newInstance" | "findConstructor" => Self::Constructor,
            "getMethod" | "getMethods" | "getDeclaredMethod" | "getDeclaredMethods" => Self::Method,
            "findVirtual" | "findStatic" | "findSpecial" | "bind" => Self::Method,
            _ => return None,
        })
    }
}

impl Reach<'_> {
    /// Returns what the call is known to return.
    pub(super) fn note_lookup(&mut self, call: &Call) -> Option<Known> {
        let Call { caller, origin, kind, callee, registers } = *call;
        let lookup = Lookup::of(callee)?;
        let callee = self.classes.resolve_method(callee)?.0;
        if self.classes.origin(callee.class) != Some(Origin::Library) || kind == InvokeKind::Super {
            return None;
        }
        let (mut class, mut name) = (None, None);
        for argument in registers.iter().flatten() {
            match *argument {
                Known::Class(ty) => _ = class.get_or_insert(ty),
                Known::String(text) => _ = name.get_or_insert(text),
                Known::Integer(_) => {}
            }
        }
        let is_program = origin != Origin::Library;
        let facts = &mut self.reflection;
        if is_program && name.is_none() && callee.name.as_str().starts_with("getDeclared") {
            let declared = match class {
                Some(class) => facts.declared_in.entry(class).or_default(),
                None => &mut facts.declared,
            };
            declared.fields |= matches!(lookup, Lookup::Field);
            declared.constructors |= matches!(lookup, Lookup::Constructor);
            declared.methods |= matches!(lookup, Lookup::Method);
        }
        match lookup {
            Lookup::Class if name.is_some() => {
                return self.keep_named_class(name?.as_str()).map(Known::Class);
            }
            Lookup::Class if is_program => {
                _ = facts.computes_classes.get_or_insert(Witness::of(caller))
            }
            Lookup::Class => {}
            Lookup::Initializer => self.initialize(class?),
            Lookup::Field => facts.inspects_fields |= is_program,
            Lookup::Constructor => {
                facts.inspects_methods |= is_program;
                self.keep_methods(class?, |method| {
                    method.id.name == "<init>" && method.access.intersects(API)
                });
            }
            Lookup::AnyMethod if is_program => {
                facts.inspects_methods |= callee.class.internal_name().starts_with("java/beans/");
                facts.computes_methods.get_or_insert(caller);
            }
            Lookup::AnyMethod => {}
            Lookup::Method => {
                facts.inspects_methods |= is_program;
                match (class, name) {
                    (None, None) if is_program => _ = facts.computes_methods.get_or_insert(caller),
                    (None, Some(name)) => _ = self.program.method_names.insert(name),
                    _ => {}
                }
                self.keep_named_methods(class?, name);
            }
        }
        None
    }

    /// Keeps the methods of this name that a class has or inherits, or with no name all of them.
    fn keep_named_methods(&mut self, class: Type, name: Option<Str>) {
        for &ty in self.classes.ancestry(class).iter() {
            let is_input = self.classes.is_in_program(ty);
            self.keep_methods(ty, |method| match name {
                Some(name) => method.id.name == name,
                None if is_input => true,
                None => method.access.intersects(API) && method.id.name != "<init>",
            });
        }
    }

    /// Keeps the class of this binary name, if there is one, so that it can be made by reflection.
    pub(super) fn keep_named_class(&mut self, name: &str) -> Option<Type> {
        let name = name.trim_start_matches('[');
        let name = name.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(name);
        if name.is_empty() || name.contains([' ', ';', '[', '\n']) {
            return None;
        }
        let ty = class_named(name);
        self.classes.load(ty)?;
        self.observe(ty);
        self.initialize(ty);
        self.keep_default_constructor(ty);
        Some(ty)
    }

    pub(super) fn keep_default_constructor(&mut self, ty: Type) {
        // The library's protected constructors are for subclasses, and lead to much.
        let mut hidden = AccessFlags::PRIVATE;
        hidden.set(AccessFlags::PROTECTED, self.classes.origin(ty) == Some(Origin::Library));
        self.keep_methods(ty, |method| {
            method.id.name == "<init>"
                && method.id.proto.parameters.is_empty()
                && !method.access.intersects(hidden)
        });
    }
}
