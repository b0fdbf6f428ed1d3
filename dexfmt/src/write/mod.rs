//! Writes the [`model`](crate::model) as dex files.
//!
//! The bytes depend only on the set of classes: not on their order, nor on that of their members.

mod annotation;
mod class;
mod code;
mod error;
mod file;
mod order;
mod package;
mod pools;
mod reserve;
mod sections;
mod value;

pub use error::{CodeError, WriteError};
pub use package::{Draft, Grade, Owner, Package, Plan, Reads, Resource, Share, Written, tamper};

use crate::model::Class;
use pools::Pools;

/// The version that every Android reads.
pub const OLDEST_VERSION: u32 = 35;

/// One dex file. Its version is `version`, or a later one if the classes need it.
pub fn dex<'a>(
    classes: impl IntoIterator<Item = &'a Class>,
    version: u32,
) -> Result<Vec<u8>, WriteError> {
    let mut bytes = file::unsealed(classes.into_iter().collect(), version, &[])?;
    file::seal(&mut bytes)?;
    Ok(bytes)
}

/// Divides classes among as many dex files as their references need, and at least one. Those that
/// are `in_first` all go in the first.
pub fn split<'a>(
    classes: impl IntoIterator<Item = &'a Class>,
    in_first: impl Fn(&Class) -> bool,
) -> Result<Vec<Vec<&'a Class>>, WriteError> {
    // In order of name, a package stays together, and its classes share most of their references.
    let mut classes = order::by_name(classes.into_iter().collect())?;
    classes.sort_by_cached_key(|class| !in_first(class));
    let mut files = Vec::new();
    let (mut current, mut pools) = (Vec::new(), Pools::default());
    for class in classes {
        pools.add_class(class);
        if !current.is_empty() && pools.check_limits().is_err() && !in_first(class) {
            files.push(std::mem::take(&mut current));
            pools = Pools::default();
            pools.add_class(class);
        }
        pools.check_limits()?;
        current.push(class);
    }
    files.push(current);
    Ok(files)
}
