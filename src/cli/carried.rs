//! The library and the Java artifact that this binary carries, and the cache that they are unpacked to.

use std::ffi::OsString;
use std::fs::Permissions;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use earlyret::os::{self, PathHandle, PrivateDirectoryError, Process};

pub static LIBRARY: Carried = Carried {
    name: "libearlyret.so",
    content: include_bytes!(concat!(env!("OUT_DIR"), "/resources/earlyret/libearlyret.so")),
};
pub static JAR: Carried =
    Carried { name: "earlyret.jar", content: include_bytes!(concat!(env!("OUT_DIR"), "/earlyret.jar")) };
pub static SOURCES: Carried =
    Carried { name: "earlyret-sources.jar", content: include_bytes!(concat!(env!("OUT_DIR"), "/sources.jar")) };
pub static JAVADOC: Carried =
    Carried { name: "earlyret-javadoc.jar", content: include_bytes!(concat!(env!("OUT_DIR"), "/javadoc.jar")) };
pub static POM: Carried = Carried { name: "pom.xml", content: include_bytes!("../java/pom.xml") };

pub struct Carried {
    pub name: &'static str,
    content: &'static [u8],
}

#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    #[error(transparent)]
    Directory(#[from] PrivateDirectoryError),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is mounted noexec, so no JVM can load the agent from there", .0.display())]
    NoExec(PathBuf),
}

#[derive(Debug, thiserror::Error)]
#[error("{0} (XDG_CACHE_HOME chooses where earlyret unpacks its files)")]
pub struct CacheError(#[from] UnpackError);

impl Carried {
    /// Returns the absolute path of an intact copy in this user's cache.
    pub fn unpack(&self) -> Result<PathBuf, CacheError> {
        Ok(self.unpack_in(&os::create_private_directory(&cache_directory()).map_err(UnpackError::from)?)?)
    }

    /// Like [`Self::unpack`], but in a temporary directory if the cache is mounted `noexec`.
    pub fn unpack_loadable(&self) -> Result<PathBuf, CacheError> {
        let cached = self.unpack()?;
        if !PathHandle::open(&cached).is_ok_and(|file| file.is_noexec()) {
            return Ok(cached);
        }
        let uid = os::current_user().uid;
        let unpack = |path: PathBuf| self.unpack_in_temporary(&writing(&path, PathHandle::open(&path))?, uid);
        os::first_success(absolute_temporary_directories(env::var_os("TMPDIR")), unpack)
            .map_err(|_| UnpackError::NoExec(cache_directory()).into())
    }

    /// Unpacks in a temporary directory of the process, as its user. The path is the one that the process knows.
    pub fn unpack_for(&self, process: &Process) -> Result<PathBuf, UnpackError> {
        let uid = process.inner_uid();
        os::first_success(absolute_temporary_directories(process.variable("TMPDIR").map(Into::into)), |path| {
            let temporary = writing(&path, process.open(&path))?;
            writing(&path, os::as_user(process.user, || self.unpack_in_temporary(&temporary, uid)))?
        })
    }

    fn unpack_in_temporary(&self, temporary: &PathHandle, uid: u32) -> Result<PathBuf, UnpackError> {
        if temporary.is_noexec() {
            return Err(UnpackError::NoExec(temporary.name().into()));
        }
        self.unpack_in(&temporary.private_directory(os::own_directory_name(uid))?)
    }

    /// The path depends on the content, so that releases never overwrite each other.
    fn unpack_in(&self, directory: &PathHandle) -> Result<PathBuf, UnpackError> {
        let mut hasher = DefaultHasher::new();
        hasher.write(self.content);
        let folder = directory.private_directory(format!("{}-{:016x}", env!("CARGO_PKG_VERSION"), hasher.finish()))?;
        self.write_if_different(&folder, self.name, 0o600)?;
        Ok(folder.name().join(self.name))
    }

    /// Writes a copy that others may read, as far as the umask allows.
    pub fn install_in(&self, folder: &Path, name: &str) -> Result<(), UnpackError> {
        let folder = writing(folder, fs::create_dir_all(folder).and_then(|()| PathHandle::open(folder)))?;
        self.write_if_different(&folder, name, 0o666)
    }

    /// By renaming, so that nobody sees half a file and a JVM that has mapped the old one keeps it.
    fn write_if_different(&self, folder: &PathHandle, name: &str, mode: u32) -> Result<(), UnpackError> {
        let found = folder.entry(name).and_then(|file| file.read(self.content.len() + 1));
        if found.is_ok_and(|found| found == self.content) {
            return Ok(());
        }
        let write = || {
            let permissions = Permissions::from_mode(mode);
            let mut draft = tempfile::Builder::new().permissions(permissions).tempfile_in(folder.path())?;
            draft.write_all(self.content)?;
            draft.persist(folder.path().join(name))?;
            Ok(())
        };
        write().map_err(|cause| UnpackError::Write { path: folder.name().join(name), cause })
    }
}

fn writing<T>(path: &Path, outcome: io::Result<T>) -> Result<T, UnpackError> {
    outcome.map_err(|cause| UnpackError::Write { path: path.into(), cause })
}

fn absolute_temporary_directories(chosen: Option<OsString>) -> impl Iterator<Item = PathBuf> {
    os::temporary_directories(chosen).filter(|path| path.is_absolute())
}

fn cache_directory() -> PathBuf {
    let absolute = |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let home_cache = || absolute("HOME").filter(|home| home.is_dir()).map(|home| home.join(".cache"));
    match absolute("XDG_CACHE_HOME").or_else(home_cache) {
        Some(caches) => caches.join("earlyret"),
        // Service accounts often have no home.
        None => Path::new("/tmp").join(os::own_directory_name(os::current_user().uid)),
    }
}
