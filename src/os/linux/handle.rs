//! A file, directory or socket that stays the same one whatever happens to its name.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Component, Path, PathBuf};

use super::{checked, descriptor_path};

/// The kernel's own limit for one path.
const MAX_LINKS: usize = 40;

/// An `O_PATH` descriptor. Opening one neither blocks nor disturbs a device.
#[derive(Debug)]
pub struct PathHandle {
    file: File,
    name: PathBuf,
    /// Whether the name is another process's, and may mean something else here.
    is_foreign: bool,
}

impl PathHandle {
    pub fn open(path: &Path) -> io::Result<PathHandle> {
        Ok(PathHandle { file: open_path(path, 0)?, name: path.into(), is_foreign: false })
    }

    /// Follows a link in `/proc` to what its process calls `name`.
    pub(super) fn open_foreign(link: &Path, name: &Path) -> io::Result<PathHandle> {
        Ok(PathHandle { file: open_path(link, 0)?, name: name.into(), is_foreign: true })
    }

    /// The path for messages, and for the process through which this was opened.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// The path for this process's own calls, while the handle lives. A foreign one always fits a socket address.
    pub fn path(&self) -> PathBuf {
        if self.is_foreign { descriptor_path(&self.file) } else { self.name.clone() }
    }

    /// An entry of this directory. A symbolic link is not followed.
    pub fn entry(&self, name: impl AsRef<OsStr>) -> io::Result<PathHandle> {
        let file = open_path(&self.path().join(name.as_ref()), libc::O_NOFOLLOW)?;
        Ok(PathHandle { file, name: self.name.join(name.as_ref()), is_foreign: self.is_foreign })
    }

    /// Opens `path` as a process would whose root this is: neither a symbolic link nor `..` leads out.
    ///
    /// `openat2` does the same, but only from Linux 5.6.
    pub(super) fn resolve_below(self, path: &Path) -> io::Result<PathHandle> {
        let (mut below_root, mut rest, mut links) = (Vec::new(), path.to_owned(), 0);
        loop {
            let mut components = rest.components();
            let Some(component) = components.next() else { return Ok(below_root.pop().unwrap_or(self)) };
            let mut after = components.as_path().to_owned();
            match component {
                Component::RootDir => below_root.clear(),
                Component::ParentDir => _ = below_root.pop(),
                Component::CurDir | Component::Prefix(_) => {}
                Component::Normal(name) => {
                    let parent = below_root.last().unwrap_or(&self);
                    let entry = parent.entry(name)?;
                    if !entry.metadata()?.is_symlink() {
                        below_root.push(entry);
                    } else if links < MAX_LINKS {
                        links += 1;
                        after = fs::read_link(parent.path().join(name))?.join(after);
                    } else {
                        return Err(io::Error::from_raw_os_error(libc::ELOOP));
                    }
                }
            }
            rest = after;
        }
    }

    pub fn metadata(&self) -> io::Result<Metadata> {
        self.file.metadata()
    }

    /// Whether its file system is mounted `noexec`, so that no library can be loaded from there.
    pub fn is_noexec(&self) -> bool {
        let mut found = MaybeUninit::uninit();
        // SAFETY: the descriptor is open, and `found` is initialised once the call has succeeded.
        unsafe {
            checked(libc::fstatvfs(self.file.as_raw_fd(), found.as_mut_ptr()))
                .is_ok_and(|()| found.assume_init().f_flag & libc::ST_NOEXEC != 0)
        }
    }
}

fn open_path(path: &Path, flags: libc::c_int) -> io::Result<File> {
    File::options().read(true).custom_flags(libc::O_PATH | flags).open(path)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;
    use std::os::unix::net::{UnixListener, UnixStream};

    use super::*;

    fn resolve(root: &Path, path: &str) -> io::Result<PathHandle> {
        PathHandle::open_foreign(root, "/".as_ref())?.resolve_below(path.as_ref())
    }

    #[test]
    fn links_lead_only_to_files_below_the_root() {
        let host = tempfile::tempdir().unwrap();
        let root = host.path().join("root");
        fs::create_dir_all(root.join("data/deep")).unwrap();
        fs::write(host.path().join("secret"), "host").unwrap();
        fs::write(root.join("secret"), "container").unwrap();
        for (link, target) in [("absolute", "/data/deep"), ("climbing", "../../.."), ("circle", "/circle")] {
            symlink(target, root.join(link)).unwrap();
        }
        symlink(host.path(), root.join("host")).unwrap();

        assert_eq!(resolve(&root, "/absolute").unwrap().name(), Path::new("/data/deep"));
        for path in ["/climbing/secret", "/../secret", "/absolute/../../secret"] {
            assert_eq!(resolve(&root, path).unwrap().read(99).unwrap(), b"container", "{path}");
        }
        assert_eq!(resolve(&root, "/host/secret").unwrap_err().kind(), io::ErrorKind::NotFound);
        assert_eq!(resolve(&root, "/circle").unwrap_err().raw_os_error(), Some(libc::ELOOP));
        assert!(resolve(&root, "/").unwrap().entry("host").unwrap().entry("secret").is_err());
    }

    #[test]
    fn reaches_a_socket_whose_path_is_too_long_or_gone() {
        let root = tempfile::tempdir().unwrap();
        let _listener = UnixListener::bind(root.path().join("short")).unwrap();
        let long = "x".repeat(200);
        fs::rename(root.path().join("short"), root.path().join(&long)).unwrap();
        let socket = resolve(root.path(), &long).unwrap();
        UnixStream::connect(socket.path()).unwrap();
        fs::remove_file(root.path().join(long)).unwrap();
        UnixStream::connect(socket.path()).unwrap();
    }
}
