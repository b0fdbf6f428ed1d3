//! What the operands of a reflective call may be: names, classes, and arrays of arguments.

use dexfmt::Op;
use dexfmt::model::{Operand, Type};
use rustc_hash::FxHashSet;

use super::backward::returns_its_operand;
use super::graph::{Definition, written};
use super::{Place, Producer};
use crate::link::reach::{OrderedSet, Reach};
use crate::types::{OBJECT, STRING, class_named};

/// How many strings a concatenation may stand for.
const MOST_NAMES: usize = 64;
/// How deep values that are made of others are taken apart.
const DEEPEST: usize = 4;

/// What is known of a string.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Exact(String),
    Computed { prefix: String, suffix: String },
}

impl Name {
    pub const ANY: Self = Self::Computed { prefix: String::new(), suffix: String::new() };

    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Exact(_))
    }

    pub fn matches(&self, text: &str) -> bool {
        match self {
            Self::Exact(name) => name == text,
            Self::Computed { prefix, suffix } => text.starts_with(prefix) && text.ends_with(suffix),
        }
    }

    /// Turns a class's binary name into its internal name.
    pub fn with_slashes(&self) -> Self {
        let convert = |part: &str| part.replace('.', "/");
        match self {
            Self::Exact(name) => Self::Exact(convert(name)),
            Self::Computed { prefix, suffix } => {
                Self::Computed { prefix: convert(prefix), suffix: convert(suffix) }
            }
        }
    }

    fn followed_by(&self, next: &Self) -> Self {
        use Name::{Computed, Exact};
        match (self.clone(), next.clone()) {
            (Exact(left), Exact(right)) => Exact(left + &right),
            (Exact(left), Computed { prefix, suffix }) => {
                Computed { prefix: left + &prefix, suffix }
            }
            (Computed { prefix, suffix }, Exact(right)) => {
                Computed { prefix, suffix: suffix + &right }
            }
            (Computed { prefix, .. }, Computed { suffix, .. }) => Computed { prefix, suffix },
        }
    }
}

/// What a `Class` may be.
#[derive(Default)]
pub struct Classes {
    pub exact: OrderedSet<Type>,
    /// It may be the class of any instance of these.
    pub of_instances: OrderedSet<Type>,
    pub is_unknown: bool,
}

impl Classes {
    pub fn unknown() -> Self {
        Self { is_unknown: true, ..Self::default() }
    }

    pub fn instances_of(bound: Type) -> Self {
        Self { of_instances: OrderedSet::from_iter([bound]), ..Self::default() }
    }

    pub fn are_exact(&self) -> bool {
        !self.is_unknown && self.of_instances.is_empty()
    }
}

fn is_null(place: &Place) -> bool {
    place.op() == Op::Const
}

