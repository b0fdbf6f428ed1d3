//! Folders of results, named by a digest of everything that went into them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha1_smol::Sha1;
use tempfile::TempDir;

#[derive(Clone, Default)]
pub struct Key(Sha1);

impl Key {
    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update(&part.as_ref().len().to_le_bytes());
        self.0.update(part.as_ref());
        self
    }

    pub fn with_file(self, file: &Path) -> Result<Self> {
        Ok(self.with(fs::read(file).with_context(|| format!("cannot read {}", file.display()))?))
    }

    pub fn with_files(self, files: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        files.into_iter().try_fold(self, |key, file| key.with_file(file.as_ref()))
    }

    pub fn digest(&self) -> String {
        self.0.digest().to_string()
    }
}

/// A folder that is either absent or complete, even if runs overlap or are interrupted.
pub struct Entry(PathBuf);

impl Entry {
    pub fn new(parent: &Path, key: &Key) -> Self {
        Self(parent.join(key.digest()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn exists(&self) -> bool {
        self.0.is_dir()
    }

    /// An empty folder to fill and then [`commit`](Self::commit).
    pub fn draft(&self) -> Result<TempDir> {
        let parent = self.0.parent().context("a cache entry has a parent")?;
        fs::create_dir_all(parent)?;
        Ok(TempDir::new_in(parent)?)
    }

    pub fn commit(&self, draft: TempDir) -> Result<()> {
        match fs::rename(&draft, &self.0) {
            Err(_) if self.exists() => Ok(()),
            result => Ok(result?),
        }
    }

    pub fn get_or_fill(self, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        if !self.exists() {
            let draft = self.draft()?;
            fill(draft.path())?;
            self.commit(draft)?;
        }
        Ok(self.0)
    }
}
