//! `--stats`: counters and memory use, as JSON.

use std::io::{self, Write};

use crate::memory::{arena, device};
use crate::thread::safepoint::Threads;
use crate::thread::{self, Thread};
use crate::{analysis, heap, jit, loader};

pub fn write(out: &mut dyn Write, threads: Threads<'_>) -> io::Result<()> {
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
    writeln!(out, "{{\n{}\n}}", sections.join(",\n"))
}

fn peak_resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(device::row(&status, "VmHWM:")? << 10)
}
