//! The intermediate representation: one straight line of SSA instructions.
//!
//! Control flow is only ever a way out. A guard that fails takes an [`Exit`], whose snapshot says
//! which value belongs in each Java register. No collection happens while a trace runs, so
//! references and pointers into objects are ordinary `Int`s.

mod access;
mod condition;
mod dependence;
mod exit;
mod inst;
mod location;
mod op;
mod origin;
mod per_value;
mod preamble;
mod properties;
mod text;
mod trace;
mod value;

pub use access::*;
pub use condition::*;
pub(crate) use dependence::*;
pub use exit::*;
pub(crate) use inst::*;
pub use location::*;
pub use op::*;
pub use origin::*;
pub(crate) use per_value::*;
pub(crate) use preamble::*;
pub(crate) use trace::*;
pub use value::*;
