//! Opening this process's socket, and letting only its own user and root in.

use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, io, iter, process, thread};

use super::{Socket, current_user, may_control, own_directory_name};
use crate::os::errors::PlaceError;
use crate::os::platform::{is_running, peer_of, spare_socket_parents};
use crate::os::{self, Access, ListenError, PathHandle, Refusal};
use crate::sync::{self, Locking};

/// Whatever the JVM's environment is.
const USUAL_PARENT: &str = "/tmp";
/// How long to wait for a descriptor or for memory when `accept` has neither.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

pub struct Listener {
    path: PathBuf,
    /// Clients find the socket by this, whatever happens to its name. So nothing has to watch that.
    file: Mutex<Option<PathHandle>>,
}

impl Listener {
    /// `admit` gets each connection, with its user's id or the reason to turn it away.
    pub fn start(admit: impl Fn(Socket, Result<u32, Refusal>) + Send + 'static) -> Result<Self, ListenError> {
        let holder = Socket::connect(&usual_socket_path(&own_directory_name(), process::id()));
        if holder.and_then(|stream| peer_of(&stream)).is_ok_and(|peer| peer.pid == process::id()) {
            return Err(ListenError::Taken);
        }
        let parents = iter::once(USUAL_PARENT.into()).chain(spare_socket_parents());
        let (listener, socket) = os::first_success(parents, |parent| Self::bind_below(&parent))?;
        sync::spawn("earlyret-listen", move || accept_clients(&socket, admit))
            .inspect_err(|_| listener.close())
            .map_err(ListenError::Thread)?;
        Ok(listener)
    }

    /// Binds under a name of its own, since a JVM in another container may have this pid and this directory.
    fn bind_below(parent: &Path) -> Result<(Self, UnixListener), PlaceError> {
        let parent = PathHandle::open(parent).map_err(|cause| PlaceError::Io { path: parent.into(), cause })?;
        let directory = parent.private_directory(own_directory_name())?.path();
        remove_stale_sockets(&directory);

        let unique = directory.join(format!("{}-{}.sock", process::id(), os::unguessable_name()));
        let bind = || {
            let socket = UnixListener::bind(&unique)?;
            os::set_access(&unique, Access::PrivateFile)?;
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

pub fn usual_socket_path(own_directory: &str, pid: u32) -> PathBuf {
    Path::new(USUAL_PARENT).join(own_directory).join(socket_name(pid))
}

fn socket_name(pid: u32) -> String {
    format!("{pid}.sock")
}

/// A socket is stale if its process is gone and nobody listens. Neither test is enough alone: another JVM may be
/// about to listen, and containers that share `/tmp` do not see each other's processes.
fn remove_stale_sockets(directory: &Path) {
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        let path = entry.path();
        let name = entry.file_name();
        let owner = name.to_str().and_then(|name| name.strip_suffix(".sock")?.split('-').next()?.parse().ok());
        let is_orphan = owner.is_some_and(|pid| pid == process::id() || !is_running(pid));
        if is_orphan && UnixStream::connect(&path).is_err_and(|error| error.kind() == io::ErrorKind::ConnectionRefused)
        {
            let _ = fs::remove_file(path);
        }
    }
}

fn accept_clients(socket: &UnixListener, admit: impl Fn(Socket, Result<u32, Refusal>)) {
    for connection in socket.incoming() {
        let Ok(stream) = connection.map(Socket) else {
            thread::sleep(ACCEPT_BACKOFF);
            continue;
        };
        let user = user_of(&stream);
        admit(stream, user);
    }
}

fn user_of(stream: &Socket) -> Result<u32, Refusal> {
    let uid = peer_of(stream)?.uid;
    if may_control(uid, current_user().uid) { Ok(uid) } else { Err(Refusal::Stranger) }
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
