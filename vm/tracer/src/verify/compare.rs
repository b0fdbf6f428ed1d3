//! Compares what a rehearsal did with what the interpreter has done since.
//!
//! Compiled code makes fewer objects, and in another order, so new objects match by their contents.

use std::fmt::Display;
use std::ops::Range;

use super::journal::{Journal, word};
use super::rehearse::{Rehearsal, State};
use fulmar_runtime::Context;

/// Java leaves open which NaN an operation gives. These are a `float`'s and a `double`'s, unsigned.
const NANS: [u32; 2] = [0x7fc0_0000, 0x7ff8_0000];

/// The error describes the first difference.
pub(super) fn outcomes(
    cx: &Context<'_>,
    rehearsal: &Rehearsal,
    journal: &mut Journal,
) -> Result<(), String> {
    let compiled = &rehearsal.state;
    // SAFETY: it is the innermost frame.
    let interpreted = unsafe {
        State::of(cx, cx.frame().address(), rehearsal.root, compiled.result.len() as u16)
    };
    let path = |state: &State| state.frames.iter().map(|frame| frame.0.pc).collect::<Vec<_>>();
    if path(compiled) != path(&interpreted) {
        let name = |state: &State| {
            state.frames.first().map_or("its return".to_owned(), |frame| frame.0.to_string())
        };
        return Err(format!(
            "compiled code is at {} and the interpreter at {}",
            name(compiled),
            name(&interpreted)
        ));
    }

    let young = rehearsal.fresh.start..cx.heap().young_range().end;
    let mut matcher = Matcher { rehearsal, young, partners: vec![0; rehearsal.objects.len()] };
    for ((place, ours), (_, theirs)) in compiled.frames.iter().zip(&interpreted.frames) {
        for (&(register, ours), &(_, theirs)) in ours.iter().zip(theirs) {
            matcher.check(format_args!("v{register} at {place}"), ours, theirs)?;
        }
    }
    for (&ours, &theirs) in compiled.result.iter().zip(&interpreted.result) {
        matcher.check("the result", ours, theirs)?;
    }
    // What only the interpreter wrote, compiled code left as it was.
    journal.keep_first();
    let unwritten = journal.0.iter().filter(|entry| rehearsal.writes.get(entry.0).is_none());
    // The journal's value is not the first if a native has written there before it.
    let unwritten = unwritten.map(|&(at, old)| (at, rehearsal.pages.old_word(at).unwrap_or(old)));
    for (address, ours) in rehearsal.writes.0.iter().copied().chain(unwritten) {
        // SAFETY: one of the two has just written there.
        matcher.check(format_args!("the word at {address:#x}"), ours, unsafe { *word(address) })?;
    }
    Ok(())
}

struct Matcher<'a> {
    rehearsal: &'a Rehearsal,
    /// Where the interpreter's new objects are.
    young: Range<u32>,
    /// For each of the rehearsal's objects, the interpreter's, or zero.
    partners: Vec<u32>,
}

impl Matcher<'_> {
    fn check(&mut self, what: impl Display, ours: u32, theirs: u32) -> Result<(), String> {
        let Some((inner_ours, inner_theirs)) = self.difference(ours, theirs) else { return Ok(()) };
        let verb = if (inner_ours, inner_theirs) == (ours, theirs) { "is" } else { "leads to" };
        Err(format!(
            "{what} {verb} {inner_ours:#x} in compiled code and {inner_theirs:#x} in the interpreter"
        ))
    }

    /// The first pair of words that differ, among these and the new objects that they lead to.
    fn difference(&mut self, ours: u32, theirs: u32) -> Option<(u32, u32)> {
        let objects = &self.rehearsal.objects;
        let Ok(at) = objects.binary_search_by_key(&ours, |object| object.0) else {
            let is_nan = |bits: u32| NANS.contains(&(bits << 1 >> 1));
            return (ours != theirs && !(is_nan(ours) && is_nan(theirs))).then_some((ours, theirs));
        };
        let words = &objects[at].1;
        let fits = self.young.contains(&theirs)
            && theirs.is_multiple_of(8)
            && size_of_val(&**words) as u32 <= self.young.end - theirs;
        let difference = if self.partners[at] == theirs {
            None
        } else if self.partners[at] != 0 || !fits {
            Some((ours, theirs))
        } else {
            self.partners[at] = theirs;
            // SAFETY: the words lie within the young objects.
            let their_word = |index| unsafe { *word(theirs as usize).add(index) };
            words
                .iter()
                .enumerate()
                .find_map(|(index, &ours)| self.difference(ours, their_word(index)))
        };
        // A number may look like the address of a new object, but then both have the same.
        difference.filter(|_| ours != theirs || self.is_same_kind(at, theirs))
    }

    fn is_same_kind(&self, at: usize, theirs: u32) -> bool {
        // SAFETY: the address is one that the rehearsal allocated.
        unsafe { *word(theirs as usize) == self.rehearsal.objects[at].1[0] }
    }
}
