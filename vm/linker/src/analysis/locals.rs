//! Which registers keep an object reachable only because a Java local variable holds it.
//!
//! A program may keep a lock or a socket in a local that it never reads again, and under `java`
//! that object lives while the frame is interpreted. So the packer announces such a local in the
//! debug information, at the last calls that it must outlast. Treating those as reads gives a wider
//! liveness, which is as safe for the collector as the usual one, whatever the file says.
//!
//! Compiled code stores only what is live, so it may leave any other register that it writes stale.
//! Those registers are no longer held, in any frame of the method.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use dexfmt::{DebugEvent, Kind, VReg};

use super::liveness::{self, Hold};
use super::{Analysis, BlockSets, Graph, RegisterSet};
use fulmar_object::Method;

/// Higher registers share the last bit.
const TRACKED_REGISTERS: VReg = 64;

#[derive(Default)]
pub(super) struct Locals {
    /// Empty until the collector asks, and `None` if the method announces no local.
    held: OnceLock<Option<Box<Held>>>,
    /// A bit for each register that a trace writes.
    written: [AtomicU32; TRACKED_REGISTERS as usize / 32],
}

/// The registers of one method that stored code writes.
#[derive(Clone, Copy, bytemuck::NoUninit)]
#[repr(C)]
pub struct CompiledWrites {
    pub(crate) method_number: u32,
    registers: [u32; TRACKED_REGISTERS as usize / 32],
}

struct Held {
    holds: Box<[Hold]>,
    at_blocks: BlockSets,
}

impl Held {
    fn of(method: &Method, graph: &Graph) -> Option<Box<Self>> {
        let events = method.code()?.debug_info().ok()?.events().map_while(Result::ok);
        let holds: Box<[Hold]> = events
            .filter_map(|(pc, event)| match event {
                DebugEvent::StartLocal { register, .. } | DebugEvent::RestartLocal(register) => {
                    Some((pc as usize, register))
                }
                _ => None,
            })
            .collect();
        holds.first()?;
        let at_blocks = liveness::solve(graph, &holds);
        Some(Box::new(Self { holds, at_blocks }))
    }
}

impl Analysis {
    /// The registers that are live or held, at `pc` or during the call there. `None` stands for
    /// the live ones.
    pub(super) fn held(&self, method: &Method, pc: usize, is_calling: bool) -> Option<RegisterSet> {
        let held = self.locals.held.get_or_init(|| Held::of(method, &self.graph)).as_ref()?;
        let at = if is_calling { liveness::across } else { liveness::before };
        Some(at(&self.graph, &held.holds, &held.at_blocks, pc))
    }

    /// `None` if they make no difference to the method.
    pub(crate) fn compiled_writes(&self, method: &Method) -> Option<CompiledWrites> {
        self.locals.held.get_or_init(|| Held::of(method, &self.graph)).as_ref()?;
        let registers = self.locals.written.each_ref().map(|word| word.load(Relaxed));
        Some(CompiledWrites { method_number: method.number, registers })
    }

    pub(crate) fn adopt(&mut self, writes: &CompiledWrites) {
        self.locals.written = writes.registers.map(AtomicU32::new);
    }

    pub fn is_written_by_traces(&self, register: VReg) -> bool {
        let (word, bit) = self.locals.bit(register);
        word.load(Relaxed) & bit != 0
    }

    /// Called as an instruction is recorded, and so before the code can run.
    pub fn note_compiled_write(&self, (first, kind): (VReg, Kind)) {
        for register in [first, first.saturating_add(kind.is_wide().into())] {
            if !self.is_written_by_traces(register) {
                let (word, bit) = self.locals.bit(register);
                word.fetch_or(bit, Relaxed);
            }
        }
    }

    /// Called when a trace starts at the method's entry, or inlines it, and so takes its arguments.
    pub fn note_compiled_entry(&self, method: &Method) {
        let arguments = method.registers() - method.ins..method.registers();
        arguments.for_each(|register| self.note_compiled_write((register, Kind::Reference)));
    }
}

impl Locals {
    pub(super) fn size_in_bytes(&self) -> usize {
        let Some(Some(held)) = self.held.get() else { return 0 };
        size_of::<Held>() + size_of_val(&*held.holds) + held.at_blocks.size_in_bytes()
    }

    fn bit(&self, register: VReg) -> (&AtomicU32, u32) {
        let register = register.min(TRACKED_REGISTERS - 1);
        (&self.written[usize::from(register / 32)], 1 << (register % 32))
    }
}
