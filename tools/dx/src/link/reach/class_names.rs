//! Keeps the classes that the program may look up by name.
//!
//! A computed name is bounded by how it starts and ends, and by what the instances are cast to. One with
//! no bounds is *open*: it may be any input class, or one of the library's that the rules offer.

use std::cell::OnceCell;

use anyhow::Result;
use dexfmt::Op;
use dexfmt::model::{MethodRef, Operand, Type};
use dexfmt::write::Resource;
use rustc_hash::FxHashSet;

use super::flow::{Name, Place};
use super::invocations::Blind;
use super::{OrderedSet, Reach, SERVICES, gate};
use crate::link::library::archive;
use crate::link::pattern::Pattern;
use crate::link::reasons::{Node, Reason};
use crate::types::{OBJECT, STRING, class_named};

/// A larger resource is data, and no configuration.
const LARGEST_SEARCHED: usize = 1 << 20;
/// A longer word is no name, and trying each of its prefixes would take quadratic time.
const LONGEST_NAME: usize = 512;
/// The first has only a jar's own description. The second is read for the services that are used.
const UNSEARCHED: [&str; 2] = ["META-INF/maven/", SERVICES];
/// The methods of `Class` and `Constructor` that neither run a class's code nor pass it on.
const HARMLESS: [&str; 6] =
    ["getName", "getSimpleName", "toString", "getModifiers", "setAccessible", "getClassLoader"];

#[derive(Default)]
pub struct ClassNames {
    /// A method that computes one, with bounds or without.
    computer: Option<MethodRef>,
    /// One whose name is open, even if it is speculative.
    open_to_inputs: Option<MethodRef>,
    /// One such that is not.
    pub open: Option<MethodRef>,
    /// One such of the application's own, which goes on to use the class.
    pub open_in_application: Option<MethodRef>,
    /// The names, each with a bound on its class, that have been matched against all classes.
    tried: FxHashSet<(Name, Type)>,
    /// How many of the program's strings have been tried as names, and how many searched for names.
    strings_tried: usize,
    strings_searched: usize,
    has_searched_resources: bool,
    library_classes: OnceCell<Vec<Type>>,
    /// The classes that were first needed because a computed name may be theirs.
    unnamed: FxHashSet<Type>,
    /// Whether an open name brought in any class that nothing names.
    packs_unnamed: bool,
}

impl ClassNames {
    pub fn extent(&self) -> usize {
        [self.computer, self.open_to_inputs, self.open, self.open_in_application]
            .into_iter()
            .flatten()
            .count()
    }

    /// A method with an open name, if any method of its class can then be run, as by a script.
    pub fn scripted(&self, blind: &Blind) -> Option<MethodRef> {
        self.open.filter(|_| blind.passes_any_arguments() && blind.searcher().is_some())
    }
}

/// What in a text could be the qualified name of a class, and what may follow it there.
fn dotted_words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"._$".contains(letter));
    words
        .map(|word| word.trim_matches('.'))
        .filter(|word| word.contains('.') && word.len() <= LONGEST_NAME)
}

/// Whether a name's known parts say too little, as those of `"[L" + name + ";"` or `name + "$1"` do.
fn is_vague(name: &Name) -> bool {
    let Name::Computed { prefix, suffix } = name else { return false };
    let is_array = prefix.starts_with('[') || suffix.ends_with(';');
    is_array || !prefix.contains('.') && suffix.chars().filter(|it| it.is_alphabetic()).count() < 2
}

