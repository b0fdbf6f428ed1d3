//! `fulmar-dx dump`: a plain or packed file as text.

use anyhow::{Context, Result};
use dexfmt::packed::{Container, Graded};
use dexfmt::{Dex, Disassembler, Error, Packed, lift, write};
use std::io::{self, Write};
use std::path::Path;

/// With `prefixes`, only the classes whose names start with one of them.
pub fn run(path: &Path, prefixes: &[String], out: &mut dyn Write) -> Result<()> {
    let mut dump = || -> Result<()> {
        let bytes = std::fs::read(path)?;
        let prefixes: Vec<_> =
            prefixes.iter().map(|it| format!("L{}", it.replace('.', "/"))).collect();
        let is_wanted =
            |name: &str| prefixes.is_empty() || prefixes.iter().any(|it| name.starts_with(it));
        Dex::parse(&bytes)?.verify()?;
        let packed = match Packed::open(&bytes, u32::MAX) {
            Err(Error::NotPacked) => None,
            outcome => Some(outcome?),
        };
        if let Some(packed) = packed.filter(|_| prefixes.is_empty()) {
            write_container(&packed, out)?;
        }
        let rewritten;
        let files = match packed {
            None => vec![Dex::parse(&bytes)?],
            Some(Packed { container: Container::Graded(container), .. }) => {
                rewritten = as_dex(&container, is_wanted)?;
                rewritten.iter().map(|file| Dex::parse(file)).collect::<Result<_, _>>()?
            }
            Some(packed) => packed.dex_files()?,
        };
        let mut shown = 0;
        for dex in files {
            for class in dex.classes() {
                let name = Disassembler(dex).ty(class.ty)?;
                if is_wanted(&name) {
                    Disassembler(dex).write_class(&class, out).context(name)?;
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

/// The wanted classes of every grade, as ordinary dex files.
fn as_dex(container: &Graded, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Vec<u8>>> {
    let classes = lift::graded(container)?;
    let wanted = classes.iter().map(|(class, _)| class).filter(|it| is_wanted(it.ty.descriptor()));
    let files = write::split(wanted, |_| false)?.into_iter();
    Ok(files.map(|classes| write::dex(classes, write::OLDEST_VERSION)).collect::<Result<_, _>>()?)
}

fn write_container(packed: &Packed, out: &mut dyn Write) -> io::Result<()> {
    let (version, classes) = (packed.interface_version, packed.class_count());
    writeln!(out, "# library interface {version}; classes: {classes}")?;
    for (name, size) in packed.resource_sizes()? {
        writeln!(out, "# resource {:?}: {size} bytes", String::from_utf8_lossy(name))?;
    }
    writeln!(out)
}
