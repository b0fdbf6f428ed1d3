//! Records a trace, compiles it and installs it. One thread does so at a time, and the others go
//! on interpreting rather than wait.

use fulmar_jit::{Compiler, Full, Settings, TooLarge};
use fulmar_object::Result;
use fulmar_runtime::Context;

use crate::next::{Next, Start};
use crate::recording::{Abort, Position, Recording};
use crate::tracer::{Tracer, refused};
use crate::{addresses, counters, record, report};

impl Tracer {
    /// The program runs on as it is recorded, and may throw.
    #[inline(never)]
    pub(super) fn compile(&self, cx: &mut Context<'_>, start: Start) -> Result<Next> {
        let Some(mut guard) = self.compiler.try_lock() else { return Ok(Next::Interpret) };
        let Self { options, .. } = self;
        let compiler = guard.get_or_insert_with(|| {
            Compiler::new(&Settings {
                passes: options.passes,
                // SAFETY: it goes to the compiler.
                liveness: unsafe { addresses::liveness(cx.vm.linker) },
                cache_bytes: options.cache_bytes,
                is_watched: options.verifies,
            })
        });
        compiler.meter(!options.verifies && self.shared.lock().policy.has_ever_filled());
        let place = Position::of(cx.frame());
        let outcome =
            record::record(self, cx, &mut compiler.builder, start).and_then(|recording| {
                let recorded =
                    options.dump.is_some().then(|| format!("{:#}", compiler.builder.listing()));
                compiler.compile().map_err(|TooLarge| Abort::TooLarge)?;
                self.install(cx, compiler, start, &recording, recorded)?;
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
                    counters::arm(cx, place.pc.address());
                }
                let heat = shared.policy.penalize(place.pc.address(), retries_at_once);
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
        cx: &mut Context<'_>,
        compiler: &mut Compiler,
        start: Start,
        recording: &Recording,
        recorded: Option<String>,
    ) -> Result<(), Abort> {
        let thread = cx.thread();
        cx.stop_the_world(|world| {
            let mut shared = self.shared.lock();
            if shared.epoch != start.epoch() {
                return Err(Abort::Flushed);
            }
            match shared.cache.install(compiler) {
                Ok(Ok(installed)) => {
                    if let Some((_, entry)) = installed.method_entry {
                        let offset = entry - self.gateway.uncompiled_entry();
                        // SAFETY: the trace starts at this method.
                        unsafe { recording.start.method.state.set_compiled_offset(offset) };
                        counters::arm(thread, recording.start.pc.address());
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
                    refused(&error);
                    self.flush_stopped(world, "it cannot be written");
                    Err(Abort::Flushed)
                }
            }
        })
    }
}
