//! `--stats`: counters and memory use, as JSON.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;

use crate::launch::{fatal, options, warn};
use crate::memory::arena;
use crate::thread::safepoint::Threads;
use crate::thread::{self, Thread};
use crate::{analysis, heap, jit, loader};

static FILE: OnceLock<File> = OnceLock::new();

/// Makes the file now, so that a bad path is not found only after a long run.
pub fn open(path: &Path) {
    let file = File::create(path)
        .unwrap_or_else(|error| fatal(format_args!("{}: {error}", path.display())));
    FILE.get_or_init(|| file);
}

pub fn write(threads: Threads<'_>) {
    threads.iter().for_each(heap::retire_buffer);
    let gc = heap::stats();
    let sections = [
        ("jit", jit::stats()),
        (
            "gc",
            vec![
                ("collections", gc.collections),
                ("full_collections", gc.full_collections),
                ("allocated_bytes", gc.allocated_bytes),
                ("max_pause_us", gc.max_pause_us),
                ("total_pause_us", gc.total_pause_us),
                ("live_bytes", gc.live_bytes),
                ("peak_bytes", gc.peak_bytes),
                ("limit_bytes", heap::usage().limit.into()),
            ],
        ),
        ("classes", vec![("loaded", loader::loaded_count().into())]),
        (
            "threads",
            vec![
                ("started", thread::started_count().into()),
                ("live", threads.iter().len() as u64),
            ],
        ),
        (
            "memory",
            vec![
                ("heap_bytes", heap::resident_bytes()),
                ("classes_bytes", arena::used_bytes()),
                ("analysis_bytes", analysis::used_bytes().into()),
                ("stacks_bytes", threads.iter().map(Thread::resident_stack_bytes).sum()),
                ("peak_resident_bytes", peak_resident_bytes().unwrap_or(0)),
            ],
        ),
    ];
    let sections = sections.map(|(name, counters)| {
        let counters: Vec<_> =
            counters.iter().map(|(name, value)| format!("    \"{name}\": {value}")).collect();
        format!("  \"{name}\": {{\n{}\n  }}", counters.join(",\n"))
    });
    if let (Some(mut file), Some(path)) = (FILE.get(), &options().stats_file)
        && let Err(error) = file.write_all(format!("{{\n{}\n}}\n", sections.join(",\n")).as_bytes())
    {
        warn(format_args!("{}: {error}", path.display()));
    }
}

fn peak_resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}
