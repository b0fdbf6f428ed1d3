//! Which initialisers are under way, and what came of the others.
//!
//! Initialisers that need each other form a *cycle*, which the program may enter at any member. They
//! are accepted or refused together, and none may use another's static fields, so the order does not
//! matter. Nothing is undone after a refusal: whatever then needs that class is refused in turn.

use fulmar_object::{Class, Field};
use rustc_hash::FxHashMap;

use super::refusal::{Refusal, Result};

#[derive(Clone, Copy)]
enum State {
    /// Its fate is that of the transaction at this depth, which is under way.
    Open(usize),
    /// With the number of instructions that it took.
    Accepted(u32),
    Refused(Refusal),
}

/// One class's initialisation.
pub struct Transaction {
    pub class: &'static Class,
    pub steps: u32,
    pub bytes: u32,
    /// The depth of the outermost transaction that it needs.
    outermost: usize,
    /// Those of its cycle that have ended, with their steps.
    members: Vec<(&'static Class, u32)>,
}

#[derive(Default)]
pub struct Ledger {
    states: FxHashMap<u32, State>,
    stack: Vec<Transaction>,
}

impl Ledger {
    pub fn has_begun(&self, class: &Class) -> bool {
        self.states.contains_key(&class.address())
    }

    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    pub fn current(&mut self) -> &mut Transaction {
        self.stack.last_mut().expect("an initialiser is running")
    }

    pub fn begin(&mut self, class: &'static Class) {
        let depth = self.depth();
        self.states.insert(class.address(), State::Open(depth));
        let members = Vec::new();
        self.stack.push(Transaction { class, steps: 0, bytes: 0, outermost: depth, members });
    }

    pub fn end(&mut self, outcome: Result) {
        let Transaction { class, steps, outermost, mut members, .. } =
            self.stack.pop().expect("an initialiser is running");
        let is_open = outcome.is_ok() && outermost < self.depth();
        members.push((class, steps));
        for &(member, steps) in &members {
            let state = match outcome {
                Ok(()) if is_open => State::Open(outermost),
                Ok(()) => State::Accepted(steps),
                Err(refusal) if member == class => State::Refused(refusal),
                Err(_) => State::Refused(Refusal::Needs(class)),
            };
            self.states.insert(member.address(), state);
        }
        if is_open {
            self.current().members.append(&mut members);
        }
    }

    /// The current transaction needs a class that has begun.
    pub fn depend_on(&mut self, class: &'static Class) -> Result {
        match self.states[&class.address()] {
            State::Open(depth) => self.current().outermost = self.current().outermost.min(depth),
            State::Accepted(_) => {}
            State::Refused(_) => return Err(Refusal::Needs(class)),
        }
        Ok(())
    }

    /// The current transaction uses a static field of another class, which has begun.
    pub fn check_order(&self, field: &'static Field) -> Result {
        let is_open = matches!(self.states[&field.class().address()], State::Open(_));
        match is_open && field.class().method_named("<clinit>").is_some() {
            true => Err(Refusal::Cycle(field)),
            false => Ok(()),
        }
    }

    /// The instructions that an accepted class took. `None` if nothing has needed the class.
    pub fn outcome(&self, class: &Class) -> Option<Result<u32>> {
        match *self.states.get(&class.address())? {
            State::Open(_) => None,
            State::Accepted(steps) => Some(Ok(steps)),
            State::Refused(refusal) => Some(Err(refusal)),
        }
    }
}
