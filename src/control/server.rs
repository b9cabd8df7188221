//! The agent's end of the socket. Its threads are native ones, so they never keep the JVM alive.

use std::error::Error;
use std::os::unix::net::{UnixListener, UnixStream};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, io, process, thread};

use super::connections::{Connection, ConnectionLimit};
use super::message::{self, Answer, Reply, Request};
use super::{socket_directory, socket_name, wire};
use crate::os::{self, PrivateDirectoryError, Process};

const MAX_CLIENTS: usize = 32;
const MAX_REQUEST_MIB: usize = 1;
const REQUEST_PATIENCE: Duration = Duration::from_secs(5);
const REPLY_PATIENCE: Duration = Duration::from_secs(30);
const CLOSE_PATIENCE: Duration = Duration::from_secs(1);
/// How long to wait for a descriptor or for memory when `accept` has neither.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);
/// A handler runs Java on this stack.
const STACK_BYTES: usize = 4 << 20;

type Handler = dyn Fn(Request, Client) -> Result<Reply, Box<dyn Error>> + Send + Sync;

#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error("cannot open the control socket: {0}")]
    Directory(#[from] PrivateDirectoryError),
    #[error("cannot open the control socket {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

/// Whoever sent a request.
#[derive(Clone, Copy)]
pub struct Client<'a>(&'a UnixStream);

impl Client<'_> {
    pub fn has_left(self) -> bool {
        os::has_hung_up(self.0)
    }
}

pub struct Server {
    path: PathBuf,
    limit: ConnectionLimit,
}

impl Server {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Removes the socket, so that no more clients come, and gives requests that are under way a moment to answer.
    /// Freeing a thread is often what lets the JVM end.
    pub fn close(&self) {
        // One that stays is removed by the next server.
        let _ = fs::remove_file(&self.path);
        let start = Instant::now();
        while self.limit.any_is_busy() && start.elapsed() < CLOSE_PATIENCE {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Opens this process's socket. Each request is handled on a thread of its own, which ends afterwards.
pub fn start(
    handler: impl Fn(Request, Client) -> Result<Reply, Box<dyn Error>> + Send + Sync + 'static,
) -> Result<Server, ServerError> {
    let directory = socket_directory(os::current_user().uid);
    os::create_private_directory(&directory)?;
    remove_stale_sockets(&directory);

    let path = directory.join(socket_name(process::id()));
    let io_error = |cause| ServerError::Io { path: path.clone(), cause };
    let listener = UnixListener::bind(&path).map_err(io_error)?;
    let limit = ConnectionLimit::new(MAX_CLIENTS);
    let server = Server { path: path.clone(), limit: limit.clone() };
    spawn("earlyret-listen", move || accept_clients(&listener, &limit, Arc::new(handler)))
        .inspect_err(|_| server.close())
        .map_err(io_error)?;
    Ok(server)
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

fn accept_clients(listener: &UnixListener, limit: &ConnectionLimit, handler: Arc<Handler>) {
    for connection in listener.incoming() {
        let Ok(stream) = connection.map(Arc::new) else {
            thread::sleep(ACCEPT_BACKOFF);
            continue;
        };
        if let Err(refusal) = admit(&stream, limit, Arc::clone(&handler)) {
            // So short a line fits the new connection's buffer: this does not wait for the client.
            send(&stream, &Answer::Error(refusal.to_string()));
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("only the JVM's own user and root may control it")]
    Stranger,
    #[error("the agent is busy with {MAX_CLIENTS} other requests; try again")]
    Busy,
    #[error("the agent cannot take the request: {0}")]
    Io(#[from] io::Error),
}

fn admit(stream: &Arc<UnixStream>, limit: &ConnectionLimit, handler: Arc<Handler>) -> Result<(), Refusal> {
    if !os::may_control(os::peer_of(stream)?.uid, os::current_user().uid) {
        return Err(Refusal::Stranger);
    }
    let connection = limit.admit(stream).ok_or(Refusal::Busy)?;
    Ok(spawn("earlyret-client", move || serve(&connection, &*handler))?)
}

fn serve(connection: &Connection, handler: &Handler) {
    let request = read_request(connection.stream());
    if !connection.hold() {
        return;
    }
    let answer = match request {
        Ok(request) => handle(request, Client(connection.stream()), handler),
        Err(error) => Answer::Error(format!("cannot read the request: {error}")),
    };
    send(connection.stream(), &answer);
}

fn read_request(stream: &UnixStream) -> Result<Request, Box<dyn Error>> {
    Ok(message::decode(&wire::receive(stream, MAX_REQUEST_MIB, REQUEST_PATIENCE)?)?)
}

fn handle(request: Request, client: Client, handler: &Handler) -> Answer {
    match panic::catch_unwind(AssertUnwindSafe(|| handler(request, client))) {
        Ok(Ok(reply)) => Answer::Reply(reply),
        Ok(Err(error)) => Answer::Error(error.to_string()),
        Err(_) => Answer::Error("internal error in the agent; see the JVM's standard error".into()),
    }
}

fn send(stream: &UnixStream, answer: &Answer) {
    if let Ok(line) = message::encode(answer) {
        // A client that has left needs no answer.
        let _ = wire::send(stream, &line, REPLY_PATIENCE);
    }
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work).map(drop)
}

#[cfg(test)]
mod tests {
    use super::super::client::{self, ClientError};
    use super::*;

    #[test]
    fn outlives_errors_panics_and_a_crowd_of_silent_clients() {
        let server = start(|request, _| match request {
            Request::RemoveAll => Ok(Reply::Removed(Vec::new())),
            Request::Remove { id } => Err(format!("no rule {id}").into()),
            _ => panic!("on purpose"),
        })
        .unwrap();
        let ask = |request| client::ask(process::id(), &request);
        let _silent: Vec<_> = (0..2 * MAX_CLIENTS).map(|_| UnixStream::connect(server.path()).unwrap()).collect();

        assert_eq!(ask(Request::Remove { id: 9 }).unwrap_err().to_string(), "no rule 9");
        assert!(ask(Request::Status).unwrap_err().to_string().contains("internal error"));
        assert!(start(|_, _| Err("second".into())).is_err(), "a live socket was replaced");
        assert_eq!(ask(Request::RemoveAll).unwrap(), Reply::Removed(Vec::new()));

        server.close();
        assert!(matches!(ask(Request::RemoveAll), Err(ClientError::NoSocket(_))));
    }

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
