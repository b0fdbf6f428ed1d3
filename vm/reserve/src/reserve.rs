//! Classes and code.

use std::sync::OnceLock;

use dexfmt::packed::{Fetch, Graded, ResourceIdx};
use dexfmt::reserve::{Entry, Expanded, Finding, Lines, Place, REMAINDER, Reader, TypeId};
use dexfmt::{EncodedValue, Mutf8, Result};
use fulmar_memory::sync::Mutex;
use fulmar_memory::{Arena, Low, LowSlice, ShortHash, fatal};
use hashbrown::HashTable;

use crate::Symbols;
use crate::resources::KeptResources;

/// An entry that has been copied out of its block, and found to be readable.
#[repr(C)]
pub struct KeptEntry {
    pub id: TypeId,
    bytes: LowSlice<u8>,
}

impl KeptEntry {
    pub fn bytes(&self) -> &'static [u8] {
        self.bytes.get()
    }

    pub fn parsed(&self) -> Entry<'static> {
        Entry::parse(self.bytes()).expect("it was read when it was kept")
    }
}

/// A read of something that is neither a class nor code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// By its entry.
    Description(TypeId),
    /// One of its blocks.
    Resource(ResourceIdx, u32),
}

type Watcher = &'static (dyn Fn(Access) + Sync);

pub struct Reserve {
    pub container: Graded<'static>,
    /// The file's, for errors.
    name: String,
    pub(crate) arena: Arena,
    pub(crate) state: Mutex<State>,
    pub(crate) watcher: OnceLock<Watcher>,
}

pub(crate) struct State {
    pub reader: Reader<'static>,
    entries: HashTable<Low<KeptEntry>>,
    pub resources: KeptResources,
}

impl Reserve {
    pub fn new(container: Graded<'static>, name: String, fetch: Option<Fetch>) -> Self {
        let reader = Reader::new(container.directory, container.expander(fetch));
        let state = State { reader, entries: HashTable::new(), resources: Default::default() };
        let (arena, watcher) = Default::default();
        Self { container, name, arena, state: Mutex::new(state), watcher }
    }

    /// Has the first that is given told of every access.
    pub fn watch(&self, watcher: Watcher) {
        let _ = self.watcher.set(watcher);
    }

    pub fn kept_bytes(&self) -> u64 {
        self.arena.used_bytes()
    }

    pub fn expanded_bytes(&self) -> u64 {
        self.state.lock().reader.blocks.expanded_bytes()
    }

    /// The type of this name, if the program has or mentions one.
    pub fn find(&self, name: &[u8]) -> Option<TypeId> {
        let mut candidates = self.container.directory.candidates(name);
        let has_name = |&(id, place): &(TypeId, Place)| match place {
            Place::Dex(ty) => self.intact(self.container.dex.descriptor(ty)).0 == name,
            Place::Group(_) => {
                self.state.lock().descriptor_is(id, name).unwrap_or_else(|it| self.damaged(it))
            }
        };
        candidates.find(has_name).map(|(id, _)| id)
    }

    pub fn descriptor(&self, id: TypeId) -> Mutf8<'static> {
        match self.container.directory.place(id) {
            Some(Place::Dex(ty)) => self.intact(self.container.dex.descriptor(ty)),
            _ => self.entry(id).parsed().descriptor,
        }
    }

    /// That of a type whose place is a group.
    pub fn entry(&self, id: TypeId) -> &'static KeptEntry {
        let state = &mut *self.state.lock();
        state.kept(id).unwrap_or_else(|| {
            let bytes = self.intact(state.reader.entry(id));
            self.intact(Entry::parse(bytes));
            let bytes = LowSlice::new(self.arena.keep_all(bytes.to_vec()));
            let kept = self.arena.keep(KeptEntry { id, bytes });
            state.entries.insert_unique(hash(id), Low::new(kept), |other| hash(other.id));
            kept
        })
    }

    /// The entry for what the dex leaves out of one of its classes.
    pub fn remainder(&self, descriptor: Mutf8<'_>) -> Option<&'static KeptEntry> {
        self.find(&[&[REMAINDER], descriptor.0].concat()).map(|id| self.entry(id))
    }

    /// A method's code, with the indices that `symbols` give it, and the verifier's findings.
    pub fn code(
        &self,
        entry: &KeptEntry,
        method: u16,
        (registers, ins): (u16, u16),
        symbols: &Symbols,
    ) -> (Expanded, Vec<Finding>) {
        let mut state = self.state.lock();
        let stored = self.intact(state.reader.code(&entry.parsed(), method));
        let mut symbols = symbols.lock();
        let code =
            stored.expand(registers, ins, &mut |symbol| symbols.index_of(symbol, &self.arena));
        (self.intact(code), stored.findings)
    }

    pub fn findings(&self, entry: &KeptEntry, method: u16) -> Vec<Finding> {
        self.intact(self.state.lock().reader.code(&entry.parsed(), method)).findings
    }

    /// Gives code the life of the program. It starts at a multiple of four.
    pub fn keep_code(&self, code: Expanded) -> &'static [u8] {
        self.arena.keep_aligned(&code.0, align_of::<u32>())
    }

    pub fn static_values(
        &self,
        entry: &KeptEntry,
        symbols: &Symbols,
    ) -> Result<Vec<EncodedValue<'static>>> {
        let mut state = self.state.lock();
        let stored = self.intact(state.reader.static_values(&entry.parsed()));
        let mut symbols = symbols.lock();
        stored.expand(&mut |symbol| symbols.index_of(symbol, &self.arena))
    }

    pub fn with_lines<T>(&self, entry: &KeptEntry, read: impl FnOnce(Lines<'_>) -> T) -> T {
        read(self.intact(self.state.lock().reader.lines(&entry.parsed())))
    }

    pub fn description(&self, entry: &KeptEntry) -> Vec<u8> {
        self.watcher.get().inspect(|watcher| watcher(Access::Description(entry.id)));
        self.intact(self.state.lock().reader.description(&entry.parsed())).to_vec()
    }

    pub(crate) fn intact<T>(&self, outcome: Result<T>) -> T {
        outcome.unwrap_or_else(|error| self.damaged(error))
    }

    #[cold]
    fn damaged(&self, error: dexfmt::Error) -> ! {
        fatal(format_args!("{}: {error}", self.name))
    }
}

impl State {
    fn kept(&self, id: TypeId) -> Option<&'static KeptEntry> {
        self.entries.find(hash(id), |entry| entry.id == id).map(|entry| entry.get())
    }

    /// Does not keep the entry, which may only share a hash with the name.
    fn descriptor_is(&mut self, id: TypeId, name: &[u8]) -> Result<bool> {
        let bytes = match self.kept(id) {
            Some(kept) => kept.bytes(),
            None => self.reader.entry(id)?,
        };
        Ok(Entry::parse(bytes)?.descriptor.0 == name)
    }
}

fn hash(id: TypeId) -> u64 {
    ShortHash::of(id).widen()
}
