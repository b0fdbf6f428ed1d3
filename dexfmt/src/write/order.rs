//! The order of classes in a file.

use super::WriteError;
use crate::model::Class;
use rustc_hash::FxHashMap;

pub fn by_name(mut classes: Vec<&Class>) -> Result<Vec<&Class>, WriteError> {
    classes.sort_unstable_by_key(|class| class.ty);
    match classes.windows(2).find(|pair| pair[0].ty == pair[1].ty) {
        Some(pair) => Err(WriteError::Duplicate(pair[0].ty.to_string())),
        None => Ok(classes),
    }
}

/// By name, but with each class after its supertypes, as the format requires.
pub fn supertypes_first(classes: Vec<&Class>) -> Result<Vec<&Class>, WriteError> {
    enum State<'a> {
        Waiting(&'a Class),
        Open,
        Placed,
    }
    let classes = by_name(classes)?;
    let mut states: FxHashMap<_, _> =
        classes.iter().map(|&class| (class.ty, State::Waiting(class))).collect();
    let mut ordered = Vec::with_capacity(classes.len());
    let mut roots = classes.iter().map(|class| class.ty);
    // A hierarchy may be deeper than the call stack.
    let mut open: Vec<(&Class, _)> = Vec::new();
    loop {
        let next = match open.last_mut() {
            Some((_, supertypes)) => Iterator::next(supertypes),
            None => roots.next(),
        };
        if let Some(ty) = next {
            match states.get(&ty) {
                Some(&State::Waiting(class)) => {
                    states.insert(ty, State::Open);
                    open.push((class, class.supertypes()));
                }
                Some(State::Open) => return Err(WriteError::Circular(ty)),
                Some(State::Placed) | None => {}
            }
        } else if let Some((class, _)) = open.pop() {
            states.insert(class.ty, State::Placed);
            ordered.push(class);
        } else {
            return Ok(ordered);
        }
    }
}
