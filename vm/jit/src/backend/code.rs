//! Machine code on its way to the cache, with the places that need addresses.

use super::routine::Routine;
use heapless::Vec;
use std::mem::MaybeUninit;

/// Small enough that the shortest branch reaches across a trace.
const MAX_BYTES: usize = 24 * 1024;
const SMALLEST_PAGE: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    /// This many bytes into the same code.
    Local(u16),
    /// The stub of the trace's exit with this number.
    Exit(u16),
    /// The code of the head with this key, or until it has some, its stub.
    Head(u32),
    HeadStub(u32),
    /// The code of this method, or until it has some, the trace's own way to [`Routine::Call`].
    Method(u32),
    /// The label of the loop that the trace belongs to.
    Loop,
    LoopStub,
    /// The code of the root of the trace's tree.
    Root,
    Routine(Routine),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SiteKind {
    Branch,
    /// An entry of a table of addresses.
    Word,
    /// Only noted: an access that faults if its base is null, or the start of an allocation.
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixup {
    pub site: u16,
    pub kind: SiteKind,
    pub label: Label,
}

pub(crate) struct Code {
    pub bytes: Vec<u8, MAX_BYTES>,
    pub fixups: Vec<Fixup, 1280>,
    /// Whether anything did not fit. The code is then useless.
    pub overflowed: bool,
}

impl Code {
    pub const fn new() -> Self {
        Self { bytes: Vec::new(), fixups: Vec::new(), overflowed: false }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.fixups.clear();
        self.overflowed = false;
    }

    pub fn position(&self) -> u16 {
        self.bytes.len() as u16
    }

    pub fn check(&mut self, fits: bool) {
        self.overflowed |= !fits;
    }

    #[inline]
    pub fn put<const N: usize>(&mut self, bytes: &[u8; N]) {
        let Some(room) = self.bytes.spare_capacity_mut().first_chunk_mut() else {
            self.overflowed = true;
            return;
        };
        *room = bytes.map(MaybeUninit::new);
        // SAFETY: they have just been written.
        unsafe { self.bytes.set_len(self.bytes.len() + N) };
    }

    /// Says that the next four bytes lead to `label`.
    pub fn refer(&mut self, kind: SiteKind, label: Label) {
        self.overflowed |= self.fixups.push(Fixup { site: self.position(), kind, label }).is_err();
    }

    /// The first address from `lowest` up at which no branch before `stubs` lies across two pages.
    ///
    /// A Cortex-A8 may go astray at such a branch if it leads back into the first page, and follows
    /// an instruction that is no branch (erratum 657417). Any branch can be chained backwards, but a
    /// stub follows only a branch. A64 instructions are aligned, so they never move.
    pub fn first_safe_address(&self, lowest: u32, stubs: u16) -> Option<u32> {
        let branches =
            self.fixups.iter().filter(|it| it.kind == SiteKind::Branch && it.site < stubs);
        let is_split = |site: u32| site % SMALLEST_PAGE == SMALLEST_PAGE - 2;
        (lowest..lowest + SMALLEST_PAGE).step_by(4).find(|address| {
            !branches.clone().any(|branch| is_split(address + u32::from(branch.site)))
        })
    }

    /// Points whatever leads to `placeholder` here.
    pub fn bind(&mut self, placeholder: Label) {
        let here = Label::Local(self.position());
        self.fixups
            .iter_mut()
            .filter(|fixup| fixup.label == placeholder)
            .for_each(|fixup| fixup.label = here);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_moves_up_until_no_branch_lies_across_two_pages() {
        let mut code = Code::new();
        code.put(&[0; 2]);
        for kind in [SiteKind::Branch, SiteKind::Branch, SiteKind::Mark, SiteKind::Branch] {
            code.refer(kind, Label::Exit(0));
            code.put(&[0; 4]);
        }
        let last_is_a_stub = 14;
        let addresses =
            [0x1ff0, 0x1ff4, 0x1ff8, 0x1ffc].map(|at| code.first_safe_address(at, last_is_a_stub));
        assert_eq!(addresses, [0x1ff0, 0x1ff4, 0x2000, 0x2000].map(Some));
    }
}
