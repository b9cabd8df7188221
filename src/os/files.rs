//! Directories that no other user can enter.

use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::current_user;

const OWNER_ONLY: u32 = 0o700;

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

pub fn private_directory_permissions() -> Permissions {
    Permissions::from_mode(OWNER_ONLY)
}

/// Creates the directory and its parents, or verifies that the one already there is this user's alone.
pub fn create_private_directory(path: &Path) -> Result<(), PrivateDirectoryError> {
    let io_error = |cause| PrivateDirectoryError::Io { path: path.into(), cause };
    match DirBuilder::new().recursive(true).mode(OWNER_ONLY).create(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(io_error(error)),
        _ => {}
    }
    let found = fs::symlink_metadata(path).map_err(io_error)?;
    if !found.is_dir() {
        Err(PrivateDirectoryError::NotADirectory(path.into()))
    } else if found.uid() != current_user().uid {
        Err(PrivateDirectoryError::Foreign { path: path.into(), owner: found.uid() })
    } else if found.mode() & 0o022 != 0 {
        Err(PrivateDirectoryError::Writable(path.into()))
    } else if found.mode() & 0o777 != OWNER_ONLY {
        fs::set_permissions(path, private_directory_permissions()).map_err(io_error)
    } else {
        Ok(())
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
