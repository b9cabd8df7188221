//! macOS. It has the control socket, under its usual name alone, but no `/proc`.

use std::ffi::{CStr, CString, OsStr, OsString, c_char, c_int};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, iter, thread};

use super::ConnectError;
pub use super::named_handle::{PathHandle, path_without_name};
pub use super::no_process::{MappedFile, PeerProcess, Process, leave_mark};
pub use super::unix::*;

pub const LIBRARY_NAME: &str = "libearlyret.dylib";
pub const JVM_LIBRARY: &str = "libjvm.dylib";
pub const CACHES_IN_HOME: &str = "Library/Caches";

const HANG_UP_INTERVAL: Duration = Duration::from_millis(5);

unsafe extern "C" {
    safe fn _dyld_image_count() -> u32;
    safe fn _dyld_get_image_name(index: u32) -> *const c_char;
}

/// Where a JDK may have the folders of its JVMs.
pub fn jvm_directories(home: &Path) -> Vec<PathBuf> {
    vec![home.join("lib"), home.join("jre/lib")]
}

pub fn is_noexec(path: &Path) -> bool {
    let mut found = MaybeUninit::uninit();
    // SAFETY: the path is a C string, and `found` is initialised once the call has succeeded.
    CString::new(path.as_os_str().as_bytes()).is_ok_and(|path| unsafe {
        libc::statfs(path.as_ptr(), found.as_mut_ptr()) == 0
            && found.assume_init().f_flags & libc::MNT_NOEXEC.cast_unsigned() != 0
    })
}

/// No client could find the control socket outside `/tmp`.
pub fn spare_socket_parents() -> impl Iterator<Item = PathBuf> {
    iter::empty()
}

pub fn is_running(pid: u32) -> bool {
    owner_of(pid).is_some()
}

fn owner_of(pid: u32) -> Option<u32> {
    const SIZE: c_int = size_of::<libc::proc_bsdshortinfo>() as c_int;
    let mut info = MaybeUninit::<libc::proc_bsdshortinfo>::uninit();
    // SAFETY: the buffer is as long as stated, and is initialised once the call has filled all of it.
    unsafe {
        let filled =
            libc::proc_pidinfo(pid.try_into().ok()?, libc::PROC_PIDT_SHORTBSDINFO, 0, info.as_mut_ptr().cast(), SIZE);
        (filled == SIZE).then(|| info.assume_init().pbsi_uid)
    }
}

pub fn connect_to_agent(pid: u32) -> Result<Socket, ConnectError> {
    let owner = owner_of(pid).ok_or(ConnectError::NoProcess(pid))?;
    require_control(pid, owner)?;
    let failed = |cause| ConnectError::of_connecting(pid, cause);
    let socket = Socket::connect(&usual_socket_path(&directory_name_of(owner), pid)).map_err(failed)?;
    if peer_of(&socket).map_err(failed)?.pid == pid { Ok(socket) } else { Err(ConnectError::NoSocket(pid)) }
}

/// Without the program itself, which comes first: through it, every library's symbols are found.
pub fn library_names() -> Vec<OsString> {
    let names = (1.._dyld_image_count()).map(|index| _dyld_get_image_name(index)).filter(|name| !name.is_null());
    // SAFETY: each name is a C string, and is copied at once.
    names.map(|name| OsStr::from_bytes(unsafe { CStr::from_ptr(name) }.to_bytes()).into()).collect()
}

pub fn lowest_stack_address() -> Option<usize> {
    // SAFETY: the calls ask about this thread, which is alive.
    unsafe {
        let thread = libc::pthread_self();
        libc::pthread_get_stackaddr_np(thread).addr().checked_sub(libc::pthread_get_stacksize_np(thread))
    }
}

/// macOS does not tell a signal's sender, so in the foreground of a terminal its keys' signals count as typed.
pub fn next_untyped_signal(set: &libc::sigset_t) -> Option<c_int> {
    let mut signal = 0;
    // SAFETY: the set is initialised, and the other calls take plain integers.
    unsafe {
        let has_come = libc::sigwait(set, &mut signal) == 0;
        let is_in_foreground = (0..3).any(|standard_stream| libc::tcgetpgrp(standard_stream) == libc::getpgrp());
        (has_come && !(is_in_foreground && matches!(signal, libc::SIGINT | libc::SIGQUIT))).then_some(signal)
    }
}

pub fn peer_of(socket: &Socket) -> io::Result<Peer> {
    // SAFETY: the options are a `pid_t` and an `xucred`.
    let (pid, credentials): (libc::pid_t, libc::xucred) = unsafe {
        (socket.option(libc::SOL_LOCAL, libc::LOCAL_PEERPID)?, socket.option(libc::SOL_LOCAL, libc::LOCAL_PEERCRED)?)
    };
    Ok(Peer { pid: pid.cast_unsigned(), uid: credentials.cr_uid })
}

impl Socket {
    /// Whether the peer has closed the connection. Asked about reading, macOS says so once the peer stops sending.
    pub fn has_hung_up(&self) -> bool {
        poll(&self.0, libc::POLLOUT, 0).is_ok_and(|events| events & libc::POLLHUP != 0)
    }

    /// macOS has no wait for a hang-up alone.
    pub fn await_hang_up(&self) {
        while !self.has_hung_up() {
            thread::sleep(HANG_UP_INTERVAL);
        }
    }
}
