//! Keeps each stored trace from running unless its [premises](crate::witness::Premise) hold.
//!
//! Stored code is never written, so a trace that has premises tests a byte, its *gate*, before it first
//! relies on one. Gates change only while the world is stopped, so the test needs no barrier.

use std::sync::atomic::Ordering::Relaxed;

use bytemuck::NoUninit;
use fulmar_jit::{SectionReader, Tables};
use fulmar_memory::Low;
use fulmar_object::Class;

#[derive(Clone, Copy)]
#[repr(u8)]
pub(crate) enum Gate {
    Open,
    /// For the program to initialise the trace's classes.
    Waiting,
    /// For good, since an assumption has been broken.
    Retired,
}

/// A trace that is retired when the assumption with this key is broken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, NoUninit)]
#[repr(C)]
pub(crate) struct Dependant {
    pub key: u32,
    pub trace: u32,
}

impl Dependant {
    /// The key of the assumption that `-Xjitverify` is off.
    pub const UNWATCHED: u32 = 0;
}

pub(crate) struct Gates {
    tables: &'static Tables,
    /// Where each trace's classes start, and where the last one's end.
    bounds: &'static [u32],
    classes: &'static [Low<Class>],
    /// In order.
    dependants: &'static [Dependant],
}

impl Gates {
    /// # Safety
    /// The packer of this build has written the next sections for them.
    pub(super) unsafe fn read(
        sections: &mut SectionReader,
        tables: &'static Tables,
        is_watched: bool,
    ) -> Self {
        // SAFETY: the caller's promise.
        let (bounds, classes, dependants) =
            unsafe { (sections.items::<u32>(), sections.items(), sections.items()) };
        let gates = Self { tables, bounds, classes, dependants };
        let waiting = bounds.windows(2).enumerate().filter(|(_, pair)| pair[0] < pair[1]);
        waiting.for_each(|(trace, _)| gates.set(trace, Gate::Waiting));
        if is_watched {
            gates.retire(Dependant::UNWATCHED);
        }
        gates
    }

    #[inline]
    pub fn is_waiting(&self, trace: usize) -> bool {
        self.tables.gate(trace).load(Relaxed) == Gate::Waiting as u8
    }

    pub fn set(&self, trace: usize, gate: Gate) {
        self.tables.gate(trace).store(gate as u8, Relaxed);
    }

    pub fn are_classes_initialized(&self, trace: usize) -> bool {
        let range = self.bounds[trace] as usize..self.bounds[trace + 1] as usize;
        self.classes[range].iter().all(|class| class.is_initialized())
    }

    /// Those that have not been retired.
    pub fn traces_assuming(&self, key: u32) -> impl Iterator<Item = usize> {
        let from = &self.dependants[self.dependants.partition_point(|it| it.key < key)..];
        let traces = from.iter().take_while(move |it| it.key == key).map(|it| it.trace as usize);
        traces.filter(|&trace| self.tables.gate(trace).load(Relaxed) != Gate::Retired as u8)
    }

    /// Gives how many traces that was.
    pub fn retire(&self, key: u32) -> usize {
        self.traces_assuming(key).map(|trace| self.set(trace, Gate::Retired)).count()
    }
}
