//! Keeps what reflection may reach, beyond what a look-up names outright. The questions are which
//! of its own classes and methods the program may find, and how much of the library it may see.

use anyhow::Result;
use dexfmt::model::{Class, MethodRef, Str, Symbol, Symbols, Type};
use dexfmt::write::Resource;
use rustc_hash::FxHashMap;

use super::{OrderedSet, Reach, SERVICES, Witness, gate};
use crate::link::metadata::system;
use crate::link::reasons::{Node, Reason};
use crate::types::{class_named, element_type};

/// The kinds of member that the program can list whatever their visibility.
#[derive(Clone, Copy, Default)]
pub struct Declared {
    pub fields: bool,
    pub constructors: bool,
    pub methods: bool,
}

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
    /// What it can list of any class, and what of the classes that it names there.
    pub declared: Declared,
    pub(super) declared_in: FxHashMap<Type, Declared>,
    /// The program's constant strings.
    pub(super) strings: OrderedSet<Str>,
    /// Those in annotations and constant fields, which only a computed name can come from.
    declared_strings: Vec<Str>,
    /// How many strings have been tried as the names of classes.
    strings_tried: usize,
    /// Library classes that the program names in a class literal or as the type of a field.
    pub(super) literals: OrderedSet<Type>,
    /// Classes that it casts to, or names in the generic type of a field.
    pub(super) expected: OrderedSet<Type>,
}

impl Facts {
    /// Whether a class that is left out may yet be looked up.
    pub fn may_miss_classes(&self) -> bool {
        self.computes_classes.is_some() || self.lists_unpacked
    }

    /// Whether the program's own code can get hold of a `Field`, a `Method` or a `Constructor`.
    pub fn sees_members(&self) -> bool {
        self.inspects_methods || self.inspects_fields || self.computes_methods.is_some()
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
        for signature in class.fields.iter().filter_map(|it| system::signature(&it.annotations)) {
            self.expected.extend(system::classes_in(&signature));
        }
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
        self.keep_findable_classes();
        self.keep_library_members();
        self.keep_library_constructors();
        self.keep_member_types();
        self.keep_annotation_types();
        self.keep_serial_forms();
        self.keep_proxy_methods();
        self.keep_lambda_methods();
        Ok(())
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
}
