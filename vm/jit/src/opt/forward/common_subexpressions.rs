//! Common-subexpression elimination. In a straight line, every earlier instruction dominates.

use crate::ir::*;
use std::hash::BuildHasher;

const BUCKETS: usize = 128;

/// A hash table that is chained through the instructions themselves.
pub(crate) struct Expressions {
    latest: [Value; BUCKETS],
    earlier: PerValue<Value>,
}

impl Expressions {
    pub const fn new() -> Self {
        Self { latest: [Value::NONE; BUCKETS], earlier: PerValue::new() }
    }

    pub fn clear(&mut self, trace: &Trace) {
        self.latest.fill(Value::NONE);
        self.earlier.reset(trace, Value::NONE);
    }

    pub fn make_room(&mut self, trace: &Trace) {
        self.earlier.extend_to(trace, Value::NONE);
    }

    fn bucket(inst: &Inst) -> usize {
        let literal = if let Op::Const(bits) = inst.op { bits } else { 0 };
        rustc_hash::FxBuildHasher.hash_one((literal, inst.args[0], inst.args[1])) as usize % BUCKETS
    }

    pub fn find(&self, trace: &Trace, wanted: &Inst) -> Option<Value> {
        let mut value = self.latest[Self::bucket(wanted)];
        while value.is_some() {
            let inst = &trace[value];
            if inst.args == wanted.args && inst.ty == wanted.ty && inst.op == wanted.op {
                return Some(value);
            }
            value = self.earlier[value];
        }
        None
    }

    pub fn insert(&mut self, trace: &Trace, value: Value) {
        let latest = &mut self.latest[Self::bucket(&trace[value])];
        self.earlier[value] = std::mem::replace(latest, value);
    }
}
