//! What Linux and macOS share.

mod files;
mod libraries;
mod listener;
mod readiness;
mod signals;
mod socket;
mod user;

use std::borrow::Cow;
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::str::Utf8Error;

pub use files::*;
pub use libraries::*;
pub use listener::*;
pub use readiness::*;
pub use signals::*;
pub use socket::*;
pub use user::*;

pub const NULL_DEVICE: &str = "/dev/null";

/// The JVM passes the agent's options on as it got them.
pub fn decode_options(bytes: &[u8]) -> Result<Cow<'_, str>, Utf8Error> {
    str::from_utf8(bytes).map(Cow::from)
}

/// The files that a shell would try for the program at this path.
#[cfg(feature = "cli")]
pub fn program_files<P>(path: P) -> Vec<P> {
    vec![path]
}

/// Returns only if the command cannot be started.
pub fn replace_process(command: &mut Command) -> io::Error {
    command.exec()
}

/// Ends the process without running exit handlers, which could wait for a JVM that is stopped mid-step.
pub fn exit_at_once(status: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status) }
}

/// Turns libc's -1 into the error in `errno`.
pub fn checked(result: libc::c_int) -> io::Result<()> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Gives the events that have come, which are none if the time is up. A negative time is for ever.
pub fn poll(file: &impl AsRawFd, events: libc::c_short, millis: libc::c_int) -> io::Result<libc::c_short> {
    let mut watched = libc::pollfd { fd: file.as_raw_fd(), events, revents: 0 };
    // SAFETY: the pointer is to one `pollfd`.
    checked(unsafe { libc::poll(&mut watched, 1, millis) }).map(|()| watched.revents)
}
