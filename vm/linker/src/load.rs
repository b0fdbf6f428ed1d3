//! Finds the class that an index, an id or a descriptor stands for, after its supertypes.

use dexfmt::reserve::{Place, TypeId};
use dexfmt::{ClassIdx, Error, Mutf8, TypeIdx};
use fulmar_memory::{Low, ShortHash};
use fulmar_object::define::Metadata;
use fulmar_object::{Class, DexFile, Fault, Kind, Result, source_name};
use fulmar_reserve::{KeptEntry, Reserve};
use hashbrown::HashTable;

use crate::definition::{Definition, OBJECT};
use crate::host::Host;
use crate::selectors::Selectors;

pub(crate) const PRIMITIVES: &[u8; 9] = b"ZBCSIJFDV";
const MAX_DIMENSIONS: usize = 255;
const ARRAY_INTERFACES: [&[u8]; 2] = [b"Ljava/lang/Cloneable;", b"Ljava/io/Serializable;"];

type Linked = Result<&'static Class>;
type Supertypes = Result<Vec<&'static Class>>;
pub(crate) type Primitives = [Option<Low<Class>>; PRIMITIVES.len()];

/// One thread at a time has it.
pub(crate) struct Loader {
    files: &'static [&'static DexFile],
    metadata: &'static Metadata,
    pub selectors: Selectors,
    pub primitives: Primitives,
    /// The classes whose supertypes are being loaded.
    unfinished: Vec<Mutf8<'static>>,
    /// The reserve's classes that have been loaded.
    expanded: HashTable<(TypeId, Low<Class>)>,
    /// The file whose indices the next of those takes.
    filling: &'static DexFile,
}

