//! The files that the build script embeds.

use std::borrow::Cow;
use std::io::{Cursor, Read};
use std::sync::LazyLock;

use anyhow::Result;
use dexfmt::model::Type;
use dexfmt::write::Resource;
use rustc_hash::FxHashMap;
use zip::ZipArchive;

include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// A package of the JDK.
#[derive(Clone, Copy)]
pub struct Package {
    pub module: &'static str,
    pub is_exported: bool,
    /// False if the library has at most its interfaces and exceptions.
    pub is_present: bool,
}

/// The JDK's package that a class of this internal name would be in.
pub fn package_of(class: &str) -> Option<Package> {
    static TABLE: LazyLock<FxHashMap<&str, Package>> = LazyLock::new(|| {
        let entry = |line: &'static str| {
            let (name, rest) = line.split_once(' ')?;
            let (module, state) = rest.split_once(' ')?;
            Some((
                name,
                Package { module, is_exported: state == "exported", is_present: state != "absent" },
            ))
        };
        PACKAGES.lines().filter_map(entry).collect()
    });
    let name = class.rsplit_once('/')?.0;
    let kernel = Package { module: "java.base", is_exported: false, is_present: true };
    TABLE.get(name).copied().or((name.split('/').next() == Some("fulmar")).then_some(kernel))
}

/// Whether the JDK has a module of this name.
pub fn is_module(name: &str) -> bool {
    PACKAGES.lines().any(|line| line.split(' ').nth(1) == Some(name))
}

pub fn kernel_class(name: &str) -> Option<&'static [u8]> {
    KERNEL.binary_search_by_key(&name, |entry| entry.0).ok().map(|index| KERNEL[index].1)
}

/// Each patch and its target, by their internal names.
pub fn patches() -> impl Iterator<Item = (&'static str, &'static str)> {
    PATCHES.iter().copied()
}

/// The form in which the library has a resource bundle.
pub enum Bundle {
    Class(Type),
    /// The name of the resource.
    Properties(String),
}

/// The JDK's classes and resources.
pub struct Archive(ZipArchive<Cursor<&'static [u8]>>);

impl Archive {
    pub fn open() -> Result<Self> {
        Ok(Self(ZipArchive::new(Cursor::new(ARCHIVE))?))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    pub fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(index) = self.0.index_for_name(name) else { return Ok(None) };
        let mut entry = self.0.by_index(index)?;
        let mut bytes = Vec::with_capacity(entry.size() as usize);
        entry.read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    pub fn resource(&mut self, name: &str) -> Result<Option<Resource>> {
        Ok(self.read(name)?.map(|contents| Resource { name: name.to_owned(), contents }))
    }

    /// `name` has dots, and any locale's suffix.
    pub fn bundle(&self, name: &str) -> Option<Bundle> {
        let path = name.replace('.', "/");
        let file = |extension| Some(format!("{path}.{extension}")).filter(|file| self.has(file));
        let class = file("class").map(|_| Bundle::Class(Type::from_internal_name(&path)));
        class.or_else(|| file("properties").map(Bundle::Properties))
    }

    /// They are all ASCII, and so need no decoding.
    fn names(&self) -> impl Iterator<Item = &str> {
        self.0
            .file_names()
            .filter_map(|name| if let Ok(Cow::Borrowed(name)) = name { Some(name) } else { None })
    }

    pub fn resource_names(&self) -> impl Iterator<Item = &str> {
        self.names().filter(|name| !name.ends_with(".class") && !name.ends_with('/'))
    }

    /// The internal names of the library's classes, the kernel's own among them.
    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        let kernel = KERNEL.iter().map(|entry| entry.0);
        let jdk = self.names().filter_map(|name| name.strip_suffix(".class"));
        jdk.chain(kernel.filter(|name| patches().all(|(patch, _)| patch != *name)))
    }
}
