//! Records a trace, compiles it and installs it. One thread does so at a time, and the others go
//! on interpreting rather than wait.

use std::sync::atomic::Ordering::Relaxed;

use fulmar_interpreter::counters;
use fulmar_jit::{Compiler, Installed, Settings, TooLarge};
use fulmar_object::Result;
use fulmar_runtime::Context;

use crate::next::{Next, Start};
use crate::recording::{Abort, Position, Recording};
use crate::tracer::{Tracer, refused};
use crate::{addresses, record};

impl Tracer {
    /// The program runs on as it is recorded, and may throw.
    #[inline(never)]
    pub(super) fn compile(&self, cx: &mut Context<'_>, start: Start) -> Result<Next> {
        let Some(mut guard) = self.compiler.try_lock() else { return Ok(Next::Interpret) };
        let Self { options, .. } = self;
        let compiler = guard.get_or_insert_with(|| self.new_compiler(cx));
        let place = Position::of(cx.frame());
        let outcome =
            record::record(self, cx, &mut compiler.builder, start).and_then(|recording| {
                let recorded =
                    options.dump.is_some().then(|| format!("{:#}", compiler.builder.listing()));
                compiler.compile().map_err(|TooLarge| Abort::TooLarge)?;
                let installed = self.install(cx, compiler, start, &recording)?;
                let cache = self.cache(cx.no_gc());
                self.reporter.trace(cache, compiler, &installed, &recording, recorded);
                if self.reporter.counts().traces_compiled >= options.max_traces {
                    self.policy.lock().close();
                }
                Ok(recording)
            });
        drop(guard);

        match outcome {
            Ok(recording) if recording.has_compiled_successor => Ok(Next::Head),
            Ok(_) => Ok(Next::Interpret),
            Err(abort) => {
                self.reporter.abort(place, &abort);
                // These say nothing about the place.
                if matches!(abort, Abort::CacheFull | Abort::Flushed | Abort::Overtaken) {
                    return Ok(Next::Interpret);
                }
                // Waiting a fixed count could meet the same iteration of a loop every time.
                let retries_at_once = matches!(abort, Abort::LeftLoop);
                if retries_at_once {
                    counters::watch(cx, place.pc.address());
                }
                let heat = self.policy.lock().penalize(place.pc.address(), retries_at_once);
                let cache = self.cache(cx.no_gc());
                if let Start::Exit { exit, epoch } = start
                    && epoch == cache.epoch()
                {
                    cache.exit_ref(exit).heat().store(heat, Relaxed);
                }
                if let Abort::Threw(thrown) = abort { Err(thrown) } else { Ok(Next::Interpret) }
            }
        }
    }

    pub(crate) fn new_compiler(&self, cx: &Context<'_>) -> Box<Compiler> {
        Compiler::new(&Settings {
            passes: self.options.passes,
            // SAFETY: it goes to the compiler.
            liveness: unsafe { addresses::liveness(cx.vm.linker) },
            cache_bytes: self.options.cache_bytes,
            has_stored_code: self.gates.is_some(),
            is_watched: self.options.verifies,
        })
    }

    /// Stops the world once, and only for a trace that is going in.
    fn install(
        &self,
        cx: &mut Context<'_>,
        compiler: &mut Compiler,
        start: Start,
        recording: &Recording,
    ) -> Result<Installed, Abort> {
        let cache = self.cache(cx.no_gc());
        if cache.epoch() != start.epoch() {
            return Err(Abort::Flushed);
        }
        let Some(room) = cache.find_room(compiler) else {
            self.policy.lock().note_full();
            return Err(Abort::CacheFull);
        };
        cx.stop_the_world(|world| {
            let cache = self.cache.get_mut(world);
            // Another stop may have come first, but not to install: this thread has the compiler.
            if cache.epoch() != start.epoch() {
                return Err(Abort::Flushed);
            }
            let installed = cache.install(compiler, room).map_err(|error| {
                refused(&error, self.gates.is_some());
                self.policy.lock().close();
                self.flush_stopped(world, "it cannot be written");
                Abort::Flushed
            })?;
            if let Some(entry) = installed.method_entry {
                let offset = entry.wrapping_sub(self.gateway.uncompiled_entry());
                // SAFETY: the trace starts at this method.
                unsafe { recording.start.method.state.set_compiled_offset(offset) };
                recording.start.method.state.set_countdown(1);
            }
            self.policy.lock().note_trace(recording.start.pc.address());
            Ok(installed)
        })
    }
}
