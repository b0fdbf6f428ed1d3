//! Finds the main class when the user names none.

use anyhow::{Result, bail};
use dexfmt::model::{Class, Method, Proto, Str, Type};
use rayon::prelude::*;

use super::{ClassInput, Inputs};
use crate::classfile::ClassFile;
use crate::types::{class_named, void};

const MAX_LISTED: usize = 5;

impl Inputs {
    /// `named` may be spelled as in source code or as a path.
    pub fn main_class(&self, named: Option<&str>) -> Result<Type> {
        if let Some(name) = named {
            return Ok(class_named(name));
        }
        // In `classes lib.jar`, the program is the folder, even if the library can be run too.
        if let [only] = with_main(&self.classes[..self.own_class_count], &[])[..] {
            return Ok(only);
        }
        if let Some(name) = &self.manifest_main {
            return Ok(class_named(name));
        }
        match &with_main(&self.classes, &self.dex_classes)[..] {
            [] => bail!("no class has a main method; use --dex to convert a library"),
            [only] => Ok(*only),
            several => {
                let names: Vec<_> =
                    several.iter().take(MAX_LISTED).map(|ty| ty.binary_name()).collect();
                let rest = if several.len() > MAX_LISTED { ", ..." } else { "" };
                let (count, names) = (several.len(), names.join(", "));
                bail!("{count} classes have a main method ({names}{rest}); choose one with --main")
            }
        }
    }
}

/// In order of preference.
pub fn main_protos() -> [Proto; 2] {
    [void(&[Type::new("[Ljava/lang/String;")]), void(&[])]
}

/// Java 25's other forms of `main` count only if no class has the usual one.
fn with_main(files: &[ClassInput], dex_classes: &[Class]) -> Vec<Type> {
    let (name, protos) = (Str::new("main"), main_protos());
    // A damaged class is reported if the program turns out to need it.
    let declaration = |input: &ClassInput| {
        let file = ClassFile::parse(&input.bytes).ok()?;
        protos.iter().find_map(|&proto| file.method_index(name, proto))?;
        file.declaration().ok()
    };
    let candidates: Vec<_> = files.par_iter().filter_map(declaration).collect();
    let methods = candidates.iter().chain(dex_classes).flat_map(|class| &class.methods);
    let (usual, others): (Vec<&Method>, _) = methods
        .filter(|method| method.id.name == name && protos.contains(&method.id.proto))
        .partition(|method| method.is_static() && method.id.proto == protos[0]);
    let mains = if usual.is_empty() { others } else { usual };
    let mut classes: Vec<_> = mains.iter().map(|method| method.id.class).collect();
    classes.dedup();
    classes
}
