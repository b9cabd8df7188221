//! Getting a connection to HotSpot's attach listener.
//!
//! A JVM opens `/tmp/.java_pidN` when it gets SIGQUIT and finds `/tmp/.attach_pidN`, and again if that socket has gone.
//! N is its pid in its own container, so JVMs that share `/tmp` may have both names in common.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, ptr, thread};

use super::{FORWARDED, PathHandle, Process, Socket, signal_set};
use crate::os::AttachError;

const LISTENER_PATIENCE: Duration = Duration::from_secs(10);
/// A JVM that is still starting may drop the first signal.
const SIGNAL_INTERVAL: Duration = Duration::from_secs(5);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

impl Process {
    /// This sends SIGQUIT, so the process must be a HotSpot JVM that allows attaching.
    pub fn connect_to_hotspot(&self) -> Result<Socket, AttachError> {
        let files = AttachFiles { jvm: self, directory: self.open("/tmp".as_ref()).map_err(AttachError::Directory)? };
        if let Ok(Some(stream)) = files.connect() {
            return Ok(stream);
        }
        let _trigger = files.create_trigger().map_err(AttachError::Directory)?;
        // While the name is taken, the JVM believes that it listens there, or cannot have it.
        let _displaced = match files.connect() {
            Ok(Some(stream)) => return Ok(stream),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => files.remove_leftover().map(|()| None)?,
            _ => Some(files.displace_socket()?),
        };
        files.await_listener()
    }
}

struct AttachFiles<'a> {
    jvm: &'a Process,
    directory: PathHandle,
}

/// While this lives, a signal that would end the process waits. The process must have no other thread.
struct DeferredSignals {
    blocked_before: libc::sigset_t,
}

impl DeferredSignals {
    fn begin() -> Self {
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

/// Runs when dropped.
struct Undo<F: FnMut()>(F);

impl<F: FnMut()> Drop for Undo<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl AttachFiles<'_> {
    fn socket_name(&self) -> String {
        format!(".java_pid{}", self.jvm.inner_pid)
    }

    /// `None` if another process listens.
    fn connect(&self) -> io::Result<Option<Socket>> {
        // HotSpot before JDK 11 listens to its own user alone, not even to root.
        self.jvm.as_its_user(|| self.jvm.connect(&self.directory.entry(self.socket_name())?))?
    }

    /// A fresh trigger is another command's, which has its turn first.
    fn create_trigger(&self) -> io::Result<Undo<impl FnMut()>> {
        let path = self.directory.path().join(format!(".attach_pid{}", self.jvm.inner_pid));
        let is_fresh = || {
            let written = fs::symlink_metadata(&path).and_then(|found| found.modified());
            written.map_or(true, |written| written.elapsed().is_ok_and(|age| age < LISTENER_PATIENCE))
        };
        let start = Instant::now();
        while let Err(error) = self.jvm.as_its_user(|| fs::File::create_new(&path))? {
            if error.kind() != ErrorKind::AlreadyExists || start.elapsed() > 2 * LISTENER_PATIENCE {
                return Err(error);
            } else if is_fresh() {
                thread::sleep(POLL_INTERVAL);
            } else {
                fs::remove_file(&path)?;
            }
        }
        Ok(Undo(move || _ = fs::remove_file(&path)))
    }

    fn remove_leftover(&self) -> Result<(), AttachError> {
        fs::remove_file(self.directory.path().join(self.socket_name())).map_err(|cause| self.taken(cause))
    }

    /// Another container's JVM gets its name back afterwards, even if this command is interrupted.
    fn displace_socket(&self) -> Result<(Undo<impl FnMut()>, DeferredSignals), AttachError> {
        let signals = DeferredSignals::begin();
        let usual = self.directory.path().join(self.socket_name());
        let aside = usual.with_extension("aside");
        // Root is nobody in a file system that a rootless container mounted.
        let rename = |from: &PathBuf, to: &PathBuf| {
            fs::rename(from, to).or_else(|_| self.jvm.as_its_user(|| fs::rename(from, to))?)
        };
        rename(&usual, &aside).map_err(|cause| self.taken(cause))?;
        Ok((Undo(move || _ = rename(&aside, &usual)), signals))
    }

    fn taken(&self, cause: io::Error) -> AttachError {
        AttachError::Taken { path: self.directory.name().join(self.socket_name()), cause }
    }

    fn await_listener(&self) -> Result<Socket, AttachError> {
        let start = Instant::now();
        let mut next_signal = start;
        while start.elapsed() < LISTENER_PATIENCE {
            let now = Process::find(self.jvm.pid).ok_or(AttachError::Ended)?;
            // Without a handler, as under -Xrs or early in start-up, the signal would end the JVM.
            if Instant::now() >= next_signal && now.catches_quit() {
                now.send_quit()?;
                next_signal = Instant::now() + SIGNAL_INTERVAL;
            }
            thread::sleep(POLL_INTERVAL);
            if let Ok(Some(stream)) = self.connect() {
                return Ok(stream);
            }
        }
        Err(AttachError::NotListening(LISTENER_PATIENCE))
    }
}
