//! The packed file.

use std::ops::Range;

use dexfmt::packed::{Container, Fetch, ResourceIdx, Version1};
use dexfmt::{Dex, Error, Packed, Result};
use fulmar_memory::immortal;
use fulmar_object::DexFile;
use fulmar_reserve::Reserve;

use crate::linker::Linker;
use crate::prepared::{Initial, Roots};
use crate::rare_options::RareOptions;

/// The newest version of the kernel's interface that this VM implements.
pub const INTERFACE_VERSION: u32 = 2;

/// How a file is to be read.
#[derive(Default)]
pub struct Reading {
    /// For the error if a block turns out to be damaged.
    pub name: String,
    pub fetch: Option<Fetch>,
    /// Whether to take its prepared classes as they are, rather than link them again.
    pub uses_prepared: bool,
    /// If an initialiser took one for absent in the packer, all must run again.
    pub given_options: RareOptions,
}

pub struct Program {
    pub files: &'static [&'static DexFile],
    pub linker: &'static Linker,
    /// How many classes came linked.
    pub prepared_count: u32,
    pub initial: &'static Initial,
    contents: Contents,
    roots: Option<&'static Roots>,
}

enum Contents {
    OnlyClasses,
    Version1(Version1<'static>),
    Graded(&'static Reserve),
}

impl Program {
    /// `bytes` lie at a low address.
    pub fn open(bytes: &'static [u8], reading: Reading) -> Result<Self> {
        let packed = Packed::open(bytes, INTERFACE_VERSION)?;
        let (contents, files, roots) = match packed.container {
            Container::Version1(container) => {
                let files = packed.dex_files()?.into_iter().map(|dex| DexFile::new(dex, None));
                (Contents::Version1(container), files.collect(), None)
            }
            Container::Graded(container) => {
                let reserve = immortal(Reserve::new(container, reading.name, reading.fetch));
                let (roots, file) = reading
                    .uses_prepared
                    .then(|| Roots::take_up(reserve, reading.given_options))
                    .flatten()
                    .unzip();
                let file = file.unwrap_or_else(|| DexFile::new(container.dex, Some(reserve)));
                if !file.symbols.promise(container.deferred_symbols) {
                    return Err(Error::Malformed("count of symbols"));
                }
                (Contents::Graded(reserve), vec![file], roots)
            }
        };
        Ok(Self::new(contents, files, roots))
    }

    /// One that is not packed yet. The files lie at low addresses.
    pub fn of_classes(files: &[Dex<'static>]) -> Self {
        let files = files.iter().map(|&dex| DexFile::new(dex, None));
        Self::new(Contents::OnlyClasses, files.collect(), None)
    }

    fn new(
        contents: Contents,
        files: Vec<&'static DexFile>,
        roots: Option<&'static Roots>,
    ) -> Self {
        let files: &[_] = files.leak();
        let linker =
            immortal(roots.map_or_else(|| Linker::new(files), |roots| roots.linker(files)));
        let initial = roots.map_or(&Initial::NONE, |roots| &roots.initial);
        Self {
            files,
            linker,
            prepared_count: linker.metadata.class_count(),
            initial,
            contents,
            roots,
        }
    }

    /// What the packer compiled. Empty if the prepared classes are not in use.
    pub fn stored_code(&self) -> &'static [u8] {
        self.roots.map_or(&[], |roots| roots.stored_code.get())
    }

    /// Addresses that include those of the prepared classes' static fields.
    pub fn prepared_statics(&self) -> Range<u32> {
        self.roots.map_or(0..0, Roots::side_tables)
    }

    pub fn reserve(&self) -> Option<&'static Reserve> {
        self.files[0].reserve
    }

    /// The resource of this name that `earlier` others precede on the class path.
    pub fn find_resource(&self, name: &[u8], earlier: u32) -> Option<ResourceIdx> {
        match self.contents {
            Contents::OnlyClasses => None,
            Contents::Version1(container) => container.find_resource(name, earlier),
            Contents::Graded(reserve) => reserve.resources().find(name, earlier),
        }
    }

    /// All of one, which stays in memory.
    pub fn whole_resource(&self, index: ResourceIdx) -> Option<&'static [u8]> {
        match self.contents {
            Contents::OnlyClasses => None,
            Contents::Version1(container) => container.resource(index),
            Contents::Graded(reserve) => Some(reserve.whole_resource(index)),
        }
    }
}
