//! Starts a trace at a method, a head or an exit.

use fulmar_jit::{Growth, Reason, Slot};

use super::{Recorder, calls};
use crate::next::Start;
use crate::recording::{Abort, Anchor};

impl Recorder<'_> {
    /// Says whether the trace may end without having run anything. One that starts where another
    /// gave up on an instruction may not, or the two could hand it back and forth for ever.
    pub fn begin(&mut self, start: Start) -> Result<bool, Abort> {
        let (method, pc) = (self.method, self.pc);
        let cache = self.scene.cache;
        if cache.epoch() != self.progress.epoch {
            return Err(Abort::Flushed);
        }

        self.limit_length();
        let key =
            if let Start::Here { is_method: true, .. } = start { method.address() } else { pc };
        let head = cache.head(key);
        let exit = match start {
            Start::Exit { exit, .. } => Some(exit),
            Start::Here { .. } => head.map(|head| head.exit),
        };
        if exit.is_some_and(|exit| cache.has_grown(exit)) {
            return Err(Abort::Overtaken);
        }
        let reason = exit.map_or(Reason::Head, |exit| cache.exit_ref(exit).reason);
        let is_root = reason.starts_tree();
        match exit {
            Some(exit) => {
                self.progress.parent = (!is_root).then_some(exit);
                self.progress.growth =
                    if is_root { Growth::default() } else { cache.exit_ref(exit).growth() };
                self.builder.begin_exit(&cache.parent_exit(exit));
            }
            None if !self.is_suitable(method, Slot(0)) => return Err(Abort::Unsuitable),
            None if key == pc => self.builder.begin_head(method.address(), pc),
            None if !calls::is_callable(method) => return Err(Abort::Unsuitable),
            None => {
                let types = method.arguments().map(|(_, letter)| calls::type_of(letter));
                let first = method.registers() - method.ins;
                self.builder.begin_method(key, pc, first, !method.is_static(), types);
                self.analysis.note_compiled_entry(method);
                self.progress.recording.anchor = Anchor::Method;
                return Ok(true);
            }
        }
        self.progress.recording.anchor = Anchor::Exit(reason);
        if reason == Reason::Return {
            self.builder.advance(pc);
        } else if is_root && !self.progress.is_crowded && self.begin_loop() {
            self.progress.recording.anchor = Anchor::Loop;
        } else if reason == Reason::Head
            && exit.is_some()
            && self.offset > 0
            && !self.analysis.is_loop_header(self.offset)
        {
            self.begin_shared_tail();
        }
        Ok(!is_root && self.builder.retries() == 0)
    }
}
