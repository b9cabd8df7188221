//! Every call into libc, and every use of `/proc`. The rest of the code assumes only a Unix and `.so` libraries.

#[cfg(not(target_os = "linux"))]
compile_error!("earlyret runs only on Linux");

mod exit;
mod files;
mod handle;
mod libraries;
mod maps;
mod process;
#[cfg(feature = "cli")]
mod readiness;
#[cfg(feature = "cli")]
mod signals;
mod socket;
mod stack;
mod user;

use std::io;
use std::os::fd::AsRawFd;

pub use exit::{exit_at_once, on_process_exit};
pub use files::{
    PrivateDirectoryError, create_private_directory, first_success, own_directory_name, temporary_directories,
    unguessable_name,
};
pub use handle::PathHandle;
pub use libraries::{LoadedLibrary, is_in_own_library, leave_mark};
pub use maps::MappedFile;
pub use process::Process;
#[cfg(feature = "cli")]
pub use readiness::{READY_BYTES, Readiness, await_writable};
#[cfg(feature = "cli")]
pub use signals::{DeferredSignals, run_forwarding_signals, shell_status, stop_sending_on_signal};
pub use socket::{Peer, PeerProcess, await_hang_up, has_hung_up, peer_of, send_without_sigpipe};
pub use stack::{is_stack_too_full_for_jvm, stack_left};
pub use user::{User, account_home, as_user, current_user, may_control};

/// Turns libc's -1 into the error in `errno`.
fn checked(result: libc::c_int) -> io::Result<()> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Gives the events that have come, which are none if the time is up. A negative time is for ever.
fn poll(file: &impl AsRawFd, events: libc::c_short, millis: libc::c_int) -> io::Result<libc::c_short> {
    let mut watched = libc::pollfd { fd: file.as_raw_fd(), events, revents: 0 };
    // SAFETY: the pointer is to one `pollfd`.
    checked(unsafe { libc::poll(&mut watched, 1, millis) }).map(|()| watched.revents)
}
