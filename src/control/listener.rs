//! Opening this process's socket, and letting only its own user and root in.

use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, process, thread};

use super::address::{socket_directory, socket_name};
use super::server;
use crate::os::{self, PrivateDirectoryError, Process};

/// How long to wait for a descriptor or for memory when `accept` has neither.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error("cannot open the control socket: {0}")]
    Directory(#[from] PrivateDirectoryError),
    #[error("cannot open the control socket {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("only the JVM's own user and root may control it")]
    Stranger,
    #[error("the agent cannot tell who is asking: {0}")]
    Io(#[from] io::Error),
}

pub(super) struct Listener {
    path: PathBuf,
}

impl Listener {
    /// `admit` gets each connection, with its user's id.
    pub fn start(admit: impl Fn(UnixStream, u32) + Send + 'static) -> Result<Self, ServerError> {
        let directory = socket_directory(os::current_user().uid);
        os::create_private_directory(&directory)?;
        remove_stale_sockets(&directory);

        let path = directory.join(socket_name(process::id()));
        let io_error = |cause| ServerError::Io { path: path.clone(), cause };
        let socket = UnixListener::bind(&path).map_err(io_error)?;
        let listener = Self { path: path.clone() };
        server::spawn("earlyret-listen", move || accept_clients(&socket, admit))
            .inspect_err(|_| listener.close())
            .map_err(io_error)?;
        Ok(listener)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn close(&self) {
        // One that stays is removed by the next server.
        let _ = fs::remove_file(&self.path);
    }
}

/// A socket is stale if its process is gone and nobody listens. Neither test is enough alone: another JVM may be
/// about to listen, and containers that share `/tmp` do not see each other's processes.
fn remove_stale_sockets(directory: &Path) {
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        let path = entry.path();
        let owner = entry.file_name().to_str().and_then(|name| name.strip_suffix(".sock")?.parse().ok());
        let is_orphan = owner.is_some_and(|pid| pid == process::id() || Process::find(pid).is_none());
        if is_orphan && UnixStream::connect(&path).is_err_and(|error| error.kind() == io::ErrorKind::ConnectionRefused)
        {
            let _ = fs::remove_file(path);
        }
    }
}

fn accept_clients(socket: &UnixListener, admit: impl Fn(UnixStream, u32)) {
    for connection in socket.incoming() {
        let Ok(stream) = connection else {
            thread::sleep(ACCEPT_BACKOFF);
            continue;
        };
        match user_of(&stream) {
            Ok(uid) => admit(stream, uid),
            Err(refusal) => server::refuse(&stream, refusal),
        }
    }
}

fn user_of(stream: &UnixStream) -> Result<u32, Refusal> {
    let uid = os::peer_of(stream)?.uid;
    if os::may_control(uid, os::current_user().uid) { Ok(uid) } else { Err(Refusal::Stranger) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removes_only_sockets_with_neither_process_nor_listener() {
        let directory = tempfile::tempdir().unwrap();
        // The last two are above the largest pid that Linux hands out.
        let [starting, elsewhere, stale] = [1, 4_194_305, 4_194_306].map(|pid| directory.path().join(socket_name(pid)));
        let _listening = UnixListener::bind(&elsewhere).unwrap();
        drop([&starting, &stale].map(|path| UnixListener::bind(path).unwrap()));

        remove_stale_sockets(directory.path());
        assert_eq!([starting, elsewhere, stale].map(|path| path.exists()), [true, true, false]);
    }
}
