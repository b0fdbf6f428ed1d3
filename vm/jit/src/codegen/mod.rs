//! From optimised IR to machine code, for any [`Machine`](crate::backend::Machine).

pub(crate) mod assemble;
pub(crate) mod instruction_selection;
