//! Where `use` finds its files. The caller decides, so compiling touches no disk unless it is asked to.

use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The files that a puzzle may `use`: those on a disk, an editor's buffers, or any others.
pub trait Files: Send + Sync {
    /// Opens a file. The path is what `use` names, joined to the folder of the file that names it.
    ///
    /// # Errors
    ///
    /// If there is no such file. [`io::ErrorKind::IsADirectory`] says that it is something other than a file.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// The one name of a file that several paths lead to, so that it is read once. By default, the path itself.
    ///
    /// # Errors
    ///
    /// If there is no such file.
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }
}

/// The operating system's files.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        // Opening a pipe or a device could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        Ok(Box::new(std::fs::File::open(path)?))
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }
}

/// Where one file's `use` looks from.
#[derive(Clone)]
pub(crate) struct Folder {
    pub path: PathBuf,
    pub files: Arc<dyn Files>,
}

impl Folder {
    pub fn of(file: &Path, files: &Arc<dyn Files>) -> Folder {
        Folder { path: file.parent().map(PathBuf::from).unwrap_or_default(), files: files.clone() }
    }
}

impl fmt::Debug for Folder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.path.fmt(f)
    }
}
