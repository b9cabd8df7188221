//! The agent's end of a connection. Its threads are native ones, so they never keep the JVM alive.

use std::error::Error;
use std::fmt::Display;
use std::io::BufReader;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::connections::{Connection, ConnectionLimit, Kind};
use super::message::{self, Answer, GO_ON, Question, Reply, Request};
use super::wire;
use crate::os::{ListenError, Listener, Socket};
use crate::sync;

const MAX_CLIENTS: usize = 32;
const MAX_REQUEST_MIB: usize = 1;
const REQUEST_PATIENCE: Duration = Duration::from_secs(5);
const REPLY_PATIENCE: Duration = Duration::from_secs(30);
const CLOSE_PATIENCE: Duration = Duration::from_secs(1);
const EXIT_PATIENCE_MILLIS: i32 = 200;

/// The last line to send, unless the handler has sent that itself.
pub type Handled = Result<Option<Reply>, Box<dyn Error>>;

type Handler = dyn Fn(Request, &Client) -> Handled + Send + Sync;

/// Whoever sent a request.
#[derive(Clone)]
pub struct Client {
    pub uid: u32,
    stream: Arc<Socket>,
    confirms: bool,
    is_holding: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("the command has ended")]
pub struct ClientLeft;

impl Client {
    pub fn has_left(&self) -> bool {
        self.stream.has_hung_up()
    }

    /// The last step before a change takes effect: a command that has failed must change nothing later.
    pub fn require_waiting(&self) -> Result<(), ClientLeft> {
        if self.has_left() { Err(ClientLeft) } else { Ok(()) }
    }

    /// Whether its change is to end when it does.
    pub fn is_holding(&self) -> bool {
        self.is_holding
    }

    /// Tells the client of a change that is in force. An error means that the change is to be taken back.
    pub fn deliver(&self, reply: Reply) -> Result<(), ClientLeft> {
        let process = self.stream.peer_process();
        send(&self.stream, &Answer::Reply(reply))?;
        if !self.confirms {
            return Ok(());
        } else if self.is_holding {
            return self.await_go_on();
        }
        // Confirming is the command's last step, and little should come between that and its exit.
        self.stream.await_hang_up();
        self.await_go_on()?;
        if process.is_some_and(|process| process.was_killed(EXIT_PATIENCE_MILLIS)) { Err(ClientLeft) } else { Ok(()) }
    }

    /// Answers each time that the client asks, until it ends or `progress` says that the change has.
    pub fn hold(&self, mut progress: impl FnMut() -> Option<Reply>) {
        while let Some(reply) = self.await_go_on().ok().and_then(|()| progress()) {
            if send(&self.stream, &Answer::Reply(reply)).is_err() {
                return;
            }
        }
    }

    fn await_go_on(&self) -> Result<(), ClientLeft> {
        let mut one_byte = BufReader::with_capacity(1, &*self.stream);
        let goes_on = matches!(wire::available(&mut one_byte, Instant::now(), Duration::MAX), Ok([GO_ON]));
        goes_on.then_some(()).ok_or(ClientLeft)
    }
}

pub struct Server {
    listener: Listener,
    limit: ConnectionLimit,
}

impl Server {
    pub fn path(&self) -> &Path {
        self.listener.path()
    }

    /// Removes the socket, so that no more clients come, and gives requests that are under way a moment to answer.
    /// Freeing a thread is often what lets the JVM end.
    pub fn close(&self) {
        self.listener.close();
        sync::wait_while(CLOSE_PATIENCE, || self.limit.any_awaits_answer());
    }
}

/// Opens this process's socket. Each request is handled on a thread of its own, which ends afterwards.
pub fn start(handler: impl Fn(Request, &Client) -> Handled + Send + Sync + 'static) -> Result<Server, ListenError> {
    let (limit, handler) = (ConnectionLimit::new(MAX_CLIENTS), Arc::new(handler));
    let shared = limit.clone();
    let listener = Listener::start(move |stream, user| {
        let uid = match user {
            Ok(uid) => uid,
            Err(refusal) => return refuse(&stream, refusal),
        };
        let stream = Arc::new(stream);
        let (connection, handler) = (shared.admit(&stream), Arc::clone(&handler));
        if let Err(error) = sync::spawn("earlyret-client", move || serve(&connection, uid, &*handler)) {
            refuse(&stream, format_args!("the agent cannot take the request: {error}"));
        }
    })?;
    Ok(Server { listener, limit })
}

/// So short a line fits the connection's buffer: this does not wait for the client.
fn refuse(stream: &Socket, reason: impl Display) {
    // A client that has left needs no answer.
    let _ = send(stream, &Answer::Error(reason.to_string()));
}

fn serve(connection: &Connection, uid: u32, handler: &Handler) {
    let stream = connection.stream();
    let Question { request, confirms } = match read_question(stream) {
        Ok(question) => question,
        Err(error) => return refuse(stream, format_args!("cannot read the request: {error}")),
    };
    let (kind, request) = match request {
        Request::Hold { change } => (Kind::Lasting, *change),
        _ if request.is_removal() || request == Request::Version => (Kind::Removing, request),
        other => (Kind::Ordinary, other),
    };
    if let Err(crowded) = connection.become_of(kind) {
        return refuse(stream, crowded);
    }
    let client = Client { uid, stream: Arc::clone(stream), confirms, is_holding: kind == Kind::Lasting };
    match panic::catch_unwind(AssertUnwindSafe(|| handler(request, &client))) {
        Ok(Ok(None)) => {}
        Ok(Ok(Some(reply))) => drop(send(stream, &Answer::Reply(reply))),
        Ok(Err(error)) => refuse(stream, error),
        Err(_) => refuse(stream, "internal error in the agent; see the JVM's standard error"),
    }
}

fn read_question(stream: &Socket) -> Result<Question, Box<dyn Error>> {
    Ok(message::decode(&wire::receive(&mut BufReader::new(stream), MAX_REQUEST_MIB, REQUEST_PATIENCE)?)?)
}

fn send(stream: &Socket, answer: &Answer) -> Result<(), ClientLeft> {
    let line = message::encode(answer).map_err(|_| ClientLeft)?;
    wire::send(stream, &line, REPLY_PATIENCE).map_err(|_| ClientLeft)
}

#[cfg(test)]
mod tests {
    use std::process;

    use super::super::client::{ClientError, Exchange};
    use super::*;
    use crate::os::ConnectError;

    #[test]
    fn outlives_errors_panics_and_a_crowd_of_silent_clients() {
        let server = start(|request, _| match request {
            Request::RemoveAll => Ok(Some(Reply::Removed(Vec::new()))),
            Request::Remove { id } => Err(format!("no rule {id}").into()),
            _ => panic!("on purpose"),
        })
        .unwrap();
        let ask = |request| Exchange::start(process::id(), request, Duration::from_secs(60)).map(|(_, reply)| reply);
        let _silent: Vec<_> = (0..2 * MAX_CLIENTS).map(|_| Socket::connect(server.path()).unwrap()).collect();

        assert_eq!(ask(Request::Remove { id: 9 }).unwrap_err().to_string(), "no rule 9");
        assert!(ask(Request::Status).unwrap_err().to_string().contains("internal error"));
        assert!(start(|_, _| Err("second".into())).is_err(), "a live socket was replaced");
        assert_eq!(ask(Request::RemoveAll).unwrap(), Reply::Removed(Vec::new()));

        server.close();
        assert!(matches!(ask(Request::RemoveAll), Err(ClientError::Connect(ConnectError::NoSocket(_)))));
    }
}
