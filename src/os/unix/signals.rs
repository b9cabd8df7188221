//! What the command line does with signals.

use std::mem::MaybeUninit;
use std::os::fd::IntoRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::{io, ptr};

use super::{Socket, checked};
use crate::os::platform::next_untyped_signal;

pub const FORWARDED: [libc::c_int; 6] =
    [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGUSR1, libc::SIGUSR2];

/// Runs the command to its end, and passes on the signals that this process gets meanwhile. Gives its status.
///
/// The caller must have no other thread. The signals stay blocked afterwards, so that it can finish its work.
pub fn run_forwarding_signals(command: &mut Command) -> io::Result<u8> {
    extern "C" fn do_nothing(_: libc::c_int) {}

    let awaited = signal_set(FORWARDED.into_iter().chain([libc::SIGCHLD]));
    let mut inherited = signal_set([]);
    // SAFETY: both sets are initialised, and the handler has the signature of one. Without it macOS would discard
    // SIGCHLD, and an inherited SIG_IGN would discard the child's status.
    unsafe {
        libc::signal(libc::SIGCHLD, do_nothing as *const () as libc::sighandler_t);
        checked(libc::sigprocmask(libc::SIG_BLOCK, &awaited, &mut inherited))?;
    }
    // SAFETY: the closure runs between fork and exec, and `sigprocmask` is async-signal-safe.
    unsafe { command.pre_exec(move || checked(libc::sigprocmask(libc::SIG_SETMASK, &inherited, ptr::null_mut()))) };

    let mut child = command.spawn()?;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(shell_status(status));
        }
        // The terminal sends its keys' signals to the whole foreground group, so the child has had those already.
        if let Some(signal) = next_untyped_signal(&awaited).filter(|&signal| signal != libc::SIGCHLD) {
            // SAFETY: `kill` takes plain integers. The child has not been waited for, so the pid is still its own.
            unsafe { libc::kill(child.id().cast_signed(), signal) };
        }
    }
}

impl Socket {
    /// Has SIGINT and SIGTERM shut the socket for sending, whatever this process is waiting for just then. It has ten
    /// seconds more to live, or until the same signal comes again.
    pub fn stop_sending_on_signal(&self) -> io::Result<()> {
        static SOCKET: AtomicI32 = AtomicI32::new(-1);
        extern "C" fn stop_sending(signal: libc::c_int) {
            // SAFETY: the calls are async-signal-safe and take plain integers. The descriptor is never closed.
            unsafe {
                libc::shutdown(SOCKET.load(Relaxed), libc::SHUT_WR);
                libc::signal(signal, libc::SIG_DFL);
                libc::alarm(10);
            }
        }
        SOCKET.store(self.0.try_clone()?.into_raw_fd(), Relaxed);
        for signal in [libc::SIGINT, libc::SIGTERM] {
            // SAFETY: the handler has the signature of one.
            unsafe { libc::signal(signal, stop_sending as *const () as libc::sighandler_t) };
        }
        Ok(())
    }
}

/// The number that a shell would show: the exit code, or 128 plus the fatal signal.
fn shell_status(status: ExitStatus) -> u8 {
    status.code().or(status.signal().map(|signal| 128 + signal)).map_or(u8::MAX, |code| code as u8)
}

pub fn signal_set(signals: impl IntoIterator<Item = libc::c_int>) -> libc::sigset_t {
    let mut set = MaybeUninit::zeroed();
    // SAFETY: the set is plain integers, all initialised, and both calls write only within it.
    unsafe {
        libc::sigemptyset(set.as_mut_ptr());
        for signal in signals {
            libc::sigaddset(set.as_mut_ptr(), signal);
        }
        set.assume_init()
    }
}
