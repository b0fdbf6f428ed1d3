//! A complete file that waits to take the place of another.
//!
//! It has no name while it is written, so nothing is left of it however the packer ends.

use anyhow::{Context, Result};
use rustix::fs::{AtFlags, CWD, Mode, OFlags};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::{Builder, TempPath};

use super::Role;

/// Through which a file without a name is given one.
const DESCRIPTORS: &str = "/proc/self/fd";

pub struct Staged {
    file: File,
    /// Only where the file system cannot do without. It is removed unless it is committed.
    name: Option<TempPath>,
    destination: PathBuf,
}

impl Staged {
    pub fn new(path: &Path, bytes: &[u8], role: Role) -> Result<Self> {
        // Replaces what a link points to, and not the link.
        let destination = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = destination.parent().context("not a file")?;
        fs::create_dir_all(folder)?;
        let (flags, mode) = (OFlags::TMPFILE | OFlags::WRONLY, role.permissions().mode());
        let (mut file, name) = match rustix::fs::open(folder, flags, Mode::from(mode)) {
            Ok(unnamed) if Path::new(DESCRIPTORS).exists() => (unnamed.into(), None),
            _ => {
                finish_despite_signals()?;
                let named = Builder::new().permissions(role.permissions()).tempfile_in(folder)?;
                let (file, name) = named.into_parts();
                (file, Some(name))
            }
        };
        if let Ok(old) = fs::metadata(&destination)
            && role == Role::Data
        {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_data()?;
        Ok(Self { file, name, destination })
    }

    pub fn commit(self) -> Result<()> {
        let unnamed = format!("{DESCRIPTORS}/{}", self.file.as_raw_fd());
        let link = |name: &Path| -> io::Result<()> {
            Ok(rustix::fs::linkat(CWD, &unnamed, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
        };
        let name = match self.name {
            Some(name) => name,
            None => match link(&self.destination) {
                // Only a rename replaces a file, so for an instant this one needs a name.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    finish_despite_signals()?;
                    let folder = self.destination.parent().context("not a file")?;
                    Builder::new().make_in(folder, link)?.into_temp_path()
                }
                linked => return Ok(linked?),
            },
        };
        Ok(name.persist(self.destination).map_err(|failure| failure.error)?)
    }
}

/// Once a temporary file has a name, ending at once would leave it behind, and little is left to do.
fn finish_despite_signals() -> io::Result<()> {
    let ignore = |signal| signal_hook::flag::register(signal, Arc::default()).map(drop);
    [SIGHUP, SIGINT, SIGTERM].into_iter().try_for_each(ignore)
}
