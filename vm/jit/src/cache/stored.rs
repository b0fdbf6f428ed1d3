//! Traces that came compiled in the program's file.
//!
//! They are found, entered and left as the cache's own are, but take none of its budget and outlive
//! its flushes. Their exits lead on to the cache by way of the [`Tables`]. Loops' preambles are not
//! stored, so a trace that grows there comes back by the loop's head.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicI8, AtomicU8};

use bytemuck::NoUninit;

use super::records::{Head, Records};
use super::{Gateway, Tables};
use crate::ir::{ExitId, Helper};
use crate::sections::{SectionReader, SectionWriter};

pub struct StoredCode {
    pub(super) code: &'static [u8],
    pub(super) gateway: Gateway,
    pub(super) records: Records,
    /// In order of key.
    heads: &'static [StoredHead],
}

#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
struct StoredHead {
    key: u32,
    code: u32,
    trace: u16,
    exit: u16,
    loads: u16,
    is_method: bool,
    padding: u8,
}

impl StoredHead {
    fn head(&self) -> Head {
        let exit = ExitId { trace: self.trace.into(), exit: self.exit, is_stored: true };
        Head { exit, code: self.code, loads: self.loads, is_method: self.is_method }
    }
}

impl StoredCode {
    pub(super) fn write(
        sections: &mut SectionWriter,
        code: &[u8],
        gateway: Gateway,
        records: &Records,
        heads: impl Iterator<Item = (u32, Head)>,
    ) {
        let store = |(key, Head { exit, code, loads, is_method })| {
            let (trace, exit) = (exit.trace as u16, exit.exit);
            StoredHead { key, code, exit, trace, loads, is_method, padding: 0 }
        };
        let mut heads: Vec<_> = heads.map(store).collect();
        heads.sort_unstable_by_key(|head| head.key);
        sections.add(code);
        sections.add(&[gateway]);
        sections.add(&heads);
        sections.add(&records.index);
        sections.add(&records.traces);
        sections.add(&records.tree_exits);
        sections.add(&records.frames);
        sections.add(&records.exits);
    }

    /// # Safety
    /// A [`CodeWriter`](super::CodeWriter) of this build has written the sections for this machine.
    pub unsafe fn read(sections: &mut SectionReader) -> Self {
        let code = sections.bytes();
        // SAFETY: they are read as `write` wrote them.
        let (gateway, heads, mut records) = unsafe {
            let (gateway, heads) = (sections.items::<Gateway>()[0], sections.items());
            let records = Records {
                start: gateway.routines().0,
                is_stored: true,
                index: Cow::Borrowed(sections.items()),
                traces: Cow::Borrowed(sections.items()),
                tree_exits: Cow::Borrowed(sections.items()),
                frames: Cow::Borrowed(sections.items()),
                exits: Cow::Borrowed(sections.items()),
                heat: Vec::new(),
            };
            (gateway, heads, records)
        };
        let exits =
            records.traces.last().map_or(0, |it| it.heat as usize + usize::from(it.exit_count));
        // SAFETY: zero is a count. Pages that are zeroed so take no memory until they are written.
        let heat = unsafe { Box::<[AtomicI8]>::new_zeroed_slice(exits).assume_init() };
        records.heat = heat.into_vec();
        Self { code, gateway, records, heads }
    }

    /// What must be mapped at its [`addresses`](Self::addresses), as executable.
    pub fn code(&self) -> &'static [u8] {
        self.code
    }

    pub fn trace_count(&self) -> usize {
        self.records.traces.len()
    }

    /// The address and the size of each trace, and the method of its first exit.
    pub fn traces(&self) -> impl Iterator<Item = (u32, u32, Option<u32>)> {
        let (records, mut end) = (&self.records, self.gateway.end());
        records.traces.iter().map(move |trace| {
            let start = std::mem::replace(&mut end, trace.end).next_multiple_of(4);
            let exit = (trace.exit_count > 0).then(|| records.read(trace, 0).0);
            (
                start,
                trace.end - start,
                exit.map(|exit| records.frames[exit.frame.0 as usize].method),
            )
        })
    }

    /// The address and the head of each method that has code.
    pub fn methods(&self) -> impl Iterator<Item = (u32, Head)> + use<> {
        self.heads.iter().filter(|it| it.is_method).map(|it| (it.key, it.head()))
    }

    pub(super) fn head(&self, key: u32) -> Option<Head> {
        let at = self.heads.binary_search_by_key(&key, |head| head.key).ok()?;
        Some(self.heads[at].head())
    }

    pub fn addresses(&self) -> Range<u32> {
        self.records.start..self.records.start + self.code.len() as u32
    }
}

/// Stored code in a process.
pub(super) struct Attached {
    pub code: StoredCode,
    pub tables: &'static Tables,
    pub link_count: usize,
}

impl Attached {
    pub fn new(code: StoredCode, tables: &'static Tables, helpers: &[&Helper]) -> Self {
        crate::helpers::ALL.iter().chain(helpers).for_each(|helper| tables.add_helper(helper));
        Self { code, tables, link_count: 0 }
    }
}

impl Tables {
    /// That of the stored trace with this number.
    #[inline]
    pub fn gate(&self, trace: usize) -> &AtomicU8 {
        &self.gates[trace]
    }
}
