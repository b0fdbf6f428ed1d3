//! Tells the application's own classes from those of its libraries.

use dexfmt::model::Type;
use rustc_hash::FxHashSet;

use crate::input::PathEntry;

/// Those in folders, and those in or under the main class's package. A jar may hold both kinds.
pub struct OwnClasses(FxHashSet<&'static str>);

impl OwnClasses {
    pub fn of(class_path: &[PathEntry], main_class: Type) -> Self {
        let package = |ty: Type| ty.internal_name().rfind('/').map(|at| &ty.internal_name()[..=at]);
        let is_near_main = |ty: Type| match package(main_class) {
            Some(main) => ty.internal_name().starts_with(main),
            None => package(ty).is_none(),
        };
        let own = class_path
            .iter()
            .flat_map(|entry| entry.classes().filter(move |&ty| !entry.is_jar || is_near_main(ty)));
        Self(own.map(Type::internal_name).collect())
    }

    /// A class that the packer has made, such as `Host$$Lambda$0`, goes with its host.
    pub fn contains(&self, ty: Type) -> bool {
        let name = ty.internal_name();
        self.0.contains(name)
            || name.split_once("$$").is_some_and(|(host, _)| self.0.contains(host))
    }
}
