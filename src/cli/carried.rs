//! The library and the Java artifact that this binary carries, and the cache that they are unpacked to.

use std::fs::Permissions;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use earlyret::control::socket_directory;
use earlyret::os::{self, PrivateDirectoryError};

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
    name: &'static str,
    content: &'static [u8],
}

#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    #[error(transparent)]
    Directory(#[from] PrivateDirectoryError),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

#[derive(Debug, thiserror::Error)]
#[error("{0} (XDG_CACHE_HOME chooses where earlyret unpacks its files)")]
pub struct CacheError(#[from] UnpackError);

impl Carried {
    /// Returns the absolute path of an intact copy in this user's cache.
    pub fn unpack(&self) -> Result<PathBuf, CacheError> {
        let cache = cache_directory();
        Ok(cache.join(self.unpack_in(&cache)?))
    }

    /// Returns the path within `directory`. It depends on the content, so that releases never overwrite each other.
    pub fn unpack_in(&self, directory: &Path) -> Result<PathBuf, UnpackError> {
        let mut hasher = DefaultHasher::new();
        hasher.write(self.content);
        let folder = PathBuf::from(format!("{}-{:016x}", env!("CARGO_PKG_VERSION"), hasher.finish()));
        os::create_private_directory(directory)?;
        os::create_private_directory(&directory.join(&folder))?;

        let file = folder.join(self.name);
        self.write_if_different(&directory.join(folder), self.name, 0o600)?;
        Ok(file)
    }

    /// Writes a copy that others may read, as far as the umask allows.
    pub fn install_in(&self, folder: &Path, name: &str) -> Result<(), UnpackError> {
        fs::create_dir_all(folder).map_err(|cause| UnpackError::Write { path: folder.into(), cause })?;
        self.write_if_different(folder, name, 0o666)
    }

    /// By renaming, so that nobody sees half a file and a JVM that has mapped the old one keeps it.
    fn write_if_different(&self, folder: &Path, name: &str, mode: u32) -> Result<(), UnpackError> {
        let path = folder.join(name);
        if fs::read(&path).is_ok_and(|found| found == self.content) {
            return Ok(());
        }
        let write = || {
            let mut draft = tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder)?;
            draft.write_all(self.content)?;
            draft.persist(&path)?;
            Ok(())
        };
        write().map_err(|cause| UnpackError::Write { path, cause })
    }
}

fn cache_directory() -> PathBuf {
    let absolute = |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let home_cache = || absolute("HOME").filter(|home| home.is_dir()).map(|home| home.join(".cache"));
    match absolute("XDG_CACHE_HOME").or_else(home_cache) {
        Some(caches) => caches.join("earlyret"),
        // Service accounts often have no home.
        None => socket_directory(os::current_user().uid),
    }
}
