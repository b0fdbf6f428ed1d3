//! Tells the code that the user wrote from the libraries that came with it.

use dexfmt::model::Type;
use rustc_hash::FxHashSet;

use crate::input::PathEntry;
use crate::types::{host, package};

/// How many names a vendor's packages share, as `com/example` does.
const VENDOR_NAMES: usize = 2;

pub struct OwnCode(FxHashSet<Type>);

impl OwnCode {
    /// It is all that lies outside jars, the main class's package and those below it, and the rest
    /// of the main class's jar but for other vendors' packages, which were merged into it.
    pub fn find(entries: &[PathEntry], main_class: Type) -> Self {
        let names = |ty| package(ty).into_iter().flat_map(|package| package.split('/'));
        let vendor = |ty| Vec::from_iter(names(ty).take(VENDOR_NAMES));
        let (main_package, main_vendor) = (Vec::from_iter(names(main_class)), vendor(main_class));
        let is_below_main = |ty| match main_package.len() {
            0 => package(ty).is_none(),
            depth => names(ty).take(depth).eq(main_package.iter().copied()),
        };
        let is_foreign = |ty| vendor(ty).len() == VENDOR_NAMES && vendor(ty) != main_vendor;
        let mut own = FxHashSet::default();
        for entry in entries {
            let has_main = entry.classes().any(|ty| ty == main_class);
            let is_own =
                |&ty: &Type| !entry.is_jar || is_below_main(ty) || has_main && !is_foreign(ty);
            own.extend(entry.classes().filter(is_own));
        }
        Self(own)
    }

    /// The classes that are made for it, such as those of lambdas, are its own too.
    pub fn contains(&self, ty: Type) -> bool {
        self.0.contains(&ty) || host(ty).is_some_and(|host| self.0.contains(&host))
    }
}
