//! `fulmar-dx dump`: a plain or packed file as text.

use anyhow::{Context, Result};
use dexfmt::{Dex, Disassembler, Error, Packed};
use std::io::{self, Write};
use std::path::Path;

/// A plain file, or a packed one of any interface version.
pub struct Opened<'a> {
    pub packed: Option<Packed<'a>>,
    pub files: Vec<Dex<'a>>,
}

impl<'a> Opened<'a> {
    pub fn new(bytes: &'a [u8]) -> dexfmt::Result<Self> {
        match Packed::open(bytes, u32::MAX) {
            Ok(packed) => Ok(Self {
                packed: Some(packed),
                files: packed.dex_files().collect::<Result<_, _>>()?,
            }),
            Err(Error::NotPacked) => {
                let dex = Dex::parse(bytes)?;
                dex.verify().map(|()| Self { packed: None, files: vec![dex] })
            }
            Err(error) => Err(error),
        }
    }
}

/// With `prefixes`, only the classes whose names start with one of them.
pub fn run(path: &Path, prefixes: &[String], out: &mut dyn Write) -> Result<()> {
    let mut dump = || -> Result<()> {
        let bytes = std::fs::read(path)?;
        let opened = Opened::new(&bytes)?;
        if let Some(packed) = opened.packed.filter(|_| prefixes.is_empty()) {
            write_container(&packed, out)?;
        }
        let prefixes: Vec<_> =
            prefixes.iter().map(|it| format!("L{}", it.replace('.', "/"))).collect();
        let mut shown = 0;
        for dex in &opened.files {
            for class in dex.classes() {
                let name = Disassembler(*dex).ty(class.ty)?;
                if prefixes.is_empty() || prefixes.iter().any(|prefix| name.starts_with(prefix)) {
                    Disassembler(*dex).write_class(&class, out).context(name)?;
                    writeln!(out)?;
                    shown += 1;
                }
            }
        }
        anyhow::ensure!(shown > 0 || prefixes.is_empty(), "no class's name starts so");
        Ok(out.flush()?)
    };
    match dump() {
        // The reader has seen enough, as `head` does.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => Ok(()),
        outcome => outcome.with_context(|| path.display().to_string()),
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn write_container(packed: &Packed, out: &mut dyn Write) -> io::Result<()> {
    let text = String::from_utf8_lossy;
    let (version, files) = (packed.interface_version(), packed.dex_files().len());
    writeln!(out, "# library interface {version}; dex files: {files}")?;
    for (key, value) in packed.all_metadata() {
        writeln!(out, "# metadata {:?} = {:?}", text(key), text(value))?;
    }
    for (name, contents) in packed.all_resources() {
        writeln!(out, "# resource {:?}: {} bytes", text(name), contents.len())?;
    }
    writeln!(out)
}
