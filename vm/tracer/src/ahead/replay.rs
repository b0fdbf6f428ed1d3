//! Records one trace without running it: at each instruction, the recorder is shown what is likeliest.

use std::rc::Rc;

use dexfmt::{Op, Opcode};
use fulmar_jit::{Added, Builder, Cache, CodeWriter, Reason, Refusal};
use fulmar_object::{Class, NoGc};

use super::Request;
use super::frontier::{Legacy, Task};
use super::premises::{Need, TraceForecast};
use super::profile::{Odds, Profile};
use super::routes::Described;
use crate::addresses::{instruction_at, method_at};
use crate::next::Start;
use crate::observation::Observation;
use crate::options::Options;
use crate::record::{Flow, LOOP_ATTEMPTS, Progress, Recorder};
use crate::recording::{Abort, Anchor, Position};
use crate::witness::{Scene, Witness};

/// Each makes the trace shorter, or has it go another way.
const MAX_ATTEMPTS: usize = 12;

pub(super) struct Replayer<'a> {
    pub request: &'a Request<'a>,
    pub options: &'a Options,
    pub profile: &'a Profile<'a>,
}

pub(super) struct Compiled {
    pub premises: Vec<Need>,
    /// With the share of the trace's arrivals that goes on to each.
    pub successors: Vec<(Task, f64)>,
}

pub(super) enum Failure {
    Unsuitable,
    Full,
}

/// What earlier attempts at a trace have shown.
#[derive(Default)]
struct Lessons {
    /// As the recorder counts them.
    failures: u8,
    /// Choices that led out of the loop, by their step.
    bans: Vec<(usize, Observation)>,
    /// The step at which the path turned out to be one that no run can take.
    last_step: Option<usize>,
}

/// The way that an attempt has gone.
#[derive(Default)]
struct Path {
    /// The share of the trace's arrivals that gets this far.
    share: f64,
    /// The latest choice that had an alternative.
    open_choice: Option<(usize, Observation)>,
    /// The exits that observations lead to.
    forks: Vec<Fork>,
    /// Those of the last instruction, as far as they take no exit.
    odds: Odds,
}

struct Fork {
    exit: usize,
    share: f64,
    /// The instruction and its callers, and the observations that take the exit.
    site: Vec<u32>,
    odds: Odds,
}

impl Replayer<'_> {
    pub fn compile(&self, writer: &mut CodeWriter, task: &Task) -> Result<Compiled, Failure> {
        let legacy = if let Task::Exit(_, legacy) = task { legacy } else { &Rc::default() };
        let mut lessons = Lessons::default();
        for _ in 0..MAX_ATTEMPTS {
            let forecast = TraceForecast::new(self.request, writer.next_gate(), &legacy.needs);
            let (cache, builder) = writer.parts();
            let (start, position) = start_of(task, cache).ok_or(Failure::Unsuitable)?;
            let mut attempt = Attempt {
                replayer: self,
                forecast: &forecast,
                cache,
                builder,
                legacy,
                lessons: &lessons,
                progress: Progress::new(position, start.epoch(), lessons.failures),
                position,
                path: Path { share: 1.0, ..Path::default() },
            };
            let outcome = attempt.record(start);
            let Attempt { builder, progress, position, path, .. } = attempt;
            match outcome {
                Err(Abort::LeftLoop) => {
                    lessons.failures += 1;
                    lessons.bans.extend(path.open_choice);
                    if lessons.failures == LOOP_ATTEMPTS {
                        lessons.bans.clear();
                    }
                }
                Err(Abort::Surprised) if builder.length() > 0 => {
                    lessons.last_step = Some(builder.length());
                }
                Err(_) => break,
                Ok(()) => match writer.add() {
                    Ok(added) => {
                        let premises = forecast.into_needs();
                        let gate = progress.gate_exit.map(|exit| (exit, &*premises));
                        let successors =
                            path.successors(added, writer.parts().0, legacy, gate, position);
                        return Ok(Compiled { premises, successors });
                    }
                    Err(Refusal::TooLarge) => {
                        lessons.failures = lessons.failures.max(LOOP_ATTEMPTS) + 1
                    }
                    Err(Refusal::Full) => return Err(Failure::Full),
                },
            }
        }
        Err(Failure::Unsuitable)
    }
}

/// `None` for a method whose code is not prepared.
fn start_of(task: &Task, cache: &Cache) -> Option<(Start, Position)> {
    let epoch = cache.epoch();
    Some(match *task {
        Task::Method(method) => {
            (Start::Here { is_method: true, epoch }, Position { method, pc: method.entry()? })
        }
        Task::Head(position) => (Start::Here { is_method: false, epoch }, position),
        Task::Exit(id, _) => {
            let exit = cache.exit_ref(id);
            let position = position_of(exit.activations().next()?);
            let has_returned = exit.reason == Reason::Return;
            (
                Start::Exit { exit: id, epoch },
                if has_returned { position.following() } else { position },
            )
        }
    })
}

