//! Writes the results. A file is replaced only by a complete one, so a failed run loses nothing.

mod staged;

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;
use std::fs::{self, Permissions};
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::input::{MANIFEST, Resource};
use staged::Staged;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Keeps the permissions of the file that it replaces.
    Data,
    Executable,
}

impl Role {
    /// Before the user's umask is applied.
    fn permissions(self) -> Permissions {
        Permissions::from_mode(if self == Self::Executable { 0o777 } else { 0o666 })
    }
}

/// What `--output` names when only converting.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Dex,
    Archive,
    Folder,
}

impl Form {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension().map(|text| text.to_string_lossy().to_lowercase());
        Some(match extension.as_deref() {
            _ if path.is_dir() || path.to_string_lossy().ends_with('/') => Self::Folder,
            Some("dex") => Self::Dex,
            Some("jar" | "zip" | "apk") => Self::Archive,
            None if path.exists() => Self::Dex,
            None => Self::Folder,
            Some(_) => return None,
        })
    }

    /// Returns the number of bytes written.
    pub fn write(
        self,
        path: &Path,
        dex_files: &[Vec<u8>],
        resources: &[Resource],
    ) -> Result<usize> {
        match self {
            Self::Dex => file(path, &dex_files[0], Role::Data),
            Self::Archive => file(path, &archive(dex_files, resources)?, Role::Data),
            Self::Folder => folder(path, dex_files).with_context(|| cannot_write(path)),
        }
    }
}

/// Returns the number of bytes written.
pub fn file(path: &Path, bytes: &[u8], role: Role) -> Result<usize> {
    let written = if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        // A device or a pipe must not be replaced.
        fs::write(path, bytes).map_err(Into::into)
    } else {
        Staged::new(path, bytes, role).and_then(Staged::commit)
    };
    written.with_context(|| cannot_write(path)).map(|()| bytes.len())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn dex_name(index: usize) -> String {
    if index == 0 { "classes.dex".into() } else { format!("classes{}.dex", index + 1) }
}

fn folder(path: &Path, dex_files: &[Vec<u8>]) -> Result<usize> {
    let place = |index| path.join(dex_name(index));
    let staged =
        dex_files.iter().enumerate().map(|(at, dex)| Staged::new(&place(at), dex, Role::Data));
    staged.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Staged::commit)?;
    // Android would load what a larger build left here.
    let stale = (dex_files.len()..).map(place).take_while(|path| path.is_file());
    stale.into_iter().try_for_each(fs::remove_file)?;
    Ok(dex_files.iter().map(Vec::len).sum())
}

fn archive(dex_files: &[Vec<u8>], resources: &[Resource]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT);
    let mut names = FxHashSet::default();
    let resources = resources.iter().map(|resource| (resource.name.clone(), &resource.contents));
    let dex_files = dex_files.iter().enumerate().map(|(index, dex)| (dex_name(index), dex));
    let mut entries: Vec<_> =
        dex_files.chain(resources).filter(|it| names.insert(it.0.clone())).collect();
    // `JarInputStream` sees a manifest only at the start.
    entries.sort_by_key(|(name, _)| name != MANIFEST);
    for (name, contents) in entries {
        zip.start_file(name, options)?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish()?.into_inner())
}
