//! What the standard library lacks for Unix sockets.

use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;

use super::checked;

/// The other end of a connection, as the kernel vouches for it in this process's namespaces.
#[derive(Debug, Clone, Copy)]
pub struct Peer {
    pub pid: u32,
    pub uid: u32,
}

pub fn peer_of(stream: &UnixStream) -> io::Result<Peer> {
    let mut peer = libc::ucred { pid: 0, uid: 0, gid: 0 };
    let mut size = size_of_val(&peer) as libc::socklen_t;
    // SAFETY: the descriptor is open, and `peer` has room for the `size` bytes that the kernel may write.
    checked(unsafe {
        libc::getsockopt(stream.as_raw_fd(), libc::SOL_SOCKET, libc::SO_PEERCRED, (&raw mut peer).cast(), &mut size)
    })?;
    Ok(Peer { pid: peer.pid.cast_unsigned(), uid: peer.uid })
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
fn poll_for_hang_up(stream: &UnixStream, millis: libc::c_int) -> bool {
    let mut watched = libc::pollfd { fd: stream.as_raw_fd(), events: 0, revents: 0 };
    // SAFETY: the pointer is to one `pollfd`.
    unsafe { libc::poll(&mut watched, 1, millis) > 0 }
}
