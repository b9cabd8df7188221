//! Where a run keeps its session.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use earlyret::os::{self, Access, PathHandle};
use tempfile::TempDir;

#[derive(Debug, thiserror::Error)]
#[error("cannot use the temporary directory {}: {cause}; set TMPDIR to another", path.display())]
pub struct DirectoryError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("it is mounted noexec, so another user's JVM cannot load the agent from there")]
    NoExec,
    #[error("other users cannot enter it")]
    Closed,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// It has a secret name, in a directory that others cannot list. So only whoever gets the command's environment
/// finds it, and nobody can make one in its place for a daemon that outlives the run. Dropping it deletes it.
pub struct SessionDirectory {
    _outer: TempDir,
    path: PathBuf,
}

impl SessionDirectory {
    pub fn create(for_any_user: bool) -> Result<SessionDirectory, DirectoryError> {
        os::first_success(os::temporary_directories(env::var_os("TMPDIR")), |path| {
            SessionDirectory::create_in(&path, for_any_user).map_err(|cause| DirectoryError { path, cause })
        })
    }

    fn create_in(parent: &Path, for_any_user: bool) -> Result<SessionDirectory, Cause> {
        if for_any_user {
            expect_usable_by_others(parent)?;
        }
        let outer = os::temporary_builder(Access::PrivateDirectory).prefix("earlyret-run-").tempdir_in(parent)?;
        let path = outer.path().join(os::unguessable_name());
        fs::create_dir(&path)?;
        if for_any_user {
            os::set_access(&path, Access::CollectingDirectory)?;
            os::set_access(outer.path(), Access::PassableDirectory)?;
        }
        Ok(SessionDirectory { _outer: outer, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

pub fn changes_user(program: &OsStr) -> bool {
    os::USER_CHANGERS.iter().any(|name| Path::new(program).ends_with(name))
}

fn expect_usable_by_others(directory: &Path) -> Result<(), Cause> {
    if PathHandle::open(directory)?.is_noexec() {
        return Err(Cause::NoExec);
    }
    if os::others_can_enter(directory)? { Ok(()) } else { Err(Cause::Closed) }
}
