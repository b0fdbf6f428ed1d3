//! `--stats`: counters and memory use, as JSON.

use std::io::{self, Write};

use fulmar_memory::device;
use fulmar_runtime::Vm;
use fulmar_threads::{Stopped, Thread};
use fulmar_tracer::Tracer;

pub fn write(
    out: &mut dyn Write,
    vm: &Vm,
    tracer: Option<&Tracer>,
    threads: &Stopped<'_>,
) -> io::Result<()> {
    let heap = vm.threads.heap;
    threads.iter().for_each(|thread| heap.retire(thread.buffer()));
    let (gc, reserve) = (heap.stats(), vm.program.reserve());
    let sections = [
        ("jit", fulmar_tracer::stats(tracer)),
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
                ("limit_bytes", heap.usage().limit.into()),
            ],
        ),
        (
            "classes",
            vec![
                ("loaded", vm.linker.metadata.class_count().into()),
                ("prepared", vm.program.prepared_count.into()),
                ("initialized_ahead", vm.program.initial.class_count.into()),
            ],
        ),
        (
            "reserve",
            vec![
                ("expanded_bytes", reserve.map_or(0, |it| it.expanded_bytes())),
                ("kept_bytes", reserve.map_or(0, |it| it.kept_bytes())),
            ],
        ),
        (
            "threads",
            vec![
                ("started", vm.threads.started_count().into()),
                ("live", threads.iter().len() as u64),
            ],
        ),
        (
            "memory",
            vec![
                ("heap_bytes", heap.resident_bytes()),
                ("initial_objects_bytes", vm.program.initial.objects.all().len() as u64),
                ("classes_bytes", vm.linker.metadata.used_bytes()),
                ("analysis_bytes", vm.linker.analysis_bytes() as u64),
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
