//! The linker of one program.

use std::sync::{MutexGuard, OnceLock};

use dexfmt::TypeIdx;
use fulmar_memory::sync::Mutex;
use fulmar_memory::{Arena, SideTable, fatal, immortal};
use fulmar_object::define::Metadata;
use fulmar_object::{Class, DexFile, Method, Result};

use crate::analysis::{Analysis, CompiledWrites, RegisterMap};
use crate::definition::all_interfaces;
use crate::host::Host;
use crate::load::Loader;
use crate::verify::Verification;

pub struct Linker {
    pub metadata: &'static Metadata,
    pub verification: Verification,
    loader: Mutex<Loader>,
    analyses: SideTable<Analysis>,
    /// Those of the stored code that is in use, in order of method.
    stored_writes: OnceLock<&'static [CompiledWrites]>,
}

impl Linker {
    pub fn new(files: &'static [&'static DexFile]) -> Self {
        Self::with_metadata(files, Metadata::default())
    }

    pub(crate) fn with_metadata(files: &'static [&'static DexFile], metadata: Metadata) -> Self {
        // What is derived from the records is apart from them, so that they can be stored.
        let (metadata, derived) = (immortal(metadata), immortal(Arena::default()));
        Self {
            metadata,
            verification: Verification::new(files, derived),
            loader: Mutex::new(Loader::new(files, metadata)),
            analyses: SideTable::new(derived),
            stored_writes: OnceLock::new(),
        }
    }

    /// The class, array or primitive type with this descriptor, or `None` if the program has none.
    pub fn find_class(
        &self,
        host: &mut dyn Host,
        descriptor: &[u8],
    ) -> Result<Option<&'static Class>> {
        self.loader(host).find(host, descriptor)
    }

    /// As [`find_class`](Self::find_class), where absence is a `NoClassDefFoundError`.
    pub fn load_class(&self, host: &mut dyn Host, descriptor: &[u8]) -> Result<&'static Class> {
        self.loader(host).require(host, descriptor)
    }

    pub fn resolve_class(
        &self,
        host: &mut dyn Host,
        file: &'static DexFile,
        index: TypeIdx,
    ) -> Result<&'static Class> {
        file.resolved_class(index).map_or_else(|| self.loader(host).resolve(host, file, index), Ok)
    }

    pub fn array_of(
        &self,
        host: &mut dyn Host,
        component: &'static Class,
    ) -> Result<&'static Class> {
        component.array_class().map_or_else(|| self.loader(host).array_of(host, component), Ok)
    }

    /// All but those that were [derived](Self::derive_class), about in the order of loading.
    pub fn loaded_classes(&self, host: &mut dyn Host) -> Vec<&'static Class> {
        self.loader(host).loaded()
    }

    /// A class without members that implements `interfaces`, with the methods and the superclass of `base`.
    pub fn derive_class(
        &self,
        base: &'static Class,
        descriptor: Vec<u8>,
        interfaces: &[&'static Class],
    ) -> &'static Class {
        let interfaces = all_interfaces(self.metadata, interfaces, base.interfaces());
        self.metadata.derive(base, descriptor, interfaces)
    }

    /// Made when first asked for. The method has been cleared to run.
    #[inline]
    pub fn analysis(&self, method: &Method) -> &'static Analysis {
        self.analyses.get(method.number).unwrap_or_else(|| self.analyze(method))
    }

    #[cold]
    fn analyze(&self, method: &Method) -> &'static Analysis {
        let code = method.code().expect("a method that has been cleared has code");
        let mut analysis =
            Analysis::new(code).unwrap_or_else(|error| fatal(format_args!("{method}: {error}")));
        let stored = self.stored_writes.get().copied().unwrap_or_default();
        if let Ok(at) = stored.binary_search_by_key(&method.number, |it| it.method_number) {
            analysis.adopt(&stored[at]);
        }
        self.analyses.insert(method.number, analysis)
    }

    /// What all the traces so far write, for a VM that will run them to [adopt](Self::adopt_writes).
    pub fn compiled_writes(&self, host: &mut dyn Host) -> Vec<CompiledWrites> {
        let methods = self.loaded_classes(host).into_iter().flat_map(Class::methods);
        let writes = |method: &Method| self.analyses.get(method.number)?.compiled_writes(method);
        let mut all: Vec<_> = methods.filter_map(writes).collect();
        all.sort_unstable_by_key(|it| it.method_number);
        all
    }

    /// Comes before any method is analysed.
    pub fn adopt_writes(&self, writes: &'static [CompiledWrites]) {
        self.stored_writes.get_or_init(|| writes);
    }

    /// The references in a frame that is before the instruction at `offset`, or in the call there.
    pub fn register_map(&self, method: &Method, offset: usize, is_calling: bool) -> RegisterMap {
        self.analysis(method).register_map(method, offset, is_calling)
    }

    /// The memory that all analyses take.
    pub fn analysis_bytes(&self) -> usize {
        self.analyses.values().map(Analysis::size_in_bytes).sum()
    }

    pub(crate) fn loader(&self, host: &mut dyn Host) -> MutexGuard<'_, Loader> {
        // The holder may stop the world, through its host, so waiting for it must not hold that up.
        loop {
            match self.loader.try_lock() {
                Some(loader) => return loader,
                None => host.blocking(&|| drop(self.loader.lock())),
            }
        }
    }
}
