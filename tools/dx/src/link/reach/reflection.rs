//! What the program can see by reflection, and the passes that follow from that.

use dexfmt::model::{Class, Str, Symbol, Symbols, Type};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::lookups::Lookup;
use super::{OrderedSet, Reach};
use crate::link::reasons::Node;
use crate::types::element_type;

/// The kinds of member that the program can list whatever their visibility.
#[derive(Clone, Copy, Default)]
pub struct Declared {
    pub fields: bool,
    pub constructors: bool,
    pub methods: bool,
}

impl Declared {
    pub(super) fn add(&mut self, lookup: Lookup) {
        self.fields |= lookup == Lookup::Field;
        self.constructors |= lookup == Lookup::Constructor;
        self.methods |= lookup == Lookup::Method;
    }
}

#[derive(Default)]
pub struct Facts {
    /// Whether a class that is left out may yet be looked up.
    pub lists_unpacked: bool,
    /// Whether the program's own code looks at methods or constructors.
    pub(super) inspects_methods: bool,
    pub(super) inspects_fields: bool,
    /// Whether a proxy hands it methods.
    pub(super) gets_methods: bool,
    /// What it can list of any class, and what of the classes that it names there.
    pub declared: Declared,
    pub(super) declared_in: FxHashMap<Type, Declared>,
    /// The program's constant strings, and what has each.
    pub(super) strings: IndexMap<Str, Node, FxBuildHasher>,
    /// Those in annotations and constant fields, which only a computed name can come from.
    pub(super) declared_strings: Vec<(Str, Node)>,
    /// Classes that the program names in a class literal or as the type of a field.
    pub(super) literals: OrderedSet<Type>,
}

impl Facts {
    /// Whether the program's own code can get hold of a `Field`, a `Method` or a `Constructor`.
    pub fn sees_members(&self) -> bool {
        self.inspects_methods || self.inspects_fields || self.gets_methods
    }

    pub(super) fn note_constants_of(&mut self, class: &Class) {
        let mut note = |symbol| {
            if let Symbol::String(text) = symbol {
                self.declared_strings.push((text, Node::Class(class.ty)));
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

    pub(super) fn follow_reflection(&mut self) {
        self.keep_unnamed_classes();
        self.keep_reflected_input_members();
        self.keep_findable_classes();
        self.keep_library_members();
        self.keep_library_constructors();
        self.keep_member_types();
        self.keep_annotation_types();
        self.keep_serial_forms();
        self.keep_managed_beans();
        self.keep_proxy_methods();
        self.keep_lambda_methods();
    }
}
