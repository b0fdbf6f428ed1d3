//! Copies a compiled trace into the cache, and chains it to the others.

use super::records::*;
use super::tables::MAX_LINKS;
use super::{Cache, exit_encoding};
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
    /// If it starts a method: what calls it.
    pub method_entry: Option<u32>,
    /// How many branches now go straight to it, or from it to other traces.
    pub chained: u32,
}

/// A change to the code of an earlier trace.
struct Patch {
    address: u32,
    bytes: Vec<u8>,
}

/// The record of each frame of a trace, if it has one yet.
type FrameIds = heapless::Vec<Option<FrameId>, MAX_FRAMES>;

impl Cache {
    /// For the trace that `compiler` has just compiled. `None` if it does not fit.
    pub fn find_room(&self, compiler: &Compiler) -> Option<Room> {
        let Compiler { builder, assembly, .. } = compiler;
        let address = assembly.code.first_safe_address(self.top, assembly.stubs)?;
        let needed = most_bytes(builder.trace(), assembly) + (address - self.top) as usize;
        let has_links = self.stored.as_ref().is_none_or(|stored| stored.link_count < MAX_LINKS);
        let has_trees = self.records.tree_exits.len() < MAX_TREES;
        (has_links && has_trees && self.used_bytes() + needed <= self.memory.size())
            .then_some(Room { address })
    }

    /// Adds the trace that `compiler` has just compiled, against this cache as it still is. No
    /// thread may be running compiled code. After an I/O error, the cache must not be used again.
    pub fn install(&mut self, compiler: &mut Compiler, room: Room) -> io::Result<Installed> {
        self.install_for::<Native>(compiler, room)
    }

    pub(super) fn install_for<M: Machine>(
        &mut self,
        compiler: &mut Compiler,
        room: Room,
    ) -> io::Result<Installed> {
        let Compiler { builder, assembly, .. } = compiler;
        let (trace, origin) = (builder.trace(), builder.trace().origin);
        let (address, size) = (room.address, u32::from(assembly.code.position()));
        assert!(address >= self.top);
        self.top = address;
        let first_exit = self.add_records(trace, assembly);
        self.top += size.next_multiple_of(4);
        self.extend_index(address, first_exit.trace);

        let mut waiting = std::mem::take(&mut self.chains.waiting);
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
        M::link(&mut assembly.code, address, address_of);

        let (mut patches, start) = (Vec::new(), address + u32::from(assembly.start));
        if let Some(key) = origin.head {
            let sites = waiting.extract_if(.., |waiter| waiter.0 == key);
            patches.extend(sites.filter_map(|(_, site)| self.redirect::<M>(site, start)));
        } else if let Some(parent) = origin.parent.filter(|parent| !parent.is_stored) {
            patches.push(self.chain::<M>(parent, start));
        }
        chained += patches.len() as u32;
        // Traces lie in the order in which they came, and so their waiting branches do.
        let writes = patches.iter().map(|patch| (patch.address, &*patch.bytes));
        self.memory
            .write_all(&writes.chain([(address, &*assembly.code.bytes)]).collect::<Vec<_>>())?;

        let own_head = origin.head.and_then(|key| self.head(key)).map(|head| head.exit);
        match origin.parent.or(own_head) {
            Some(exit) if exit.is_stored => {
                let (from, stored) = (self.link_key(exit), self.stored.as_mut());
                let stored = stored.expect("the exit is in stored code");
                stored.tables.link(from, start + M::CODE_TAG);
                stored.link_count += 1;
            }
            Some(exit) => self.records.note_grown(exit),
            None => {}
        }
        self.chains.waiting = waiting;
        let method_entry = origin.is_method.then_some(start + M::CODE_TAG);
        Ok(Installed { address, size, method_entry, chained })
    }

    pub fn code(&self, installed: &Installed) -> &[u8] {
        self.memory.read(installed.address, installed.size as usize)
    }

