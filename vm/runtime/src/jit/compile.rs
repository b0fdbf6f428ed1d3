//! Records a trace, compiles it and installs it. One thread does so at a time, and the others go
//! on interpreting rather than wait.

use std::sync::atomic::Ordering::Relaxed;

use fulmar_jit::{Compiler, ExitId, Full, Settings, TooLarge};

use super::record::{self, Abort, Recording};
use super::run::Next;
use super::{Jit, method_at, report};
use crate::fault::Result;
use crate::sync::Mutex;
use crate::thread::{Thread, stop_the_world};

static COMPILER: Mutex<Option<Box<Compiler>>> = Mutex::new(None);

#[derive(Clone, Copy)]
pub(super) enum Start {
    /// At the thread's current instruction.
    Here {
        is_method: bool,
        epoch: u32,
    },
    Exit {
        exit: ExitId,
        epoch: u32,
    },
}

impl Start {
    pub fn epoch(self) -> u32 {
        let (Self::Here { epoch, .. } | Self::Exit { epoch, .. }) = self;
        epoch
    }
}

impl Jit {
    /// The program runs on as it is recorded, and may throw.
    #[inline(never)]
    pub(super) fn compile(&self, thread: &Thread, start: Start) -> Result<Next> {
        let Some(mut guard) = COMPILER.try_lock() else { return Ok(Next::Interpret) };
        let Self { options, .. } = self;
        let compiler = guard.get_or_insert_with(|| {
            Compiler::new(&Settings {
                passes: options.passes,
                liveness: record::liveness,
                cache_bytes: options.cache_bytes,
                is_watched: options.verifies,
            })
        });
        compiler.meter(!options.verifies && self.shared.lock().policy.has_ever_filled());
        let place = report::Place::of(thread.frame());
        let outcome =
            record::record(self, thread, &mut compiler.builder, start).and_then(|recording| {
                let recorded =
                    options.dump.is_some().then(|| format!("{:#}", compiler.builder.listing()));
                compiler.compile().map_err(|TooLarge| Abort::TooLarge)?;
                self.install(thread, compiler, start, &recording, recorded)?;
                Ok(recording)
            });
        drop(guard);

        match outcome {
            Ok(recording) if recording.has_compiled_successor => Ok(Next::Head),
            Ok(_) => Ok(Next::Interpret),
            Err(abort) => {
                report::abort(place, &abort);
                let mut shared = self.shared.lock();
                shared.counts.aborted_traces += 1;
                // Waiting a fixed count could meet the same iteration of a loop every time.
                let retries_at_once = matches!(abort, Abort::LeftLoop);
                if retries_at_once {
                    thread.jit.arm(place.pc);
                }
                let heat = shared.policy.penalize(place.pc, retries_at_once);
                if let Start::Exit { exit, epoch } = start
                    && epoch == shared.epoch
                {
                    *shared.cache.heat(exit) = heat;
                }
                if let Abort::Threw(thrown) = abort { Err(thrown) } else { Ok(Next::Interpret) }
            }
        }
    }

    fn install(
        &self,
        thread: &Thread,
        compiler: &mut Compiler,
        start: Start,
        recording: &Recording,
        recorded: Option<String>,
    ) -> Result<(), Abort> {
        stop_the_world(Some(thread), |threads| {
            let mut shared = self.shared.lock();
            if shared.epoch != start.epoch() {
                return Err(Abort::Flushed);
            }
            match shared.cache.install(compiler) {
                Ok(Ok(installed)) => {
                    if let Some((method, entry)) = installed.method_entry {
                        method_at(method).compiled_entry.store(entry, Relaxed);
                        thread.jit.arm(recording.start.pc);
                    }
                    report::trace(self, &mut shared, compiler, &installed, recording, recorded);
                    shared.policy.note_trace();
                    if shared.counts.traces_compiled >= self.options.max_traces {
                        shared.policy.close();
                    }
                    Ok(())
                }
                Ok(Err(Full)) => {
                    shared.policy.note_full();
                    Err(Abort::CacheFull)
                }
                Err(error) => {
                    shared.policy.close();
                    drop(shared);
                    super::refused(&error);
                    self.flush_stopped(threads, "it cannot be written");
                    Err(Abort::Flushed)
                }
            }
        })
    }
}
