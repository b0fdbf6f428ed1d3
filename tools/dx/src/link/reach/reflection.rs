//! Keeps what reflection may reach, beyond what a look-up names outright. The questions are which
//! of its own classes and methods the program may find, and how much of the library it may see.

use anyhow::Result;
use dexfmt::AccessFlags;
use dexfmt::model::{Class, Field, MethodRef, Str, Symbol, Symbols, Type};
use dexfmt::write::Resource;

use super::{API, OrderedSet, Reach, SERVICES, Witness, gate};
use crate::link::classes::{Loaded, Origin};
use crate::link::generate::proxy;
use crate::link::reasons::{Node, Reason};
use crate::types::{class_named, element_type};

#[derive(Default)]
pub struct Facts {
    /// If the program computes the names of classes, where it does so.
    pub(super) computes_classes: Option<Witness>,
    /// Whether that brought in any class.
    packs_unnamed: bool,
    /// Whether the library looks up classes by names that it is given at run time.
    pub(super) lists_unpacked: bool,
    /// If it may call any method of any class by reflection, where it finds them.
    pub(super) computes_methods: Option<MethodRef>,
    /// Whether the program's own code looks at methods or constructors.
    pub(super) inspects_methods: bool,
    pub(super) inspects_fields: bool,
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
    /// Whether a class that is left out may yet be looked up.
    pub fn may_miss_classes(&self) -> bool {
        self.computes_classes.is_some() || self.lists_unpacked
    }

    /// What to tell the user, if a computed name brought in classes that nothing names.
    pub fn note(&self) -> Option<String> {
        let cause = self.computes_classes?.cause.filter(|_| self.packs_unnamed)?;
        Some(format!(
            "{cause} finds classes by computed names, so every input class is packed; --drop-unnamed packs fewer"
        ))
    }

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
    pub(super) fn observed(&self) -> Vec<Type> {
        self.usage.iter().filter(|(_, usage)| usage.is_observed).map(|(&ty, _)| ty).collect()
    }

    pub(super) fn follow_reflection(&mut self, resources: &[Resource]) -> Result<()> {
        if let Some(Witness { cause }) = self.reflection.computes_classes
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
            self.keep_proxy_methods();
        }
        Ok(())
    }

    fn keep_proxy_methods(&mut self) {
        let mut interfaces = self.observed();
        interfaces.retain(|&ty| self.classes.get(ty).is_some_and(Loaded::is_interface));
        self.reason = Reason::Other("Proxy".into());
        for method in proxy::define_methods(&mut self.classes, &interfaces) {
            self.reach(method);
        }
    }

    fn keep_providers(&mut self, program: &[Resource]) -> Result<()> {
        let mut library = Vec::new();
        for name in self.library_resources.iter().filter(|name| name.starts_with("META-INF/")) {
            library.extend(self.classes.archive.resource(name)?);
        }
        for resource in program.iter().chain(&library) {
            let Some(service) = resource.name.strip_prefix(SERVICES) else { continue };
            let service = class_named(service);
            if self.usage.get(&service).is_some_and(|usage| usage.is_observed) {
                self.reason =
                    Reason::Rule(resource.name.as_str().into(), Some(Node::Class(service)));
                for line in String::from_utf8_lossy(&resource.contents).split(['\r', '\n']) {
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
        observed.retain(|&ty| self.classes.origin(ty) == Some(Origin::Library));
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
                let is_wanted = |field: &&Field| field.is_static() && field.access.intersects(API);
                let fields = loaded.class.fields.iter().filter(is_wanted);
                self.static_fields.extend(fields.map(|field| field.id));
            }
            if self.reflection.inspects_fields {
                let fields = loaded.class.fields.iter().map(|field| field.id);
                let named: Vec<_> = fields.filter(|field| strings.contains(&field.name)).collect();
                named.into_iter().for_each(|field| self.access(field));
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
            let listed =
                loaded.class.fields.iter().filter(|it| fields && self.has_field(loaded, it));
            let mut types: Vec<_> = listed.map(|field| field.id.ty).collect();
            for method in loaded.class.methods.iter().map(|method| method.id) {
                let is_listed = if method.name == "<init>" { constructors } else { methods };
                if is_listed && self.has_method(method) {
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
