//! Asking whether a write would wait.

use std::os::fd::BorrowedFd;
use std::time::Duration;

use super::poll;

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
    match poll(&file, libc::POLLOUT, patience.as_millis().try_into().unwrap_or(-1)) {
        Ok(0) => Readiness::Full,
        Ok(libc::POLLOUT) => Readiness::Ready,
        Ok(_) => Readiness::Closed,
        Err(_) => Readiness::Interrupted,
    }
}
