//! What the linker has to tell the user: what will not work, and why something was kept.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};
use std::rc::Rc;

use dexfmt::model::{MethodRef, Str, Type};
use rustc_hash::FxHashMap;

use super::classes::{ClassPath, Origin};
use super::library::archive;
use super::pattern::Pattern;

/// How many names a line of the summary shows.
const EXAMPLES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    Class(Type),
    Method(MethodRef),
}

impl Node {
    fn class(self) -> Type {
        match self {
            Self::Class(ty) => ty,
            Self::Method(method) => method.class,
        }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.class().binary_name())?;
        if let Self::Method(method) = self { write!(f, ".{}", method.name) } else { Ok(()) }
    }
}

#[derive(Clone)]
pub enum Reason {
    Node(Node),
    /// A rule, and what made it apply.
    Rule(Rc<str>, Option<Node>),
    Other(Rc<str>),
}

impl Reason {
    pub fn node(&self) -> Option<Node> {
        match *self {
            Self::Node(node) => Some(node),
            Self::Rule(_, cause) => cause,
            Self::Other(_) => None,
        }
    }

    pub fn method(&self) -> Option<MethodRef> {
        if let Self::Node(Node::Method(method)) = *self { Some(method) } else { None }
    }
}

#[derive(Default)]
pub struct Report {
    reasons: FxHashMap<Node, Reason>,
    /// Causes, and where each is reached.
    unsupported: BTreeMap<String, BTreeSet<Node>>,
    /// Library methods that throw. Most lie on paths that the library never takes by itself.
    gaps: BTreeMap<MethodRef, String>,
    /// Each method that the program calls, and the first to do so.
    program_calls: FxHashMap<MethodRef, Node>,
    /// The classes that the program needs and nothing provides.
    pub missing: BTreeSet<Type>,
    /// The members that it needs and their classes lack.
    unresolved: BTreeSet<String>,
    /// The same two for the library.
    library_faults: BTreeSet<String>,
}

impl Report {
    pub fn explain(&mut self, node: Node, reason: &Reason) {
        self.reasons.insert(node, reason.clone());
    }

    pub fn note_unsupported(&mut self, cause: &str, method: MethodRef) {
        self.note_unsupported_in(cause, &Reason::Node(Node::Method(method)));
    }

    pub fn note_unsupported_in(&mut self, cause: &str, place: &Reason) {
        self.unsupported.entry(cause.to_owned()).or_default().extend(place.node());
    }

    pub fn note_gap(&mut self, cause: &str, method: MethodRef) {
        self.gaps.insert(method, cause.to_owned());
    }

    pub fn note_program_call(&mut self, callee: MethodRef, caller: &Reason) {
        if let Some(caller) = caller.node() {
            self.program_calls.entry(callee).or_insert(caller);
        }
    }

    pub fn program_call(&self, callee: &Pattern) -> Option<MethodRef> {
        self.program_calls.keys().copied().filter(|&method| callee.names(method)).min()
    }

    pub fn note_missing(&mut self, ty: Type, reason: &Reason, classes: &ClassPath) {
        match library_user(reason, classes) {
            Some(user) => {
                _ = self.library_faults.insert(format!("{user} needs {}", ty.binary_name()))
            }
            None => _ = self.missing.insert(ty),
        }
    }

    pub fn note_unresolved(
        &mut self,
        class: Type,
        name: Str,
        reason: &Reason,
        classes: &ClassPath,
    ) {
        let member = format!("{}.{name}", class.binary_name());
        // A missing supertype is reason enough, and is reported itself.
        let is_whole = classes
            .get(class)
            .is_some_and(|loaded| loaded.class.supertypes().all(|ty| classes.get(ty).is_some()));
        match library_user(reason, classes) {
            _ if !is_whole => {}
            Some(user) => _ = self.library_faults.insert(format!("{user} needs {member}")),
            None => _ = self.unresolved.insert(member),
        }
    }

    /// A line for each kind of thing that is reachable and will throw.
    pub fn summary(&self, classes: &ClassPath, verbose: bool) -> Vec<String> {
        let limit = if verbose { usize::MAX } else { EXAMPLES };
        let mut groups = BTreeMap::<String, BTreeSet<String>>::new();
        let gaps = self
            .gaps
            .iter()
            .filter(|(method, _)| verbose || self.program_calls.contains_key(method));
        let gaps = gaps.map(|(&method, cause)| (cause, Node::Method(method)));
        let unsupported = self
            .unsupported
            .iter()
            .flat_map(|(cause, nodes)| nodes.iter().map(move |&node| (cause, node)));
        for (cause, node) in unsupported.chain(gaps) {
            // What only reflection keeps has no user, and is seldom run.
            let user = self.path(node).find_map(|node| match node {
                _ if classes.is_in_program(node.class()) => Some(node),
                Node::Method(method) => self.program_calls.get(&method).copied(),
                Node::Class(_) => None,
            });
            let users = groups.entry(format!("not supported: {cause}, reached from")).or_default();
            users.extend(user.or(verbose.then_some(node)).map(|user| user.to_string()));
        }
        for ty in &self.missing {
            let (heading, name) = match archive::package_of(ty.internal_name()) {
                Some(package) if !package.is_present => {
                    ("modules that the class library lacks:", package.module.to_owned())
                }
                _ => ("classes that no input has:", ty.binary_name()),
            };
            groups.entry(heading.to_owned()).or_default().insert(name);
        }
        groups.insert("members that their classes lack:".to_owned(), self.unresolved.clone());
        let mut lines: Vec<_> = (groups.iter().filter(|(_, names)| !names.is_empty()))
            .map(|(heading, names)| format!("{heading} {}", list(names, limit)))
            .collect();
        lines.extend(self.library_faults.iter().filter(|_| verbose).cloned());
        lines
    }

    /// A node, what needs it, what needs that, and so on.
    fn path(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |node| self.reasons.get(node)?.node())
    }

    /// The answer to `--why`.
    pub fn why(&self, pattern: &Pattern) -> String {
        let matches = |node: &&Node| {
            pattern.matches_class(node.class().internal_name())
                && match **node {
                    Node::Class(_) => !pattern.has_member(),
                    Node::Method(method) => pattern.has_member() && pattern.matches_method(method),
                }
        };
        let nearest = self
            .reasons
            .keys()
            .filter(matches)
            .min_by_key(|&&node| (self.path(node).count(), node));
        let Some(&node) = nearest else { return format!("{pattern} is not packed") };
        let mut text = format!("{node} is packed");
        for reason in self.path(node).filter_map(|node| self.reasons.get(&node)) {
            _ = match reason {
                Reason::Node(user) => write!(text, "\n    for {user}"),
                Reason::Rule(rule, Some(cause)) => {
                    write!(text, "\n    for {rule}, because of {cause}")
                }
                Reason::Rule(cause, None) | Reason::Other(cause) => {
                    write!(text, "\n    for {cause}")
                }
            };
        }
        text
    }
}

fn library_user(reason: &Reason, classes: &ClassPath) -> Option<Node> {
    reason.node().filter(|node| {
        classes.get(node.class()).is_some_and(|loaded| loaded.origin == Origin::Library)
    })
}

fn list(names: &BTreeSet<String>, limit: usize) -> String {
    let shown = names.iter().take(limit).map(String::as_str).collect::<Vec<_>>().join(", ");
    match names.len().saturating_sub(limit) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
