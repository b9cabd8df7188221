//! Getting a connection to HotSpot's attach listener.
//!
//! A JVM opens `/tmp/.java_pidN` when it gets SIGQUIT and finds `/tmp/.attach_pidN`, and again if that socket has gone.
//! N is its pid in its own container, so JVMs that share `/tmp` may have both names in common.

use std::io::{self, ErrorKind};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, thread};

use earlyret::os::{self, DeferredSignals, PathHandle, Process};

const LISTENER_PATIENCE: Duration = Duration::from_secs(10);
/// A JVM that is still starting may drop the first signal.
const SIGNAL_INTERVAL: Duration = Duration::from_secs(5);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Debug, thiserror::Error)]
pub enum SocketError {
    #[error("it has ended")]
    Ended,
    #[error(
        "it did not listen within {LISTENER_PATIENCE:?}; it may be stopped or hung, not be HotSpot, \
         run with -XX:+DisableAttachMechanism, or run with -Xrs and have lost its socket in /tmp"
    )]
    NotListening,
    #[error("{} is not its socket, and cannot be moved aside: {cause}; run this as root", path.display())]
    Taken { path: PathBuf, cause: io::Error },
    #[error(
        "HotSpot needs to write to its /tmp for that: {0}; make that writable, or start the JVM with the agent's \
         `control` option"
    )]
    Directory(io::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub fn connect(jvm: &Process) -> Result<UnixStream, SocketError> {
    let files = AttachFiles { jvm, directory: jvm.open("/tmp".as_ref()).map_err(SocketError::Directory)? };
    if let Ok(Some(stream)) = files.connect() {
        return Ok(stream);
    }
    let _trigger = files.create_trigger().map_err(SocketError::Directory)?;
    // While the name is taken, the JVM believes that it listens there, or cannot have it.
    let _displaced = match files.connect() {
        Ok(Some(stream)) => return Ok(stream),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => files.remove_leftover().map(|()| None)?,
        _ => Some(files.displace_socket()?),
    };
    files.await_listener()
}

struct AttachFiles<'a> {
    jvm: &'a Process,
    directory: PathHandle,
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
    fn connect(&self) -> io::Result<Option<UnixStream>> {
        // HotSpot before JDK 11 listens to its own user alone, not even to root.
        os::as_user(self.jvm.user, || self.jvm.connect(&self.directory.entry(self.socket_name())?))?
    }

    /// A fresh trigger is another command's, which has its turn first.
    fn create_trigger(&self) -> io::Result<Undo<impl FnMut()>> {
        let path = self.directory.path().join(format!(".attach_pid{}", self.jvm.inner_pid));
        let is_fresh = || {
            let written = fs::symlink_metadata(&path).and_then(|found| found.modified());
            written.map_or(true, |written| written.elapsed().is_ok_and(|age| age < LISTENER_PATIENCE))
        };
        let start = Instant::now();
        while let Err(error) = os::as_user(self.jvm.user, || fs::File::create_new(&path))? {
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

    fn remove_leftover(&self) -> Result<(), SocketError> {
        fs::remove_file(self.directory.path().join(self.socket_name())).map_err(|cause| self.taken(cause))
    }

    /// Another container's JVM gets its name back afterwards, even if this command is interrupted.
    fn displace_socket(&self) -> Result<(Undo<impl FnMut()>, DeferredSignals), SocketError> {
        let signals = DeferredSignals::begin();
        let usual = self.directory.path().join(self.socket_name());
        let aside = usual.with_extension("aside");
        // Root is nobody in a file system that a rootless container mounted.
        let rename = |from: &PathBuf, to: &PathBuf| {
            fs::rename(from, to).or_else(|_| os::as_user(self.jvm.user, || fs::rename(from, to))?)
        };
        rename(&usual, &aside).map_err(|cause| self.taken(cause))?;
        Ok((Undo(move || _ = rename(&aside, &usual)), signals))
    }

    fn taken(&self, cause: io::Error) -> SocketError {
        SocketError::Taken { path: self.directory.name().join(self.socket_name()), cause }
    }

    fn await_listener(&self) -> Result<UnixStream, SocketError> {
        let start = Instant::now();
        let mut next_signal = start;
        while start.elapsed() < LISTENER_PATIENCE {
            let now = Process::find(self.jvm.pid).ok_or(SocketError::Ended)?;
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
        Err(SocketError::NotListening)
    }
}
