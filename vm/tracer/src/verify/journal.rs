//! What memory held before it was written.

use std::ops::Range;

use dexfmt::{Instruction, Op};

use fulmar_memory::pointer;
use fulmar_object::storage_size;
use fulmar_threads::Mutator;

/// Whole aligned words, by address. Those of a rehearsal become what it left there.
#[derive(Default)]
pub(super) struct Journal(pub Vec<(usize, u32)>);

impl Journal {
    /// Notes `size` bytes that are about to be written.
    ///
    /// # Safety
    /// They must stay mapped for as long as the journal is used.
    pub unsafe fn note(&mut self, address: usize, size: usize) {
        let words = (address & !3..address + size).step_by(4).filter(|_| size > 0);
        // SAFETY: passed on to the caller.
        self.0.extend(words.map(|at| (at, unsafe { *word(at) })));
    }

    /// Notes the field or the element that the interpreter is about to write, unless it is in an
    /// object that is among the `fresh` ones.
    pub fn before(&mut self, thread: &Mutator<'_>, instruction: &Instruction, fresh: Range<u32>) {
        let frame = thread.frame();
        let field = || frame.method()?.file.resolved_field(instruction.index());
        let object = || thread.reference_operand(1).filter(|it| !fresh.contains(&it.address()));
        let place = || match instruction.opcode.op() {
            Op::StaticPut(storage) => Some((field()?.offset, storage)),
            Op::InstancePut(storage) => Some((object()?.address() + field()?.offset, storage)),
            Op::ArrayPut(storage) => {
                let array = object()?;
                let index =
                    Some(frame.get(instruction.register(2))).filter(|&at| at < array.length())?;
                Some((
                    array.address() + array.class().instance_size + index * storage_size(storage),
                    storage,
                ))
            }
            _ => None,
        };
        if let Some((address, storage)) = place() {
            // SAFETY: it is in the heap or the metadata, which are never unmapped.
            unsafe { self.note(pointer::<u8>(address).addr(), storage_size(storage) as usize) };
        }
    }

    /// Puts back what was noted, and keeps instead the last value of each word, in order of address.
    pub fn undo(&mut self) {
        for (address, value) in self.0.iter_mut().rev() {
            // SAFETY: `note` has been promised this.
            *value = unsafe { word(*address).replace(*value) };
        }
        self.0.reverse();
        self.keep_first();
    }

    /// Keeps only the first entry for each word, in order of address.
    pub fn keep_first(&mut self) {
        self.0.sort_by_key(|entry| entry.0);
        self.0.dedup_by_key(|entry| entry.0);
    }

    pub fn get(&self, address: usize) -> Option<u32> {
        self.0.binary_search_by_key(&address, |entry| entry.0).ok().map(|at| self.0[at].1)
    }
}

pub(super) fn word(address: usize) -> *mut u32 {
    std::ptr::with_exposed_provenance_mut(address)
}
