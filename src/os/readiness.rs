//! Asking whether a write would wait.

use std::os::fd::{AsRawFd, BorrowedFd};
use std::time::Duration;

/// So much can be written to a pipe that is [`Readiness::Ready`] without waiting.
pub const READY_BYTES: usize = libc::PIPE_BUF;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Readiness {
    Ready,
    Full,
    /// A signal has ended the wait.
    Interrupted,
    /// The reader has gone.
    Closed,
}

pub fn await_writable(file: BorrowedFd, patience: Duration) -> Readiness {
    let mut watched = libc::pollfd { fd: file.as_raw_fd(), events: libc::POLLOUT, revents: 0 };
    // SAFETY: the pointer is to one `pollfd`.
    match unsafe { libc::poll(&mut watched, 1, patience.as_millis().try_into().unwrap_or(-1)) } {
        0 => Readiness::Full,
        ..0 => Readiness::Interrupted,
        _ if watched.revents == libc::POLLOUT => Readiness::Ready,
        _ => Readiness::Closed,
    }
}
