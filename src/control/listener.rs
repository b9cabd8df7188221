//! Opening this process's socket, and letting only its own user and root in.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, io, iter, process, thread};

use super::address::{USUAL_PARENT, socket_name, usual_path};
use super::server;
use crate::os::{self, PathHandle, PrivateDirectoryError, Process};
use crate::sync::{self, Locking};

/// How long to wait for a descriptor or for memory when `accept` has neither.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error("cannot open the control socket: {0}; the JVM's TMPDIR may name another directory for it")]
    Place(#[from] PlaceError),
    #[error("cannot open the control socket: another agent in this JVM has it")]
    Taken,
    #[error("cannot open the control socket: {0}")]
    Thread(io::Error),
}

#[derive(Debug, thiserror::Error)]
pub enum PlaceError {
    #[error(transparent)]
    Directory(#[from] PrivateDirectoryError),
    #[error("{}: {cause}", path.display())]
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
    /// Clients find the socket by this, whatever happens to its name. So nothing has to watch that.
    file: Mutex<Option<PathHandle>>,
}

impl Listener {
    /// `admit` gets each connection, with its user's id.
    pub fn start(admit: impl Fn(UnixStream, u32) + Send + 'static) -> Result<Self, ServerError> {
        let holder = UnixStream::connect(usual_path(os::current_user().uid, process::id()));
        if holder.and_then(|stream| os::peer_of(&stream)).is_ok_and(|peer| peer.pid == process::id()) {
            return Err(ServerError::Taken);
        }
        let parents = iter::once(USUAL_PARENT.into()).chain(os::temporary_directories(env::var_os("TMPDIR")));
        let (listener, socket) = os::first_success(parents, |parent| Self::bind_below(&parent))?;
        sync::spawn("earlyret-listen", move || accept_clients(&socket, admit))
            .inspect_err(|_| listener.close())
            .map_err(ServerError::Thread)?;
        Ok(listener)
    }

    /// Binds under a name of its own, since a JVM in another container may have this pid and this directory.
    fn bind_below(parent: &Path) -> Result<(Self, UnixListener), PlaceError> {
        let parent = PathHandle::open(parent).map_err(|cause| PlaceError::Io { path: parent.into(), cause })?;
        let directory = parent.private_directory(os::own_directory_name(os::current_user().uid))?.path();
        remove_stale_sockets(&directory);

        let unique = directory.join(format!("{}-{}.sock", process::id(), os::unguessable_name()));
        let bind = || {
            let socket = UnixListener::bind(&unique)?;
            fs::set_permissions(&unique, Permissions::from_mode(0o600))?;
            Ok((socket, PathHandle::open(&unique)?))
        };
        let (socket, file) = bind().map_err(|cause| PlaceError::Io { path: unique.clone(), cause })?;

        let usual = directory.join(socket_name(process::id()));
        let is_renamed = UnixStream::connect(&usual).is_err() && fs::rename(&unique, &usual).is_ok();
        Ok((Self { path: if is_renamed { usual } else { unique }, file: Mutex::new(Some(file)) }, socket))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn close(&self) {
        if self.file.locked().take().is_some_and(|file| file.is_at(&self.path)) {
            // One that stays is removed by the next server.
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// A socket is stale if its process is gone and nobody listens. Neither test is enough alone: another JVM may be
/// about to listen, and containers that share `/tmp` do not see each other's processes.
fn remove_stale_sockets(directory: &Path) {
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        let path = entry.path();
        let name = entry.file_name();
        let owner = name.to_str().and_then(|name| name.strip_suffix(".sock")?.split('-').next()?.parse().ok());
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
