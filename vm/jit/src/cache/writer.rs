//! Compiles traces for a device, on any machine. They go into a cache that is written out, and not run.

use std::mem::offset_of;

use super::memory::CodeMemory;
use super::tables::MAX_STORED_TRACES;
use super::{Cache, Gateway, StoredCode, Tables};
use crate::backend::{Aarch64, Architecture, Armv7, Machine, MethodLayout};
use crate::build::Builder;
use crate::compiler::{Compiler, Settings};
use crate::ir::{Callee, End, ExitId};
use crate::sections::SectionWriter;

pub struct CodeWriter {
    architecture: Architecture,
    cache: Cache,
    compiler: Box<Compiler>,
    tables: u32,
}

/// Where things will be on the device.
#[derive(Clone, Copy)]
pub struct Placement {
    pub code: u32,
    pub tables: u32,
    pub methods: MethodLayout,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A shorter trace may compile.
    TooLarge,
    Full,
}

/// The ways on from a trace that has been added.
pub struct Added {
    /// Each exit, and its number among those that were recorded.
    pub exits: Vec<(ExitId, usize)>,
    /// The key of the head that its end jumps to or calls, if that is fixed.
    pub successor: Option<u32>,
    /// Whether it ends with a call that finds its method as it runs.
    pub dispatches: bool,
}

impl CodeWriter {
    /// Code and records together take at most the settings' `cache_bytes`.
    pub fn new(architecture: Architecture, placement: Placement, settings: &Settings) -> Self {
        match architecture {
            Architecture::Aarch64 => Self::new_for::<Aarch64>(architecture, placement, settings),
            Architecture::Armv7 => Self::new_for::<Armv7>(architecture, placement, settings),
        }
    }

    fn new_for<M: Machine>(
        architecture: Architecture,
        Placement { code, tables, methods }: Placement,
        settings: &Settings,
    ) -> Self {
        let mut memory = CodeMemory::buffer(code, settings.cache_bytes);
        let links = tables + offset_of!(Tables, links) as u32;
        let gateway = Gateway::install::<M>(&mut memory, Some((links, methods)));
        let mut compiler = Compiler::for_target(M::TARGET, settings);
        compiler.style.helper_table = Some(tables + offset_of!(Tables, helpers) as u32);
        let cache = Cache::empty(memory, gateway.expect("a buffer can be written"), None);
        Self { architecture, cache, compiler, tables }
    }

    /// What has been added so far, and the builder of the next trace.
    pub fn parts(&mut self) -> (&Cache, &mut Builder) {
        (&self.cache, &mut self.compiler.builder)
    }

    pub fn trace_count(&self) -> usize {
        self.cache.records.traces.len()
    }

    /// The address of the next trace's [gate](Tables::gate).
    pub fn next_gate(&self) -> u32 {
        self.tables + (offset_of!(Tables, gates) + self.trace_count()) as u32
    }

    /// Compiles the trace that the builder has finished.
    pub fn add(&mut self) -> Result<Added, Refusal> {
        match self.architecture {
            Architecture::Aarch64 => self.add_for::<Aarch64>(),
            Architecture::Armv7 => self.add_for::<Armv7>(),
        }
    }

    fn add_for<M: Machine>(&mut self) -> Result<Added, Refusal> {
        let Self { cache, compiler, .. } = self;
        compiler.compile_for::<M>().map_err(|_| Refusal::TooLarge)?;
        let trace = cache.records.traces.len();
        let room = cache.find_room(compiler).filter(|_| trace < MAX_STORED_TRACES);
        cache.install_for::<M>(compiler, room.ok_or(Refusal::Full)?).expect("it is a buffer");

        let ir = compiler.builder.trace();
        let exits = (0..).zip(&compiler.assembly.exits).map(|(exit, it)| {
            let recorded = ir[it.exit].hoisted_from.unwrap_or(it.exit);
            (ExitId { trace: trace as u32, exit, is_stored: false }, recorded.0.into())
        });
        let successor = match ir.end {
            End::Jump { head, .. } => Some(head),
            End::Call { callee: Callee::Method(key) | Callee::Head(key), .. } => Some(key),
            _ => None,
        };
        let dispatches = matches!(ir.end, End::Call { callee: Callee::Indirect, .. });
        Ok(Added { exits: exits.collect(), successor, dispatches })
    }

    /// The code is the next section.
    pub fn finish(self, sections: &mut SectionWriter) {
        let Cache { memory, gateway, top, records, chains, .. } = &self.cache;

        let code = memory.read(memory.start(), (top - memory.start()) as usize);
        let heads = chains.heads.iter().map(|(&key, &head)| (key, head));
        StoredCode::write(sections, code, *gateway, records, heads);
    }
}
