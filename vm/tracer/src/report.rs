//! Tells what the JIT did: `--stats`, `-verbose:jit`, the perf map and dumps.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, Write as _};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use fulmar_jit::{Cache, Compiler, Installed, Reason};
use fulmar_memory::sync::Mutex;
use fulmar_memory::warn;
use fulmar_runtime::upcalls::Assumption;

use crate::addresses::method_at;
use crate::options::Options;
use crate::recording::{Abort, Position, Recording};

pub(crate) struct Reporter {
    options: &'static Options,
    counts: Mutex<Counts>,
    // Threads would contend for these two, so they are counted only for `--stats`.
    exits: [AtomicU64; Reason::ALL.len()],
    interpreted_calls: AtomicU64,
    /// The number and the start of each trace in the cache, for `-Xjitverify` to name it by.
    traces: Mutex<Vec<(u64, Position)>>,
    has_complained: AtomicBool,
}

#[derive(Clone, Default)]
pub(crate) struct Counts {
    pub traces_compiled: u64,
    aborted_traces: u64,
    chained_exits: u64,
    flushes: u64,
    code_bytes: u64,
    cache_peak_bytes: u64,
    records_peak_bytes: u64,
    pub verified_bytecodes: u64,
    stored_traces: u64,
    stored_opened: u64,
    stored_retired: u64,
}

impl Reporter {
    pub fn new(options: &'static Options, cache: &Cache) -> Self {
        let stored_traces = cache.stored_code().map_or(0, |it| it.trace_count() as u64);
        let reporter = Self {
            options,
            counts: Mutex::new(Counts { stored_traces, ..Counts::default() }),
            exits: Default::default(),
            interpreted_calls: AtomicU64::new(0),
            traces: Mutex::default(),
            has_complained: AtomicBool::new(false),
        };
        reporter.restart_perf_map(cache);
        reporter
    }

    pub fn counts(&self) -> Counts {
        self.counts.lock().clone()
    }

    /// All are zero if the VM only interprets.
    pub fn stats(reporter: Option<&Self>) -> Vec<(&'static str, u64)> {
        let counts = reporter.map(Self::counts).unwrap_or_default();
        let compiler_bytes = if counts.traces_compiled > 0 { size_of::<Compiler>() } else { 0 };
        let exits = |reason| reporter.map_or(0, |it| it.exits[reason as usize].load(Relaxed));
        let mut stats = vec![
            ("traces_compiled", counts.traces_compiled),
            ("aborted_traces", counts.aborted_traces),
            ("chained_exits", counts.chained_exits),
            ("flushes", counts.flushes),
            ("code_bytes", counts.code_bytes),
            ("cache_peak_bytes", counts.cache_peak_bytes),
            ("records_peak_bytes", counts.records_peak_bytes),
            ("compiler_peak_bytes", compiler_bytes as u64),
            ("interpreted_calls", reporter.map_or(0, |it| it.interpreted_calls.load(Relaxed))),
            ("verified_bytecodes", counts.verified_bytecodes),
            ("stored_traces", counts.stored_traces),
            ("stored_opened", counts.stored_opened),
            ("stored_retired", counts.stored_retired),
        ];
        stats.extend(Reason::ALL.map(|reason| (reason.counter_name(), exits(reason))));
        stats
    }

    #[inline]
    pub fn exit(&self, reason: Reason) {
        if self.options.counts_departures {
            self.exits[reason as usize].fetch_add(1, Relaxed);
        }
    }

    #[inline]
    pub fn interpreted_call(&self) {
        if self.options.counts_departures {
            self.interpreted_calls.fetch_add(1, Relaxed);
        }
    }

    pub fn verified(&self, bytecodes: u32) {
        self.counts.lock().verified_bytecodes += u64::from(bytecodes);
    }

    pub fn opened(&self) {
        self.counts.lock().stored_opened += 1;
    }

    pub fn retired(&self, traces: usize, broken: Assumption) {
        self.counts.lock().stored_retired += traces as u64;
        log::info!(target: "jit", "retirement of {traces} stored traces: {broken}");
    }

    pub fn abort(&self, place: Position, abort: &Abort) {
        self.counts.lock().aborted_traces += 1;
        log::info!(target: "jit", "abort at {place}: {abort}");
    }

