//! Files that list inputs or classes, one on each line.

use anyhow::{Context, Result};
use std::path::Path;

/// The lines that are not blank, without the spaces around them.
pub fn read(path: &Path) -> Result<Vec<String>> {
    let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    Ok(lines.map(str::to_owned).collect())
}
