//! Walks a trace in order, and has registers allocated, code emitted and snapshots encoded.
//!
//! ```text
//! [loads] [prologue] [preamble, moves] label: body, moves, end, [table], [thunk], a stub for each exit
//! ```

use crate::backend::{Code, Label, Machine, Operand, Operation, Routine, SiteKind, watch};
use crate::ir::*;
use crate::regalloc::{Allocator, END, LABEL, LoopContract, Tables, position_of};
use crate::snapshot_encoding::SnapshotWriter;
use heapless::Vec;

/// Stands for code further on, until that is reached.
const AHEAD: Label = Label::Local(u16::MAX);
const STACK_FULL: Label = Label::Local(u16::MAX - 1);

/// If a trace ends in a call, this exit is its return. Walks of the stack read it, and the first is the
/// quickest to find. Its snapshot is fixed before any register is allocated.
pub(crate) const RETURN_EXIT: u16 = 0;

/// A compiled trace that has no address yet.
pub(crate) struct Assembly {
    pub code: Code,
    pub snapshots: SnapshotWriter,
    pub exits: Vec<AssembledExit, MAX_EXITS>,
    /// Where other traces come in. What lies before it is the interpreter's way in.
    pub start: u16,
    /// What the trace's call goes to until its method has code.
    pub uncompiled_call: u16,
    pub stubs: u16,
    /// Where a loop's label is, and the number of the exit that holds its contract.
    pub label: Option<(u16, u16)>,
    pub preamble: Preamble,
    tables: Tables,
}

#[derive(Clone, Copy)]
pub(crate) struct AssembledExit {
    pub exit: ExitIdx,
    pub reason: Reason,
    pub needs_staging: bool,
    /// The first branch or table entry that leads to it, if any does.
    pub site: Option<u16>,
}

impl Assembly {
    pub const fn new() -> Self {
        Self {
            code: Code::new(),
            snapshots: SnapshotWriter::new(),
            exits: Vec::new(),
            start: 0,
            uncompiled_call: 0,
            stubs: 0,
            label: None,
            preamble: Vec::new(),
            tables: Tables::new(),
        }
    }
}

struct Assembler<'a, M> {
    trace: &'a Trace,
    contract: &'a LoopContract,
    allocator: Allocator<'a, M>,
    snapshots: &'a mut SnapshotWriter,
    exits: &'a mut Vec<AssembledExit, MAX_EXITS>,
    style: Style,
    in_body: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// Whether a conditional branch reaches across the whole cache.
    pub is_compact: bool,
    /// Whether the code reports to the runtime.
    pub is_watched: bool,
    /// For stored code: where it finds the addresses of helpers.
    pub helper_table: Option<u32>,
}

pub(crate) fn assemble<M: Machine>(
    trace: &Trace,
    contract: &LoopContract,
    style: Style,
    assembly: &mut Assembly,
) {
    let Assembly { code, snapshots, exits, tables, .. } = assembly;
    let origin = &trace.origin;
    code.clear();
    snapshots.clear();
    exits.clear();
    let allocator = Allocator::<M>::new(trace, contract, code, tables);
    let mut assembler =
        Assembler { trace, contract, allocator, snapshots, exits, style, in_body: false };
    if let End::Call { continuation, .. } = trace.end {
        assembler.exit(continuation);
    }
    let start = if origin.head.is_some() { assembler.head() } else { 0 };
    if style.is_watched {
        watch::arrival::<M>(assembler.allocator.code);
    }
    let label = trace.has_label.then(|| assembler.preamble());
    assembler.instructions(false);
    assembler.end(label);

    if origin.is_method {
        code.bind(STACK_FULL);
        M::jump(code, Label::Routine(Routine::RepeatCall));
    }
    assembly.uncompiled_call = code.position();
    if let End::Call { callee: Callee::Method(method), .. } = trace.end {
        M::constant(code, Type::Int, M::TARGET.called_method(), (method as i32).into());
        M::jump(code, Label::Routine(Routine::Call));
    }
    assembly.start = start;
    assembly.label = label;
    assembly.stubs = code.position();
    for fixup in &code.fixups {
        if let Label::Exit(number) = fixup.label {
            exits[usize::from(number)].site.get_or_insert(fixup.site);
        }
    }
    exits.iter().for_each(|_| M::call(code, Label::Routine(Routine::Exit)));
    code.check(snapshots.finish());
}

