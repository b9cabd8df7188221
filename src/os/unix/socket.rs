//! A connection on a Unix socket.

use std::io::{self, Read};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use super::checked;

/// The systems differ in the longest time that they take.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Socket(pub(in crate::os) UnixStream);

/// The other end of a connection, as the kernel vouches for it in this process's namespaces.
#[derive(Debug, Clone, Copy)]
pub struct Peer {
    pub pid: u32,
    pub uid: u32,
}

impl Socket {
    pub fn connect(path: &Path) -> io::Result<Socket> {
        UnixStream::connect(path).map(Socket)
    }

    pub fn pair() -> io::Result<(Socket, Socket)> {
        UnixStream::pair().map(|(near, far)| (Socket(near), Socket(far)))
    }

    /// A read then gives `WouldBlock` after this time, or after a day if that is sooner.
    pub fn set_read_timeout(&self, patience: Duration) -> io::Result<()> {
        self.set_timeout(UnixStream::set_read_timeout, patience)
    }

    /// Like `write`, but a vanished peer is only an error, whatever the host process does about SIGPIPE.
    pub fn send(&self, bytes: &[u8], patience: Duration) -> io::Result<usize> {
        self.set_timeout(UnixStream::set_write_timeout, patience)?;
        // SAFETY: the descriptor is open, and the pointer and length describe `bytes`.
        let sent = unsafe { libc::send(self.0.as_raw_fd(), bytes.as_ptr().cast(), bytes.len(), libc::MSG_NOSIGNAL) };
        usize::try_from(sent).map_err(|_| io::Error::last_os_error())
    }

    /// Wakes any thread that waits on it.
    pub fn shut_down(&self) {
        // It fails only if the peer has gone already.
        let _ = self.0.shutdown(Shutdown::Both);
    }

    fn set_timeout(&self, set: fn(&UnixStream, Option<Duration>) -> io::Result<()>, time: Duration) -> io::Result<()> {
        match set(&self.0, Some(time.min(LONGEST_TIMEOUT))) {
            // macOS refuses every option once the peer has gone. Nothing waits then, and its last bytes can be read.
            Err(error) if error.raw_os_error() == Some(libc::EINVAL) && self.has_hung_up() => Ok(()),
            outcome => outcome,
        }
    }

    /// # Safety
    /// `T` is the option's type, and is made of integers.
    pub(in crate::os) unsafe fn option<T>(&self, level: libc::c_int, name: libc::c_int) -> io::Result<T> {
        let (mut value, mut size) = (MaybeUninit::<T>::zeroed(), size_of::<T>() as libc::socklen_t);
        // SAFETY: the descriptor is open, and `value` has room for the `size` bytes that the kernel may write.
        unsafe {
            checked(libc::getsockopt(self.0.as_raw_fd(), level, name, value.as_mut_ptr().cast(), &mut size))?;
            Ok(value.assume_init())
        }
    }
}

impl Read for &Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.0).read(buffer)
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}