    /// `cache` is about to be flushed.
    pub fn flush(&self, cache: &Cache, cause: &str) {
        self.counts.lock().flushes += 1;
        self.traces.lock().clear();
        log::info!(target: "jit", "flush of {} bytes: {cause}", cache.used_bytes());
        self.restart_perf_map(cache);
    }

    /// The number and the start of the trace at this position in the cache, under `-Xjitverify`.
    pub fn name_of_trace(&self, position: usize) -> (u64, Position) {
        self.traces.lock()[position]
    }

    /// `recorded` is the listing from before the passes, if traces are being dumped.
    pub fn trace(
        &self,
        cache: &Cache,
        compiler: &Compiler,
        installed: &Installed,
        recording: &Recording,
        recorded: Option<String>,
    ) {
        let number = self.count_trace(cache, installed);
        let Installed { address, size, .. } = installed;
        let Recording { anchor, start, end, .. } = recording;
        let (ending, length) = (compiler.builder.ending(), compiler.builder.length());
        if self.options.verifies {
            self.traces.lock().push((number, *start));
        }
        let summary = format_args!(
            "trace {number} ({anchor}) from {start} to {end} ({ending}): {length} bytecodes, {size} bytes"
        );
        log::info!(target: "jit", "{summary}");
        if let Some(path) = &self.options.perf_map {
            let file = fs::File::options().append(true).open(path);
            let line = format!("{address:x} {size:x} {start} ({anchor} {number})\n");
            self.complain(path, file.and_then(|mut file| file.write_all(line.as_bytes())));
        }
        if let Some((folder, recorded)) = self.options.dump.as_ref().zip(recorded) {
            let mut text = format!("{summary}, at {address:#x}\n\nBytecode\n");
            for place in &recording.path {
                let instruction = place.pc.instruction();
                let registers: String =
                    instruction.registers.iter().map(|register| format!(" v{register}")).collect();
                let (opcode, value) = (instruction.opcode, instruction.value);
                _ = writeln!(text, "{place} {opcode}{registers} {value}");
            }
            let compiled = compiler.builder.listing();
            _ = write!(text, "\nAs recorded\n{recorded}\n\nAs compiled\n{compiled:#}\n");
            let write =
                |extension, bytes| fs::write(format!("{folder}/{number}.{extension}"), bytes);
            let written = fs::create_dir_all(folder).and_then(|()| write("txt", text.as_bytes()));
            self.complain(folder, written.and_then(|()| write("bin", cache.code(installed))));
        }
    }

    /// Gives its number.
    fn count_trace(&self, cache: &Cache, installed: &Installed) -> u64 {
        let mut counts = self.counts.lock();
        counts.traces_compiled += 1;
        counts.chained_exits += u64::from(installed.chained);
        counts.code_bytes += u64::from(installed.size);
        counts.cache_peak_bytes = counts.cache_peak_bytes.max(cache.used_bytes() as u64);
        counts.records_peak_bytes = counts.records_peak_bytes.max(cache.record_bytes() as u64);
        counts.traces_compiled
    }

    /// The addresses of flushed traces are used again, and a map cannot say when.
    fn restart_perf_map(&self, cache: &Cache) {
        if let Some(path) = &self.options.perf_map {
            let (address, size) = cache.gateway().routines();
            let mut lines = format!("{address:x} {size:x} entry and exit routines\n");
            let stored = cache.stored_code().into_iter().flat_map(|it| it.traces());
            for (number, (address, size, method)) in stored.enumerate() {
                // SAFETY: the records name methods by their addresses.
                let method = method.map(|it| unsafe { method_at(it) });
                let name = method.map_or(String::new(), |it| format!("{it} "));
                _ = writeln!(lines, "{address:x} {size:x} {name}(stored {number})");
            }
            self.complain(path, fs::write(path, lines));
        }
    }

    /// Once is enough.
    fn complain(&self, path: &str, outcome: io::Result<()>) {
        if let Err(error) = outcome
            && !self.has_complained.swap(true, Relaxed)
        {
            warn(format_args!("cannot write {path}: {error}"));
        }
    }
}
