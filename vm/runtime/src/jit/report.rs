//! Tells what the JIT did: `--stats`, `-verbose:jit`, the perf map and dumps.

use std::fmt::{self, Write as _};
use std::fs;
use std::io::{self, Write as _};

use fulmar_jit::{Compiler, Installed, Reason};

use super::record::{Abort, Recording};
use super::{JIT, Jit, Shared, instruction_at, offset_in};
use crate::class::Method;
use crate::launch::warn;
use crate::thread::Frame;

#[derive(Clone, Default)]
pub(super) struct Counts {
    pub traces_compiled: u64,
    pub aborted_traces: u64,
    chained_exits: u64,
    code_bytes: u64,
    cache_peak_bytes: u64,
    pub interpreted_calls: u64,
    pub verified_bytecodes: u64,
    pub exits: [u64; Reason::ALL.len()],
}

/// The `jit` object of `--stats`.
pub fn stats() -> Vec<(&'static str, u64)> {
    let shared = JIT.get().map(|jit| jit.shared.lock());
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

/// An instruction, shown as `java.lang.String.charAt:693`.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub method: &'static Method,
    pub pc: u32,
}

impl Place {
    pub fn of(frame: Frame) -> Self {
        Self {
            method: frame.method().expect("traces are of bytecode"),
            pc: frame.instruction_address(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = offset_in(self.method, self.pc);
        // The packer keeps lines only for instructions that can throw, so take the first near by.
        match (offset..offset + 32).find_map(|offset| self.method.line_at(offset)) {
            Some(line) => write!(f, "{}:{line}", self.method),
            None => write!(f, "{}@{offset}", self.method),
        }
    }
}

pub(super) fn abort(place: Place, abort: &Abort) {
    log::info!(target: "jit", "abort at {place}: {abort}");
}

/// The addresses of flushed traces are used again, and a map cannot say when.
pub(super) fn restart_perf_map(jit: &Jit) {
    if let Some(path) = &jit.options.perf_map {
        let (address, size) = jit.gateway.routines();
        complain(path, fs::write(path, format!("{address:x} {size:x} entry and exit routines\n")));
    }
}

pub(super) fn trace(
    jit: &Jit,
    shared: &mut Shared,
    compiler: &Compiler,
    installed: &Installed,
    recording: &Recording,
    recorded: Option<String>,
) {
    let Shared { counts, cache, .. } = shared;
    counts.traces_compiled += 1;
    counts.chained_exits += u64::from(installed.chained);
    counts.code_bytes += u64::from(installed.size);
    counts.cache_peak_bytes = counts.cache_peak_bytes.max(cache.used_bytes() as u64);

    let (number, Installed { address, size, .. }) = (counts.traces_compiled, installed);
    let Recording { kind, start, end, .. } = recording;
    let (ending, length) = (compiler.builder.ending(), compiler.builder.length());
    if jit.options.verifies {
        shared.traces.push((number, *start));
    }
    let summary = format_args!(
        "trace {number} ({kind}) from {start} to {end} ({ending}): {length} bytecodes, {size} bytes"
    );
    log::info!(target: "jit", "{summary}");
    if let Some(path) = &jit.options.perf_map {
        let file = fs::File::options().append(true).open(path);
        let line = format!("{address:x} {size:x} {start} ({kind} {number})\n");
        complain(path, file.and_then(|mut file| file.write_all(line.as_bytes())));
    }
    if let Some((folder, recorded)) = jit.options.dump.as_ref().zip(recorded) {
        let mut text = format!("{summary}, at {address:#x}\n\nBytecode\n");
        for place in &recording.path {
            let instruction = instruction_at(place.pc);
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
        complain(folder, written.and_then(|()| write("bin", cache.code(installed))));
    }
}

fn complain(path: &str, outcome: io::Result<()>) {
    static ONCE: std::sync::Once = std::sync::Once::new();
    if let Err(error) = outcome {
        ONCE.call_once(|| warn(format_args!("cannot write {path}: {error}")));
    }
}
