//! The library and the Java artifact that this binary carries, and the cache that they are unpacked to.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use earlyret::os::{self, Access, PathHandle, PrivateDirectoryError, Process};

pub static LIBRARY: Carried =
    Carried { name: os::LIBRARY_NAME, content: include_bytes!(concat!(env!("OUT_DIR"), "/agent")) };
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
        let own = os::own_directory_name();
        let unpack = |path: PathBuf| self.unpack_in_temporary(&writing(&path, PathHandle::open(&path))?, &own);
        os::first_success(absolute_temporary_directories(env::var_os("TMPDIR")), unpack)
            .map_err(|_| UnpackError::NoExec(cache_directory()).into())
    }

    /// Unpacks in a temporary directory of the process, as its user. The path is the one that the process knows.
    pub fn unpack_for(&self, process: &Process) -> Result<PathBuf, UnpackError> {
        let own = process.own_directory_name();
        os::first_success(absolute_temporary_directories(process.variable("TMPDIR").map(Into::into)), |path| {
            let temporary = writing(&path, process.open(&path))?;
            writing(&path, process.as_its_user(|| self.unpack_in_temporary(&temporary, &own)))?
        })
    }

    fn unpack_in_temporary(&self, temporary: &PathHandle, own_directory: &str) -> Result<PathBuf, UnpackError> {
        if temporary.is_noexec() {
            return Err(UnpackError::NoExec(temporary.name().into()));
        }
        self.unpack_in(&temporary.private_directory(own_directory)?)
    }

    /// The path depends on the content, so that releases never overwrite each other.
    fn unpack_in(&self, directory: &PathHandle) -> Result<PathBuf, UnpackError> {
        let mut hasher = DefaultHasher::new();
        hasher.write(self.content);
        let folder = directory.private_directory(format!("{}-{:016x}", env!("CARGO_PKG_VERSION"), hasher.finish()))?;
        self.write_if_different(&folder, self.name, Access::PrivateFile)?;
        Ok(folder.name().join(self.name))
    }

    /// Writes a copy that others may read, as far as the umask allows.
    pub fn install_in(&self, folder: &Path, name: &str) -> Result<(), UnpackError> {
        let folder = writing(folder, fs::create_dir_all(folder).and_then(|()| PathHandle::open(folder)))?;
        self.write_if_different(&folder, name, Access::PublicFile)
    }

    /// By renaming, so that nobody sees half a file and a JVM that has mapped the old one keeps it.
    fn write_if_different(&self, folder: &PathHandle, name: &str, access: Access) -> Result<(), UnpackError> {
        let read = || folder.entry(name)?.read(self.content.len() + 1);
        let is_intact = || read().is_ok_and(|found| found == self.content);
        if is_intact() {
            return Ok(());
        }
        let write = || {
            let mut draft = os::temporary_builder(access).tempfile_in(folder.path())?;
            draft.write_all(self.content)?;
            draft.persist(folder.path().join(name))?;
            Ok(())
        };
        // Windows cannot replace a copy that another command has just written and a JVM has loaded.
        write()
            .or_else(|cause| if is_intact() { Ok(()) } else { Err(cause) })
            .map_err(|cause| UnpackError::Write { path: folder.name().join(name), cause })
    }
}

fn writing<T>(path: &Path, outcome: io::Result<T>) -> Result<T, UnpackError> {
    outcome.map_err(|cause| UnpackError::Write { path: path.into(), cause })
}

fn absolute_temporary_directories(chosen: Option<OsString>) -> impl Iterator<Item = PathBuf> {
    os::temporary_directories(chosen).filter(|path| path.is_absolute())
}

fn cache_directory() -> PathBuf {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    chosen.map_or_else(os::default_cache_directory, |caches| caches.join("earlyret"))
}
