//! Resources.

use std::borrow::Cow;

use dexfmt::packed::{CHUNK_SIZE, ResourceIdx, Resources};
use fulmar_memory::ShortHash;
use hashbrown::HashTable;

use crate::{Access, Reserve};

#[derive(Default)]
pub(crate) struct KeptResources {
    /// Once it has been checked.
    directory: Option<Resources<'static>>,
    whole: HashTable<(ResourceIdx, &'static [u8])>,
}

impl Reserve {
    pub fn resources(&self) -> Resources<'static> {
        let directory = &mut self.state.lock().resources.directory;
        *directory.get_or_insert_with(|| self.intact(self.container.resources()))
    }

    /// Keeps nothing. The resource has these bytes.
    pub fn read_resource(&self, index: ResourceIdx, position: usize, into: &mut [u8]) {
        let resources = self.resources();
        self.note_read(index, position, into.len());
        self.intact(resources.read(&mut self.state.lock().reader.blocks, index, position, into));
    }

    /// Expands it for good, at a multiple of eight.
    pub fn whole_resource(&self, index: ResourceIdx) -> &'static [u8] {
        let resources = self.resources();
        self.note_read(index, 0, resources.size(index).unwrap_or(0));
        let state = &mut *self.state.lock();
        let hash = |index: ResourceIdx| ShortHash::of(index.0).widen();
        let entry = state.resources.whole.entry(hash(index), |it| it.0 == index, |it| hash(it.0));
        let expand = || match self.intact(resources.whole(&mut state.reader.blocks, index)) {
            Cow::Borrowed(mapped) if mapped.as_ptr().cast::<u64>().is_aligned() => (index, mapped),
            contents => (index, self.arena.keep_aligned(&contents, align_of::<u64>())),
        };
        entry.or_insert_with(expand).get().1
    }

    fn note_read(&self, index: ResourceIdx, position: usize, size: usize) {
        if let Some(watcher) = self.watcher.get() {
            let blocks = position / CHUNK_SIZE..(position + size).div_ceil(CHUNK_SIZE);
            blocks.for_each(|block| watcher(Access::Resource(index, block as u32)));
        }
    }
}
