//! Gives indices to the symbols of expanded code, in the order in which they turn up. So the tables
//! of what indices have resolved to are as short as can be.

use std::hash::Hash;
use std::sync::MutexGuard;

use dexfmt::reserve::{MemberRef, Symbol, TypeId};
use dexfmt::{Dex, Error, FieldIdx, MethodIdx, Mutf8, Result, StringIdx, TypeIdx};
use fulmar_memory::sync::Mutex;
use fulmar_memory::{Arena, LowSlice, ShortHash};
use hashbrown::HashTable;

/// The last 16-bit index never resolves.
const CAPACITY: u32 = u16::MAX as u32;

/// The indices from the end of each of a dex file's pools, up to what an instruction can hold.
pub struct Symbols {
    first: Counts,
    tables: Mutex<Tables>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    strings: u32,
    types: u32,
    fields: u32,
    methods: u32,
}

#[derive(Default)]
pub(crate) struct Tables {
    first: Counts,
    /// How many symbols of each kind may yet be promised.
    room: u32,
    strings: Table<LowSlice<u8>>,
    types: Table<TypeId>,
    fields: Table<MemberRef>,
    methods: Table<MemberRef>,
}

impl Symbols {
    pub fn after(dex: &Dex<'_>) -> Self {
        let [strings, types, fields, methods] =
            [dex.string_count(), dex.type_count(), dex.field_count(), dex.method_count()]
                .map(|count| count as u32);
        Self::starting_at(Counts { strings, types, fields, methods })
    }

    /// For when the first set is full.
    pub fn alone() -> Self {
        Self::starting_at(Counts::default())
    }

    fn starting_at(first: Counts) -> Self {
        let room = CAPACITY
            .saturating_sub(first.strings.max(first.types).max(first.fields).max(first.methods));
        Self { first, tables: Mutex::new(Tables { first, room, ..Tables::default() }) }
    }

    /// Sets room aside for all that a class's code could use, since its methods cannot move to
    /// another set later. Returns false if there is none.
    pub fn promise(&self, symbols: u32) -> bool {
        let room = &mut self.lock().room;
        room.checked_sub(symbols).map(|left| *room = left).is_some()
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Tables> {
        self.tables.lock()
    }

    /// `None` for an index of the dex, like the others below.
    #[inline]
    pub fn string(&self, index: StringIdx) -> Option<Result<Mutf8<'static>>> {
        let position = index.0.checked_sub(self.first.strings)?;
        Some(self.lock().strings.get(position, "string").map(|text| Mutf8(text.get())))
    }

    #[inline]
    pub fn ty(&self, index: TypeIdx) -> Option<Result<TypeId>> {
        let position = index.0.checked_sub(self.first.types)?;
        Some(self.lock().types.get(position, "type"))
    }

    #[inline]
    pub fn field(&self, index: FieldIdx) -> Option<Result<MemberRef>> {
        let position = index.0.checked_sub(self.first.fields)?;
        Some(self.lock().fields.get(position, "field"))
    }

    #[inline]
    pub fn method(&self, index: MethodIdx) -> Option<Result<MemberRef>> {
        let position = index.0.checked_sub(self.first.methods)?;
        Some(self.lock().methods.get(position, "method"))
    }
}

impl Tables {
    pub fn index_of(&mut self, symbol: Symbol<'_>, arena: &Arena) -> Result<u16> {
        let index = match symbol {
            Symbol::String(text) => {
                let keep = || LowSlice::new(arena.keep_aligned(text.0, 1));
                self.first.strings + self.strings.position(text.0, |kept| kept.get(), keep)
            }
            Symbol::Type(id) => self.first.types + self.types.position(id, |&it| it, || id),
            Symbol::Field(field) => self.first.fields + self.fields.member(field),
            Symbol::Method(method) => self.first.methods + self.methods.member(method),
        };
        (index < CAPACITY).then_some(index as u16).ok_or(Error::Malformed("count of symbols"))
    }
}

struct Table<T> {
    symbols: Vec<T>,
    positions: HashTable<u16>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { symbols: Vec::new(), positions: HashTable::new() }
    }
}

impl<T: Copy> Table<T> {
    fn get(&self, position: u32, kind: &'static str) -> Result<T> {
        self.symbols.get(position as usize).copied().ok_or(Error::Index(kind, position))
    }

    /// That of the symbol with this key, which `make` gives if it is new.
    fn position<K: Hash + Eq>(
        &mut self,
        key: K,
        key_of: impl Fn(&T) -> K,
        make: impl FnOnce() -> T,
    ) -> u32 {
        let key_at = |&position: &u16| key_of(&self.symbols[usize::from(position)]);
        let hash = |key: &K| ShortHash::of(key).widen();
        let entry =
            self.positions.entry(hash(&key), |it| key_at(it) == key, |it| hash(&key_at(it)));
        let position = *entry.or_insert(self.symbols.len() as u16).get();
        if usize::from(position) == self.symbols.len() {
            self.symbols.push(make());
        }
        position.into()
    }
}

impl Table<MemberRef> {
    fn member(&mut self, member: MemberRef) -> u32 {
        self.position(member, |&it| it, || member)
    }
}
