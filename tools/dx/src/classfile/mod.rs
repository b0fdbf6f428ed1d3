//! Reads class files into the dex model's symbols. Each part is decoded only when asked for.

mod annotation;
mod debug;
mod declaration;
mod instruction;
mod nesting;
mod pool;
mod system;
mod type_annotation;

use anyhow::{Context, Result, ensure};
use dexfmt::model::{Proto, Str, Type};
use noak::reader::attributes::{BootstrapMethod, Code};
use noak::reader::{self, Attribute, AttributeContent, DecodeMany};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

use crate::options::Options;
use crate::stack::Body;

pub use system::system;

const MAGIC: [u8; 4] = [0xca, 0xfe, 0xba, 0xbe];
/// A class file's major version is its Java release plus this.
const RELEASE_TO_VERSION: u16 = 44;
const NEWEST_RELEASE: u16 = 25;

type Attributes<'a> = DecodeMany<'a, Attribute<'a>, u16>;

pub struct ClassFile<'a> {
    pub ty: Type,
    class: reader::Class<'a>,
    methods: Vec<reader::Method<'a>>,
    /// The index in `methods` of each name and type.
    method_indices: FxHashMap<(Str, Proto), usize>,
    bootstraps: Vec<BootstrapMethod<'a>>,
    /// By constant pool index.
    symbols: Vec<OnceLock<pool::Symbol>>,
}

pub fn is_class_file(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC)
}

/// The class that these bytes define.
pub fn defined_type(bytes: &[u8]) -> Result<Type> {
    Ok(ClassFile::open(bytes)?.ty)
}

impl<'a> ClassFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut file = Self::open(bytes)?;
        let last = file.class.pool().iter_indices().last().map_or(0, |(at, _)| at.as_u16());
        file.symbols.resize_with(last as usize + 1, OnceLock::new);
        for method in file.class.methods() {
            let method = method?;
            let (name, proto) = (file.string(method.name())?, file.proto(method.descriptor())?);
            let earlier = file.method_indices.insert((name, proto), file.methods.len());
            ensure!(earlier.is_none(), "method {name}{proto} is defined twice");
            file.methods.push(method);
        }
        if let Some(AttributeContent::BootstrapMethods(table)) =
            file.attribute(file.class.attributes(), "BootstrapMethods")?
        {
            file.bootstraps = table.methods().iter().collect::<Result<_, _>>()?;
        }
        Ok(file)
    }

    fn open(bytes: &'a [u8]) -> Result<Self> {
        ensure!(is_class_file(bytes), "not a class file");
        let class = reader::Class::new(bytes).context("damaged class file")?;
        let release = class.version().major.saturating_sub(RELEASE_TO_VERSION);
        ensure!(
            release <= NEWEST_RELEASE,
            "compiled for Java {release}; recompile with --release {NEWEST_RELEASE} or lower"
        );
        Ok(Self {
            ty: pool::class_type(class.pool(), class.this_class())?,
            class,
            methods: Vec::new(),
            method_indices: FxHashMap::default(),
            bootstraps: Vec::new(),
            symbols: Vec::new(),
        })
    }

    /// The position of a method in the [`declaration`](Self::declaration).
    pub fn method_index(&self, name: Str, proto: Proto) -> Option<usize> {
        self.method_indices.get(&(name, proto)).copied()
    }

    /// The code of the method at `index`, which must be neither abstract nor native.
    pub fn body(&self, index: usize, options: &Options) -> Result<Body> {
        let code = self.code(index)?.context("has no code")?;
        self.decode(&code, self.debug_tables(&code, options))
    }

    fn code(&self, index: usize) -> Result<Option<Code<'a>>> {
        Ok(self.methods[index].attributes().find_attribute(self.class.pool())?)
    }

    fn raw_attributes(
        &self,
        attributes: Attributes<'a>,
        name: &str,
    ) -> impl Iterator<Item = Attribute<'a>> {
        let pool = self.class.pool();
        let is_named = move |attribute: &Attribute<'a>| {
            pool.get(attribute.name()).is_ok_and(|text| text.content.as_bytes() == name.as_bytes())
        };
        // Opening the file has already stepped over each attribute.
        attributes.into_iter().flatten().filter(is_named)
    }

    /// The attributes with this name. Others are not decoded, so damage in them does no harm.
    fn attributes(
        &self,
        attributes: Attributes<'a>,
        name: &str,
    ) -> impl Iterator<Item = Result<AttributeContent<'a>>> {
        let pool = self.class.pool();
        self.raw_attributes(attributes, name).map(move |attribute| {
            nesting::check(name, attribute.content())?;
            attribute.read_content(pool).with_context(|| format!("damaged {name} attribute"))
        })
    }

    fn attribute(
        &self,
        attributes: Attributes<'a>,
        name: &str,
    ) -> Result<Option<AttributeContent<'a>>> {
        self.attributes(attributes, name).next().transpose()
    }
}

/// The content of the attribute `$name` among `$attributes`, if there is one.
macro_rules! find {
    ($file:expr, $attributes:expr, $name:ident) => {
        match $file.attribute($attributes.clone(), stringify!($name))? {
            Some(noak::reader::AttributeContent::$name(content)) => Some(content),
            _ => None,
        }
    };
}
use find;
