//! Notes the arguments that the rules ask about: formats, patterns, and the names of algorithms
//! and charsets.

use dexfmt::InvokeKind;
use dexfmt::model::{MethodRef, Str, Type};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::Reach;
use super::constants::{Call, Known};
use crate::link::library::rules::{Condition, Rules, Takers, Test};
use crate::link::loaded::Origin;
use crate::link::pattern::Pattern;

/// No rule asks about a longer word.
const LONGEST_WORD: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Argument {
    Constant(Known),
    ComputedByProgram,
    ComputedByLibrary,
}

/// The calls of some methods, and the type of the parameter that matters.
struct Watch<'a> {
    callee: &'a Pattern,
    ty: Type,
    /// For each argument, a method that passes it.
    passers: IndexMap<Argument, MethodRef>,
}

pub struct Arguments<'a> {
    watches: IndexMap<(&'a str, Type), Watch<'a>>,
    /// Each kind's takers, and the first method that gives one of them a computed argument.
    takers: Vec<(&'a Takers, Option<MethodRef>)>,
    /// The program's short constant strings, in lower case.
    pub words: FxHashSet<String>,
}

impl Test {
    fn ty(&self) -> Type {
        Type::new(if matches!(self, Self::Bits(_)) { "I" } else { "Ljava/lang/String;" })
    }

    fn may_hold(&self, argument: Argument) -> bool {
        match (self, argument) {
            (Self::Text(found) | Self::AnyText(found), Argument::Constant(Known::String(text))) => {
                found.is_match(text.as_str())
            }
            (Self::Bits(bits), Argument::Constant(Known::Integer(value))) => value & bits != 0,
            (_, Argument::ComputedByProgram) | (Self::AnyText(_), Argument::ComputedByLibrary) => {
                true
            }
            _ => false,
        }
    }
}

impl Takers {
    fn include(&self, method: MethodRef) -> bool {
        self.methods.iter().any(|pattern| pattern.names(method))
    }

    /// Which parameter is the argument.
    fn parameter(&self, method: MethodRef) -> Option<usize> {
        method.proto.parameters.iter().rposition(|&parameter| parameter == self.ty)
    }
}

impl<'a> Arguments<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let conditions = rules.keeps.iter().flat_map(|rule| &rule.conditions);
        let watches = conditions.filter_map(|condition| {
            let Condition::Passed(callee, test) = condition else { return None };
            let watch = Watch { callee, ty: test.ty(), passers: IndexMap::new() };
            Some(((callee.as_str(), watch.ty), watch))
        });
        let takers = rules.takers.iter().map(|takers| (takers, None)).collect();
        Self { watches: watches.collect(), takers, words: FxHashSet::default() }
    }

    pub fn note_word(&mut self, text: Str) {
        let text = text.as_str();
        self.words.extend((text.len() <= LONGEST_WORD).then(|| text.to_ascii_lowercase()));
    }

    /// Reflection may pass anything.
    pub fn note_reflective_call(&mut self, callee: MethodRef) {
        for watch in self.watches.values_mut().filter(|watch| watch.callee.names(callee)) {
            watch.passers.entry(Argument::ComputedByProgram).or_insert(callee);
        }
        for (takers, computer) in &mut self.takers {
            if takers.parameter(callee).is_some() && takers.include(callee) {
                computer.get_or_insert(callee);
            }
        }
    }

    /// A method that computes this kind of argument.
    pub fn computer(&self, kind: &str) -> Option<MethodRef> {
        self.takers.iter().find(|(takers, _)| takers.kind == kind)?.1
    }

    /// A method that may give `callee` an argument that passes the test.
    pub fn passer(&self, callee: &Pattern, test: &Test) -> Option<MethodRef> {
        let mut passers = self.watches.get(&(callee.as_str(), test.ty()))?.passers.iter();
        passers.find(|&(&argument, _)| test.may_hold(argument)).map(|(_, &passer)| passer)
    }
}

/// Which of a call's registers matters: its last integer or boolean, or else its first string.
fn position(call: &Call, ty: Type) -> Option<usize> {
    let (parameters, has_receiver) =
        (call.callee.proto.parameters, call.kind != InvokeKind::Static);
    let index = match ty == "I" {
        true => parameters.iter().rposition(|&parameter| parameter == "I" || parameter == "Z"),
        false => parameters.iter().position(|&parameter| parameter == ty),
    };
    match index {
        Some(index) => Some(register_of(call, index)),
        None => (has_receiver && call.callee.class == ty).then_some(0),
    }
}

fn register_of(call: &Call, parameter: usize) -> usize {
    let before =
        call.callee.proto.parameters[..parameter].iter().map(|parameter| parameter.words());
    usize::from(call.kind != InvokeKind::Static) + before.sum::<usize>()
}

impl Reach<'_> {
    pub(super) fn note_arguments(&mut self, call: &Call) {
        let Call { caller, origin, callee, registers, .. } = *call;
        for watch in self.arguments.watches.values_mut() {
            let Some(register) = position(call, watch.ty).and_then(|at| registers.get(at)) else {
                continue;
            };
            let is_watched = watch.callee.matches_method(callee)
                && (self.classes.resolve_method(callee))
                    .is_some_and(|found| watch.callee.names(found.0));
            let argument = match *register {
                _ if !is_watched => continue,
                Some(known) => Argument::Constant(known),
                // One overload only hands on to another what it was given.
                None if watch.callee.names(caller) => continue,
                None if origin == Origin::Library => Argument::ComputedByLibrary,
                None => Argument::ComputedByProgram,
            };
            watch.passers.entry(argument).or_insert(caller);
        }
        self.note_taken(call);
    }

    /// A constant that a taker is given counts as one of the program's words.
    fn note_taken(&mut self, call: &Call) {
        let Call { caller, callee, registers, .. } = *call;
        let mut constant = None;
        for (takers, computer) in &mut self.arguments.takers {
            let Some(parameter) = takers.parameter(callee) else { continue };
            let is_taken = takers.methods.iter().any(|pattern| pattern.matches_method(callee))
                && self.classes.resolve_method(callee).is_some_and(|found| takers.include(found.0));
            match registers.get(register_of(call, parameter)).copied().flatten() {
                _ if !is_taken => {}
                Some(known) => constant = known.string(),
                None if takers.include(caller) => {}
                None if takers.exempt.iter().any(|pattern| pattern.names(caller)) => {}
                None => _ = computer.get_or_insert(caller),
            }
        }
        if let Some(text) = constant {
            self.arguments.note_word(text);
        }
    }
}