    /// Covers the code up to the top, where the trace with this number and address has just ended.
    fn extend_index(&mut self, address: u32, trace: u32) {
        let chunks_below = |end: u32| (end - self.memory.start()).div_ceil(CHUNK_BYTES) as usize;
        self.records.index.to_mut().resize(chunks_below(address), trace.saturating_sub(1));
        self.records.index.to_mut().resize(chunks_below(self.top), trace);
    }

    /// Gives the trace's first exit.
    fn add_records(&mut self, trace: &Trace, assembly: &Assembly) -> ExitId {
        let (code, origin) = (self.top, &trace.origin);
        let mut frame_ids = self.inherited_frames(trace);
        let parent = origin.parent.map(|exit| self.exit_ref(exit));
        let parent = parent.filter(|exit| !exit.reason.starts_tree());
        let Growth { generation, tree_exits } = match parent {
            None => Growth { generation: origin.generation, tree_exits: 0 },
            Some(exit) => exit.growth(),
        };
        let goes_on = |reason| matches!(reason, Reason::Return | Reason::Unfinished | Reason::Case);
        let generation =
            generation.saturating_add(parent.is_some_and(|it| !goes_on(it.reason)).into());
        // What grows from a stored tree is a tree of its own, which has spread as far.
        let own_parent = parent.filter(|exit| !exit.is_stored());
        let tree = own_parent.map_or(self.records.tree_exits.len() as u16, |exit| exit.trace.tree);
        let proposed_head = origin.head.and_then(|key| self.head(key));
        let Self { records, chains, .. } = self;
        let first = ExitId { trace: records.traces.len() as u32, exit: 0, is_stored: false };
        let numbered = |exit: u16| ExitId { exit, ..first };
        records.traces.to_mut().push(TraceRecord {
            end: code + u32::from(assembly.code.position()),
            exits: records.exits.len() as u32,
            heat: records.heat.len() as u32,
            tree,
            poll_up_to: origin.poll_up_to,
            exit_count: assembly.exits.len() as u16,
            callee_frame: if let End::Call { frame, .. } = trace.end { frame } else { Slot(0) },
            generation,
            padding: 0,
        });
        records.add_exits(trace, assembly, &mut frame_ids);

        for (number, exit) in (0..).zip(&assembly.exits).filter(|it| it.1.reason == Reason::Head) {
            let is_method = origin.is_method && Some(exit.exit) == trace.entry_state;
            let key = origin.head.filter(|_| is_method).unwrap_or(trace[exit.exit].pc);
            chains.heads.insert(key, Head { exit: numbered(number), code: 0, loads: 0, is_method });
        }
        if let Some(key) = origin.head {
            let head =
                chains.heads.entry(key).or_insert_with(|| proposed_head.expect("it was stored"));
            (head.code, head.loads) = (code + u32::from(assembly.start), assembly.start);
        }

        if usize::from(tree) == records.tree_exits.len() {
            let label = assembly.label.zip(origin.own_loop).map(|((position, exit), extent)| {
                let start = chains.preambles.len() as u32;
                chains.preambles.extend_from_slice(&assembly.preamble);
                let preamble = start..chains.preambles.len() as u32;
                LoopRecord {
                    extent,
                    label: code + u32::from(position),
                    exit: numbered(exit),
                    preamble,
                }
            });
            let version_of = origin.parent.filter(|_| origin.caution > 0);
            if version_of.is_some() || label.is_some() {
                chains.loops.push(LoopTree { tree, code, version_of, label });
            }
            records.tree_exits.to_mut().push(0);
        }
        records.tree_exits.to_mut()[usize::from(tree)] =
            tree_exits.saturating_add(assembly.exits.len() as u16);
        first
    }

