//! Files where there is no `O_PATH`, and no other process's root to look into: they are known by their names.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::platform;

#[derive(Debug)]
pub struct PathHandle {
    name: PathBuf,
    when_opened: Metadata,
}

impl PathHandle {
    pub fn open(path: &Path) -> io::Result<PathHandle> {
        Ok(PathHandle { when_opened: fs::metadata(path)?, name: path.into() })
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    pub fn path(&self) -> PathBuf {
        self.name.clone()
    }

    /// An entry of this directory. A symbolic link is not followed.
    pub fn entry(&self, name: impl AsRef<OsStr>) -> io::Result<PathHandle> {
        let name = self.name.join(name.as_ref());
        Ok(PathHandle { when_opened: fs::symlink_metadata(&name)?, name })
    }

    pub fn metadata(&self) -> io::Result<Metadata> {
        Ok(self.when_opened.clone())
    }

    pub fn is_noexec(&self) -> bool {
        platform::is_noexec(&self.name)
    }
}

pub fn path_without_name(_: &File) -> Option<PathBuf> {
    None
}
