//! Tells what the JIT did: `--stats`, `-verbose:jit`, the perf map and dumps.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, Write as _};

use fulmar_jit::{Compiler, Installed, Reason};

use fulmar_memory::warn;

use crate::recording::{Abort, Position, Recording};
use crate::tracer::{Shared, Tracer};

/// The `jit` object of `--stats`.
pub fn stats(tracer: Option<&Tracer>) -> Vec<(&'static str, u64)> {
    let shared = tracer.map(|tracer| tracer.shared.lock());
    let counts = shared.as_ref().map(|shared| shared.counts.clone()).unwrap_or_default();
    let mut stats = vec![
        ("traces_compiled", counts.traces_compiled),
        ("aborted_traces", counts.aborted_traces),
        ("chained_exits", counts.chained_exits),
        ("flushes", shared.map_or(0, |shared| shared.epoch.into())),
        ("code_bytes", counts.code_bytes),
        ("cache_peak_bytes", counts.cache_peak_bytes),
        (
            "compiler_peak_bytes",
            if counts.traces_compiled > 0 { size_of::<Compiler>() as u64 } else { 0 },
        ),
        ("interpreted_calls", counts.interpreted_calls),
        ("verified_bytecodes", counts.verified_bytecodes),
    ];
    stats.extend(Reason::ALL.map(|reason| (reason.counter_name(), counts.exits[reason as usize])));
    stats
}

pub(super) fn abort(place: Position, abort: &Abort) {
    log::info!(target: "jit", "abort at {place}: {abort}");
}

impl Tracer {
    /// The addresses of flushed traces are used again, and a map cannot say when.
    pub(crate) fn restart_perf_map(&self, shared: &mut Shared) {
        if let Some(path) = &self.options.perf_map {
            let (address, size) = self.gateway.routines();
            let line = format!("{address:x} {size:x} entry and exit routines\n");
            complain(&mut shared.has_complained, path, fs::write(path, line));
        }
    }
}

pub(super) fn trace(
    jit: &Tracer,
    shared: &mut Shared,
    compiler: &Compiler,
    installed: &Installed,
    recording: &Recording,
    recorded: Option<String>,
) {
    let Shared { counts, cache, has_complained, .. } = shared;
    counts.traces_compiled += 1;
    counts.chained_exits += u64::from(installed.chained);
    counts.code_bytes += u64::from(installed.size);
    counts.cache_peak_bytes = counts.cache_peak_bytes.max(cache.used_bytes() as u64);

    let (number, Installed { address, size, .. }) = (counts.traces_compiled, installed);
    let Recording { anchor, start, end, .. } = recording;
    let (ending, length) = (compiler.builder.ending(), compiler.builder.length());
    if jit.options.verifies {
        shared.traces.push((number, *start));
    }
    let summary = format_args!(
        "trace {number} ({anchor}) from {start} to {end} ({ending}): {length} bytecodes, {size} bytes"
    );
    log::info!(target: "jit", "{summary}");
    if let Some(path) = &jit.options.perf_map {
        let file = fs::File::options().append(true).open(path);
        let line = format!("{address:x} {size:x} {start} ({anchor} {number})\n");
        complain(has_complained, path, file.and_then(|mut file| file.write_all(line.as_bytes())));
    }
    if let Some((folder, recorded)) = jit.options.dump.as_ref().zip(recorded) {
        let mut text = format!("{summary}, at {address:#x}\n\nBytecode\n");
        for place in &recording.path {
            let instruction = place.pc.instruction();
            let registers: String =
                instruction.registers.iter().map(|register| format!(" v{register}")).collect();
            _ = writeln!(text, "{place} {}{registers} {}", instruction.opcode, instruction.value);
        }
        _ = write!(
            text,
            "\nAs recorded\n{recorded}\n\nAs compiled\n{:#}\n",
            compiler.builder.listing()
        );
        let write = |extension, bytes| fs::write(format!("{folder}/{number}.{extension}"), bytes);
        let written = fs::create_dir_all(folder).and_then(|()| write("txt", text.as_bytes()));
        complain(
            has_complained,
            folder,
            written.and_then(|()| write("bin", cache.code(installed))),
        );
    }
}

/// Once is enough.
fn complain(has_complained: &mut bool, path: &str, outcome: io::Result<()>) {
    if let Err(error) = outcome
        && !std::mem::replace(has_complained, true)
    {
        warn(format_args!("cannot write {path}: {error}"));
    }
}
