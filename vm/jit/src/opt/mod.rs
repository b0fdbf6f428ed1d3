//! The optimiser.
//!
//! The forward passes work as the recorder adds each instruction: `fold` and `divide`, `halves`,
//! `expressions`, `guards`, `memory` and `escape`. Once the trace has ended, a loop goes through
//! `hoist` and `bounds`, and every trace through `dead`. `rejoin` lets a loop's side traces share
//! what it hoisted.

mod bounds;
mod dead;
mod divide;
mod escape;
mod expressions;
mod facts;
mod fold;
mod guards;
mod halves;
mod hoist;
mod memory;
mod rejoin;
mod unary;

pub(crate) use dead::remove_dead_code;
pub(crate) use escape::Objects;
pub(crate) use expressions::Expressions;
pub(crate) use facts::{FactTable, Facts};
pub(crate) use guards::Guards;
pub(crate) use memory::Memory;
pub(crate) use rejoin::{Enclosing, Invariant, MAX_PREAMBLE, describe_preamble};

macro_rules! passes {
    ($($variant:ident $name:literal,)*) => {
        /// What can be turned off, to find which of them miscompiles.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Pass {
            $($variant,)*
        }

        impl Pass {
            pub const NAMED: &[(&str, Self)] = &[$(($name, Self::$variant),)*];
            pub const NAMES: &str = concat!("some of", $(" ", $name, ",",)* " joined by commas");
        }
    };
}

passes! {
    Fold "fold",
    Expressions "expressions",
    Guards "guards",
    Memory "memory",
    Escape "escape",
    Loops "loops",
    Hoist "hoist",
    Bounds "bounds",
    Select "select",
    Traps "traps",
}

/// The default has them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passes {
    disabled: u16,
}

impl Passes {
    pub const ALL: Self = Self { disabled: 0 };

    pub const fn without(self, pass: Pass) -> Self {
        Self { disabled: self.disabled | 1 << pass as u16 }
    }

    pub const fn has(self, pass: Pass) -> bool {
        self.disabled >> pass as u16 & 1 == 0
    }
}

#[cfg(test)]
mod tests;
