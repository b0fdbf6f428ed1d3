//! Copies a compiled trace into the cache, and chains it to the others.

use super::records::*;
use super::{Cache, Records};
use crate::backend::{Label, Machine, Native, SiteKind};
use crate::codegen::assemble::{AssembledExit, Assembly};
use crate::compiler::Compiler;
use crate::ir::*;
use std::io;
use std::sync::atomic::AtomicI8;

/// Where a trace will go, if the cache does not change first.
#[derive(Debug)]
pub struct Room {
    address: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Installed {
    pub address: u32,
    pub size: u32,
    /// If it starts a method: the method, and what calls it.
    pub method_entry: Option<(u32, u32)>,
    /// How many branches now go straight to it, or from it to other traces.
    pub chained: u32,
}

/// A change to the code of an earlier trace.
struct Patch {
    address: u32,
    bytes: Vec<u8>,
}

/// The record of each frame of a trace, if it has one yet.
type StoredFrames = heapless::Vec<Option<FrameId>, MAX_FRAMES>;

impl Cache {
    /// For the trace that `compiler` has just compiled. `None` if it does not fit.
    pub fn find_room(&self, compiler: &Compiler) -> Option<Room> {
        let Compiler { builder, assembly, .. } = compiler;
        let address = assembly.code.first_safe_address(self.top, assembly.stubs)?;
        let needed = most_bytes(builder.trace(), assembly) + (address - self.top) as usize;
        (self.used_bytes() + needed <= self.budget).then_some(Room { address })
    }

    /// Adds the trace that `compiler` has just compiled, against this cache as it still is. No
    /// thread may be running compiled code. After an I/O error, the cache must not be used again.
    pub fn install(&mut self, compiler: &mut Compiler, room: Room) -> io::Result<Installed> {
        let Compiler { builder, assembly, .. } = compiler;
        let (trace, origin) = (builder.trace(), builder.trace().origin);
        let (address, size) = (room.address, u32::from(assembly.code.position()));
        assert!(address >= self.top);
        self.top = address;
        let first_exit = self.add_records(trace, assembly);
        self.top += size.next_multiple_of(4);
        self.extend_index(address, first_exit.trace);

        let mut waiting = std::mem::take(&mut self.records.waiting);
        let mut chained = 0;
        for fixup in &assembly.code.fixups {
            match fixup.label {
                Label::Head(key) | Label::Method(key)
                    if self.head(key).is_none_or(|head| !head.is_compiled()) =>
                {
                    waiting.push((key, address + u32::from(fixup.site)));
                }
                Label::Head(_) | Label::Method(_) | Label::Loop | Label::Root => chained += 1,
                _ => {}
            }
        }
        let uncompiled_call = address + u32::from(assembly.uncompiled_call);
        let address_of = |label| self.address_of(label, first_exit, uncompiled_call);
        Native::link(&mut assembly.code, address, address_of);

        let (mut patches, start) = (Vec::new(), address + u32::from(assembly.start));
        if let Some(key) = origin.head {
            let sites = waiting.extract_if(.., |waiter| waiter.0 == key);
            patches.extend(sites.filter_map(|(_, site)| self.redirect(site, start)));
        } else if let Some(parent) = origin.parent {
            patches.push(self.chain(parent, start));
        }
        chained += patches.len() as u32;
        // Traces lie in the order in which they came, and so their waiting branches do.
        let writes = patches.iter().map(|patch| (patch.address, &*patch.bytes));
        self.memory
            .write_all(&writes.chain([(address, &*assembly.code.bytes)]).collect::<Vec<_>>())?;

        let own_head = origin.head.and_then(|key| self.head(key)).map(|head| head.exit);
        if let Some(start) = origin.parent.or(own_head) {
            self.records.exits[start.index as usize].site = GROWN;
        }
        self.records.waiting = waiting;
        let method_entry = origin
            .head
            .filter(|_| origin.is_method)
            .map(|method| (method, start + Native::CODE_TAG));
        Ok(Installed { address, size, method_entry, chained })
    }

