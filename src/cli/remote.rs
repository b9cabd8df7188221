//! What the commands that talk to a running agent share.

use earlyret::control::client::{self, ClientError};
use earlyret::control::message::{Reply, Request};
use earlyret::report::{ClockReport, RuleReport};
use serde::Serialize;

use super::{Outcome, output};

#[derive(clap::Args)]
pub struct Remote {
    /// The JVM's process id, as `earlyret ps` lists it
    pid: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("the agent's answer does not fit the request")]
pub struct UnexpectedReply;

impl Remote {
    pub fn ask(&self, request: &Request) -> Result<Reply, ClientError> {
        client::ask(self.pid, request)
    }

    pub fn show<T: Serialize>(&self, answer: &T, as_lines: impl FnOnce(&T) -> Vec<String>) -> Outcome {
        if self.json { output::json(answer) } else { output::lines(as_lines(answer)) }
    }
}

/// The lines below a rule: what it covers, and what is wrong with it.
pub fn rule_details(rule: &RuleReport) -> Vec<String> {
    let covered = output::indented("", &rule.methods);
    let warnings = output::indented("warning: ", &rule.warnings);
    [covered, output::indented("skipped ", &rule.skipped), warnings, output::indented("error: ", &rule.error)].concat()
}

pub fn clock_lines(clock: &ClockReport) -> Vec<String> {
    let heading = format!("clock {}, now {}", clock.spec, clock.now);
    [vec![heading], output::indented("does not reach ", &clock.uncovered)].concat()
}
