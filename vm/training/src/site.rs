//! The observations of one instruction.

use dexfmt::training::CONTEXT_DEPTH;
use fulmar_memory::Low;
use fulmar_object::{Class, CodePtr, Method};
use fulmar_tracer::Observation;

/// A site tells its callers apart once it has run this often, if its observations have differed.
const WARM: u64 = 32;

/// Of one site. Any more go uncounted.
const MAX_OBSERVATIONS: usize = 128;

/// Of one site's tallies, those that have a context.
const MAX_CONTEXTS: usize = 96;

/// The calls that led to a frame, the innermost first.
pub type Callers = [Option<CodePtr>; CONTEXT_DEPTH];

const ANY_CALLER: Callers = [None; CONTEXT_DEPTH];

/// An [`Observation`], in the same few bytes on every target.
#[derive(Clone, Copy, PartialEq)]
pub struct Seen {
    pub number: u32,
    pub classes: [Option<Low<Class>>; 2],
    pub method: Option<Low<Method>>,
}

impl From<Observation> for Seen {
    fn from(Observation { number, classes, method }: Observation) -> Self {
        Self { number, classes: classes.map(|it| it.map(Low::new)), method: method.map(Low::new) }
    }
}

#[derive(Clone, Copy)]
pub struct Tally {
    pub seen: Seen,
    pub callers: Callers,
    pub times: u64,
}

pub enum Site {
    /// Most never show a second observation.
    Uniform(Seen, u64),
    Varied(Box<Varied>),
}

pub struct Varied {
    times: u64,
    /// One for each observation, with what was counted under no context.
    general: Vec<Tally>,
    by_context: Vec<Tally>,
}

impl Site {
    /// `room` is how many more tallies with a context all sites together may have.
    #[inline]
    pub fn count(
        &mut self,
        seen: Seen,
        times: u64,
        callers: &dyn Fn() -> Callers,
        room: &mut usize,
    ) {
        match self {
            Self::Uniform(only, total) if *only == seen => *total += times,
            &mut Self::Uniform(first, total) => {
                let tally = |seen, times| Tally { seen, callers: ANY_CALLER, times };
                let general = vec![tally(first, total), tally(seen, times.max(1))];
                let varied = Varied { times: total + times, general, by_context: Vec::new() };
                *self = Self::Varied(Box::new(varied));
            }
            Self::Varied(varied) => varied.count(seen, times, callers, room),
        }
    }

    pub fn for_each(&self, visit: &mut dyn FnMut(&Tally)) {
        match *self {
            Self::Uniform(seen, times) => visit(&Tally { seen, callers: ANY_CALLER, times }),
            Self::Varied(ref varied) => {
                varied.general.iter().chain(&varied.by_context).for_each(visit)
            }
        }
    }
}

impl Varied {
    fn count(&mut self, seen: Seen, times: u64, callers: &dyn Fn() -> Callers, room: &mut usize) {
        self.times += times;
        let callers = if self.times < WARM || times == 0 { ANY_CALLER } else { callers() };
        let tally = Tally { seen, callers, times };
        if callers == ANY_CALLER {
            return add_general(&mut self.general, tally);
        }
        if add_to_equal(&mut self.by_context, tally) {
            return;
        }
        if self.by_context.len() == MAX_CONTEXTS || *room == 0 {
            *room += self.forget_rarer_contexts();
        }
        match room.checked_sub(1) {
            Some(left) => {
                *room = left;
                self.by_context.push(tally);
            }
            None => add_general(&mut self.general, tally),
        }
    }

    /// The contexts of a program's start must make way for those of its work. Returns how many went.
    fn forget_rarer_contexts(&mut self) -> usize {
        let kept = self.by_context.len() / 2;
        let rarer = self.by_context.drain(kept..);
        rarer.map(|tally| add_general(&mut self.general, tally)).count()
    }
}

fn add_general(general: &mut Vec<Tally>, tally: Tally) {
    let tally = Tally { callers: ANY_CALLER, ..tally };
    if !add_to_equal(general, tally) && general.len() < MAX_OBSERVATIONS {
        general.push(Tally { times: tally.times.max(1), ..tally });
    }
}

/// Keeps the most frequent first, where they are soonest found.
fn add_to_equal(tallies: &mut [Tally], new: Tally) -> bool {
    let is_equal = |it: &Tally| it.callers == new.callers && it.seen == new.seen;
    let Some(mut at) = tallies.iter().position(is_equal) else { return false };
    tallies[at].times += new.times;
    while at > 0 && tallies[at - 1].times < tallies[at].times {
        tallies.swap(at - 1, at);
        at -= 1;
    }
    true
}
