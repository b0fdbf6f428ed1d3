//! Links classes on the workstation, and takes them up on the device.
//!
//! Records hold absolute addresses: of each other, of their side tables, and of the dex. So the packer
//! links at the addresses where the VM will map them. They are only what linking the dex would give.
//! A VM that finds the place taken, or whose records have another layout, links the dex itself.
//!
//! ```text
//! the file's tables │ side tables │ the packed file: dex, records, objects, roots, …
//! ```

#![allow(unsafe_code)]

use std::io;
use std::ops::Range;

use dexfmt::{Dex, FieldIdx, IndexKind, TypeIdx, descriptor};
use fulmar_memory::sync::Mutex;
use fulmar_memory::{Arena, LowSlice, Region, address_of, immortal, pointer, protect};
use fulmar_object::define::{Census, Metadata};
use fulmar_object::initial::InitialObjects;
use fulmar_object::{Class, DexFile, Method};
use fulmar_reserve::Reserve;

use crate::host::Alone;
use crate::linker::Linker;
use crate::load::{PRIMITIVES, Primitives};
use crate::rare_options::RareOptions;
use crate::runs;
use crate::selectors::{Selectors, StoredSelectors};

/// Above the gigabyte in which Linux may start the C library's heap, and low enough for a 32-bit
/// process that has only two.
pub const TABLES_ADDRESS: u32 = 0x4800_0000;
const SIDE_TABLES_ADDRESS: u32 = TABLES_ADDRESS + (2 << 20);
/// Where a packed file must start, for its records to be of use.
pub const FILE_ADDRESS: u32 = SIDE_TABLES_ADDRESS + (2 << 20);
const MAX_RECORD_BYTES: u32 = 64 << 20;
const CODE_ALIGNMENT: u32 = 8;

/// A digest of the sources that make records. Any change to them may change what a record means.
const LAYOUT: u32 = include!(concat!(env!("OUT_DIR"), "/layout.rs"));

/// It ends the records. Its last word is the layout, for every version of the VM.
#[repr(C)]
pub(crate) struct Roots {
    census: Census,
    selectors: StoredSelectors,
    primitives: Primitives,
    side_tables_size: u32,
    /// The [`runs`] of the side tables, and of what each index of the dex has resolved to.
    tables: LowSlice<u32>,
    pub initial: Initial,
    pub stored_code: LowSlice<u8>,
    own_address: u32,
    layout: u32,
}

const _: () = assert!(DexFile::SIZE <= (SIDE_TABLES_ADDRESS - TABLES_ADDRESS) as usize);

/// What came of running initialisers in the packer.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Initial {
    pub objects: InitialObjects,
    /// How many classes start initialised.
    pub class_count: u32,
    /// Those that an initialiser was told are not given.
    pub absent_options: RareOptions,
}

impl Initial {
    pub const NONE: Self =
        Self { objects: InitialObjects::NONE, class_count: 0, absent_options: RareOptions::NONE };
}

