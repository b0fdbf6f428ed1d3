//! What training runs saw of a program, as far as it is true of the classes that are being packed.
//!
//! An offset counts code units, in the method as the packed file's dex has it.

use super::{MethodRef, Type};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Training {
    /// Those that ran, in order of first use. One whose code has changed since has only its entries.
    pub methods: Vec<MethodProfile>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodProfile {
    pub id: MethodRef,
    pub entries: u64,
    /// How many of them were made for each class's initialiser, not counting those that it set off.
    pub initializers: Vec<(Type, u64)>,
    /// By offset, the arrivals at each handler, and at each loop header by a backward branch.
    pub headers: Vec<(u32, u64)>,
    /// By offset. Each execution of an instruction is counted in at most one.
    pub sites: Vec<Site>,
    /// The offsets of the `const-string` and `const-class` instructions that ran, in order.
    pub constants: Vec<u32>,
}

impl Training {
    /// The methods in order of first use, but that those which only class initialisers ran come last.
    /// They run at the start if at all, so their pages can be dropped.
    pub fn code_order(&self) -> Vec<MethodRef> {
        let mut methods: Vec<_> = self.methods.iter().collect();
        methods.sort_by_key(|method| method.entries_without(|_| true) == 0);
        methods.into_iter().map(|method| method.id).collect()
    }
}

impl MethodProfile {
    /// The entries that are left if the initialisers of the classes that `is_skipped` picks do not run.
    pub fn entries_without(&self, is_skipped: impl Fn(Type) -> bool) -> u64 {
        let skipped = self.initializers.iter().filter(|&&(class, _)| is_skipped(class));
        skipped.fold(self.entries, |left, &(_, entries)| left.saturating_sub(entries))
    }
}

/// How often an instruction showed one of the tracer's observations, in one calling context.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub offset: u32,
    /// Up to three calls, the innermost first. Where it is empty, the callers were not told apart.
    pub context: Vec<(MethodRef, u32)>,
    pub number: u32,
    pub classes: [Option<Type>; 2],
    pub method: Option<MethodRef>,
    pub count: u64,
}