    pub fn code(&self, installed: &Installed) -> &[u8] {
        self.memory.read(installed.address, installed.size as usize)
    }

    /// Covers the code up to the top, where the trace with this number and address has just ended.
    fn extend_index(&mut self, address: u32, trace: u32) {
        let chunks_below = |end: u32| (end - self.memory.start()).div_ceil(CHUNK_BYTES) as usize;
        self.records.index.resize(chunks_below(address), trace.saturating_sub(1));
        self.records.index.resize(chunks_below(self.top), trace);
    }

    /// Gives the trace's first exit.
    fn add_records(&mut self, trace: &Trace, assembly: &Assembly) -> ExitId {
        let (code, origin) = (self.top, &trace.origin);
        let mut stored_frames = self.inherited_frames(trace);
        let parent = origin.parent.map(|exit| (self.exit(exit).reason, self.trace_of(exit)));
        let (tree, generation) = match parent.filter(|(reason, _)| !reason.starts_tree()) {
            None => (self.records.trees.len() as u32, origin.generation),
            Some((Reason::Return | Reason::Unfinished | Reason::Case, parent)) => {
                (parent.tree, parent.generation)
            }
            Some((_, parent)) => (parent.tree, parent.generation.saturating_add(1)),
        };
        let records = &mut self.records;
        let first =
            ExitId { trace: records.traces.len() as u32, index: records.exits.len() as u32 };
        let numbered = |number: u16| ExitId { index: first.index + u32::from(number), ..first };
        records.traces.push(TraceRecord {
            end: code + u32::from(assembly.code.position()),
            first_exit: first.index,
            snapshots: records.snapshots.len() as u32,
            tree,
            poll_up_to: origin.poll_up_to,
            size: assembly.code.position(),
            exit_count: assembly.exits.len() as u16,
            callee_frame: if let End::Call { frame, .. } = trace.end { frame } else { Slot(0) },
            generation,
        });
        records.snapshots.extend_from_slice(assembly.snapshots.words());

        for (number, &AssembledExit { exit, reason, snapshot }) in (0..).zip(&assembly.exits) {
            let Exit { pc, frame, retries, in_loop, .. } = trace[exit];
            let frame = records.add_frame(trace, frame, &mut stored_frames);
            records.exits.push(ExitRecord {
                pc,
                frame,
                reason,
                retries,
                in_loop,
                heat: AtomicI8::new(0),
                snapshot,
                site: 0,
            });
            if reason == Reason::Head {
                let is_method = origin.is_method && number == 0;
                let key = origin.head.filter(|_| is_method).unwrap_or(pc);
                records
                    .heads
                    .insert(key, Head { exit: numbered(number), code: 0, loads: 0, is_method });
            }
        }
        for fixup in assembly.code.fixups.iter().rev() {
            if let Label::Exit(number) = fixup.label {
                records.exits[numbered(number).index as usize].site = fixup.site;
            }
        }
        if let Some(head) = origin.head.and_then(|key| records.heads.get_mut(&key)) {
            (head.code, head.loads) = (code + u32::from(assembly.start), assembly.start);
        }

        if tree as usize == records.trees.len() {
            let label = assembly.label.zip(origin.own_loop).map(|((position, exit), extent)| {
                let start = records.preambles.len() as u32;
                records.preambles.extend_from_slice(&assembly.preamble);
                let preamble = start..records.preambles.len() as u32;
                LoopRecord {
                    extent,
                    label: code + u32::from(position),
                    exit: numbered(exit),
                    preamble,
                }
            });
            let version_of = origin.parent.filter(|_| origin.caution > 0);
            records.trees.push(Tree { code, version_of, exits: 0, label });
        }
        let tree = &mut records.trees[tree as usize];
        tree.exits = tree.exits.saturating_add(assembly.exits.len() as u16);
        first
    }

    /// A trace's first frames are those of its parent exit, which have their records.
    fn inherited_frames(&self, trace: &Trace) -> StoredFrames {
        let mut stored = StoredFrames::new();
        if let Some(parent) = trace.origin.parent {
            stored.extend(self.frames(self.exit(parent).frame).map(|(id, _)| Some(id)));
            stored.reverse();
        }
        stored.resize(trace.frames.len(), None).expect("both have the same capacity");
        stored
    }

