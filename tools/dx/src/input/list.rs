//! Lists of inputs or classes: files with one on each line, and class paths.

use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::container::may_hold_classes;

/// The lines that are not blank, without the spaces around them.
pub fn read(path: &Path) -> Result<Vec<String>> {
    let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    Ok(lines.map(str::to_owned).collect())
}

/// As `java` reads one: `lib/*` is each jar in `lib`, and what holds no classes is passed over.
pub fn class_path(text: &OsStr) -> Vec<PathBuf> {
    let expand = |entry: PathBuf| {
        if entry.file_name().is_none_or(|name| name != "*") {
            return vec![entry];
        }
        let files = entry.with_file_name(".").read_dir().into_iter().flatten().flatten();
        let is_jar =
            |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("jar"));
        let mut jars: Vec<_> =
            files.map(|file| entry.with_file_name(file.file_name())).filter(is_jar).collect();
        jars.sort();
        jars
    };
    std::env::split_paths(text).flat_map(expand).filter(|entry| may_hold_classes(entry)).collect()
}
