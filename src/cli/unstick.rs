//! `earlyret unstick`

use std::process::ExitCode;
use std::time::Duration;

use earlyret::control::client::ClientError;
use earlyret::control::message::{Attempt, Freed, Reply, Request, UnstickEachRequest, UnstickRequest, thread_id};
use earlyret::rule::parse_duration;

use super::remote::{Remote, UnexpectedReply};
use super::{Outcome, output};

/// Make a call that is already running return, or throw, now
///
/// Returns once the call has ended, or says why it cannot be ended. The JVM must have been started with the agent's
/// unstick option.
#[derive(clap::Args)]
pub struct Unstick {
    #[command(flatten)]
    remote: Remote,
    /// Which thread, by name or as '#ID', if several are in the method
    #[arg(long, value_name = "GLOB")]
    thread: Option<String>,
    /// Free every thread that is in the method
    #[arg(long)]
    all: bool,
    /// Free a thread that is blocked reading a socket, by closing that socket
    #[arg(long)]
    close_socket: bool,
    /// Allow finally blocks to be skipped; what they would release stays held
    #[arg(long)]
    skip_finally: bool,
    /// How long to try
    #[arg(long, value_name = "DURATION", default_value = "10s", value_parser = parse_duration)]
    timeout: Duration,
    /// The running method, and what it is to return or throw
    rule: String,
}

impl Unstick {
    pub fn execute(self) -> Outcome {
        let Unstick { remote, thread, all, close_socket, skip_finally, timeout, rule } = self;
        let timeout_ms = timeout.as_millis().try_into().unwrap_or(u64::MAX);
        let is_by_id = thread.as_deref().and_then(thread_id).is_some();
        let unstick = UnstickRequest { rule, thread, skip_finally, timeout_ms };
        let newer = [(all, "--all"), (close_socket, "--close-socket"), (is_by_id, "--thread '#ID'")];
        let Some((_, option)) = newer.into_iter().find(|&(is_given, _)| is_given) else {
            return show(&remote, remote.ask(&Request::Unstick(unstick))?, false);
        };
        let request = Request::UnstickEach(UnstickEachRequest { unstick: unstick.clone(), all, close_socket });
        let lacks_option = ClientError::OlderAgent { pid: remote.pid, command: format!("unstick {option}") };
        let reply = match remote.ask(&request) {
            Err(ClientError::OlderAgent { .. }) if all || close_socket => Err(lacks_option),
            // Such an agent takes it for a name, and a thread may have that name.
            Err(ClientError::OlderAgent { .. }) => match remote.ask(&Request::Unstick(unstick)) {
                Err(ClientError::Refused(reason)) if reason.starts_with("no live thread") => Err(lacks_option),
                reply => reply,
            },
            reply => reply,
        };
        show(&remote, reply?, all)
    }
}

fn show(remote: &Remote, reply: Reply, all: bool) -> Outcome {
    match reply {
        Reply::Freed(freed) => show_one(remote, &freed, None),
        Reply::Attempts(attempts) if all => show_all(remote, &attempts),
        Reply::Attempts(mut attempts) => match attempts.pop().ok_or(UnexpectedReply)? {
            Attempt { error: Some(error), .. } => Err(ClientError::Refused(error).into()),
            Attempt { thread, method, closed_socket, .. } => show_one(remote, &Freed { thread, method }, closed_socket),
        },
        _ => Err(UnexpectedReply.into()),
    }
}

fn show_one(remote: &Remote, freed: &Freed, closed_socket: Option<String>) -> Outcome {
    let thread = format!("\"{}\"", freed.thread);
    remote.show(freed, |freed| vec![freed_line(&thread, &freed.method, closed_socket.as_deref())])
}

fn show_all(remote: &Remote, attempts: &[Attempt]) -> Outcome {
    let freed = attempts.iter().filter(|attempt| attempt.error.is_none());
    let line =
        |it: &Attempt| freed_line(&format!("\"{}\" #{}", it.thread, it.id), &it.method, it.closed_socket.as_deref());
    remote.show(&attempts, |_| freed.map(line).collect())?;
    let mut status = ExitCode::SUCCESS;
    for (id, error) in attempts.iter().filter_map(|attempt| Some((attempt.id, attempt.error.as_ref()?))) {
        output::error(format_args!("#{id}: {error}"));
        status = ExitCode::FAILURE;
    }
    Ok(status)
}

fn freed_line(thread: &str, method: &str, closed_socket: Option<&str>) -> String {
    let closed = closed_socket.map(|socket| format!(", and closed {socket}")).unwrap_or_default();
    format!("freed thread {thread} from {method}{closed}")
}