impl Loader {
    pub fn new(files: &'static [&'static DexFile], metadata: &'static Metadata) -> Self {
        let (selectors, primitives, unfinished, expanded) = Default::default();
        Self { files, metadata, selectors, primitives, unfinished, expanded, filling: files[0] }
    }

    pub fn resolve(&mut self, host: &mut dyn Host, file: &'static DexFile, ty: TypeIdx) -> Linked {
        if let Some(class) = file.resolved_class(ty) {
            return Ok(class);
        }
        if !DexFile::can_remember(ty.0) {
            return Err(Error::Index("type", ty.0).into());
        }
        let class = match (file.symbols.ty(ty), file.dex.find_class(ty)) {
            (Some(id), _) => self.load(host, id?)?,
            (None, Some(index)) => self.define_from_dex(host, file, index)?,
            (None, None) => self.require(host, file.dex.descriptor(ty)?.0)?,
        };
        file.remember_class(ty, class);
        Ok(class)
    }

    pub fn load(&mut self, host: &mut dyn Host, id: TypeId) -> Linked {
        if let Some((_, class)) = self.expanded.find(hash(id), |&(other, _)| other == id) {
            return Ok(class.get());
        }
        let reserve = self.files[0].reserve.ok_or(Error::Index("type", id.get()))?;
        if let Some(Place::Dex(ty)) = reserve.container.directory.place(id) {
            return self.resolve(host, self.files[0], ty);
        }
        let entry = reserve.entry(id);
        if entry.parsed().access.is_none() {
            return self.require(host, entry.parsed().descriptor.0);
        }
        let class = self.define_from_reserve(host, entry)?;
        self.expanded.insert_unique(hash(id), (id, Low::new(class)), |&(other, _)| hash(other));
        Ok(class)
    }

    pub fn require(&mut self, host: &mut dyn Host, descriptor: &[u8]) -> Linked {
        self.find(host, descriptor)?.ok_or_else(|| missing(descriptor))
    }

    pub fn find(
        &mut self,
        host: &mut dyn Host,
        descriptor: &[u8],
    ) -> Result<Option<&'static Class>> {
        let dimensions = descriptor.iter().take_while(|&&byte| byte == b'[').count();
        let element = match (&descriptor[dimensions..], self.files[0].reserve) {
            _ if dimensions > MAX_DIMENSIONS => None,
            (b"V", _) if dimensions > 0 => None,
            (&[letter], _) => self.primitive(letter),
            (name, Some(reserve)) => {
                let id = reserve.find(name).filter(|&id| is_defined(reserve, id));
                id.map(|id| self.load(host, id)).transpose()?
            }
            (name, None) => {
                let definition = self.files.iter().find_map(|&file| {
                    let ty = file.dex.find_type(name)?;
                    file.dex.find_class(ty).map(|_| (file, ty))
                });
                definition.map(|(file, ty)| self.resolve(host, file, ty)).transpose()?
            }
        };
        let wrap = |element| (0..dimensions).try_fold(element, |it, _| self.array_of(host, it));
        element.map(wrap).transpose()
    }

    /// Each is followed by its arrays. Those that have methods are in the order of loading.
    pub fn loaded(&self) -> Vec<&'static Class> {
        let mut classes: Vec<_> = self.primitives.iter().flatten().map(|it| it.get()).collect();
        let mut add = |class: &'static Class| {
            let number = |class: &Class| class.methods().first().map(|method| method.number);
            classes.insert(classes.partition_point(|other| number(other) <= number(class)), class);
        };
        for file in self.files {
            file.dex.classes().filter_map(|it| file.resolved_class(it.ty)).for_each(&mut add);
        }
        self.expanded.iter().for_each(|(_, class)| add(class.get()));
        let with_arrays =
            |class| std::iter::successors(Some(class), |it: &&Class| it.array_class());
        classes.into_iter().flat_map(with_arrays).collect()
    }

    fn primitive(&mut self, letter: u8) -> Option<&'static Class> {
        let position = PRIMITIVES.iter().position(|&other| other == letter)?;
        let define = || Low::new(self.metadata.define_primitive(letter));
        Some(self.primitives[position].get_or_insert_with(define).get())
    }

    pub fn array_of(&mut self, host: &mut dyn Host, component: &'static Class) -> Linked {
        if let Some(array) = component.array_class() {
            return Ok(array);
        }
        let object = self.require(host, OBJECT)?;
        let parent = match component.display_parent() {
            Some(parent) => self.array_of(host, parent)?,
            None => object,
        };
        let mut interfaces = Vec::new();
        for descriptor in ARRAY_INTERFACES {
            interfaces.extend(self.find(host, descriptor)?.map(Low::new));
        }
        let interfaces = self.metadata.records.keep_all(interfaces);
        self.metadata
            .define_array(component, object, parent, interfaces)
            .ok_or_else(|| missing(b"[V"))
    }

    fn define_from_dex(
        &mut self,
        host: &mut dyn Host,
        file: &'static DexFile,
        index: ClassIdx,
    ) -> Linked {
        let class = file.dex.class(index)?;
        let (descriptor, interfaces) = (file.dex.descriptor(class.ty)?, class.interfaces()?);
        let supertypes = self.load_supertypes(host, descriptor, &|loader, host| {
            let types = class.superclass.into_iter().chain(interfaces.iter());
            types.map(|ty| loader.resolve(host, file, ty)).collect()
        })?;
        let definition = Definition::in_dex(file, index, &supertypes)?;
        definition.link(host, self.metadata, &mut self.selectors)
    }

    fn define_from_reserve(&mut self, host: &mut dyn Host, kept: &'static KeptEntry) -> Linked {
        let entry = kept.parsed();
        let supertypes = self.load_supertypes(host, entry.descriptor, &|loader, host| {
            let types = entry.superclass.into_iter().chain(entry.interfaces);
            types.map(|id| loader.load(host, id)).collect()
        })?;
        if !self.filling.symbols.promise(entry.symbol_count) {
            self.filling = self.filling.sibling();
            self.filling.symbols.promise(entry.symbol_count);
        }
        let definition = Definition::in_reserve(self.filling, kept, &supertypes)?;
        definition.link(host, self.metadata, &mut self.selectors)
    }

    /// Guards `load` against circles, and against a hierarchy that is too deep for the stack.
    fn load_supertypes(
        &mut self,
        host: &mut dyn Host,
        descriptor: Mutf8<'static>,
        load: &dyn Fn(&mut Self, &mut dyn Host) -> Supertypes,
    ) -> Supertypes {
        if self.unfinished.contains(&descriptor) {
            return Err(Kind::ClassCircularity.because(source_name(descriptor)));
        }
        if host.is_stack_full() {
            return Err(Fault::StackOverflow);
        }
        self.unfinished.push(descriptor);
        let supertypes = load(self, host);
        self.unfinished.pop();
        supertypes
    }
}

fn is_defined(reserve: &Reserve, id: TypeId) -> bool {
    match reserve.container.directory.place(id) {
        Some(Place::Dex(ty)) => reserve.container.dex.find_class(ty).is_some(),
        _ => reserve.entry(id).parsed().access.is_some(),
    }
}

fn hash(id: TypeId) -> u64 {
    ShortHash::of(id).widen()
}

fn missing(descriptor: &[u8]) -> Fault {
    let name = descriptor.strip_prefix(b"L").and_then(|name| name.strip_suffix(b";"));
    Kind::NoClassDefFound.because(Mutf8(name.unwrap_or(descriptor)))
}
