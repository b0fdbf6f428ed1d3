//! Adds a run to a training file. The file is replaced in one step, so it is never seen half written.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use dexfmt::training::{MAX_FILE_SIZE, Recording, TrainingError};

pub struct TrainingFile {
    /// Without links, so that a link to the file stays one.
    path: PathBuf,
}

impl TrainingFile {
    /// Fails now if saving would, so that a bad path is not found only after a long run.
    pub fn check(path: &Path) -> io::Result<Self> {
        let this = Self { path: path.canonicalize().or_else(|_| std::path::absolute(path))? };
        let _turn = this.wait_for_turn();
        this.earlier_runs()?;
        let (draft, _) = this.create_draft()?;
        fs::remove_file(draft).map(|()| this)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&self, mut recording: Recording) -> io::Result<()> {
        let _turn = self.wait_for_turn();
        if let Some(earlier) = self.earlier_runs()? {
            recording.merge(earlier);
        }
        let (draft, mut file) = self.create_draft()?;
        // Some file systems have no permissions to set.
        let _ = fs::metadata(&self.path).and_then(|old| file.set_permissions(old.permissions()));
        (file.write_all(&recording.to_bytes()))
            .and_then(|()| file.sync_all())
            .and_then(|()| fs::rename(&draft, &self.path))
            .inspect_err(|_| _ = fs::remove_file(&draft))
    }

    /// Runs that share the file take turns. The file itself is replaced, so its folder has the lock.
    /// Where that cannot be locked, saving is still better than not.
    fn wait_for_turn(&self) -> Option<File> {
        let folder = File::open(self.path.parent()?).ok()?;
        while folder.lock().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {}
        Some(folder)
    }

    /// An empty file, such as `mktemp` makes, has none.
    fn earlier_runs(&self) -> io::Result<Option<Recording>> {
        let refuse = |why: &dyn std::fmt::Display| {
            io::Error::other(format!("{why}; remove it, or give --train another path"))
        };
        let is_folder = self.path.as_os_str().as_encoded_bytes().ends_with(b"/");
        let metadata = match fs::metadata(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && !is_folder => return Ok(None),
            other => other?,
        };
        if !metadata.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        // A file that its owner has made read-only is not to be replaced.
        let (file, mut bytes) =
            (File::options().read(true).write(true).open(&self.path)?, Vec::new());
        // The start tells a foreign file, which may be larger than the device's memory.
        (&file).take(64).read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            return Ok(None);
        }
        if !matches!(Recording::parse(&bytes), Err(TrainingError::Foreign)) {
            (&file).take(MAX_FILE_SIZE).read_to_end(&mut bytes)?;
        }
        Recording::parse(&bytes).map(Some).map_err(|error| refuse(&error))
    }

    fn create_draft(&self) -> io::Result<(PathBuf, File)> {
        let name = format!(".fulmar-training-{}", std::process::id());
        let path = self.path.with_file_name(name);
        // A process of the same number may have been killed while it wrote.
        let _ = fs::remove_file(&path);
        File::create_new(&path).map(|file| (path, file))
    }
}
