//! Where a run keeps its session.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, io};

use earlyret::os::{self, PathHandle};
use tempfile::TempDir;

/// Commands whose job is to start another as another user.
const USER_CHANGERS: [&str; 8] = ["setpriv", "runuser", "su", "sudo", "gosu", "su-exec", "chpst", "setuidgid"];

const OWNER_ONLY: u32 = 0o700;
const OTHERS_PASS: u32 = 0o711;
/// They can neither list the files, nor replace one that is not theirs.
const OTHERS_ADD_FILES: u32 = 0o1733;
const OTHERS_READ: u32 = 0o644;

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
        let outer = tempfile::Builder::new()
            .prefix("earlyret-run-")
            .permissions(Permissions::from_mode(OWNER_ONLY))
            .tempdir_in(parent)?;
        let path = outer.path().join(os::unguessable_name());
        fs::create_dir(&path)?;
        if for_any_user {
            fs::set_permissions(&path, Permissions::from_mode(OTHERS_ADD_FILES))?;
            fs::set_permissions(outer.path(), Permissions::from_mode(OTHERS_PASS))?;
        }
        Ok(SessionDirectory { _outer: outer, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

pub fn changes_user(program: &OsStr) -> bool {
    USER_CHANGERS.iter().any(|name| Path::new(program).ends_with(name))
}

/// Whatever the umask is.
pub fn let_others_read(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(OTHERS_READ))
}

fn expect_usable_by_others(directory: &Path) -> Result<(), Cause> {
    if PathHandle::open(directory)?.is_noexec() {
        return Err(Cause::NoExec);
    }
    for ancestor in directory.canonicalize()?.ancestors() {
        if ancestor.metadata()?.permissions().mode() & 0o001 == 0 {
            return Err(Cause::Closed);
        }
    }
    Ok(())
}
