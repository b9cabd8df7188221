//! The command line's end of a connection.

use std::io::{self, BufReader};
use std::time::{Duration, Instant};

use super::message::{self, Answer, GO_ON, MessageError, Question, Reply, Request};
use super::wire::{self, WireError};
use crate::os::{self, ConnectError, Socket};

const MAX_REPLY_MIB: usize = 1024;

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error(transparent)]
    Connect(#[from] ConnectError),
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

/// A connection on which the agent has answered. To drop it takes back any change that is held or not confirmed.
pub struct Exchange {
    pid: u32,
    reader: BufReader<Socket>,
    patience: Duration,
}

impl Exchange {
    /// Sends a request to the agent in a process, which may be in a container.
    pub fn start(pid: u32, request: Request, patience: Duration) -> Result<(Self, Reply), ClientError> {
        let stream = os::connect_to_agent(pid)?;
        let line = message::encode(&Question { request, confirms: true })?;
        // The agent may refuse a request before reading all of it, and its reason beats a broken pipe.
        let unsent = wire::send(&stream, &line, patience).err();
        let mut exchange = Self { pid, reader: BufReader::new(stream), patience };
        match (exchange.receive(), unsent) {
            (Err(ClientError::NoAnswer { .. }), Some(cause)) => Err(ClientError::NoAnswer { pid, cause }),
            (reply, _) => Ok((exchange, reply?)),
        }
    }

    /// Lets the change stand, and exits with success at once, so that a kill can hardly come between the two.
    pub fn confirm_and_exit(self) -> ! {
        self.go_on();
        os::exit_at_once(0)
    }

    /// Lets a held change stand, until SIGINT or SIGTERM comes.
    pub fn confirm_hold(&self) -> io::Result<()> {
        self.go_on();
        self.reader.get_ref().stop_sending_on_signal()
    }

    /// Asks how a held change stands, after the pause. Its end is told at once.
    pub fn progress(&mut self, pause: Duration) -> Result<Reply, ClientError> {
        if wire::available(&mut self.reader, Instant::now(), pause).is_err() {
            self.go_on();
        }
        self.receive()
    }

    fn go_on(&self) {
        // It fails only once the change has ended, or on an agent of the first release, which needs no confirmation.
        let _ = wire::send(self.reader.get_ref(), &[GO_ON], self.patience);
    }

    fn receive(&mut self) -> Result<Reply, ClientError> {
        let line = wire::receive(&mut self.reader, MAX_REPLY_MIB, self.patience)
            .map_err(|cause| ClientError::NoAnswer { pid: self.pid, cause })?;
        match message::decode(&line)? {
            Answer::Reply(reply) => Ok(reply),
            Answer::Error(reason) => Err(refusal(self.pid, reason)),
        }
    }
}

/// Agents have only their JSON library's words for a command that they do not know.
fn refusal(pid: u32, reason: String) -> ClientError {
    let unknown = reason.strip_prefix("cannot read the request: unknown variant `");
    let command = match unknown.and_then(|rest| rest.split_once('`')) {
        None => return ClientError::Refused(reason),
        Some(("hold", _)) => "--hold",
        Some(("remove_tag", _)) => "remove --tag",
        Some(("dry_run", _)) => "--dry-run",
        Some(("methods", _)) => "methods --pid",
        Some((command, _)) => command,
    };
    ClientError::OlderAgent { pid, command: command.to_owned() }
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
