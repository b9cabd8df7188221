//! Asking whether a write would wait.

use std::io;
use std::time::Duration;

use super::poll;
use crate::os::Readiness;

/// So much can be written to a pipe that is [`Readiness::Ready`] without waiting.
pub const READY_BYTES: usize = libc::PIPE_BUF;

pub fn await_writable_stdout(patience: Duration) -> Readiness {
    match poll(&io::stdout(), libc::POLLOUT, patience.as_millis().try_into().unwrap_or(-1)) {
        Ok(0) => Readiness::Full,
        // macOS cannot poll some devices.
        Ok(libc::POLLOUT | libc::POLLNVAL) => Readiness::Ready,
        Ok(_) => Readiness::Closed,
        Err(_) => Readiness::Interrupted,
    }
}
