//! Directories that no other user can enter, and where to make them.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{PathHandle, PrivateDirectoryError, Unsupported, platform};

/// Who may use a file or a directory.
#[derive(Debug, Clone, Copy)]
pub enum Access {
    PrivateFile,
    /// As far as the umask allows, if it is created so.
    PublicFile,
    ReadableFile,
    PrivateDirectory,
    /// Others can use a name in it that they know.
    PassableDirectory,
    /// Others can add files, but neither list them nor replace one that is not theirs.
    CollectingDirectory,
}

/// Whether a write would wait.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Readiness {
    Ready,
    Full,
    /// A signal has ended the wait.
    Interrupted,
    /// The reader has gone.
    Closed,
}

/// Whether [`set_access`] works.
pub fn require_other_users() -> Result<(), Unsupported> {
    platform::permissions(Access::PublicFile).map(drop).ok_or(Unsupported::OtherUsers)
}

/// Whatever the umask is.
pub fn set_access(path: &Path, access: Access) -> io::Result<()> {
    fs::set_permissions(path, platform::permissions(access).ok_or_else(|| io::Error::other(Unsupported::OtherUsers))?)
}

#[cfg(feature = "cli")]
pub fn temporary_builder(access: Access) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    if let Some(permissions) = platform::permissions(access) {
        builder.permissions(permissions);
    }
    builder
}

/// The first on `PATH`, with its symbolic links resolved.
#[cfg(feature = "cli")]
pub fn find_on_path(program: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut files = std::env::split_paths(&path).flat_map(|directory| platform::program_files(directory.join(program)));
    dunce::canonicalize(files.find(|file| file.is_file())?).ok()
}

/// In the order of preference, given the value of `TMPDIR`. Containers often have only one of them writable.
pub fn temporary_directories(chosen: Option<OsString>) -> impl Iterator<Item = PathBuf> {
    let chosen = chosen.filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen.into_iter().chain(platform::usual_temporary_directories())
}

/// Tries each directory in turn, of which there must be one. The error is the first one's, as that was preferred.
pub fn first_success<T, E>(
    directories: impl Iterator<Item = PathBuf>,
    attempt: impl FnMut(PathBuf) -> Result<T, E>,
) -> Result<T, E> {
    let mut attempts = directories.map(attempt);
    attempts.next().expect("there is a directory").or_else(|error| attempts.find_map(Result::ok).ok_or(error))
}

pub fn unguessable_name() -> String {
    // The standard library takes the hash's keys from the kernel's random source.
    format!("{:016x}", RandomState::new().hash_one(()))
}

/// Creates the directory and its parents, or verifies that the one already there is this user's alone.
pub fn create_private_directory(path: &Path) -> Result<PathHandle, PrivateDirectoryError> {
    let io_error = |cause| PrivateDirectoryError::Io { path: path.into(), cause };
    let parent = path.parent().unwrap_or(path);
    platform::private_directory_builder().recursive(true).create(parent).map_err(io_error)?;
    PathHandle::open(parent).map_err(io_error)?.private_directory(path.file_name().unwrap_or_default())
}

impl PathHandle {
    /// Creates a directory in this one, or verifies that the one already there is this user's alone.
    pub fn private_directory(&self, name: impl AsRef<OsStr>) -> Result<PathHandle, PrivateDirectoryError> {
        let (name, path) = (name.as_ref(), self.name().join(name.as_ref()));
        let io_error = |cause| PrivateDirectoryError::Io { path: path.clone(), cause };
        match platform::private_directory_builder().create(self.path().join(name)) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(io_error(error)),
            _ => {}
        }
        let directory = self.entry(name).map_err(io_error)?;
        let found = directory.metadata().map_err(io_error)?;
        if !found.is_dir() {
            return Err(PrivateDirectoryError::NotADirectory(path));
        }
        platform::make_private(&directory, &found)?;
        Ok(directory)
    }

    /// Whether `path` names this very file.
    pub fn is_at(&self, path: &Path) -> bool {
        fs::symlink_metadata(path).is_ok_and(|found| self.metadata().is_ok_and(|own| platform::is_same(&own, &found)))
    }

    /// The start of a regular file.
    pub fn read(&self, max_bytes: usize) -> io::Result<Vec<u8>> {
        if !self.metadata()?.is_file() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "not a regular file"));
        }
        let mut bytes = Vec::new();
        platform::open_without_waiting(&self.path())?.take(max_bytes as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
