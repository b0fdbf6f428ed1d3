//! The names by which `-Xjitdisable` turns passes off.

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
