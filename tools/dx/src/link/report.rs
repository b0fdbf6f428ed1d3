//! What is reachable and will not work, for the notes that the user sees.

use std::collections::{BTreeMap, BTreeSet};

use dexfmt::model::{MethodRef, Str, Type};
use rustc_hash::FxHashMap;

use super::classes::ClassPath;
use super::library::archive;
use super::loaded::Origin;
use super::pattern::Pattern;
use super::reasons::{Node, Reason, Reasons};

/// How many names a line of the summary shows.
const EXAMPLES: usize = 3;

#[derive(Default)]
pub struct Report {
    /// Causes, and where each is reached.
    unsupported: BTreeMap<String, BTreeSet<MethodRef>>,
    /// Library methods that throw. Most lie on paths that the library never takes by itself.
    gaps: BTreeMap<MethodRef, String>,
    /// Each method that the program calls, and the first to do so.
    program_calls: FxHashMap<MethodRef, MethodRef>,
    /// The classes that the program needs and nothing provides.
    pub missing: BTreeSet<Type>,
    /// The members that it needs and their classes lack.
    unresolved: BTreeSet<String>,
    /// The same two for the library.
    library_faults: BTreeSet<String>,
}

impl Report {
    pub fn note_unsupported(&mut self, cause: &str, method: MethodRef) {
        self.unsupported.entry(cause.to_owned()).or_default().insert(method);
    }

    pub fn note_gap(&mut self, cause: &str, method: MethodRef) {
        self.gaps.insert(method, cause.to_owned());
    }

    pub fn note_program_call(&mut self, callee: MethodRef, caller: MethodRef) {
        self.program_calls.entry(callee).or_insert(caller);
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
    pub fn summary(&self, classes: &ClassPath, reasons: &Reasons, verbose: bool) -> Vec<String> {
        let limit = if verbose { usize::MAX } else { EXAMPLES };
        let mut groups = BTreeMap::<String, BTreeSet<String>>::new();
        let unsupported = self
            .unsupported
            .iter()
            .flat_map(|(cause, methods)| methods.iter().map(move |method| (method, cause)));
        let gaps = self.gaps.iter().filter(|gap| verbose || self.program_calls.contains_key(gap.0));
        for (&method, cause) in unsupported.chain(gaps) {
            let node = Node::Method(method);
            // What only reflection keeps has no user, and is seldom run.
            let user = reasons.path(node).find_map(|node| match node {
                _ if classes.is_in_program(node.class()) => Some(node),
                Node::Method(method) => self.program_calls.get(&method).copied().map(Node::Method),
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
}

fn library_user(reason: &Reason, classes: &ClassPath) -> Option<Node> {
    reason.node().filter(|node| classes.origin(node.class()) == Some(Origin::Library))
}

fn list(names: &BTreeSet<String>, limit: usize) -> String {
    let shown = names.iter().take(limit).map(String::as_str).collect::<Vec<_>>().join(", ");
    match names.len().saturating_sub(limit) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
