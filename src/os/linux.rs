//! Linux, with glibc or musl. `linux/` holds what builds on `/proc`.

mod address;
mod attach;
mod handle;
mod maps;
mod process;

use std::ffi::{CStr, OsStr, OsString, c_int, c_void};
use std::fs::File;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, io, ptr};

pub use address::connect_to_agent;
pub use handle::PathHandle;
pub use maps::MappedFile;
pub use process::Process;

pub use super::unix::*;

pub const LIBRARY_NAME: &str = "libearlyret.so";
pub const JVM_LIBRARY: &str = "libjvm.so";
pub const CACHES_IN_HOME: &str = ".cache";

/// Where a JDK may have the folders of its JVMs. JDK 8 has one for the architecture in between, and all under `jre`.
pub fn jvm_directories(home: &Path) -> Vec<PathBuf> {
    let architecture = match env::consts::ARCH {
        "x86_64" => "amd64",
        "x86" => "i386",
        "powerpc64" => "ppc64le",
        same => same,
    };
    vec![home.join("lib"), home.join("lib").join(architecture), home.join("jre/lib").join(architecture)]
}

/// A path by which this process can open the file again once it has no name, if the system has such paths.
pub fn path_without_name(file: &File) -> Option<PathBuf> {
    Some(descriptor_path(file))
}

fn descriptor_path(file: &File) -> PathBuf {
    format!("/proc/self/fd/{}", file.as_raw_fd()).into()
}

/// Where the control socket may go if `/tmp` will not do.
pub fn spare_socket_parents() -> impl Iterator<Item = PathBuf> {
    super::temporary_directories(env::var_os("TMPDIR"))
}

pub fn is_running(pid: u32) -> bool {
    Process::find(pid).is_some()
}

pub fn library_names() -> Vec<OsString> {
    unsafe extern "C" fn note(library: *mut libc::dl_phdr_info, _: usize, names: *mut c_void) -> c_int {
        // SAFETY: the loader passes a valid record whose name is a C string, and `names` is the vector below.
        let (name, names) = unsafe { (CStr::from_ptr((*library).dlpi_name), &mut *names.cast::<Vec<OsString>>()) };
        names.push(OsStr::from_bytes(name.to_bytes()).into());
        0
    }
    let mut names = Vec::<OsString>::new();
    // SAFETY: the callback is done with the vector when the call returns.
    unsafe { libc::dl_iterate_phdr(Some(note), (&raw mut names).cast()) };
    // The program itself has no name.
    names.retain(|name| !name.is_empty());
    names
}

/// Adds an empty mapping, by which [`MappedFile::is_mark`] knows this process.
/// A sandbox may forbid that, which only leaves other processes knowing less.
pub fn leave_mark(name: &CStr) {
    // SAFETY: the name is a C string, the new descriptor has no other owner, and the kernel chooses a free address.
    unsafe {
        // By number, since glibc has the function only from 2.27.
        let created = libc::syscall(libc::SYS_memfd_create, name.as_ptr(), libc::MFD_CLOEXEC) as c_int;
        if created >= 0 {
            let file = OwnedFd::from_raw_fd(created);
            libc::mmap(ptr::null_mut(), 1, libc::PROT_NONE, libc::MAP_PRIVATE, file.as_raw_fd(), 0);
        }
    }
}

pub fn lowest_stack_address() -> Option<usize> {
    let (mut attributes, mut address, mut size) = (MaybeUninit::uninit(), ptr::null_mut(), 0);
    // SAFETY: the attributes are read and destroyed only once the call has initialised them.
    unsafe {
        // Of a process's first thread, musl tells only how far the stack has grown so far.
        let is_understated =
            cfg!(target_env = "musl") && libc::syscall(libc::SYS_gettid) as libc::pid_t == libc::getpid();
        if is_understated || libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) != 0 {
            return None;
        }
        let status = libc::pthread_attr_getstack(attributes.as_ptr(), &mut address, &mut size);
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
        (status == 0).then(|| address.addr())
    }
}

/// `None` if the wait was interrupted, or the signal came from a key of the terminal.
pub fn next_untyped_signal(set: &libc::sigset_t) -> Option<c_int> {
    let mut signal = MaybeUninit::uninit();
    // SAFETY: the set is initialised, and so is `signal` once the call has succeeded.
    let signal = unsafe { (libc::sigwaitinfo(set, signal.as_mut_ptr()) > 0).then(|| signal.assume_init()) }?;
    let is_typed = signal.si_code == libc::SI_KERNEL && matches!(signal.si_signo, libc::SIGINT | libc::SIGQUIT);
    (!is_typed).then_some(signal.si_signo)
}

pub fn peer_of(socket: &Socket) -> io::Result<Peer> {
    // SAFETY: the option is a `ucred`.
    let peer: libc::ucred = unsafe { socket.option(libc::SOL_SOCKET, libc::SO_PEERCRED) }?;
    Ok(Peer { pid: peer.pid.cast_unsigned(), uid: peer.uid })
}

/// The process at the other end of a connection, even once it has ended.
pub struct PeerProcess(OwnedFd);

impl PeerProcess {
    /// Whether a signal has ended it. Linux tells from 6.15 on, once the process's parent has waited for it.
    pub fn was_killed(&self, patience_millis: i32) -> bool {
        poll_for_hang_up(&self.0, patience_millis);
        // SAFETY: the structure is made of integers, and is the one that the request fills.
        let info = unsafe {
            let mut info = MaybeUninit::<libc::pidfd_info>::zeroed().assume_init();
            info.mask = libc::PIDFD_INFO_EXIT.into();
            libc::ioctl(self.0.as_raw_fd(), libc::PIDFD_GET_INFO, &raw mut info);
            info
        };
        // A failure leaves the code at 0.
        libc::WIFSIGNALED(info.exit_code)
    }
}

impl Socket {
    pub fn peer_process(&self) -> Option<PeerProcess> {
        // SAFETY: the option is a new descriptor, which nothing else owns.
        unsafe { Some(PeerProcess(OwnedFd::from_raw_fd(self.option(libc::SOL_SOCKET, libc::SO_PEERPIDFD).ok()?))) }
    }

    /// Whether the peer has closed the connection, and not merely finished sending.
    pub fn has_hung_up(&self) -> bool {
        poll_for_hang_up(&self.0, 0)
    }

    /// What the peer sends meanwhile does not wake this thread, which could take the peer's processor from it.
    pub fn await_hang_up(&self) {
        while !poll_for_hang_up(&self.0, -1) {}
    }
}

/// False also if a signal ends the wait.
fn poll_for_hang_up(file: &impl AsRawFd, millis: c_int) -> bool {
    poll(file, 0, millis).is_ok_and(|events| events != 0)
}
