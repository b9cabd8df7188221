//! What the command line does with signals.

use std::mem::MaybeUninit;
use std::os::fd::{IntoRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::{io, ptr};

use super::checked;

const FORWARDED: [libc::c_int; 6] =
    [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGUSR1, libc::SIGUSR2];

/// Runs the command to its end, and passes on the signals that this process gets meanwhile.
///
/// The caller must have no other thread. The signals stay blocked afterwards, so that it can finish its work.
pub fn run_forwarding_signals(command: &mut Command) -> io::Result<ExitStatus> {
    let awaited = signal_set(FORWARDED.into_iter().chain([libc::SIGCHLD]));
    let mut inherited = signal_set([]);
    // SAFETY: both sets are initialised, and the default action is no handler. An inherited SIG_IGN for SIGCHLD
    // would discard the child's status.
    unsafe {
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        checked(libc::sigprocmask(libc::SIG_BLOCK, &awaited, &mut inherited))?;
    }
    // SAFETY: the closure runs between fork and exec, and `sigprocmask` is async-signal-safe.
    unsafe { command.pre_exec(move || checked(libc::sigprocmask(libc::SIG_SETMASK, &inherited, ptr::null_mut()))) };

    let mut child = command.spawn()?;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        if let Some(signal) = next_signal(&awaited).filter(is_for_the_child) {
            // SAFETY: `kill` takes plain integers. The child has not been waited for, so the pid is still its own.
            unsafe { libc::kill(child.id().cast_signed(), signal.si_signo) };
        }
    }
}

/// Has SIGINT and SIGTERM shut the socket for sending, whatever this process is waiting for just then. It has ten
/// seconds more to live, or until the same signal comes again.
pub fn stop_sending_on_signal(socket: OwnedFd) {
    static SOCKET: AtomicI32 = AtomicI32::new(-1);
    extern "C" fn stop_sending(signal: libc::c_int) {
        // SAFETY: the calls are async-signal-safe and take plain integers. The descriptor is never closed.
        unsafe {
            libc::shutdown(SOCKET.load(Relaxed), libc::SHUT_WR);
            libc::signal(signal, libc::SIG_DFL);
            libc::alarm(10);
        }
    }
    SOCKET.store(socket.into_raw_fd(), Relaxed);
    for signal in [libc::SIGINT, libc::SIGTERM] {
        // SAFETY: the handler has the signature of one.
        unsafe { libc::signal(signal, stop_sending as *const () as libc::sighandler_t) };
    }
}

/// While this lives, a signal that would end the process waits. The process must have no other thread.
pub struct DeferredSignals {
    blocked_before: libc::sigset_t,
}

impl DeferredSignals {
    pub fn begin() -> Self {
        let mut blocked_before = signal_set([]);
        // SAFETY: both sets are initialised.
        unsafe { libc::sigprocmask(libc::SIG_BLOCK, &signal_set(FORWARDED), &mut blocked_before) };
        Self { blocked_before }
    }
}

impl Drop for DeferredSignals {
    fn drop(&mut self) {
        // SAFETY: the set is initialised.
        unsafe { libc::sigprocmask(libc::SIG_SETMASK, &self.blocked_before, ptr::null_mut()) };
    }
}

/// The number that a shell would show: the exit code, or 128 plus the fatal signal.
pub fn shell_status(status: ExitStatus) -> u8 {
    status.code().or(status.signal().map(|signal| 128 + signal)).map_or(u8::MAX, |code| code as u8)
}

/// The terminal sends its keys' signals to the whole foreground group, so the child has had those already.
fn is_for_the_child(signal: &libc::siginfo_t) -> bool {
    let typed = signal.si_code == libc::SI_KERNEL && matches!(signal.si_signo, libc::SIGINT | libc::SIGQUIT);
    signal.si_signo != libc::SIGCHLD && !typed
}

/// `None` if the wait was interrupted.
fn next_signal(set: &libc::sigset_t) -> Option<libc::siginfo_t> {
    let mut signal = MaybeUninit::uninit();
    // SAFETY: the set is initialised, and so is `signal` once the call has succeeded.
    unsafe { (libc::sigwaitinfo(set, signal.as_mut_ptr()) > 0).then(|| signal.assume_init()) }
}

fn signal_set(signals: impl IntoIterator<Item = libc::c_int>) -> libc::sigset_t {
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
