//! How code is to be converted.

use dexfmt::model::{FieldRef, MethodRef};

use crate::nests::Nests;

/// Which instructions get line numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Positions {
    None,
    /// Those that a stack trace can show.
    Important,
    #[default]
    Lines,
}

/// Given the static field that holds a `VarHandle`, and an access method with the call site's own
/// type, may name a static method of that type to call instead.
pub type VarHandleRewriter<'a> = &'a (dyn Fn(FieldRef, MethodRef) -> Option<MethodRef> + Sync);

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub positions: Positions,
    /// Whether to keep the names of local variables, for debuggers.
    pub locals: bool,
    /// Whether an object stays reachable for as long as a local variable holds it.
    pub holds_locals: bool,
    pub var_handles: Option<VarHandleRewriter<'a>>,
    /// Set if the code must run on VMs that do not let nestmates use each other's private members.
    pub nests: Option<&'a Nests>,
}
