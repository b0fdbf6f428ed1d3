//! Proves, before a method first runs, that it uses every register according to its type.
//!
//! No class is loaded. A program is all in its files, so the [`hierarchy`] is read from there.
//! The rules are the JVM's, on registers: `boolean`, `byte`, `char` and `short` count as `int`,
//! and any object may stand for an interface, since calls through one are checked as they happen.
//!
//! Left to the VM are the checks that depend on resolution or on values: whether a member exists
//! and is static, whether a class is abstract, casts, array stores, bounds and monitors.

#![forbid(unsafe_code)]

mod access;
mod error;
mod flow;
mod hierarchy;
mod types;

use dexfmt::reserve::{Finding, FindingKind};
use dexfmt::{AccessFlags, CodeItem, Dex, MethodIdx};

pub use access::{Denial, LinkageError};
pub use error::VerifyError;
pub use types::Type;

use access::{Accessor, Members};
use hierarchy::Hierarchy;

#[derive(Clone, Copy)]
pub struct Method<'a> {
    /// A position among the verifier's files.
    pub file: usize,
    pub index: MethodIdx,
    pub access: AccessFlags,
    pub class_access: AccessFlags,
    pub code: CodeItem<'a>,
}

/// Remembers what it has read of the files.
pub struct Verifier<'a> {
    hierarchy: Hierarchy<'a>,
    members: Members,
}

impl<'a> Verifier<'a> {
    /// The files must have passed [`Dex::verify`].
    pub fn new(files: &'a [Dex<'a>]) -> Self {
        Self { hierarchy: Hierarchy::new(files), members: Members::new(files) }
    }

    /// Verifies a method's types, and finds the instructions that use what is hidden from it.
    /// Nothing is hidden from the class library, whose kernel reaches into other packages.
    pub fn verify(&mut self, method: &Method<'a>) -> Result<Vec<Denial>, VerifyError> {
        if method.class_access.contains(AccessFlags::LIBRARY) {
            return flow::solve(&mut self.hierarchy, method, None).map(|()| Vec::new());
        }
        let mut accessor = Accessor::new(&mut self.members, method);
        flow::solve(
            &mut self.hierarchy,
            method,
            Some(&mut |hierarchy, at| accessor.check(hierarchy, at)),
        )?;
        Ok(accessor.into_denials())
    }

    /// What [`verify`](Self::verify) says, in the form that a packed file stores.
    pub fn findings(&mut self, method: &Method<'a>) -> Vec<Finding> {
        let finding = |kind, offset: usize, reason| Finding { kind, offset: offset as u32, reason };
        let denied = |Denial { offset, error, reason }| match error {
            LinkageError::IllegalAccess => finding(FindingKind::IllegalAccess, offset, reason),
            LinkageError::IncompatibleClassChange => {
                finding(FindingKind::IncompatibleClassChange, offset, reason)
            }
        };
        match self.verify(method) {
            Ok(denials) => denials.into_iter().map(denied).collect(),
            Err(error) => vec![finding(FindingKind::Unverifiable, error.offset, error.reason)],
        }
    }

    /// Gives `visit` the offset of each instruction that can be reached, and the registers' types
    /// before it. If an offset comes more than once, the last time counts.
    pub fn register_types(
        &mut self,
        method: &Method<'a>,
        mut visit: impl FnMut(usize, &[Type]),
    ) -> Result<(), VerifyError> {
        flow::solve(
            &mut self.hierarchy,
            method,
            Some(&mut |_, at| {
                visit(at.pc, at.registers);
                Ok(())
            }),
        )
    }
}
