//! Finds modules that depend on each other in a circle.
//!
//! Each level of the module tree is checked apart. Its nodes are the children of one module, each
//! with its descendants. One depends on another if it names an item that the other defines,
//! whichever `use` declarations the name passes through. A circle is a strongly connected component
//! of that graph.
//!
//! The parent's own items are no node, and `#[cfg(test)]` code is left out. A method call names no
//! module, and so adds no dependency.

mod graph;
mod names;
mod source;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Result, ensure};

use source::Crate;

/// The most modules that a circle may have. A few that belong together may know each other.
const MAX_MEMBERS: usize = 3;

/// `root` is a crate's `lib.rs` or `main.rs`.
pub fn check(root: &Path) -> Result<()> {
    let circles = graph::circles(&Crate::read(root)?);
    let large = circles.iter().filter(|circle| circle.len() > MAX_MEMBERS);
    let descriptions: Vec<_> = large.map(ToString::to_string).collect();
    ensure!(descriptions.is_empty(), "{}", descriptions.join("\n"));
    Ok(())
}