impl Reach<'_> {
    pub fn names(&mut self, user: &Place, operand: usize) -> OrderedSet<Name> {
        self.flow.refuel();
        self.names_at_depth(user, operand, 0)
    }

    fn names_at_depth(&mut self, user: &Place, operand: usize, depth: usize) -> OrderedSet<Name> {
        let mut names = OrderedSet::default();
        for producer in self.producers_through(user, operand, returns_its_operand) {
            match producer {
                Producer::Constant(text) => _ = names.insert(Name::Exact(text.to_string())),
                Producer::Insn(place) if is_null(&place) && depth == 0 => {}
                Producer::Insn(place) if depth < DEEPEST => {
                    names.extend(self.names_made_by(&place, depth + 1).unwrap_or(vec![Name::ANY]));
                }
                _ => _ = names.insert(Name::ANY),
            }
        }
        if names.contains(&Name::ANY) {
            names.retain(|name| name.is_exact() && depth == 0 || *name == Name::ANY);
        }
        names
    }

    fn names_made_by(&mut self, place: &Place, depth: usize) -> Option<Vec<Name>> {
        if let Operand::String(text) = place.insn().operand {
            return Some(vec![Name::Exact(text.to_string())]);
        }
        if place.calls("java/lang/Class", &["getName"]) {
            let producers = self.producers_through(place, 0, returns_its_operand);
            let classes =
                Some(self.classes_made_by(producers, depth)).filter(Classes::are_exact)?;
            return Some(classes.exact.iter().map(|ty| Name::Exact(ty.binary_name())).collect());
        }
        let parts = match place.calls("java/lang/String", &["concat"]) {
            true => vec![(place.clone(), 0), (place.clone(), 1)],
            false => appended_parts(place)?,
        };
        let mut names = vec![Name::Exact(String::new())];
        for (call, operand) in parts {
            let next = match call.operand_types()[operand] == STRING {
                true => self.names_at_depth(&call, operand, depth),
                false => OrderedSet::from_iter([Name::ANY]),
            };
            if names.len() * next.len() > MOST_NAMES {
                return None;
            }
            names =
                names.iter().flat_map(|it| next.iter().map(|next| it.followed_by(next))).collect();
        }
        Some(names)
    }

    /// A superclass stands for the class that it was got from, whose ancestry holds it.
    pub fn class_values(&mut self, user: &Place, operand: usize) -> Classes {
        let is_copy = |call: &Place| {
            returns_its_operand(call) || call.calls("java/lang/Class", &["getSuperclass"])
        };
        self.flow.refuel();
        let producers = self.producers_through(user, operand, is_copy);
        self.classes_made_by(producers, 0)
    }

    fn classes_made_by(&mut self, producers: Vec<Producer>, depth: usize) -> Classes {
        let mut classes = Classes::default();
        for producer in producers {
            let Producer::Insn(place) = producer else {
                classes.is_unknown = true;
                continue;
            };
            match (place.op(), &place.insn().operand) {
                (Op::Const, _) => {}
                (Op::ConstClass, &Operand::Type(ty)) => _ = classes.exact.insert(ty),
                (_, Operand::Method(it))
                    if it.name == "getClass" && it.proto.parameters.is_empty() =>
                {
                    for found in self.static_types(&place, 0) {
                        match found.is_exact {
                            true => _ = classes.exact.insert(found.ty),
                            false if found.ty == OBJECT => classes.is_unknown = true,
                            false => _ = classes.of_instances.insert(found.ty),
                        }
                    }
                }
                _ if depth < DEEPEST
                    && (place.calls("java/lang/Class", &["forName"])
                        || place.calls("java/lang/ClassLoader", &["loadClass"])) =>
                {
                    let operand = place.operand_of(STRING).unwrap_or_default();
                    for name in self.names_at_depth(&place, operand, depth + 1) {
                        match name {
                            Name::Exact(name) => _ = classes.exact.insert(class_named(&name)),
                            Name::Computed { .. } => classes.is_unknown = true,
                        }
                    }
                }
                _ => classes.is_unknown = true,
            }
        }
        classes
    }

    pub fn is_always_null(&self, user: &Place, operand: usize) -> bool {
        let graph = &user.graph;
        let definitions = graph.definitions(user.at, user.insn().registers.get(operand));
        definitions
            .into_iter()
            .all(|it| matches!(it, Definition::Insn(at) if is_null(&user.moved_to(at))))
    }

    /// The lengths that an array may have, where null counts as empty. `None` if they are unknown.
    pub fn lengths(&mut self, user: &Place, operand: usize) -> Option<Vec<usize>> {
        let mut lengths = Vec::new();
        for producer in self.producers(user, operand) {
            let Producer::Insn(place) = producer else { return None };
            match place.op() {
                Op::Const => lengths.push(0),
                Op::FilledNewArray => lengths.push(place.insn().registers.len()),
                Op::NewArray => {
                    for length in self.producers(&place, 1) {
                        let Producer::Insn(length) = length else { return None };
                        let (Op::Const, &Operand::Literal(length)) =
                            (length.op(), &length.insn().operand)
                        else {
                            return None;
                        };
                        lengths.extend(usize::try_from(length));
                    }
                }
                _ => return None,
            }
        }
        Some(lengths)
    }

    /// The classes in an array that `user` takes. `None` if they are unknown.
    pub fn class_elements(&mut self, user: &Place, operand: usize) -> Option<OrderedSet<Type>> {
        let mut stores = Vec::new();
        for producer in self.producers(user, operand) {
            let Producer::Insn(array) = producer else { return None };
            match array.op() {
                Op::NewArray => {}
                Op::FilledNewArray => {
                    stores.extend((0..array.insn().registers.len()).map(|it| (array.clone(), it)))
                }
                _ => return None,
            }
            let fate = Some(self.fate(&array, |_| false)).filter(|fate| !fate.is_lost)?;
            for (place, operand) in fate.uses {
                match place.op() {
                    Op::ArrayPut(_) if operand == 1 => stores.push((place, 0)),
                    Op::ArrayGet(_) | Op::ArrayLength => {}
                    _ if place.callee() == user.callee() => {}
                    _ => return None,
                }
            }
        }
        let mut elements = OrderedSet::default();
        for (place, operand) in stores {
            let classes = Some(self.class_values(&place, operand)).filter(Classes::are_exact)?;
            elements.extend(classes.exact);
        }
        Some(elements)
    }
}

/// The arguments that a builder was given, if `end` takes its string, and it was made and filled
/// with no branch on the way.
fn appended_parts(end: &Place) -> Option<Vec<(Place, usize)>> {
    let class = end.callee()?.class;
    let is_builder =
        matches!(class.internal_name(), "java/lang/StringBuilder" | "java/lang/StringBuffer");
    if !is_builder || end.callee()?.name != "toString" {
        return None;
    }
    let makes_one = |at: &usize| {
        let insn = &end.graph.insns[*at];
        insn.opcode.op() == Op::NewInstance && insn.operand == Operand::Type(class)
    };
    let straight = (0..end.at).rev().take_while(|&at| end.graph.follows_directly(at + 1));
    straight.filter(makes_one).find_map(|start| parts_between(&end.moved_to(start), end.at))
}

/// Goes from the `new` of a builder to `end`. `None` if that takes another builder, or if anything
/// else uses this one.
fn parts_between(start: &Place, end: usize) -> Option<Vec<(Place, usize)>> {
    let mut holders = FxHashSet::from_iter(written(start.insn()));
    let (mut parts, mut is_returned) = (Vec::new(), false);
    for place in (start.at + 1..end).map(|at| start.moved_to(at)) {
        let (insn, target) = (place.insn(), written(place.insn()));
        let mut operands = insn.registers.iter().skip(usize::from(target.is_some()));
        let is_used = operands.any(|register| holders.contains(&register));
        let is_copy = match (place.op(), place.callee()) {
            (Op::MoveResult(_), _) => is_returned,
            (Op::Move(_), _) => is_used,
            _ if !is_used => false,
            (_, Some(callee)) if holders.contains(&insn.registers.get(0)) => {
                match (callee.name.as_str(), callee.proto.parameters) {
                    ("<init>", []) => {}
                    ("<init>" | "append", [_]) => parts.push((place.clone(), 1)),
                    _ => return None,
                }
                false
            }
            _ => return None,
        };
        is_returned = is_used && place.callee().is_some();
        target.map(|it| if is_copy { holders.insert(it) } else { holders.remove(&it) });
    }
    holders.contains(&start.graph.insns[end].registers.get(0)).then_some(parts)
}
