//! `earlyret unstick`

use std::time::Duration;

use earlyret::control::message::{Reply, Request, UnstickRequest};
use earlyret::rule::parse_duration;

use super::Outcome;
use super::remote::{Remote, UnexpectedReply};

/// Make a call that is already running return, or throw, now
///
/// Returns once the call has ended, or says why it cannot be ended. The JVM must have been started with the agent's
/// unstick option.
#[derive(clap::Args)]
pub struct Unstick {
    #[command(flatten)]
    remote: Remote,
    /// Which thread, by name, if several are in the method
    #[arg(long, value_name = "GLOB")]
    thread: Option<String>,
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
        let Unstick { remote, thread, skip_finally, timeout, rule } = self;
        let timeout_ms = timeout.as_millis().try_into().unwrap_or(u64::MAX);
        let request = Request::Unstick(UnstickRequest { rule, thread, skip_finally, timeout_ms });
        let Reply::Freed(freed) = remote.ask(&request)? else {
            return Err(UnexpectedReply.into());
        };
        remote.show(&freed, |freed| vec![format!("freed thread \"{}\" from {}", freed.thread, freed.method)])
    }
}
