//! How much of the library reflection sees.
//!
//! An observed class lists every member that the program can ask for. Those that the program names
//! can be used, and the rest throw an error that says what to keep. The classes that those members
//! mention are only exposed: their members would lead through the whole library.

use dexfmt::AccessFlags;
use dexfmt::model::{Field, Method, Type};

use super::{API, Reach, gate};
use crate::link::library::archive;
use crate::link::loaded::{Loaded, Origin};
use crate::link::reasons::{Node, Reason};

impl Reach<'_> {
    /// A computed name may be that of any class that is packed for another reason.
    pub(super) fn keep_findable_classes(&mut self) {
        if !self.reflection.lists_unpacked {
            return;
        }
        let inspects = self.class_names.open.is_some() && self.reflection.sees_members();
        for ty in self.usage.keys().copied().collect::<Vec<_>>() {
            self.expose(ty);
            if inspects && self.usage[&ty].is_used && self.is_api(ty) {
                self.observe(ty);
            }
        }
    }

    /// Whether it is a public class of an exported package.
    pub(super) fn is_api(&self, ty: Type) -> bool {
        self.classes.get(ty).is_some_and(|it| it.class.access.contains(AccessFlags::PUBLIC))
            && archive::package_of(ty.internal_name()).is_some_and(|package| package.is_exported)
    }

    fn observed_in_library(&self) -> Vec<Type> {
        let mut observed = self.observed();
        observed.retain(|&ty| self.classes.origin(ty) == Some(Origin::Library));
        observed
    }

    pub(super) fn keep_library_members(&mut self) {
        let lists_methods = self.passes(gate::METHODS);
        let strings = std::mem::take(&mut self.reflection.strings);
        let (names, blind) = (self.subjects.method_names.clone(), self.sites.blind.clone());
        for ty in self.observed_in_library() {
            let Some(loaded) = self.classes.get(ty) else { continue };
            let facts = &self.reflection;
            let (any, own) =
                (facts.declared, facts.declared_in.get(&ty).copied().unwrap_or_default());
            let is_listed = |method: &&Method| match method.id.name.as_str() {
                "<clinit>" => false,
                _ if method.access.intersects(API) => {
                    facts.inspects_methods || lists_methods && loaded.is_interface()
                }
                "<init>" => any.constructors || own.constructors,
                _ if any.methods || own.methods => true,
                _ => facts.inspects_methods && strings.contains_key(&method.id.name),
            };
            self.declared.extend(loaded.class.methods.iter().filter(is_listed).map(|it| it.id));

            let is_public = loaded.class.access.contains(AccessFlags::PUBLIC);
            if facts.inspects_fields {
                let is_listed = |field: &&Field| {
                    field.is_static() && (any.fields || own.fields || field.access.intersects(API))
                };
                let fields = &loaded.class.fields;
                self.static_fields.extend(fields.iter().filter(is_listed).map(|field| field.id));
                let fields = fields.iter().map(|field| field.id);
                let named = fields.filter_map(|field| Some((field, *strings.get(&field.name)?)));
                for (field, user) in named.collect::<Vec<_>>() {
                    self.reason = Reason::Guess("a field that a constant names", user);
                    self.access(field);
                }
            }
            // The program looks up this name in any class, or may compare it with those that it lists.
            let user = |method: &Method| match names.get(&method.id.name) {
                _ if !is_public || !method.access.intersects(API) => None,
                Some(&finder) => Some(Node::Method(finder)),
                None => strings.get(&method.id.name).copied().filter(|_| blind.runs(method)),
            };
            let methods = self.classes.get(ty).into_iter().flat_map(|it| &it.class.methods);
            let named: Vec<_> =
                methods.filter_map(|it| Some((it.id, it.access, user(it)?))).collect();
            for (method, access, user) in named {
                self.reason = Reason::Guess("a method that a constant names", user);
                self.keep_method(ty, method, access);
            }
        }
        self.reflection.strings = strings;
    }

    pub(super) fn keep_library_constructors(&mut self) {
        let Some(maker) = self.sites.blind.constructs else { return };
        self.reason = Reason::Guess("reflection on constructors", Node::Method(maker));
        for ty in self.reflection.literals.clone() {
            if self
                .classes
                .load(ty)
                .is_some_and(|it| it.is_concrete() && it.origin == Origin::Library)
            {
                self.keep_default_constructor(ty);
            }
        }
        // A constructor that is packed for a subclass's sake can make an instance of its own class.
        let can_run = |method: &Method| {
            method.id.name == "<init>"
                && method.access.contains(AccessFlags::PUBLIC)
                && self.reached.contains(&method.id)
        };
        let is_made = |loaded: &Loaded| loaded.class.methods.iter().any(can_run);
        let mut made = self.observed_in_library();
        made.retain(|&ty| self.is_api(ty) && self.classes.get(ty).is_some_and(is_made));
        made.into_iter().for_each(|ty| self.instantiate(ty));
    }

    /// A `Field` or a `Method` holds the classes of its type.
    pub(super) fn keep_member_types(&mut self) {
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
            for ty in types {
                match (is_program, self.reflection.sees_members()) {
                    (true, _) => self.observe(ty),
                    (false, true) => self.expose(ty),
                    (false, false) => _ = self.mention(ty),
                }
            }
        }
    }
}
