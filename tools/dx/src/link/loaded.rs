//! A class as the linker holds it: its declaration, and where each method's code is to come from.

use anyhow::Result;
use dexfmt::AccessFlags;
use dexfmt::model::{Class, Method, MethodRef, Proto, Str};
use rustc_hash::FxHashMap;

use crate::classfile::ClassFile;
use crate::stack::Body;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Library,
    Program,
    /// Made for the program's code: a lambda's class, or the like.
    Generated,
}

impl Origin {
    /// The origin of a class that is made for code of this one.
    pub fn of_helpers(self) -> Self {
        if self == Self::Library { self } else { Self::Generated }
    }
}

/// Where a method's code comes from. It is converted only if it is reachable.
#[derive(Clone)]
pub enum Source {
    /// It has its code already, or needs none.
    Complete,
    File(FileMethod),
    Stack(Body),
    Treated(Treatment),
}

/// What becomes of a library method's body.
#[derive(Clone, Copy, Debug)]
pub enum Treatment {
    /// It does nothing, if it is `void`.
    Skip,
    /// It throws, and is reported if the program itself calls it.
    Cut(&'static str),
    /// It throws, and is reported if it is reachable at all.
    Unsupported(&'static str),
}

#[derive(Clone, Copy)]
pub struct FileMethod {
    pub file: &'static ClassFile<'static>,
    pub index: usize,
    pub is_kernel: bool,
}

pub struct Loaded {
    pub class: Class,
    pub origin: Origin,
    /// One for each method.
    pub sources: Vec<Source>,
    positions: FxHashMap<(Str, Proto), usize>,
}

impl Loaded {
    pub fn new(class: Class, origin: Origin) -> Self {
        let sources = vec![Source::Complete; class.methods.len()];
        let mut loaded = Self { class, origin, sources, positions: FxHashMap::default() };
        loaded.reindex();
        loaded
    }

    pub fn parse(bytes: &'static [u8], origin: Origin) -> Result<Self> {
        let file = &*Box::leak(Box::new(ClassFile::parse(bytes)?));
        let mut loaded = Self::new(file.declaration_with_type_annotations()?, origin);
        for (index, source) in loaded.sources.iter_mut().enumerate() {
            *source = Source::File(FileMethod { file, index, is_kernel: false });
        }
        Ok(loaded)
    }

    /// Must follow any change to the methods' names or types.
    pub fn reindex(&mut self) {
        let keys = self.class.methods.iter().map(|method| (method.id.name, method.id.proto));
        self.positions = keys.zip(0..).collect();
    }

    pub fn position(&self, name: Str, proto: Proto) -> Option<usize> {
        self.positions.get(&(name, proto)).copied()
    }

    pub fn method(&self, name: Str, proto: Proto) -> Option<&Method> {
        Some(&self.class.methods[self.position(name, proto)?])
    }

    /// The position of the static initialiser.
    pub fn initializer(&self) -> Option<usize> {
        self.class.methods.iter().position(|method| method.id.name == "<clinit>")
    }

    pub fn add_method(&mut self, method: Method, source: Source) {
        self.positions.insert((method.id.name, method.id.proto), self.sources.len());
        self.class.methods.push(method);
        self.sources.push(source);
    }

    pub fn remove_methods(&mut self, unwanted: impl Fn(&Method) -> bool) {
        let methods = self.class.methods.drain(..).zip(self.sources.drain(..));
        (self.class.methods, self.sources) =
            methods.filter(|(method, _)| !unwanted(method)).unzip();
        self.reindex();
    }

    pub fn is_interface(&self) -> bool {
        self.class.access.contains(AccessFlags::INTERFACE)
    }

    /// An interface with such a method is initialised with each class that implements it.
    pub fn first_default_method(&self) -> Option<MethodRef> {
        let is_default = |method: &&Method| {
            !method.access.intersects(AccessFlags::ABSTRACT | AccessFlags::STATIC)
        };
        self.class.methods.iter().find(is_default).map(|method| method.id)
    }

    pub fn is_concrete(&self) -> bool {
        !self.class.access.intersects(AccessFlags::INTERFACE | AccessFlags::ABSTRACT)
    }
}
