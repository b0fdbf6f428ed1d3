//! Works out what a program can reach, from the types that it instantiates and the methods that it
//! calls (rapid type analysis).
//!
//! Marks only ever grow, and each operation may be repeated. That lets the rules and the guesses
//! about reflection simply run again until nothing changes.

mod annotations;
mod arguments;
mod code;
mod constants;
mod held;
mod keep;
mod locales;
mod program;
mod reflection;

use anyhow::Result;
use dexfmt::AccessFlags;
use dexfmt::model::{FieldRef, MethodRef, Proto, Str, Type};
use dexfmt::write::Resource;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::classes::{ClassPath, Origin, element_type};
use super::generate::var_handle::Handles;
use super::library::rules::Rules;
use super::report::{Node, Reason, Report};
use super::{Options, Pattern};
use crate::convert;

pub use annotations::Readable;
pub use reflection::gate;

pub type OrderedSet<T> = IndexSet<T, FxBuildHasher>;

/// How much of a class the program needs. A class with none of these only has to exist.
#[derive(Default)]
pub struct Usage {
    /// Its members are used, so it has all its instance fields.
    pub is_used: bool,
    /// The program can get hold of its `Class`.
    pub is_observed: bool,
    pub is_initialized: bool,
    pub is_instantiated: bool,
    /// The instantiated classes that are this one or its subtypes.
    instances: Vec<Type>,
    /// The virtual calls on this type, with whether each is of a package-private method.
    calls: Vec<(Str, Proto, bool)>,
    /// Private methods that are called, and need an instance to run on.
    waiting: Vec<MethodRef>,
}

pub struct Reach<'a> {
    pub classes: ClassPath<'a>,
    rules: &'a Rules,
    options: &'a Options,
    conversion: &'a convert::Options<'a>,
    pub usage: IndexMap<Type, Usage, FxBuildHasher>,
    /// Methods that may run.
    pub reached: FxHashSet<MethodRef>,
    /// Methods that must exist, for a reference to resolve or for reflection to list.
    pub declared: FxHashSet<MethodRef>,
    pub static_fields: FxHashSet<FieldRef>,
    pub library_resources: OrderedSet<String>,
    pub reflection: reflection::Facts,
    pub report: Report,
    pub locales: locales::Locales,
    arguments: arguments::Arguments<'a>,
    held: held::Held<'a>,
    /// The services for which the program lists providers.
    services: FxHashSet<String>,
    called: FxHashSet<MethodRef>,
    handles: FxHashMap<Type, Handles>,
    program: program::Program,
    applied_rules: FxHashSet<usize>,
    /// The classes that each `retain` has been tried on.
    retained: FxHashSet<(*const Pattern, Type)>,
    /// Reached methods whose code has not been looked at.
    methods_to_scan: Vec<MethodRef>,
    /// Classes of the program that are needed, and have not been looked at.
    classes_to_keep: Vec<Type>,
    /// Why the next thing to be marked is needed.
    reason: Reason,
}

impl<'a> Reach<'a> {
    pub fn new(
        classes: ClassPath<'a>,
        rules: &'a Rules,
        options: &'a Options,
        conversion: &'a convert::Options<'a>,
    ) -> Self {
        Self {
            classes,
            rules,
            options,
            conversion,
            usage: IndexMap::default(),
            reached: FxHashSet::default(),
            declared: FxHashSet::default(),
            static_fields: FxHashSet::default(),
            library_resources: OrderedSet::default(),
            reflection: reflection::Facts::default(),
            report: Report::default(),
            locales: locales::Locales::default(),
            arguments: arguments::Arguments::new(rules),
            held: held::Held::new(rules, &options.keep),
            services: FxHashSet::default(),
            called: FxHashSet::default(),
            handles: FxHashMap::default(),
            program: program::Program::default(),
            applied_rules: FxHashSet::default(),
            retained: FxHashSet::default(),
            methods_to_scan: Vec::new(),
            classes_to_keep: Vec::new(),
            reason: Reason::Other("the entry point".into()),
        }
    }

    pub fn run(&mut self, main_class: Type, resources: &[Resource]) -> Result<()> {
        self.locales.start(&mut self.classes.archive, &self.options.locales)?;
        let services =
            resources.iter().filter_map(|file| file.name.strip_prefix("META-INF/services/"));
        self.services.extend(services.map(str::to_owned));
        self.mention(main_class);
        self.program = program::Program::around(main_class);
        self.keep_requested()?;
        self.apply_rules();
        loop {
            self.drain()?;
            let before = self.progress();
            self.apply_rules();
            // Reflection looks at every member, so it waits until the rules have nothing to add.
            if self.progress() == before {
                self.follow_reflection(resources)?;
            }
            if self.progress() == before {
                return self.classes.failure.take().map_or(Ok(()), Err);
            }
        }
    }

    /// Grows whenever anything is marked.
    fn progress(&self) -> usize {
        let marks = |usage: &Usage| {
            let flags =
                [usage.is_used, usage.is_observed, usage.is_initialized, usage.is_instantiated];
            1 + flags.into_iter().filter(|&flag| flag).count()
        };
        let members = self.reached.len() + self.declared.len() + self.static_fields.len();
        members
            + self.library_resources.len()
            + self.applied_rules.len()
            + self.usage.values().map(marks).sum::<usize>()
    }