/// Both addresses have come from the compiler, or from the method's own code.
fn position_of((method, pc): (u32, u32)) -> Position {
    // SAFETY: as above.
    unsafe { Position { method: method_at(method), pc: instruction_at(pc) } }
}

struct Attempt<'a> {
    replayer: &'a Replayer<'a>,
    forecast: &'a TraceForecast<'a>,
    cache: &'a Cache,
    builder: &'a mut Builder,
    legacy: &'a Legacy,
    lessons: &'a Lessons,
    progress: Progress,
    position: Position,
    path: Path,
}

impl Attempt<'_> {
    fn record(&mut self, start: Start) -> Result<(), Abort> {
        let mut may_end = self.recorder(None).begin(start)?;
        let mut has_gone_back = self.progress.recording.anchor != Anchor::Method;
        while self.lessons.last_step != Some(self.builder.length()) {
            let site = self.site();
            let odds = self.odds(&site);
            let chosen = self.choose(&odds);
            let catcher = self.catcher(chosen);
            self.progress.catcher_depth = catcher.map(|(depth, _)| depth);
            let (first_exit, depth) = (self.builder.exits().len(), self.builder.frames().count());
            let flow = self.recorder(chosen).record_one(may_end, has_gone_back)?;
            if let Flow::CompareAndSet(operation) = &flow {
                operation.describe(self.builder, true);
            }
            if self.builder.is_impossible() {
                return Err(Abort::Surprised);
            }
            self.path.odds.clear();
            chosen.inspect(|&chosen| self.fork(site, odds, chosen, first_exit));
            let next = match flow {
                Flow::Ended => return Ok(()),
                Flow::Catch => catcher.expect("the recorder was told of one").1,
                Flow::Step => self.after_step(depth),
                Flow::StepOver | Flow::CompareAndSet(_) => self.position.following(),
            };
            has_gone_back = self.builder.frames().count() == depth && next.pc <= self.position.pc;
            (self.position, may_end) = (next, true);
            self.builder.step(next.pc.address());
        }
        self.builder.end_with_exit(Reason::Unfinished);
        self.path.share = 0.0;
        Ok(())
    }

    fn recorder(&mut self, observation: Option<Observation>) -> Recorder<'_> {
        let Request { linker, known, .. } = self.replayer.request;
        let scene = Scene {
            position: self.position,
            witness: Witness::Training(observation, self.forecast),
            cache: self.cache,
            options: self.replayer.options,
            linker,
            mirrors: (known.class, known.class_address_offset()),
            string: known.string,
            // SAFETY: the packer has only initial objects, which never move.
            no_gc: unsafe { NoGc::assume() },
        };
        Recorder::new(scene, self.builder, &mut self.progress)
    }

    /// The address of the current instruction, and of the calls in the trace that lead to it.
    fn site(&self) -> Vec<u32> {
        let calls = self.builder.frames().map(|frame| frame.call_pc).filter(|&pc| pc != 0);
        [self.position.pc.address()].into_iter().chain(calls).collect()
    }

    fn odds(&self, site: &[u32]) -> Odds {
        match self.legacy.odds.iter().rfind(|it| it.0 == site) {
            Some((_, odds)) => odds.clone(),
            None => self.replayer.profile.odds(self.position.pc, &site[1..]),
        }
    }

    fn choose(&self, odds: &Odds) -> Option<Observation> {
        let is_allowed = |it: &_| !self.lessons.bans.contains(&(self.builder.length(), *it));
        odds.iter().map(|it| it.0).find(is_allowed).or(odds.first().map(|it| it.0))
    }

    /// Shares the arrivals out between the trace and the exits that the last instruction has added.
    fn fork(&mut self, site: Vec<u32>, odds: Odds, chosen: Observation, first_exit: usize) {
        let added = self.builder.exits().enumerate().skip(first_exit);
        let added = added.filter(|&(number, (reason, _))| {
            matches!(reason, Reason::Branch | Reason::Case | Reason::Speculation)
                && Some(number) != self.progress.gate_exit
        });
        let exits: Vec<_> = added.map(|(number, (reason, pc))| (number, reason, pc)).collect();
        let described =
            Described { position: self.position, chosen, progress: &self.progress, exits: &exits };
        let (first_fork, path) = (self.path.forks.len(), &mut self.path);
        for (seen, share) in odds {
            let Some(exit) = described.route(seen) else {
                path.odds.push((seen, share));
                continue;
            };
            match path.forks[first_fork..].iter_mut().find(|fork| fork.exit == exit) {
                Some(fork) => fork.odds.push((seen, share)),
                None => {
                    let (site, odds) = (site.clone(), vec![(seen, share)]);
                    path.forks.push(Fork { exit, share: 0.0, site, odds });
                }
            }
            path.open_choice = Some((self.builder.length(), chosen));
        }
        let arriving = path.share;
        for fork in &mut path.forks[first_fork..] {
            let total: f64 = fork.odds.iter().map(|it| it.1).sum();
            fork.odds.iter_mut().for_each(|it| it.1 /= total);
            fork.share = arriving * total;
            path.share -= fork.share;
        }
    }

    /// Where the interpreter would be, now that the instruction has run in the frame at `depth`.
    fn after_step(&self, depth: usize) -> Position {
        let (frame, Position { pc, .. }) = (self.builder.current_frame(), self.position);
        let at = |pc| position_of((frame.method, pc));
        match pc.opcode().op() {
            Op::Goto => at(pc.address().wrapping_add_signed(2 * pc.instruction().offset())),
            op if op.can_branch() || op.is_switch() => at(self.progress.branch_target),
            Op::Return(_) | Op::ReturnVoid => at(self.builder.pc()).following(),
            _ if self.builder.frames().count() > depth => {
                let Position { method, .. } = at(pc.address());
                Position { method, pc: method.entry().expect("only a cleared method is inlined") }
            }
            _ => self.position.following(),
        }
    }

    /// At a `throw` whose handler is in one of the trace's frames: how many lie above that, and the handler.
    fn catcher(&mut self, chosen: Option<Observation>) -> Option<(usize, Position)> {
        if self.position.pc.opcode() != Opcode::Throw {
            return None;
        }
        let class = self.recorder(chosen).thrown_class()?;
        let methods = self.builder.frames().map(|frame| frame.method);
        for (depth, position) in methods.zip(self.site()).map(position_of).enumerate() {
            if let Some(handler) = handler_at(position, class)? {
                return Some((depth, handler));
            }
        }
        None
    }
}

