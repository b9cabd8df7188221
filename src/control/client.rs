//! The command line's end of the socket.

use std::io::{self, ErrorKind};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use super::message::{self, Answer, MessageError, Reply, Request};
use super::wire::{self, WireError};
use super::{socket_directory, socket_name};
use crate::os::{self, Process};

/// Long enough for a rule that retransforms thousands of classes.
const PATIENCE: Duration = Duration::from_secs(60);
const MAX_REPLY_MIB: usize = 1024;

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error("there is no process {0}; `earlyret ps` lists the JVMs")]
    NoProcess(u32),
    #[error(
        "process {0} has no control socket; start the JVM with the agent's `control` option, \
         or run `earlyret attach {0}`"
    )]
    NoSocket(u32),
    #[error("process {pid} belongs to another user (uid {owner}); run this as that user or as root")]
    Foreign { pid: u32, owner: u32 },
    #[error("the control socket of process {pid} is held by another process ({holder})")]
    Impostor { pid: u32, holder: u32 },
    #[error("cannot reach the control socket of process {pid}: {cause}")]
    Unreachable { pid: u32, cause: io::Error },
    #[error("no answer from process {pid}: {cause}")]
    NoAnswer { pid: u32, cause: WireError },
    #[error("cannot read the agent's answer: {0}")]
    Garbled(#[from] MessageError),
    #[error(
        "the agent in process {pid} is of an earlier release, which has no `{command}`; \
         restart that JVM with this release's agent"
    )]
    OlderAgent { pid: u32, command: String },
    /// The agent's own words.
    #[error("{0}")]
    Refused(String),
}

/// Sends one request to the agent in a process, which may be in a container.
pub fn ask(pid: u32, request: &Request) -> Result<Reply, ClientError> {
    let stream = connect(&find_own(pid)?)?;
    let patience = match request {
        Request::Unstick(unstick) => PATIENCE.saturating_add(Duration::from_millis(unstick.timeout_ms)),
        _ => PATIENCE,
    };
    // The agent may refuse a request before reading all of it, and its reason beats a broken pipe.
    let sent = wire::send(&stream, &message::encode(request)?, PATIENCE);
    let line = wire::receive(&stream, MAX_REPLY_MIB, patience)
        .map_err(|unanswered| ClientError::NoAnswer { pid, cause: sent.err().unwrap_or(unanswered) })?;
    match message::decode(&line)? {
        Answer::Reply(reply) => Ok(reply),
        Answer::Error(reason) => Err(refusal(pid, reason)),
    }
}

/// Released agents have only their JSON library's words for a command that they do not know.
fn refusal(pid: u32, reason: String) -> ClientError {
    match reason.strip_prefix("cannot read the request: unknown variant `").and_then(|rest| rest.split_once('`')) {
        Some((command, _)) => ClientError::OlderAgent { pid, command: command.to_owned() },
        None => ClientError::Refused(reason),
    }
}

/// The process, if this user may control it.
pub fn find_own(pid: u32) -> Result<Process, ClientError> {
    let process = Process::find(pid).ok_or(ClientError::NoProcess(pid))?;
    let owner = process.user.uid;
    if os::may_control(os::current_user().uid, owner) { Ok(process) } else { Err(ClientError::Foreign { pid, owner }) }
}

pub fn is_listening(process: &Process) -> bool {
    connect(process).is_ok()
}

fn connect(process: &Process) -> Result<UnixStream, ClientError> {
    let pid = process.pid;
    let unreachable = |cause: io::Error| match cause.kind() {
        ErrorKind::NotFound | ErrorKind::ConnectionRefused => ClientError::NoSocket(pid),
        _ => ClientError::Unreachable { pid, cause },
    };
    let path = process.reach(&socket_directory(process.inner_uid()).join(socket_name(process.inner_pid)));
    // As its owner, since a rootless container does not know the host's root.
    let stream = os::as_user(process.user, || UnixStream::connect(path)).map_err(unreachable)?.map_err(unreachable)?;
    match os::peer_of(&stream).map_err(unreachable)?.pid {
        holder if holder == pid => Ok(stream),
        holder => Err(ClientError::Impostor { pid, holder }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::assert_contains;

    #[test]
    fn explains_the_first_release_s_answer_to_a_newer_command() {
        let answer = "cannot read the request: unknown variant `clock`, expected one of `status`, `add`, `remove`, \
                      `remove_all`, `threads`, `unstick`";
        assert_contains(
            &refusal(7, answer.into()).to_string(),
            "process 7 is of an earlier release, which has no `clock`",
        );
        assert_eq!(refusal(7, "there is no rule 9".into()).to_string(), "there is no rule 9");
    }
}
