//! The files that are written when the program ends.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use fulmar_memory::{fatal, warn};

pub struct Report {
    path: &'static Path,
    file: File,
}

impl Report {
    /// Makes the file now, so that a bad path is not found only after a long run.
    pub fn create(path: &'static Path, program: &Path) -> Self {
        let created = match (path.canonicalize(), program.canonicalize()) {
            (Ok(path), Ok(program)) if path == program => {
                Err(io::Error::other("this is the program itself"))
            }
            _ => File::create(path),
        };
        let file =
            created.unwrap_or_else(|error| fatal(format_args!("{}: {error}", path.display())));
        Self { path, file }
    }

    pub fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        let mut out = BufWriter::new(&self.file);
        if let Err(error) = contents(&mut out).and_then(|()| out.flush()) {
            warn(format_args!("{}: {error}", self.path.display()));
        }
    }
}