impl<M: Machine> Assembler<'_, M> {
    /// Loads the head's contract from the frame, for the interpreter. Gives where other traces come in.
    fn head(&mut self) -> u16 {
        let trace = self.trace;
        let own_contract = trace.entry_state.filter(|_| trace.origin.parent.is_none());
        let load = |code: &mut Code, slot, ty, residence: Residence| {
            let away = residence.locations().filter(|&to| to != Location::Home(slot));
            away.for_each(|to| M::copy(code, ty, to, Location::Home(slot)));
        };
        for &SnapshotEntry { slot, value, .. } in
            own_contract.map_or(&[][..], |it| trace.entries(it))
        {
            let residence = self.allocator.residence(value);
            load(self.allocator.code, slot, trace[value].ty, residence);
        }
        let code = &mut *self.allocator.code;
        for placed in &trace.placed[..trace.inherited_contract] {
            load(code, placed.slot, placed.ty, placed.residence);
        }
        let mut start = code.position();
        if trace.origin.is_method {
            M::jump(code, AHEAD);
            start = code.position();
            M::prologue(code, STACK_FULL);
            code.bind(AHEAD);
        }
        if let Some(exit) = own_contract {
            // A method's callers know the calling convention, and need no snapshot.
            if !trace.origin.is_method {
                self.list_all(exit);
            }
            self.record(exit, Reason::Head);
        }
        start
    }

    fn preamble(&mut self) -> (u16, u16) {
        self.instructions(true);
        self.allocator.advance(LABEL);
        self.allocator.transfer(self.contract.entrance(), M::TARGET.allocatable);
        self.allocator.adopt(self.contract);
        self.in_body = true;

        self.list_contract(Slot(0));
        let entry = self.trace.entry_state.expect("a loop has one");
        self.count_steps(0);
        let position = self.allocator.code.position();
        if self.style.is_watched {
            watch::arrival::<M>(self.allocator.code);
        }
        (position, self.record(entry, Reason::Poll))
    }

    fn count_steps(&mut self, steps: u16) {
        if self.style.is_watched {
            watch::count_steps::<M>(self.allocator.code, steps);
        }
    }

    #[inline]
    fn watch(&mut self, inst: &Inst, args: &[Operand; 4]) {
        if self.style.is_watched {
            watch::write::<M>(self.allocator.code, inst, *args);
            inst.exit.inspect(|&exit| self.count_steps(self.trace[exit].steps));
        }
    }

    fn instructions(&mut self, hoisted: bool) {
        let trace = self.trace;
        for (value, inst) in trace.executed(hoisted) {
            self.allocator.advance(position_of(value, inst));
            match inst.op {
                Op::Call(helper) => {
                    self.allocator.prepare_call(value);
                    let args = [0, 1, 2, 3].map(|at| Operand::Register(Register::general(at)));
                    self.watch(inst, &args);
                    let entry = self.style.helper_table.map(|at| at + 8 * u32::from(helper.number));
                    M::call_helper(self.allocator.code, helper, entry, inst.ty);
                }
                _ => self.instruction(value, inst),
            }
        }
    }

    fn instruction(&mut self, value: Value, inst: &Inst) {
        let needs = M::needs(inst);
        self.allocator.load_operands(value, inst);
        let mut operation = Operation::new(inst, self.trace[inst.args[0]].ty);
        for (at, arg) in inst.register_operands() {
            let register = self.allocator.residence(arg).register;
            operation.args[at] = Operand::Register(register.expect("it was just loaded"));
        }
        for (at, arg) in inst.immediate_operands() {
            operation.args[at] = Operand::Immediate(self.trace.constant(arg).unwrap_or_default());
        }
        operation.temporary = needs.temporary.then(|| self.allocator.temporary());
        if inst.op.has_result() {
            operation.results = self.allocator.define(value, needs.writes_early);
        }
        operation.exit = inst.exit.map(|exit| self.exit(exit));
        self.watch(inst, &operation.args);
        if let (Op::Allocate, Some(exit)) = (&inst.op, operation.exit) {
            self.allocator.code.refer(SiteKind::Mark, exit);
        }
        M::emit(self.allocator.code, &operation);
    }

    fn end(&mut self, label: Option<(u16, u16)>) {
        let (trace, is_compact) = (self.trace, self.style.is_compact);
        self.allocator.advance(END);
        let back_edge = self.contract.back_edge().filter(|_| trace.end == End::Loop);
        self.allocator
            .transfer(trace.transfers.iter().copied().chain(back_edge), M::TARGET.allocatable);
        // The contract of a head that this trace is the first to reach.
        let proposed = trace.exits.iter().rposition(|exit| {
            exit.reason == Reason::Head && matches!(exit.snapshot, Snapshot::Placed(_))
        });
        proposed.inspect(|&exit| _ = self.exit(ExitIdx(exit as u16)));
        self.count_steps(match trace.end {
            End::Switch(_) => trace[trace.cases[0]].steps,
            End::Return | End::Call { callee: Callee::Method(_) | Callee::Indirect, .. } => {
                trace.steps + 1
            }
            _ => trace.steps,
        });

        match trace.end {
            End::Exit(exit) => {
                let exit = self.exit(exit);
                M::jump(self.allocator.code, exit);
            }
            End::Loop => {
                let (position, exit) = label.expect("a loop has one");
                self.poll_and_jump(Label::Local(position), Label::Exit(exit), true);
            }
            End::Rejoin => self.poll_and_jump(Label::Loop, Label::LoopStub, is_compact),
            End::Version => M::jump(self.allocator.code, Label::Root),
            End::Jump { head, poll: true } => {
                self.poll_and_jump(Label::Head(head), Label::HeadStub(head), is_compact)
            }
            End::Jump { head, poll: false } => M::jump(self.allocator.code, Label::Head(head)),
            End::Switch(index) => self.switch(index),
            End::Return => M::return_to_caller(self.allocator.code),
            End::Call { callee, frame, .. } => self.call(callee, frame),
        }
    }

    fn poll_and_jump(&mut self, to: Label, stub: Label, is_near: bool) {
        let code = &mut *self.allocator.code;
        if is_near {
            M::poll(code, false, to);
        } else {
            M::poll(code, true, AHEAD);
            M::jump(code, to);
            code.bind(AHEAD);
        }
        M::jump(code, stub);
    }

    fn switch(&mut self, index: Value) {
        let index = self.allocator.load(index);
        M::dispatch(self.allocator.code, index);
        for &case in &self.trace.cases {
            let earlier = self.exits.iter().rposition(|other| other.exit == case);
            let label =
                earlier.map(|number| Label::Exit(number as u16)).unwrap_or_else(|| self.exit(case));
            self.allocator.code.refer(SiteKind::Word, label);
            self.allocator.code.put(&[0; 4]);
        }
    }

    fn call(&mut self, callee: Callee, frame: Slot) {
        let code = &mut *self.allocator.code;
        M::move_frame(code, frame.bytes() as i32);
        match callee {
            Callee::Method(method) => M::call(code, Label::Method(method)),
            Callee::Indirect => M::call_indirect(code),
            Callee::Head(_) => M::call(code, AHEAD),
            Callee::Interpreter => M::call(code, Label::Routine(Routine::Interpret)),
        }
        M::move_frame(code, -(frame.bytes() as i32));
        M::jump(code, Label::Exit(RETURN_EXIT));
        if let Callee::Head(head) = callee {
            code.bind(AHEAD);
            M::save_return_address(code);
            M::jump(code, Label::Head(head));
        }
    }

    /// Encodes the snapshot of `exit`, with the values where they are now.
    fn exit(&mut self, exit: ExitIdx) -> Label {
        self.list_all(exit);
        Label::Exit(self.record(exit, self.trace[exit].reason))
    }

    fn list_all(&mut self, exit: ExitIdx) {
        let trace = self.trace;
        if let Snapshot::Placed(range) = &trace[exit].snapshot {
            trace.placed[range.start.into()..range.end.into()]
                .iter()
                .for_each(|it| self.snapshots.add(it));
        }
        let mut entries = trace.entries(exit);
        if self.in_body && trace[exit].in_loop {
            let slots = entries.partition_point(|entry| !entry.slot.is_field());
            self.list(&entries[..slots]);
            self.list_contract(Slot::INVARIANTS);
            entries = &entries[slots..];
        }
        self.list(entries);
    }

    /// Lists the slots of the label's contract from `first` up.
    fn list_contract(&mut self, first: Slot) {
        for entry in self.contract.entries.iter().filter(|entry| entry.slot >= first) {
            self.list(&[SnapshotEntry {
                slot: entry.slot,
                value: entry.first,
                known: Known::default(),
            }]);
        }
    }

    fn list(&mut self, entries: &[SnapshotEntry]) {
        let trace = self.trace;
        let in_preamble = trace.has_label && !self.in_body;
        for &SnapshotEntry { slot, value, known } in entries {
            let (inst, mut residence) = (&trace[value], self.allocator.residence(value));
            // A new version of a loop must find each slot in one place only.
            if in_preamble && residence.backing != Backing::None {
                residence.register = None;
            }
            let bits = match inst.op {
                _ if residence.is_only_at_home(slot) && known == Known::default() => continue,
                // It was taken for a word of its own until its lower half was used.
                Op::Upper => continue,
                Op::Const(bits) => bits,
                Op::Virtual => trace.constant(inst.args[0]).unwrap_or_default(),
                _ => 0,
            };
            self.snapshots.add(&Placed { slot, ty: inst.ty, residence, known, bits });
        }
    }

    fn record(&mut self, exit: ExitIdx, reason: Reason) -> u16 {
        let needs_staging = self.snapshots.write();
        let pushed = self.exits.push(AssembledExit { exit, reason, needs_staging, site: None });
        self.allocator.code.check(pushed.is_ok());
        self.exits.len() as u16 - 1
    }
}
