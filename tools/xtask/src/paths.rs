//! Where things are kept.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// A path in the checkout.
pub fn project(path: impl AsRef<Path>) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    root.expect("xtask is two folders below the root").join(path)
}

/// A path under `target/`.
pub fn target(path: impl AsRef<Path>) -> PathBuf {
    project("target").join(path)
}

/// A path in the user's cache, for what is slow to make and the same for every checkout.
pub fn user_cache(path: impl AsRef<Path>) -> PathBuf {
    dirs::cache_dir().unwrap_or_else(|| target("cache")).join("fulmar").join(path)
}

/// Creates `folder`, or empties it.
pub fn empty_folder(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => fs::create_dir_all(folder),
    }
    .with_context(|| format!("cannot empty {}", folder.display()))
}

/// Every file below `folder`, in a fixed order.
pub fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries: Vec<_> =
        WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<_, _>>()?;
    Ok(entries.into_iter().map(|entry| entry.into_path()).filter(|path| path.is_file()).collect())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}