impl Reach<'_> {
    pub(super) fn follow_class_lookup(&mut self, place: &Place) {
        let Some(operand) = place.operand_of(STRING) else { return };
        let mut computed = Vec::new();
        for name in self.names(place, operand) {
            match name {
                Name::Exact(name) => {
                    if let Some(ty) = self.keep_named_class(&name)
                        && !(self.is_library(ty) && self.is_in_binder(place))
                    {
                        self.note_named_subject(ty);
                    }
                }
                Name::Computed { .. } => computed.push(name),
            }
        }
        if computed.is_empty() {
            return;
        }
        self.reflection.lists_unpacked = true;
        self.class_names.computer.get_or_insert(place.method);
        let (casts, is_bounded) = self.casts_of_instances(place);
        for name in computed {
            let mut bounds = casts.clone();
            if !is_bounded && is_vague(&name) {
                self.note_open_name(place);
                // The input classes are all kept, but the library's subtypes may still be meant.
                bounds.retain(|&ty| self.classes.load(ty).is_some() && self.is_library(ty));
            } else if !is_bounded {
                bounds.insert(Type::new(OBJECT));
            }
            bounds
                .into_iter()
                .for_each(|bound| self.keep_matching_classes(place.method, &name, bound));
        }
    }

    fn note_open_name(&mut self, lookup: &Place) {
        let finder = lookup.method;
        self.class_names.open_to_inputs.get_or_insert(finder);
        if self.note_blindness(finder) {
            self.class_names.open.get_or_insert(finder);
        }
        // One that only loads the class, as for a JDBC driver, is after what its initialiser does.
        if self.is_application(finder.class) && lookup.is_result_used() {
            self.class_names.open_in_application.get_or_insert(finder);
        }
    }

    /// The types to which the instances of a look-up's class are cast, and whether that is all that
    /// becomes of it.
    fn casts_of_instances(&mut self, lookup: &Place) -> (OrderedSet<Type>, bool) {
        let (mut casts, mut is_bounded) = (OrderedSet::default(), true);
        let (mut work, mut seen) = (vec![lookup.clone()], FxHashSet::default());
        while let Some(producer) = work.pop() {
            if !seen.insert((producer.method, producer.at)) {
                continue;
            }
            let is_instance = producer.callee().is_some_and(|it| it.name == "newInstance");
            let fate = self.fate(&producer, |user| is_instance && user.op() == Op::CheckCast);
            is_bounded &= !fate.is_lost;
            for (user, operand) in fate.uses {
                let is_own_method = operand == 0 && !is_instance;
                match (user.op(), &user.insn().operand) {
                    (Op::CheckCast, &Operand::Type(ty)) => _ = casts.insert(ty),
                    (Op::InstanceOf, &Operand::Type(ty)) if is_instance => {
                        casts.insert(ty);
                        is_bounded = false;
                    }
                    _ if user.calls("java/lang/Class", &["asSubclass", "cast"])
                        && (is_own_method || is_instance) =>
                    {
                        let types = self.class_values(&user, 1 - operand.min(1));
                        is_bounded &= types.are_exact();
                        casts.extend(types.exact);
                    }
                    (_, Operand::Method(callee)) if is_own_method => match callee.name.as_str() {
                        "newInstance" | "getConstructor" | "getDeclaredConstructor" => {
                            work.push(user)
                        }
                        name => is_bounded &= HARMLESS.contains(&name),
                    },
                    _ => is_bounded = false,
                }
            }
        }
        let says_nothing = |ty: &Type| *ty == OBJECT;
        is_bounded &= !casts.is_empty() && !casts.iter().any(says_nothing);
        casts.retain(|ty| !says_nothing(ty));
        (casts, is_bounded)
    }

    /// Keeps the classes that fit a computed name, and are subtypes of `bound`.
    fn keep_matching_classes(&mut self, finder: MethodRef, name: &Name, bound: Type) {
        if !self.class_names.tried.insert((name.clone(), bound)) {
            return;
        }
        self.reason = Reason::Guess("a class's computed name", Node::Method(finder));
        let mut candidates =
            if self.options.drop_unnamed { Vec::new() } else { self.classes.program.clone() };
        if !self.is_speculative(finder)
            && self.classes.load(bound).is_some()
            && self.is_library(bound)
        {
            let is_exported = |ty: &Type| {
                archive::package_of(ty.internal_name()).is_some_and(|it| it.is_exported)
            };
            candidates.extend(self.library_classes().iter().copied().filter(is_exported));
        }
        let name = name.with_slashes();
        for ty in candidates {
            if name.matches(ty.internal_name())
                && self.classes.ancestry(ty).contains(&bound)
                && (!self.is_library(ty) || self.is_api(ty))
            {
                self.class_names.unnamed.extend((!self.usage.contains_key(&ty)).then_some(ty));
                self.keep_named_class(ty.internal_name());
                self.note_named_subject(ty);
            }
        }
    }

    /// The classes of the modules that the library has.
    pub(super) fn library_classes(&self) -> &[Type] {
        self.class_names.library_classes.get_or_init(|| {
            let is_present =
                |name: &&str| archive::package_of(name).is_some_and(|it| it.is_present);
            let names = self.classes.archive.class_names().filter(is_present);
            let mut classes: Vec<_> = names.map(Type::from_internal_name).collect();
            classes.sort_unstable();
            classes
        })
    }

    /// Lets an open name find the library's classes that match.
    pub(super) fn offer(&mut self, pattern: &Pattern) {
        for ty in self.classes.matching(pattern) {
            if self.classes.load(ty).is_some() && self.is_api(ty) {
                self.expose(ty);
                self.note_named_subject(ty);
            }
        }
    }

    pub(super) fn keep_unnamed_classes(&mut self) {
        let Some(finder) = self.class_names.open_to_inputs.filter(|_| !self.options.drop_unnamed)
        else {
            return;
        };
        self.reason = Reason::Rule("a class's computed name".into(), Some(Node::Method(finder)));
        for ty in self.classes.program.clone() {
            if !self.usage.contains_key(&ty) && !self.awaits_last_stage(ty) && self.mention(ty) {
                self.class_names.unnamed.insert(ty);
                self.class_names.packs_unnamed = true;
            }
        }
    }

    /// Whether a class is packed for the sake of one in a jar that nothing names.
    pub(super) fn serves_unnamed_class(&self, ty: Type) -> bool {
        let is_unnamed =
            |ty: Type| self.class_names.unnamed.contains(&ty) && !self.is_application(ty);
        self.reasons
            .path(Node::Class(ty))
            .any(|node| matches!(node, Node::Class(it) if is_unnamed(it)))
    }

    /// What to tell the user, if a computed name brought in classes that nothing names.
    pub fn computed_names_note(&self) -> Option<String> {
        let finder = Node::Method(
            self.class_names.open_to_inputs.filter(|_| self.class_names.packs_unnamed)?,
        );
        Some(format!(
            "{finder} finds classes by computed names, so every input class is packed; --drop-unnamed packs fewer"
        ))
    }

    /// Keeps the classes whose names are in the program's constants, resources and lists of services.
    pub(super) fn keep_named_classes(&mut self, resources: &[Resource]) -> Result<()> {
        let computer = self.class_names.computer;
        if computer.is_some() || self.sites.blind.searcher().is_some() {
            for (text, class) in std::mem::take(&mut self.reflection.declared_strings) {
                self.reflection.strings.entry(text).or_insert(class);
            }
        }
        let Some(finder) = computer.or(self.passer(gate::CLASSES)) else {
            return self.keep_providers(resources);
        };
        while let Some((&text, &user)) =
            self.reflection.strings.get_index(self.class_names.strings_tried)
        {
            self.class_names.strings_tried += 1;
            self.reason = Reason::Rule("a constant string".into(), Some(user));
            self.keep_class_in_constant(text.as_str(), user);
        }
        // A script or a document may be a constant too.
        while let Some((&text, &user)) =
            self.reflection.strings.get_index(self.class_names.strings_searched)
            && computer.is_some()
        {
            self.class_names.strings_searched += 1;
            if self.is_application(user.class()) {
                self.reason = Reason::Rule("a name in a constant string".into(), Some(user));
                self.keep_classes_in_text(text.as_str());
            }
        }
        if self.reflection.lists_unpacked && !self.class_names.has_searched_resources {
            self.class_names.has_searched_resources = true;
            resources.iter().for_each(|resource| self.keep_classes_in_resource(resource, finder));
        }
        self.keep_providers(resources)
    }

    fn keep_classes_in_resource(&mut self, resource: &Resource, finder: MethodRef) {
        let Resource { name, contents } = resource;
        if contents.len() > LARGEST_SEARCHED || UNSEARCHED.iter().any(|it| name.starts_with(it)) {
            return;
        }
        self.reason = Reason::Rule(format!("a name in {name}").into(), Some(Node::Method(finder)));
        // `writeUTF` and object streams put a zero and a length before a name. A length may look like a letter.
        for (index, part) in contents.split(|&byte| byte == 0).enumerate() {
            let text = part.get(usize::from(index > 0)..).filter(|it| it.contains(&b'.'));
            self.keep_classes_in_text(&String::from_utf8_lossy(text.unwrap_or_default()));
        }
    }

    fn keep_classes_in_text(&mut self, text: &str) {
        for word in dotted_words(text) {
            // Rhino's scripts may put this before a name.
            let word = word.strip_prefix("Packages.").unwrap_or(word);
            // A member may follow the class, as in `java.time.Duration.ZERO`.
            let ends = word.match_indices('.').skip(1).map(|(end, _)| end).chain([word.len()]);
            for end in ends {
                self.keep_named_class(&word[..end]).inspect(|&ty| self.note_named_subject(ty));
            }
        }
    }

    fn keep_class_in_constant(&mut self, name: &str, user: Node) {
        let is_in_library = archive::package_of(&name.replace('.', "/")).is_some();
        if is_in_library && matches!(user, Node::Method(it) if self.is_speculative(it)) {
            return;
        }
        if let Some(ty) = self.keep_named_class(name)
            && !self.is_reflector(user.class())
        {
            self.note_named_subject(ty);
        }
    }

    fn keep_providers(&mut self, program: &[Resource]) -> Result<()> {
        // A program that computes names may read the lists itself.
        if !self.passes(gate::SERVICES) && self.class_names.computer.is_none() {
            return Ok(());
        }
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
