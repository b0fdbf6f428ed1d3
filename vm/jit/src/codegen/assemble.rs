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
    state: PlacedList,
}

#[derive(Clone, Copy)]
pub(crate) struct AssembledExit {
    pub exit: ExitIdx,
    pub reason: Reason,
    pub snapshot: u16,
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
            state: Vec::new(),
        }
    }
}

struct Assembler<'a, M> {
    trace: &'a Trace,
    contract: &'a LoopContract,
    allocator: Allocator<'a, M>,
    snapshots: &'a mut SnapshotWriter,
    exits: &'a mut Vec<AssembledExit, MAX_EXITS>,
    /// The snapshot that is being listed.
    state: &'a mut PlacedList,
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
    let Assembly { code, snapshots, exits, tables, state, .. } = assembly;
    let origin = &trace.origin;
    code.clear();
    snapshots.clear();
    exits.clear();
    let allocator = Allocator::<M>::new(trace, contract, code, tables);
    let mut assembler =
        Assembler { trace, contract, allocator, snapshots, exits, state, style, in_body: false };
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
    exits.iter().for_each(|_| M::call(code, Label::Routine(Routine::Exit)));
    code.check(!snapshots.overflowed);
}

impl<M: Machine> Assembler<'_, M> {
    /// Loads the head's contract from the frame, for the interpreter. Gives where other traces come in.
    fn head(&mut self) -> u16 {
        let trace = self.trace;
        let own_contract = trace.entry_state.filter(|_| trace.origin.parent.is_none());
        self.state.clear();
        match own_contract {
            Some(exit) => self.list_all(exit),
            None => self.state.extend(trace.placed[..trace.inherited_contract].iter().copied()),
        }
        let code = &mut *self.allocator.code;
        for &Placed { slot, ty, residence, .. } in self.state.iter() {
            let away = residence.locations().filter(|&to| to != Location::Home(slot));
            away.for_each(|to| M::copy(code, ty, to, Location::Home(slot)));
        }
        let mut start = code.position();
        if trace.origin.is_method {
            M::jump(code, AHEAD);
            start = code.position();
            M::prologue(code, STACK_FULL);
            code.bind(AHEAD);
            // Its callers know the calling convention, and need no snapshot.
            self.state.clear();
        }
        own_contract.inspect(|&exit| _ = self.record(exit, Reason::Head));
        start
    }

    fn preamble(&mut self) -> (u16, u16) {
        self.instructions(true);
        self.allocator.advance(LABEL);
        self.allocator.transfer(self.contract.entrance(), M::TARGET.allocatable);
        self.allocator.adopt(self.contract);
        self.in_body = true;

        self.state.clear();
        for entry in &self.contract.entries {
            self.list(SnapshotEntry {
                slot: entry.slot,
                value: entry.first,
                known: Known::default(),
            });
        }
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

    fn watch(&mut self, inst: &Inst, args: [Operand; 4]) {
        if self.style.is_watched {
            watch::write::<M>(self.allocator.code, inst, args);
            inst.exit.inspect(|&exit| self.count_steps(self.trace[exit].steps));
        }
    }

    fn instructions(&mut self, hoisted: bool) {
        let trace = self.trace;
        for value in trace
            .values()
            .filter(|&value| trace[value].hoisted == hoisted && trace[value].is_executed())
        {
            self.allocator.advance(position_of(trace, value));
            match trace[value].op {
                Op::Call(helper) => {
                    self.allocator.prepare_call(value);
                    let args = [0, 1, 2, 3].map(|at| Operand::Register(Register::general(at)));
                    self.watch(&trace[value], args);
                    let entry = self.style.helper_table.map(|at| at + 8 * u32::from(helper.number));
                    M::call_helper(self.allocator.code, helper, entry, trace[value].ty);
                }
                _ => self.instruction(value),
            }
        }
    }

    fn instruction(&mut self, value: Value) {
        let inst = &self.trace[value];
        let needs = M::needs(inst);
        self.allocator.load_operands(value);
        let args = std::array::from_fn(|at| match inst.args[at] {
            Value::NONE => Operand::Absent,
            arg if inst.immediates >> at & 1 != 0 => {
                Operand::Immediate(self.trace.constant(arg).unwrap_or_default())
            }
            arg => Operand::Register(
                self.allocator.residence(arg).register.expect("it was just loaded"),
            ),
        });
        let temporary = needs.temporary.then(|| self.allocator.temporary());
        let results = if inst.op.has_result() {
            self.allocator.define(value, needs.writes_early)
        } else {
            [None; 2]
        };
        let exit = inst.exit.map(|exit| self.exit(exit));
        self.watch(inst, args);
        if let (Op::Allocate, Some(exit)) = (inst.op, exit) {
            self.allocator.code.refer(SiteKind::Mark, exit);
        }
        let operand_type = self.trace[inst.args[0]].ty;
        let operation =
            Operation { op: inst.op, ty: inst.ty, operand_type, results, args, temporary, exit };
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
            End::Call { callee, frame, continuation } => self.call(callee, frame, continuation),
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

    fn call(&mut self, callee: Callee, frame: Slot, continuation: ExitIdx) {
        let continuation = self.exit(continuation);
        let code = &mut *self.allocator.code;
        M::move_frame(code, frame.bytes() as i32);
        match callee {
            Callee::Method(method) => M::call(code, Label::Method(method)),
            Callee::Indirect => M::call_indirect(code),
            Callee::Head(_) => M::call(code, AHEAD),
            Callee::Interpreter => M::call(code, Label::Routine(Routine::Interpret)),
        }
        M::move_frame(code, -(frame.bytes() as i32));
        M::jump(code, continuation);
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
        self.state.clear();
        if let Snapshot::Placed(range) = &trace[exit].snapshot {
            self.state.extend(trace.placed[range.start.into()..range.end.into()].iter().copied());
        }
        let entries = trace.entries(exit);
        let (slots, fields) =
            entries.split_at(entries.partition_point(|entry| entry.slot.as_field().is_none()));
        slots.iter().for_each(|&entry| self.list(entry));
        if self.in_body && trace[exit].in_loop {
            for entry in self.contract.entries.iter().filter(|entry| !entry.slot.is_on_stack()) {
                self.list(SnapshotEntry {
                    slot: entry.slot,
                    value: entry.first,
                    known: Known::default(),
                });
            }
        }
        fields.iter().for_each(|&entry| self.list(entry));
    }

    fn list(&mut self, SnapshotEntry { slot, value, known }: SnapshotEntry) {
        let inst = &self.trace[value];
        // It was taken for a word of its own until its lower half was used.
        if matches!(inst.op, Op::Upper) {
            return;
        }
        let mut residence = self.allocator.residence(value);
        // A new version of a loop must find each slot in one place only.
        if self.trace.has_label && !self.in_body && residence.backing != Backing::None {
            residence.register = None;
        }
        if residence != Location::Home(slot).into() || known != Known::default() {
            let constant = if matches!(inst.op, Op::Virtual) { inst.args[0] } else { value };
            let bits = self.trace.constant(constant).unwrap_or_default();
            let pushed = self.state.push(Placed { slot, ty: inst.ty, residence, known, bits });
            self.allocator.code.check(pushed.is_ok());
        }
    }

    fn record(&mut self, exit: ExitIdx, reason: Reason) -> u16 {
        let snapshot = self.snapshots.write(self.state);
        let pushed = self.exits.push(AssembledExit { exit, reason, snapshot });
        self.allocator.code.check(pushed.is_ok());
        self.exits.len() as u16 - 1
    }
}
