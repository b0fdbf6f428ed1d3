//! The outcome of one attempt at allocation.

use crate::compile::ir::VarMap;

/// It may need more registers than a method can have, or leave operands out of reach.
pub struct Assignment {
    pub of: VarMap<u32>,
    pub count: u32,
}
