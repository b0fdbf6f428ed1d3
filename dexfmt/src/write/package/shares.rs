//! Whose bytes are where.

use std::collections::BTreeMap;

use crate::model::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// In the dex, and linked.
    Prepared,
    /// Read in place.
    Plain,
    /// Expanded when it is used.
    Reserve,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Class(Type),
    /// A position among the package's resources.
    Resource(usize),
    /// Tables, dictionaries, and the names of types that nothing defines.
    Container,
}

/// What several owners have in common is divided in proportion to their sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub owner: Owner,
    pub grade: Grade,
    pub bytes: usize,
}

#[derive(Default)]
pub(super) struct Shares(BTreeMap<(Owner, Grade), usize>);

impl Shares {
    pub fn divide(
        &mut self,
        bytes: usize,
        weights: impl Iterator<Item = (Owner, Grade, usize)> + Clone,
    ) {
        let total = weights.clone().map(|(.., weight)| weight as u64).sum::<u64>().max(1);
        let (mut weighed, mut given) = (0, 0);
        for (owner, grade, weight) in weights {
            weighed += weight as u64;
            let due = (bytes as u64 * weighed / total) as usize;
            *self.0.entry((owner, grade)).or_default() += due - given;
            given = due;
        }
    }

    /// What has no owner yet is the container's.
    pub fn finish(mut self, file_size: usize) -> Vec<Share> {
        let rest = file_size - self.0.values().sum::<usize>();
        *self.0.entry((Owner::Container, Grade::Plain)).or_default() += rest;
        let shares = self.0.into_iter().filter(|&(_, bytes)| bytes > 0);
        shares.map(|((owner, grade), bytes)| Share { owner, grade, bytes }).collect()
    }
}