/// `None` if only loading a class could tell whether there is one.
fn handler_at(position: Position, thrown: &Class) -> Option<Option<Position>> {
    let (method, code) = (position.method, position.method.code()?);
    let Some(block) = code.try_at(position.offset() as u32).ok()? else { return Some(None) };
    for handler in block.handlers().ok()? {
        let handler = handler.ok()?;
        let catches = |ty| method.file.resolved_class(ty).map(|it| thrown.is_subtype_of(it));
        if handler.exception.map_or(Some(true), catches)? {
            let pc = method.entry()?.address() + 2 * handler.address;
            return Some(Some(position_of((method.address(), pc))));
        }
    }
    Some(None)
}

impl Path {
    /// `gate` is the number of the gate's exit, and what holds past it. The trace has ended at `end`.
    fn successors(
        self,
        added: Added,
        cache: &Cache,
        legacy: &Legacy,
        gate: Option<(usize, &[Need])>,
        end: Position,
    ) -> Vec<(Task, f64)> {
        let mut successors = Vec::new();
        for (exit, recorded) in added.exits {
            let reason = cache.exit_ref(exit).reason;
            let fork = self.forks.iter().find(|fork| fork.exit == recorded);
            let share = match reason {
                Reason::Return | Reason::Unfinished => self.share,
                _ => fork.filter(|_| reason.may_grow()).map_or(0.0, |fork| fork.share),
            };
            if share > 0.0 {
                let mut legacy = legacy.clone();
                // An exit that has been hoisted may now come before the gate.
                let passed = gate.filter(|gate| recorded > gate.0 && !reason.starts_tree());
                legacy.needs.extend(passed.into_iter().flat_map(|gate| gate.1));
                let retried = fork.filter(|_| reason != Reason::Branch);
                legacy.odds.extend(retried.map(|fork| (fork.site.clone(), fork.odds.clone())));
                successors.push((Task::Exit(exit, Rc::new(legacy)), share));
            }
        }
        if added.successor == Some(end.pc.address()) {
            successors.push((Task::Head(end), self.share));
        } else if let Some(method) = added.successor {
            // SAFETY: a key that is no instruction's is a method's.
            successors.push((Task::Method(unsafe { method_at(method) }), self.share));
        } else if added.dispatches {
            let total: f64 = self.odds.iter().map(|it| it.1).sum();
            let callee = |(seen, share): &(Observation, f64)| {
                Some((Task::Method(seen.method?), self.share * share / total))
            };
            successors.extend(self.odds.iter().filter_map(callee));
        }
        successors
    }
}
