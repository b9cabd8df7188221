//! Directories that no other user can enter, and where to make them.

use std::ffi::{OsStr, OsString};
use std::fs::{self, DirBuilder, Permissions};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::{PathHandle, current_user};

const OWNER_ONLY: u32 = 0o700;
const USUAL_TEMPORARY: [&str; 3] = ["/tmp", "/var/tmp", "/dev/shm"];

#[derive(Debug, thiserror::Error)]
pub enum PrivateDirectoryError {
    #[error("cannot create {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is a file or a symbolic link, not a directory; remove it", .0.display())]
    NotADirectory(PathBuf),
    #[error("{} belongs to another user (uid {owner}); have it removed", path.display())]
    Foreign { path: PathBuf, owner: u32 },
    #[error("{} is open to other users, so its contents cannot be trusted; remove it", .0.display())]
    Writable(PathBuf),
}

/// In the order of preference, given the value of `TMPDIR`. Containers often have only one of them writable.
pub fn temporary_directories(chosen: Option<OsString>) -> impl Iterator<Item = PathBuf> {
    chosen.filter(|path| !path.is_empty()).map(PathBuf::from).into_iter().chain(USUAL_TEMPORARY.map(PathBuf::from))
}

/// Tries each directory in turn, of which there must be one. The error is the first one's, as that was preferred.
pub fn first_success<T, E>(
    directories: impl Iterator<Item = PathBuf>,
    attempt: impl FnMut(PathBuf) -> Result<T, E>,
) -> Result<T, E> {
    let mut attempts = directories.map(attempt);
    attempts.next().expect("there is a directory").or_else(|error| attempts.find_map(Result::ok).ok_or(error))
}

/// What a user's private directory is called within a temporary one.
pub fn own_directory_name(uid: u32) -> String {
    format!("earlyret-{uid}")
}

pub fn unguessable_name() -> String {
    // The standard library takes the hash's keys from the kernel's random source.
    format!("{:016x}", RandomState::new().hash_one(()))
}

/// Creates the directory and its parents, or verifies that the one already there is this user's alone.
pub fn create_private_directory(path: &Path) -> Result<PathHandle, PrivateDirectoryError> {
    let io_error = |cause| PrivateDirectoryError::Io { path: path.into(), cause };
    let parent = path.parent().unwrap_or(path);
    DirBuilder::new().recursive(true).mode(OWNER_ONLY).create(parent).map_err(io_error)?;
    PathHandle::open(parent).map_err(io_error)?.private_directory(path.file_name().unwrap_or_default())
}

impl PathHandle {
    /// Creates a directory in this one, or verifies that the one already there is this user's alone.
    pub fn private_directory(&self, name: impl AsRef<OsStr>) -> Result<PathHandle, PrivateDirectoryError> {
        let (name, path) = (name.as_ref(), self.name().join(name.as_ref()));
        let io_error = |cause| PrivateDirectoryError::Io { path: path.clone(), cause };
        match DirBuilder::new().mode(OWNER_ONLY).create(self.path().join(name)) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(io_error(error)),
            _ => {}
        }
        let directory = self.entry(name).map_err(io_error)?;
        let found = directory.metadata().map_err(io_error)?;
        if !found.is_dir() {
            return Err(PrivateDirectoryError::NotADirectory(path));
        } else if found.uid() != current_user().uid {
            return Err(PrivateDirectoryError::Foreign { path, owner: found.uid() });
        } else if found.mode() & 0o022 != 0 {
            return Err(PrivateDirectoryError::Writable(path));
        } else if found.mode() & 0o777 != OWNER_ONLY {
            fs::set_permissions(directory.path(), Permissions::from_mode(OWNER_ONLY)).map_err(io_error)?;
        }
        Ok(directory)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn directory_with_mode(parent: &Path, mode: u32) -> PathBuf {
        let path = parent.join(format!("{mode:o}"));
        fs::create_dir(&path).unwrap();
        fs::set_permissions(&path, Permissions::from_mode(mode)).unwrap();
        path
    }

    #[test]
    fn closes_a_readable_directory_and_refuses_a_writable_one() {
        let scratch = tempfile::tempdir().unwrap();
        let readable = directory_with_mode(scratch.path(), 0o755);
        create_private_directory(&readable).unwrap();
        assert_eq!(fs::metadata(readable).unwrap().mode() & 0o777, 0o700);

        let writable = directory_with_mode(scratch.path(), 0o777);
        assert!(matches!(create_private_directory(&writable), Err(PrivateDirectoryError::Writable(_))));
    }

    #[test]
    fn refuses_a_link_to_a_private_directory() {
        let scratch = tempfile::tempdir().unwrap();
        let link = scratch.path().join("link");
        std::os::unix::fs::symlink(directory_with_mode(scratch.path(), 0o700), &link).unwrap();
        assert!(matches!(create_private_directory(&link), Err(PrivateDirectoryError::NotADirectory(_))));
    }
}
