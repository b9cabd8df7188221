//! Owners, modes and the usual places.

use std::env;
use std::fs::{DirBuilder, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::current_user;
use crate::os::{Access, PathHandle, PrivateDirectoryError, platform, set_access};

const OWNER_ONLY: u32 = 0o700;

pub fn permissions(access: Access) -> Option<Permissions> {
    Some(Permissions::from_mode(match access {
        Access::PrivateFile => 0o600,
        Access::PublicFile => 0o666,
        Access::ReadableFile => 0o644,
        Access::PrivateDirectory => OWNER_ONLY,
        Access::PassableDirectory => 0o711,
        Access::CollectingDirectory => 0o1733,
    }))
}

pub fn usual_temporary_directories() -> impl Iterator<Item = PathBuf> {
    ["/tmp", "/var/tmp", "/dev/shm"].into_iter().map(PathBuf::from)
}

/// What this user's private directory is called within a temporary one.
pub fn own_directory_name() -> String {
    directory_name_of(current_user().uid)
}

pub fn directory_name_of(uid: u32) -> String {
    format!("earlyret-{uid}")
}

pub fn default_cache_directory() -> PathBuf {
    match env::var_os("HOME").map(PathBuf::from).filter(|home| home.is_absolute() && home.is_dir()) {
        Some(home) => home.join(platform::CACHES_IN_HOME).join("earlyret"),
        // Service accounts often have no home.
        None => Path::new("/tmp").join(own_directory_name()),
    }
}

pub fn private_directory_builder() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(OWNER_ONLY);
    builder
}

/// Closes a directory that others could only read. One that they could have changed is refused.
pub fn make_private(directory: &PathHandle, found: &Metadata) -> Result<(), PrivateDirectoryError> {
    let path = directory.name().to_owned();
    if found.uid() != current_user().uid {
        Err(PrivateDirectoryError::Foreign { path, owner: found.uid() })
    } else if found.mode() & 0o022 != 0 {
        Err(PrivateDirectoryError::Writable(path))
    } else if found.mode() & 0o777 != OWNER_ONLY {
        set_access(&directory.path(), Access::PrivateDirectory)
            .map_err(|cause| PrivateDirectoryError::Io { path, cause })
    } else {
        Ok(())
    }
}

pub fn others_can_enter(directory: &Path) -> io::Result<bool> {
    for ancestor in directory.canonicalize()?.ancestors() {
        if ancestor.metadata()?.mode() & 0o001 == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

pub fn is_same(one: &Metadata, other: &Metadata) -> bool {
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

/// For reading, even if a pipe has taken the file's place.
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::os::create_private_directory;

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
