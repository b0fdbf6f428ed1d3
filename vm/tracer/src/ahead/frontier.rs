//! Chooses what to compile next: the head or the exit that compiled code will arrive at most often.
//!
//! A method's entries in training overstate that, since callers inline it. So arrivals *flow*: they start
//! at loops, and at calls from code that is too cold to compile, and each trace passes its own on to
//! its successors in fixed shares.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use dexfmt::Op;
use fulmar_jit::ExitId;
use fulmar_object::Method;
use rustc_hash::FxHashMap;

use super::premises::Need;
use super::profile::{MethodProfile, Odds};
use crate::entry::is_small_leaf;
use crate::record::is_intrinsic;
use crate::recording::Position;

/// Fewer arrivals at an exit are not worth the flash.
const MIN_ARRIVALS: f64 = 4.0;
/// An arrival at an exit without a trace costs a departure as well as interpreting, so it counts for this
/// many at a head.
const EXIT_WORTH: f64 = 2.0;
/// A call that was made less often will probably be left to the interpreter.
const WARM_CALLS: u64 = 100;
/// A compiled trace passes its arrivals on again once they have grown by this factor.
const FLOW_STEP: f64 = 1.25;

/// A trace that could be compiled.
#[derive(Clone)]
pub(super) enum Task {
    Method(&'static Method),
    Head(Position),
    Exit(ExitId, Rc<Legacy>),
}

/// What is known on the way to an exit.
#[derive(Clone, Default)]
pub(super) struct Legacy {
    pub needs: Vec<Need>,
    /// For some instructions, by their address and their callers': the odds, given the guards that failed.
    pub odds: Vec<(Vec<u32>, Odds)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeIdx(usize);

struct Node {
    /// Until it is taken.
    task: Option<Task>,
    arrivals: f64,
    /// Flow through a loop or a recursion would otherwise come round for ever.
    limit: f64,
    /// The arrivals when it was last queued, or passed them on.
    noted: f64,
    successors: Vec<(NodeIdx, f64)>,
}

#[derive(Default)]
pub(super) struct Frontier {
    nodes: Vec<Node>,
    /// By the address of a method, or of an instruction.
    heads: FxHashMap<u32, NodeIdx>,
    /// By worth, and then the oldest first.
    queue: BinaryHeap<(u64, Reverse<NodeIdx>)>,
}

impl Frontier {
    pub fn new(methods: &[MethodProfile]) -> Self {
        let (mut frontier, warm_calls) = (Self::default(), warm_calls(methods));
        for &MethodProfile { method, entries, ref headers, .. } in methods {
            let warm = warm_calls.get(&method.address()).copied().unwrap_or(0);
            let cold = entries.saturating_sub(warm) as f64;
            let is_left_to_callers =
                method.is_transparent() || method.code().is_some_and(is_small_leaf);
            frontier.seed(
                Task::Method(method),
                if is_left_to_callers { 0.0 } else { cold },
                entries as f64,
            );
            // Compiled callers run none of an intrinsic's loops.
            let share = if is_intrinsic(method) { cold / entries.max(1) as f64 } else { 1.0 };
            for &(pc, arrivals) in headers {
                // No trace starts at either of these.
                let head = Task::Head(match pc.opcode().op() {
                    Op::MoveException => Position { method, pc }.following(),
                    Op::MoveResult(_) => continue,
                    _ => Position { method, pc },
                });
                let limit = arrivals as f64 + entries.max(arrivals) as f64;
                frontier.seed(head, share * arrivals as f64, limit);
            }
        }
        frontier
    }

    fn seed(&mut self, task: Task, arrivals: f64, limit: f64) {
        let node = self.node_of(task);
        self.nodes[node.0].limit = limit;
        self.flow(vec![(node, arrivals)]);
    }

    fn node_of(&mut self, task: Task) -> NodeIdx {
        let new = NodeIdx(self.nodes.len());
        let node = match task {
            Task::Method(method) => *self.heads.entry(method.address()).or_insert(new),
            Task::Head(position) => *self.heads.entry(position.pc.address()).or_insert(new),
            Task::Exit(..) => new,
        };
        if node == new {
            let (task, limit) = (Some(task), u32::MAX.into());
            self.nodes.push(Node {
                task,
                arrivals: 0.0,
                limit,
                noted: 0.0,
                successors: Vec::new(),
            });
        }
        node
    }

    pub fn take_best(&mut self) -> Option<(NodeIdx, Task)> {
        let mut queued = std::iter::from_fn(|| self.queue.pop());
        queued.find_map(|(_, Reverse(node))| Some((node, self.nodes[node.0].task.take()?)))
    }

    /// The task of `node` has been compiled, and leads to these in such shares.
    pub fn extend(&mut self, node: NodeIdx, successors: Vec<(Task, f64)>) {
        let successors: Vec<_> =
            successors.into_iter().map(|(task, share)| (self.node_of(task), share)).collect();
        let node = &mut self.nodes[node.0];
        (node.noted, node.successors) = (node.arrivals, successors);
        let flows =
            node.successors.iter().map(|&(to, share)| (to, node.arrivals * share)).collect();
        self.flow(flows);
    }

    fn flow(&mut self, mut flows: Vec<(NodeIdx, f64)>) {
        while let Some((at, more)) = flows.pop() {
            let node = &mut self.nodes[at.0];
            node.arrivals = (node.arrivals + more).min(node.limit);
            if node.arrivals <= node.noted * FLOW_STEP {
                continue;
            }
            let growth = node.arrivals - std::mem::replace(&mut node.noted, node.arrivals);
            flows.extend(node.successors.iter().map(|&(to, share)| (to, growth * share)));
            let worth = match node.task {
                None => continue,
                Some(Task::Exit(..)) => node.arrivals * EXIT_WORTH,
                Some(_) => node.arrivals,
            };
            if worth >= MIN_ARRIVALS * EXIT_WORTH {
                self.queue.push((worth as u64, Reverse(at)));
            }
        }
    }
}

/// For each method, how often it was called from instructions that will probably be compiled.
fn warm_calls(methods: &[MethodProfile]) -> FxHashMap<u32, u64> {
    let mut calls = FxHashMap::default();
    for sites in methods.iter().flat_map(|it| it.sites.chunk_by(|a, b| a.pc == b.pc)) {
        if sites.iter().fold(0, |sum, site| site.count.saturating_add(sum)) >= WARM_CALLS {
            let callees = sites.iter().filter_map(|it| Some((it.observation?.method?, it.count)));
            for (callee, count) in callees {
                let sum = calls.entry(callee.address()).or_default();
                *sum = count.saturating_add(*sum);
            }
        }
    }
    calls
}
