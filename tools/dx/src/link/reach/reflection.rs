//! Keeps what the program may reach by name. The questions are which of its own classes and
//! methods it may look up, and how much of the library it may see.

use anyhow::Result;
use dexfmt::model::{Class, MethodRef, Str, Symbol, Symbols, Type};
use dexfmt::write::Resource;
use dexfmt::{AccessFlags, InvokeKind};

use super::constants::Known;
use super::keep::API;
use super::{OrderedSet, Reach};
use crate::link::classes::{Origin, element_type};
use crate::link::generate::proxy;
use crate::link::report::{Node, Reason};

/// Kernel methods through which all reflection of one kind goes.
pub mod gate {
    /// A class's descriptor and a method's name.
    pub type Gate = (&'static str, &'static str);

    pub const METADATA: Gate = ("Lfulmar/reflect/Metadata;", "of");
    pub const CLASSES: Gate = ("Lfulmar/PackedClasses;", "find");
    pub const FIELDS: Gate = ("Lfulmar/reflect/Members;", "fields");
    pub const METHODS: Gate = ("Lfulmar/reflect/Members;", "methods");
    pub const CONSTRUCTORS: Gate = ("Lfulmar/reflect/Members;", "constructors");
    pub const ALLOCATION: Gate = ("Ljdk/internal/misc/Unsafe;", "allocateInstance");
    pub const ANNOTATIONS: Gate = ("Lsun/reflect/annotation/AnnotationParser;", "parseSig");
    pub const PROXIES: Gate = ("Lfulmar/reflect/Proxies;", "classFor");
    pub const SERVICES: Gate = ("Lfulmar/Services;", "providers");
}

#[derive(Default)]
pub struct Facts {
    /// If the program computes the names of classes, where it does so.
    pub computes_classes: Option<Option<Node>>,
    /// Whether that brought in any class.
    pub packs_unnamed: bool,
    /// Whether the library looks up classes by names that it is given at run time.
    pub lists_unpacked: bool,
    /// If it may call any method of any class by reflection, where it finds them.
    pub computes_methods: Option<MethodRef>,
    /// Whether the program's own code looks at methods or constructors.
    pub inspects_methods: bool,
    inspects_fields: bool,
    /// The program's constant strings.
    pub(super) strings: OrderedSet<Str>,
    /// Those in annotations and constant fields, which only a computed name can come from.
    declared_strings: Vec<Str>,
    /// How many strings have been tried as the names of classes.
    strings_tried: usize,
    /// Library classes that the program names in a class literal or as the type of a field.
    pub(super) literals: OrderedSet<Type>,
}

impl Facts {
    pub(super) fn note_constants_of(&mut self, class: &Class) {
        let mut note = |symbol| {
            if let Symbol::String(text) = symbol {
                self.declared_strings.push(text);
            }
        };
        class.annotations.symbols(&mut note);
        class.fields.symbols(&mut note);
        class.methods.iter().for_each(|method| method.annotations.symbols(&mut note));
        self.literals.extend(class.fields.iter().map(|field| element_type(field.id.ty)));
    }
}