    fn address_of(&self, label: Label, first_exit: ExitId, uncompiled_call: u32) -> u32 {
        let head = |key| self.head(key).expect("a trace proposes any head that it finds missing");
        let enclosing =
            || self.enclosing_loop(first_exit).expect("only a loop's side traces rejoin it").0;
        match label {
            Label::Local(_) => unreachable!("code links these itself"),
            Label::Exit(number) => self.stub(first_exit) + u32::from(number) * STUB_BYTES,
            Label::Head(key) if head(key).is_compiled() => head(key).code,
            Label::Head(key) | Label::HeadStub(key) => self.stub(head(key).exit),
            Label::Method(key) => self.head(key).map_or(uncompiled_call, |head| head.code),
            Label::Loop => enclosing().label,
            Label::LoopStub => self.stub(enclosing().exit),
            Label::Root => self.records.trees[self.trace_of(first_exit).tree as usize].code,
            Label::Routine(routine) => self.gateway.routine(routine),
        }
    }

    /// Sends whatever takes `exit` to `address` instead.
    fn chain(&self, exit: ExitId, address: u32) -> Patch {
        let (record, stub, trace) = (self.exit(exit), self.stub(exit), self.trace_of(exit));
        let site = trace.code() + u32::from(record.site);
        if record.reason == Reason::Case {
            let [old, new] = [stub, address].map(|to| (to + Native::CODE_TAG).to_le_bytes());
            let mut table = self.memory.read(site, (trace.stubs() - site) as usize).to_vec();
            let entries = table.as_chunks_mut().0.iter_mut();
            entries.filter(|entry| **entry == old).for_each(|entry| *entry = new);
            return Patch { address: site, bytes: table };
        }
        self.redirect(site, address).unwrap_or_else(|| {
            let jump = Native::retarget(Native::JUMP, address.wrapping_sub(stub) as i32);
            Patch { address: stub, bytes: jump.expect("a jump reaches across the cache").into() }
        })
    }

    /// Points the branch at `site` to `address`, if it reaches.
    fn redirect(&self, site: u32, address: u32) -> Option<Patch> {
        let branch = self.memory.read(site, 4).try_into().expect("four bytes were asked for");
        let branch = Native::retarget(branch, address.wrapping_sub(site) as i32)?;
        Some(Patch { address: site, bytes: branch.into() })
    }
}

impl Records {
    fn add_frame(&mut self, trace: &Trace, frame: FrameIdx, stored: &mut StoredFrames) -> FrameId {
        if let Some(id) = stored[usize::from(frame.0)] {
            return id;
        }
        let parent =
            trace[frame].parent.map_or(FrameId(0), |parent| self.add_frame(trace, parent, stored));
        self.frames.push(FrameRecord { frame: trace[frame].frame, parent });
        *stored[usize::from(frame.0)].insert(FrameId(self.frames.len() as u32 - 1))
    }
}

/// What installing a trace may add to the cache, at most.
fn most_bytes(trace: &Trace, assembly: &Assembly) -> usize {
    let branches = assembly.code.fixups.iter().filter(|fixup| fixup.kind == SiteKind::Branch);
    let waiters =
        branches.filter(|fixup| matches!(fixup.label, Label::Head(_) | Label::Method(_))).count();
    let code_bytes = assembly.code.bytes.len().next_multiple_of(4);
    code_bytes
        + (code_bytes / CHUNK_BYTES as usize + 2) * size_of::<u32>()
        + size_of::<TraceRecord>()
        + size_of::<Tree>()
        + assembly.exits.len() * size_of::<ExitRecord>()
        + size_of_val(assembly.snapshots.words())
        + trace.frames.len() * size_of::<FrameRecord>()
        + size_of_val(&*assembly.preamble)
        + 2 * HEAD_BYTES
        + waiters * size_of::<(u32, u32)>()
}
