//! Common-subexpression elimination. In a straight line, every earlier instruction dominates.

use crate::ir::*;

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

    #[inline]
    pub fn make_room(&mut self) {
        self.earlier.push(Value::NONE);
    }

    /// Fibonacci hashing: the top bits of the product depend on all of the key.
    #[inline]
    fn bucket(op: &Op, args: &Args) -> usize {
        let key = match *op {
            Op::Const(bits) => bits as u32 ^ (bits >> 32) as u32,
            _ => u32::from(args[0].0) | u32::from(args[1].0) << 16,
        };
        (key.wrapping_mul(0x9e37_79b9) >> (u32::BITS - BUCKETS.ilog2())) as usize
    }

    #[inline(always)] // A search for a constant then compares only that.
    pub fn find(&self, trace: &Trace, op: &Op, ty: Type, args: &Args) -> Option<Value> {
        let mut value = self.latest[Self::bucket(op, args)];
        while value.is_some() {
            let inst = &trace[value];
            let is_equal = match (&inst.op, op) {
                (found, Op::Const(wanted)) => matches!(found, Op::Const(bits) if bits == wanted),
                _ => inst.args == *args && inst.op == *op,
            };
            if is_equal && inst.ty == ty {
                return Some(value);
            }
            value = self.earlier[value];
        }
        None
    }

    pub fn insert(&mut self, trace: &Trace, value: Value) {
        let Inst { op, args, .. } = &trace[value];
        let latest = &mut self.latest[Self::bucket(op, args)];
        self.earlier[value] = std::mem::replace(latest, value);
    }
}