    fn drain(&mut self) -> Result<()> {
        // A wave at a time, so that `--why` shows short paths.
        while !self.methods_to_scan.is_empty() || !self.classes_to_keep.is_empty() {
            for method in std::mem::take(&mut self.methods_to_scan) {
                self.reason = Reason::Node(Node::Method(method));
                self.scan(method)?;
            }
            for ty in std::mem::take(&mut self.classes_to_keep) {
                self.reason = Reason::Node(Node::Class(ty));
                self.keep_input_class(ty);
            }
        }
        Ok(())
    }

    fn origin(&self, ty: Type) -> Option<Origin> {
        self.classes.get(ty).map(|loaded| loaded.origin)
    }

    /// Makes a class exist, with its supertypes. Returns false if there is no such class.
    fn mention(&mut self, ty: Type) -> bool {
        let ty = element_type(ty);
        if self.usage.contains_key(&ty) {
            return true;
        }
        if !ty.is_reference() {
            return false;
        }
        let Some(loaded) = self.classes.load(ty) else {
            self.report.note_missing(ty, &self.reason, &self.classes);
            return false;
        };
        let supertypes: Vec<_> = loaded.class.supertypes().collect();
        if loaded.origin == Origin::Program {
            self.classes_to_keep.push(ty);
        }
        self.usage.insert(ty, Usage::default());
        self.report.explain(Node::Class(ty), &self.reason);
        let outer = std::mem::replace(&mut self.reason, Reason::Node(Node::Class(ty)));
        for supertype in supertypes {
            self.mention(supertype);
        }
        self.reason = outer;
        true
    }

    /// Sets a flag on a class and its supertypes.
    fn mark_ancestry(&mut self, ty: Type, flag: fn(&mut Usage) -> &mut bool) {
        let ty = element_type(ty);
        if self.mention(ty) && !*flag(&mut self.usage[&ty]) {
            for ancestor in self.classes.ancestry(ty).iter() {
                *flag(&mut self.usage[ancestor]) = true;
            }
        }
    }

    fn use_class(&mut self, ty: Type) {
        self.mark_ancestry(ty, |usage| &mut usage.is_used);
    }

    fn observe(&mut self, ty: Type) {
        self.use_class(ty);
        self.mark_ancestry(ty, |usage| &mut usage.is_observed);
    }

    fn initialize(&mut self, ty: Type) {
        self.use_class(ty);
        if self
            .usage
            .get_mut(&ty)
            .is_none_or(|usage| std::mem::replace(&mut usage.is_initialized, true))
        {
            return;
        }
        let Some(loaded) = self.classes.get(ty) else { return };
        let is_interface = loaded.is_interface();
        let initializer = loaded.class.methods.iter().find(|method| method.id.name == "<clinit>");
        if let Some(initializer) = initializer {
            self.reach(initializer.id);
        }
        for &ancestor in self.classes.ancestry(ty).iter().filter(|_| !is_interface) {
            let follows = self.classes.get(ancestor).is_some_and(|loaded| {
                let mut methods = loaded.class.methods.iter();
                !loaded.is_interface()
                    || methods.any(|method| {
                        !method.access.intersects(AccessFlags::ABSTRACT | AccessFlags::STATIC)
                    })
            });
            if follows {
                self.initialize(ancestor);
            }
        }
    }

    fn instantiate(&mut self, ty: Type) {
        self.observe(ty);
        self.initialize(ty);
        if !self.classes.get(ty).is_some_and(|loaded| loaded.is_concrete())
            || std::mem::replace(&mut self.usage[&ty].is_instantiated, true)
        {
            return;
        }
        for ancestor in self.classes.ancestry(ty).iter() {
            let usage = &mut self.usage[ancestor];
            usage.instances.push(ty);
            let (waiting, calls) = (std::mem::take(&mut usage.waiting), usage.calls.clone());
            waiting.into_iter().for_each(|method| self.reach(method));
            calls.into_iter().for_each(|call| self.dispatch(ty, call));
        }
    }

    fn dispatch(&mut self, receiver: Type, (name, proto, is_package_private): (Str, Proto, bool)) {
        for method in self.classes.select(receiver, name, proto, is_package_private) {
            self.reach(method);
        }
    }

    /// `method` is a declaration, and not just a reference.
    fn reach(&mut self, method: MethodRef) {
        if !self.reached.contains(&method) && !self.hold(method) {
            self.reached.insert(method);
            self.report.explain(Node::Method(method), &self.reason);
            self.use_class(method.class);
            self.methods_to_scan.push(method);
        }
    }

    /// Marks all that a call of `declaration` may run, when its receiver is a `receiver`.
    fn call(&mut self, receiver: Type, declaration: MethodRef, access: AccessFlags) {
        if !self.called.insert(MethodRef::new(receiver, declaration.name, declaration.proto)) {
            return;
        }
        self.use_class(receiver);
        self.declared.insert(declaration);
        if access.contains(AccessFlags::STATIC) {
            self.initialize(declaration.class);
            self.reach(declaration);
        } else if access.contains(AccessFlags::CONSTRUCTOR) {
            self.reach(declaration);
        } else if access.contains(AccessFlags::PRIVATE) {
            match &mut self.usage[&declaration.class] {
                usage if usage.instances.is_empty() => usage.waiting.push(declaration),
                _ => self.reach(declaration),
            }
        } else {
            let is_package_private =
                !access.intersects(AccessFlags::PUBLIC | AccessFlags::PROTECTED);
            let call = (declaration.name, declaration.proto, is_package_private);
            let usage = &mut self.usage[&receiver];
            usage.calls.push(call);
            usage.instances.clone().into_iter().for_each(|instance| self.dispatch(instance, call));
        }
    }
}