/// Initialises some of the linked classes, and puts their objects among the records.
pub type Initialize<'a> = &'a mut dyn FnMut(&Linker, &'static DexFile) -> Initial;

/// Gives the machine code to store at an address. It runs last, while all that is prepared lies
/// where the device will have it. It may look, and may not load classes.
pub type Compile<'a> = &'a mut dyn FnMut(&'static Linker, u32) -> Vec<u8>;

/// The records of the classes that `is_wanted` picks, for a packed file that starts with `dex` and
/// has them at `offset`. The code in the dex has been verified. A class that fails to link is left
/// out, to fail on the device.
pub fn prepare(
    dex: Dex<'_>,
    offset: u32,
    is_wanted: &dyn Fn(&[u8]) -> bool,
    initialize: Initialize<'_>,
    compile: Compile<'_>,
) -> io::Result<Vec<u8>> {
    static ADDRESSES: Mutex<()> = Mutex::new(());
    let _only_user = ADDRESSES.lock();
    let records = FILE_ADDRESS + offset..FILE_ADDRESS + offset + MAX_RECORD_BYTES;
    let _region = Region::reserve_at(TABLES_ADDRESS, (records.end - TABLES_ADDRESS) as usize)?;
    // SAFETY: these are parts of the region, which do not overlap. Nothing that refers to them is
    // used after this function has returned.
    let (file, metadata) = unsafe {
        let bytes = Arena::within(FILE_ADDRESS..records.start).keep_aligned(dex.bytes(), 1);
        let side_tables = Arena::within(SIDE_TABLES_ADDRESS..FILE_ADDRESS);
        (
            DexFile::at(TABLES_ADDRESS, Dex::parse(bytes)?, None),
            Metadata::new(Arena::within(records.clone()), side_tables),
        )
    };
    let linker = immortal(Linker::with_metadata(immortal([file]), metadata));
    let wanted =
        dex.classes().filter(|it| dex.descriptor(it.ty).is_ok_and(|name| is_wanted(name.0)));
    let loaded = wanted.filter_map(|class| linker.resolve_class(&mut Alone, file, class.ty).ok());
    let loaded: Vec<_> = loaded.collect();
    link_arrays(linker, &loaded, is_wanted);
    let methods = || loaded.iter().flat_map(|class| class.methods());
    methods().for_each(|method| link_code(linker, method));
    let initial = initialize(linker, file);
    methods().for_each(Method::note_static_call);
    (0..dex.field_count() as u32).for_each(|index| file.note_static_access(FieldIdx(index)));
    let end = address_of(Roots::store(linker, initial, compile)?) + size_of::<Roots>() as u32;
    let size =
        records.contains(&end).then(|| end - records.start).ok_or(io::ErrorKind::OutOfMemory)?;
    // SAFETY: they are in the region, and no record has padding.
    Ok(unsafe { std::slice::from_raw_parts(pointer(records.start), size as usize) }.to_vec())
}

/// Links the primitive types that are wanted, and the wanted arrays of those and of `classes`.
fn link_arrays(linker: &Linker, classes: &[&'static Class], is_wanted: &dyn Fn(&[u8]) -> bool) {
    let primitives = PRIMITIVES.chunks(1).filter(|name| is_wanted(name));
    let primitives = primitives.filter_map(|name| linker.load_class(&mut Alone, name).ok());
    for mut class in primitives.chain(classes.iter().copied()) {
        while is_wanted(&[b"[", class.descriptor().0].concat())
            && let Ok(array) = linker.array_of(&mut Alone, class)
        {
            class = array;
        }
    }
}

/// Resolves what a method's code names in classes that are loaded, and loads no other.
fn link_code(linker: &Linker, method: &Method) {
    let (Some(code), file) = (method.dex_code(), method.file.get()) else { return };
    // SAFETY: it has been verified.
    unsafe { method.clear_to_run(code.insns) };
    let is_at_hand = |ty: TypeIdx| {
        let name = file.dex.descriptor(ty).map_or(&[][..], |name| name.0);
        let element = &name[descriptor::dimensions(name)..];
        element.len() == 1
            || file.dex.find_type(element).and_then(|ty| file.resolved_class(ty)).is_some()
    };
    for (_, it) in code.instructions().map_while(Result::ok) {
        match it.opcode.index_kind() {
            Some(IndexKind::Type) if is_at_hand(it.index()) => {
                _ = linker.resolve_class(&mut Alone, file, it.index());
            }
            Some(IndexKind::Field)
                if file.dex.field(it.index()).is_ok_and(|id| is_at_hand(id.class)) =>
            {
                _ = linker.resolve_field(&mut Alone, file, it.index());
            }
            Some(IndexKind::Method)
                if file.dex.method(it.index()).is_ok_and(|id| is_at_hand(id.class)) =>
            {
                _ = linker.resolve_method(&mut Alone, file, it.index());
            }
            _ => {}
        }
    }
}

impl Roots {
    fn store(
        linker: &'static Linker,
        initial: Initial,
        compile: Compile<'_>,
    ) -> io::Result<&'static Self> {
        let (records, loader) = (&linker.metadata.records, linker.loader(&mut Alone));
        let end = linker.metadata.side_tables.next_address();
        if !(SIDE_TABLES_ADDRESS..FILE_ADDRESS).contains(&end) {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        let mut tables = Vec::new();
        for addresses in [
            TABLES_ADDRESS..TABLES_ADDRESS + DexFile::RESOLUTIONS_END,
            TABLES_ADDRESS + DexFile::STRINGS..TABLES_ADDRESS + DexFile::SIZE as u32,
            SIDE_TABLES_ADDRESS..end,
        ] {
            // SAFETY: they are tables without padding, and only this thread uses them.
            unsafe { runs::store(addresses, &mut tables) };
        }
        let mut roots = Self {
            census: linker.metadata.census(),
            selectors: loader.selectors.store(records),
            primitives: loader.primitives,
            side_tables_size: end - SIDE_TABLES_ADDRESS,
            tables: LowSlice::new(records.keep_all(tables)),
            initial,
            stored_code: LowSlice::EMPTY,
            own_address: 0,
            layout: LAYOUT,
        };
        drop(loader);
        let free = records.next_address();
        let code = compile(linker, free.next_multiple_of(CODE_ALIGNMENT));
        assert_eq!(records.next_address(), free, "compiling makes no records");
        roots.stored_code = LowSlice::new(records.keep_aligned(&code, CODE_ALIGNMENT as usize));
        roots.own_address = records.next_address().next_multiple_of(align_of::<Self>() as u32);
        Ok(records.keep(roots))
    }

    /// Fills the tables that a file's records refer to. `None` if those cannot be used.
    ///
    /// A graded file is trusted as an executable is: its checksums tell of damage, and not of forgery.
    pub fn take_up(
        reserve: &'static Reserve,
        given_options: RareOptions,
    ) -> Option<(&'static Self, &'static DexFile)> {
        let records = reserve.container.prepared;
        let bytes = records.get(records.len().checked_sub(size_of::<Self>())?..)?;
        if !bytes.ends_with([address_of(bytes), LAYOUT].map(u32::to_le_bytes).as_flattened()) {
            return None;
        }
        // SAFETY: `store` wrote it with this layout, and at this address.
        let roots = unsafe { &*bytes.as_ptr().cast::<Self>() };
        if given_options.overlaps(roots.initial.absent_options) {
            return None;
        }
        let tables = Region::reserve_at(TABLES_ADDRESS, DexFile::SIZE).ok()?;
        let side = Region::reserve_at(SIDE_TABLES_ADDRESS, roots.side_tables_size as usize).ok()?;
        let objects = roots.initial.objects.writable();
        if !objects.is_empty() {
            // SAFETY: the mapping is private, and nothing writes to the objects' neighbours.
            unsafe { protect(objects, true) }.ok()?;
        }
        side.leak();
        // SAFETY: both regions are ours for good, and are large enough.
        let file = unsafe {
            runs::restore(roots.tables.get());
            DexFile::at(tables.leak(), reserve.container.dex, Some(reserve))
        };
        Some((roots, file))
    }

    pub fn side_tables(&self) -> Range<u32> {
        SIDE_TABLES_ADDRESS..SIDE_TABLES_ADDRESS + self.side_tables_size
    }

    /// One that carries on where the packer's stopped.
    pub fn linker(&self, files: &'static [&'static DexFile]) -> Linker {
        let linker = Linker::with_metadata(files, Metadata::resume(self.census));
        let mut loader = linker.loader(&mut Alone);
        (loader.selectors, loader.primitives) =
            (Selectors::resume(self.selectors), self.primitives);
        drop(loader);
        linker
    }
}