    /// A trace's first frames are those of its parent exit, which have their records unless it is stored.
    fn inherited_frames(&self, trace: &Trace) -> FrameIds {
        let mut ids = FrameIds::new();
        if let Some(parent) = trace.origin.parent.filter(|parent| !parent.is_stored) {
            ids.extend(self.exit_ref(parent).frames().map(|(id, _)| Some(id)));
            ids.reverse();
        }
        ids.resize(trace.frames.len(), None).expect("both have the same capacity");
        ids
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
            Label::Root => self.tree_of(first_exit).expect("it is the cache's own").code,
            Label::Routine(routine) if self.memory.is_buffer() => {
                self.gateway.stored_routine(routine)
            }
            Label::Routine(routine) => self.gateway.routine(routine),
        }
    }

    /// Sends whatever takes `exit` to `address` instead.
    fn chain<M: Machine>(&self, exit: ExitId, address: u32) -> Patch {
        let (record, stub) = (self.exit_ref(exit), self.stub(exit));
        let trace = record.trace;
        let site = trace.stubs() - record.site;
        if record.reason == Reason::Case {
            let [old, new] = [stub, address].map(|to| (to + M::CODE_TAG).to_le_bytes());
            let mut table = self.memory.read(site, (trace.stubs() - site) as usize).to_vec();
            let entries = table.as_chunks_mut().0.iter_mut();
            entries.filter(|entry| **entry == old).for_each(|entry| *entry = new);
            return Patch { address: site, bytes: table };
        }
        self.redirect::<M>(site, address).unwrap_or_else(|| {
            let jump = M::retarget(M::JUMP, address.wrapping_sub(stub) as i32);
            Patch { address: stub, bytes: jump.expect("a jump reaches across the cache").into() }
        })
    }

    /// Points the branch at `site` to `address`, if it reaches.
    fn redirect<M: Machine>(&self, site: u32, address: u32) -> Option<Patch> {
        let branch = self.memory.read(site, 4).try_into().expect("four bytes were asked for");
        let branch = M::retarget(branch, address.wrapping_sub(site) as i32)?;
        Some(Patch { address: site, bytes: branch.into() })
    }
}

impl Records {
    fn add_exits(&mut self, trace: &Trace, assembly: &Assembly, frame_ids: &mut FrameIds) {
        for exit in &assembly.exits {
            self.add_frame(trace, trace[exit.exit].frame, frame_ids);
        }
        let record = |&AssembledExit { exit, reason, needs_staging, site }: &AssembledExit| {
            let Exit { pc, frame, retries, in_loop, .. } = trace[exit];
            let frame = frame_ids[usize::from(frame.0)].expect("it has just been added");
            let site = site.map_or(0, |site| assembly.stubs - site).into();
            ExitRecord {
                pc,
                frame,
                reason,
                retries,
                in_loop,
                needs_staging,
                has_grown: false,
                site,
            }
        };
        exit_encoding::write(assembly.exits.iter().map(record), self.exits.to_mut());
        assembly.snapshots.append_to(self.exits.to_mut());
        self.heat.resize_with(self.heat.len() + assembly.exits.len(), AtomicI8::default);
    }

    fn add_frame(&mut self, trace: &Trace, frame: FrameIdx, ids: &mut FrameIds) -> FrameId {
        if let Some(id) = ids[usize::from(frame.0)] {
            return id;
        }
        let parent =
            trace[frame].parent.map_or(FrameId(0), |parent| self.add_frame(trace, parent, ids));
        self.frames.to_mut().push(FrameRecord::new(trace[frame].frame, parent));
        *ids[usize::from(frame.0)].insert(FrameId(self.frames.len() as u32 - 1))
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
        + size_of::<LoopTree>()
        + size_of::<u16>()
        + assembly.exits.len() * size_of::<AtomicI8>()
        + exit_encoding::most_bytes(assembly.exits.len())
        + assembly.snapshots.size()
        + trace.frames.len() * size_of::<FrameRecord>()
        + size_of_val(&*assembly.preamble)
        + 2 * HEAD_BYTES
        + waiters * size_of::<(u32, u32)>()
}
