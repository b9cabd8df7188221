//! The usual places. They are in the user's profile, whose access list is inherited, so nothing here sets one.

use std::fs::{DirBuilder, File, Metadata, Permissions};
use std::os::windows::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, io, iter};

use crate::os::{Access, PathHandle, PrivateDirectoryError, Unsupported};

pub fn permissions(_: Access) -> Option<Permissions> {
    None
}

pub fn usual_temporary_directories() -> impl Iterator<Item = PathBuf> {
    iter::once(env::temp_dir())
}

pub fn own_directory_name() -> String {
    "earlyret".into()
}

pub fn default_cache_directory() -> PathBuf {
    let local = env::var_os("LOCALAPPDATA").map(PathBuf::from).filter(|path| path.is_absolute());
    local.unwrap_or_else(env::temp_dir).join(own_directory_name())
}

pub fn account_home() -> Option<PathBuf> {
    env::home_dir()
}

pub fn private_directory_builder() -> DirBuilder {
    DirBuilder::new()
}

pub fn make_private(_: &PathHandle, _: &Metadata) -> Result<(), PrivateDirectoryError> {
    Ok(())
}

pub fn others_can_enter(_: &Path) -> io::Result<bool> {
    Err(io::Error::other(Unsupported::OtherUsers))
}

pub fn is_noexec(_: &Path) -> bool {
    false
}

pub fn is_same(one: &Metadata, other: &Metadata) -> bool {
    (one.creation_time(), one.file_size()) == (other.creation_time(), other.file_size())
}

pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::open(path)
}
