//! Machine code on its way to the cache, with the places that need addresses.

use super::{Machine, Routine};
use heapless::Vec;

/// Small enough that the shortest branch reaches across a trace.
const MAX_BYTES: usize = 24 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    /// This many bytes into the same code.
    Local(u16),
    /// The stub of the trace's exit with this number.
    Exit(u16),
    /// The code of the head with this key, or until it has some, its stub.
    Head(u32),
    HeadStub(u32),
    /// The code of this method, or until it has some, [`Routine::Call`].
    Method(u32),
    /// The label of the loop that the trace belongs to.
    Loop,
    LoopStub,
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
    pub fn put(&mut self, bytes: &[u8]) {
        self.overflowed |= self.bytes.extend_from_slice(bytes).is_err();
    }

    /// Says that the next four bytes lead to `label`.
    pub fn refer(&mut self, kind: SiteKind, label: Label) {
        self.overflowed |= self.fixups.push(Fixup { site: self.position(), kind, label }).is_err();
    }

    /// Fills in every address, for code that will lie at `address`.
    pub fn link<M: Machine>(&mut self, address: u32, resolve: impl Fn(Label) -> u32) {
        for &Fixup { site, kind, label } in &self.fixups {
            let to = if let Label::Local(offset) = label {
                address + u32::from(offset)
            } else {
                resolve(label)
            };
            let bytes =
                self.bytes[site.into()..].first_chunk_mut().expect("a stub follows every site");
            match kind {
                SiteKind::Branch => {
                    let distance = to.wrapping_sub(address + u32::from(site)) as i32;
                    *bytes =
                        M::retarget(*bytes, distance).expect("a branch that reaches was chosen");
                }
                SiteKind::Word => *bytes = (to + M::CODE_TAG).to_le_bytes(),
                SiteKind::Mark => {}
            }
        }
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
