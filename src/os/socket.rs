//! What the standard library lacks for Unix sockets.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;

use super::{checked, poll};

/// The other end of a connection, as the kernel vouches for it in this process's namespaces.
#[derive(Debug, Clone, Copy)]
pub struct Peer {
    pub pid: u32,
    pub uid: u32,
}

/// The process at the other end of a connection, even once it has ended.
pub struct PeerProcess(OwnedFd);

pub fn peer_of(stream: &UnixStream) -> io::Result<Peer> {
    // SAFETY: the option is a `ucred`.
    let peer: libc::ucred = unsafe { option(stream, libc::SO_PEERCRED) }?;
    Ok(Peer { pid: peer.pid.cast_unsigned(), uid: peer.uid })
}

/// # Safety
/// `T` is the option's type, and is made of integers.
unsafe fn option<T>(stream: &UnixStream, name: libc::c_int) -> io::Result<T> {
    let (mut value, mut size) = (MaybeUninit::<T>::zeroed(), size_of::<T>() as libc::socklen_t);
    // SAFETY: the descriptor is open, and `value` has room for the `size` bytes that the kernel may write.
    unsafe {
        checked(libc::getsockopt(stream.as_raw_fd(), libc::SOL_SOCKET, name, value.as_mut_ptr().cast(), &mut size))?;
        Ok(value.assume_init())
    }
}

impl PeerProcess {
    pub fn of(stream: &UnixStream) -> io::Result<Self> {
        // SAFETY: the option is a new descriptor, which nothing else owns.
        unsafe { option(stream, libc::SO_PEERPIDFD).map(|descriptor| Self(OwnedFd::from_raw_fd(descriptor))) }
    }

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

/// Like `write`, but a vanished peer is only an error, whatever the host process does about SIGPIPE.
pub fn send_without_sigpipe(stream: &UnixStream, bytes: &[u8]) -> io::Result<usize> {
    // SAFETY: the descriptor is open, and the pointer and length describe `bytes`.
    let sent = unsafe { libc::send(stream.as_raw_fd(), bytes.as_ptr().cast(), bytes.len(), libc::MSG_NOSIGNAL) };
    usize::try_from(sent).map_err(|_| io::Error::last_os_error())
}

/// Whether the peer has closed the connection, and not merely finished sending.
pub fn has_hung_up(stream: &UnixStream) -> bool {
    poll_for_hang_up(stream, 0)
}

/// What the peer sends meanwhile does not wake this thread, which could take the peer's processor from it.
pub fn await_hang_up(stream: &UnixStream) {
    while !poll_for_hang_up(stream, -1) {}
}

/// False also if a signal ends the wait.
fn poll_for_hang_up(file: &impl AsRawFd, millis: libc::c_int) -> bool {
    poll(file, 0, millis).is_ok_and(|events| events != 0)
}
