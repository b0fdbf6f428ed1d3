//! Why each class and method is packed.

use std::fmt::{self, Write};
use std::rc::Rc;

use dexfmt::model::{MethodRef, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::pattern::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    Class(Type),
    Method(MethodRef),
}

impl Node {
    pub fn class(self) -> Type {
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
    /// Reflection there may run it, though nothing says that it will.
    Guess(&'static str, Node),
    Other(Rc<str>),
}

impl Reason {
    /// What uses it.
    pub fn node(&self) -> Option<Node> {
        match *self {
            Self::Node(node) => Some(node),
            Self::Rule(_, cause) => cause,
            Self::Guess(..) | Self::Other(_) => None,
        }
    }

    /// The same, or what led to a guess.
    pub fn cause(&self) -> Option<Node> {
        if let Self::Guess(_, cause) = *self { Some(cause) } else { self.node() }
    }
}

/// The first reason for each.
#[derive(Default)]
pub struct Reasons(FxHashMap<Node, Reason>);

impl Reasons {
    pub fn insert(&mut self, node: Node, reason: &Reason) {
        self.0.entry(node).or_insert_with(|| reason.clone());
    }

    /// A node, what uses it, what uses that, and so on.
    pub fn path(&self, node: Node) -> impl Iterator<Item = Node> {
        self.chain(node, Reason::node)
    }

    fn chain(&self, node: Node, next: fn(&Reason) -> Option<Node>) -> impl Iterator<Item = Node> {
        // A rule's cause may be a method that is called, and that only what the rule keeps can run.
        let mut seen = FxHashSet::default();
        std::iter::successors(Some(node), move |node| next(self.0.get(node)?))
            .take_while(move |&node| seen.insert(node))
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
        let candidates = self.0.keys().filter(matches);
        let nearest =
            candidates.min_by_key(|&&node| (self.chain(node, Reason::cause).count(), node));
        let Some(&node) = nearest else { return format!("{pattern} is not packed") };
        let mut text = format!("{node} is packed");
        for reason in self.chain(node, Reason::cause).filter_map(|node| self.0.get(&node)) {
            _ = match reason {
                Reason::Node(user) => write!(text, "\n    for {user}"),
                Reason::Rule(rule, Some(cause)) => {
                    write!(text, "\n    for {rule}, because of {cause}")
                }
                Reason::Guess(guess, cause) => {
                    write!(text, "\n    for {guess}, because of {cause}")
                }
                Reason::Rule(cause, None) | Reason::Other(cause) => {
                    write!(text, "\n    for {cause}")
                }
            };
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_ends_where_a_rule_brought_in_its_own_cause() {
        let [called, kept] = ["LCalled;", "LKept;"].map(|name| Node::Class(Type::new(name)));
        let mut reasons = Reasons::default();
        reasons.insert(kept, &Reason::Rule("a rule".into(), Some(called)));
        reasons.insert(called, &Reason::Node(kept));
        assert_eq!(Vec::from_iter(reasons.path(kept).take(3)), [kept, called]);
    }
}