impl Reach<'_> {
    pub fn passes(&self, (class, name): gate::Gate) -> bool {
        self.classes.get(Type::new(class)).is_some_and(|loaded| {
            let mut methods = loaded.class.methods.iter();
            methods.any(|method| method.id.name == name && self.reached.contains(&method.id))
        })
    }

    pub(super) fn observed(&self) -> Vec<Type> {
        self.usage.iter().filter(|(_, usage)| usage.is_observed).map(|(&ty, _)| ty).collect()
    }

    /// Returns what the call is known to return.
    pub(super) fn note_call(
        &mut self,
        caller: MethodRef,
        origin: Origin,
        (kind, callee): (InvokeKind, MethodRef),
        arguments: impl Iterator<Item = Option<Known>>,
    ) -> Option<Known> {
        let lookup = Lookup::of(callee)?;
        let callee = self.classes.resolve_method(callee)?.0;
        if self.origin(callee.class) != Some(Origin::Library) || kind == InvokeKind::Super {
            return None;
        }
        let (mut class, mut name) = (None, None);
        for argument in arguments.flatten() {
            match argument {
                Known::Class(ty) => _ = class.get_or_insert(ty),
                Known::String(text) => _ = name.get_or_insert(text),
                Known::Integer(_) => {}
            }
        }
        let is_program = origin != Origin::Library;
        let facts = &mut self.reflection;
        match lookup {
            Lookup::Class if name.is_some() => {
                return self.keep_named_class(name?.as_str()).map(Known::Class);
            }
            Lookup::Class if is_program => {
                _ = facts.computes_classes.get_or_insert(Some(Node::Method(caller)))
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
                for &ty in self.classes.ancestry(class?).iter() {
                    let is_input = self.classes.is_in_program(ty);
                    self.keep_methods(ty, |method| match name {
                        Some(name) => method.id.name == name,
                        None if is_input => true,
                        None => method.access.intersects(API) && method.id.name != "<init>",
                    });
                }
            }
        }
        None
    }

    /// Keeps the class of this binary name, if there is one, so that it can be made by reflection.
    fn keep_named_class(&mut self, name: &str) -> Option<Type> {
        let name = name.trim_start_matches('[');
        let name = name.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(name);
        if name.is_empty() || name.contains([' ', ';', '[', '\n']) {
            return None;
        }
        let ty = Type::from_internal_name(&name.replace('.', "/"));
        self.classes.load(ty)?;
        self.observe(ty);
        self.initialize(ty);
        self.keep_default_constructor(ty);
        Some(ty)
    }

    fn keep_default_constructor(&mut self, ty: Type) {
        // The library's protected constructors are for subclasses, and lead to much.
        let mut hidden = AccessFlags::PRIVATE;
        hidden.set(AccessFlags::PROTECTED, self.origin(ty) == Some(Origin::Library));
        self.keep_methods(ty, |method| {
            method.id.name == "<init>"
                && method.id.proto.parameters.is_empty()
                && !method.access.intersects(hidden)
        });
    }

    pub(super) fn follow_reflection(&mut self, resources: &[Resource]) -> Result<()> {
        if let Some(cause) = self.reflection.computes_classes
            && !self.options.drop_unnamed
        {
            self.reason = Reason::Rule("a look-up of a class by a computed name".into(), cause);
            let named = self.usage.len();
            self.classes.program.clone().into_iter().for_each(|ty| _ = self.mention(ty));
            self.reflection.packs_unnamed |= self.usage.len() > named;
        }
        let facts = &mut self.reflection;
        if facts.computes_classes.is_some() || facts.computes_methods.is_some() {
            facts.strings.extend(facts.declared_strings.drain(..));
        }
        if self.passes(gate::CLASSES) {
            self.reason = Reason::Other("a constant string".into());
            while let Some(&text) = self.reflection.strings.get_index(self.reflection.strings_tried)
            {
                self.reflection.strings_tried += 1;
                self.keep_named_class(text.as_str());
            }
        }
        if self.passes(gate::SERVICES) {
            self.keep_providers(resources)?;
        }
        self.keep_reflected_input_members();
        self.reason = Reason::Other("reflection".into());
        self.keep_library_members();
        self.keep_member_types();
        self.keep_annotation_types();
        if self.passes(gate::PROXIES) {
            let mut interfaces = self.observed();
            interfaces
                .retain(|&ty| self.classes.get(ty).is_some_and(|loaded| loaded.is_interface()));
            self.reason = Reason::Other("Proxy".into());
            proxy::define_methods(&mut self.classes, &interfaces)
                .into_iter()
                .for_each(|method| self.reach(method));
        }
        Ok(())
    }

    fn keep_providers(&mut self, program: &[Resource]) -> Result<()> {
        let mut library = Vec::new();
        for name in self.library_resources.iter().filter(|name| name.starts_with("META-INF/")) {
            library.extend(
                self.classes
                    .archive
                    .read(name)?
                    .map(|contents| Resource { name: name.clone(), contents }),
            );
        }
        for resource in program.iter().chain(&library) {
            let Some(service) = resource.name.strip_prefix("META-INF/services/") else { continue };
            let service = Type::from_internal_name(&service.replace('.', "/"));
            if self.usage.get(&service).is_some_and(|usage| usage.is_observed) {
                self.reason =
                    Reason::Rule(resource.name.as_str().into(), Some(Node::Class(service)));
                for line in String::from_utf8_lossy(&resource.contents).lines() {
                    self.keep_named_class(line.split('#').next().unwrap_or_default().trim());
                }
            }
        }
        Ok(())
    }

    /// Library classes that reflection can see list all the members that they offer. Those that the
    /// program names can be used, and the rest throw an error that says what to keep.
    fn keep_library_members(&mut self) {
        let lists_methods = self.passes(gate::METHODS);
        let mut observed = self.observed();
        observed.retain(|&ty| self.origin(ty) == Some(Origin::Library));
        let strings = std::mem::take(&mut self.reflection.strings);
        for ty in observed {
            let Some(loaded) = self.classes.get(ty) else { continue };
            let is_public = loaded.class.access.contains(AccessFlags::PUBLIC);
            if self.reflection.inspects_methods || lists_methods && loaded.is_interface() {
                let offered =
                    loaded.class.methods.iter().filter(|method| method.access.intersects(API));
                self.declared.extend(offered.map(|method| method.id));
            }
            if self.reflection.inspects_fields && is_public {
                let is_wanted = |field: &&dexfmt::model::Field| {
                    field.is_static() && field.access.intersects(API)
                };
                let fields = loaded.class.fields.iter().filter(is_wanted);
                self.static_fields.extend(fields.map(|field| field.id));
            }
            let named_fields =
                loaded.class.fields.iter().filter(|field| strings.contains(&field.id.name));
            for field in named_fields
                .map(|field| field.id)
                .filter(|_| self.reflection.inspects_fields)
                .collect::<Vec<_>>()
            {
                self.access(field);
            }
            if self.reflection.inspects_methods && is_public {
                self.keep_methods(ty, |method| {
                    method.access.intersects(API)
                        && method.id.name != "<init>"
                        && strings.contains(&method.id.name)
                });
            }
        }
        self.reflection.strings = strings;
        if self.reflection.inspects_methods && self.passes(gate::CONSTRUCTORS) {
            for ty in self.reflection.literals.clone() {
                if self.classes.load(ty).is_some_and(|loaded| loaded.is_concrete()) {
                    self.keep_default_constructor(ty);
                }
            }
        }
    }

    /// A `Field` or a `Method` holds the classes of its type.
    fn keep_member_types(&mut self) {
        let [fields, methods, constructors] =
            [gate::FIELDS, gate::METHODS, gate::CONSTRUCTORS].map(|gate| self.passes(gate));
        for ty in self.observed() {
            let Some(loaded) = self.classes.get(ty) else { continue };
            let is_program = loaded.origin == Origin::Program;
            let mut types = Vec::new();
            for field in
                loaded.class.fields.iter().filter(|field| fields && self.has_field(loaded, field))
            {
                types.push(field.id.ty);
            }
            for method in loaded.class.methods.iter().map(|method| method.id) {
                if self.has_method(method)
                    && if method.name == "<init>" { constructors } else { methods }
                {
                    types.extend(method.proto.parameters.iter().chain([&method.proto.return_type]));
                }
            }
            self.reason = Reason::Node(Node::Class(ty));
            types.into_iter().for_each(|ty| self.expose(ty, is_program));
        }
    }

    /// Keeps a class that reflection hands out. The program goes on to inspect those in its own
    /// declarations; those in the library's would lead through all of it.
    pub(super) fn expose(&mut self, ty: Type, by_program: bool) {
        if by_program {
            self.observe(ty);
        } else {
            self.mention(ty);
        }
    }
}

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
