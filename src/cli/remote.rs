//! What the commands that talk to a running agent share.

use std::time::Duration;

use earlyret::control::client::{ClientError, Exchange};
use earlyret::control::message::{Reply, Request, UnstickEachRequest};
use earlyret::report::{ClockReport, RuleReport, State};
use earlyret::rule::{parse_duration, parse_rule};
use serde::Serialize;

use super::{Outcome, output};

const DEFAULT_WAIT: &str = "60s";

#[derive(clap::Args)]
pub struct Remote {
    /// The JVM's process id, as `earlyret ps` lists it
    pub pid: u32,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// How long to wait for the agent's answer
    #[arg(long, value_name = "DURATION", default_value = DEFAULT_WAIT, value_parser = parse_duration)]
    wait: Duration,
}

#[derive(Debug, thiserror::Error)]
#[error("the agent's answer does not fit the request")]
pub struct UnexpectedReply;

#[derive(Debug, thiserror::Error)]
pub enum ChangeError {
    #[error(transparent)]
    Client(#[from] ClientError),
    #[error("{0}; nothing is changed")]
    Unchanged(ClientError),
    #[error("{0}; the rules may be gone already, and will not go later: see `earlyret status`")]
    PerhapsRemoved(ClientError),
    #[error("{0}; its agent is of an earlier release, and may still make the change: see `earlyret status`")]
    PerhapsLater(ClientError),
    #[error("{0}\nthe agent in that JVM is of an earlier release, which may not know all of this rule's words")]
    NewerRule(ClientError),
}

impl Remote {
    /// For a command that has options of its own for the pid and the output.
    pub fn of(pid: u32) -> Self {
        Self { pid, json: false, wait: parse_duration(DEFAULT_WAIT).expect("it is a duration") }
    }

    pub fn ask(&self, request: &Request) -> Result<Reply, ClientError> {
        let patience = match request {
            Request::Unstick(unstick) | Request::UnstickEach(UnstickEachRequest { unstick, .. }) => {
                self.wait.saturating_add(Duration::from_millis(unstick.timeout_ms))
            }
            _ => self.wait,
        };
        Ok(Exchange::start(self.pid, request.clone(), patience)?.1)
    }

    /// Asks for a change. One that adds anything is taken back unless the exchange is confirmed.
    pub fn change(&self, request: &Request) -> Result<(Exchange, Reply), ChangeError> {
        // The first release carries out a request however late it reads it, so it gets none while it is stopped.
        let is_first_release = match self.ask(&Request::Version) {
            Ok(_) => false,
            Err(ClientError::OlderAgent { .. }) => true,
            Err(error @ ClientError::NoAnswer { .. }) => return Err(ChangeError::Unchanged(error)),
            Err(error) => return Err(error.into()),
        };
        Exchange::start(self.pid, request.clone(), self.wait).map_err(|error| match (&error, request) {
            (ClientError::NoAnswer { .. }, _) if is_first_release => ChangeError::PerhapsLater(error),
            (ClientError::NoAnswer { .. }, _) if request.is_removal() => ChangeError::PerhapsRemoved(error),
            (ClientError::NoAnswer { .. }, _) => ChangeError::Unchanged(error),
            (ClientError::Refused(_), Request::Add { rule }) if is_first_release && parse_rule(rule).is_ok() => {
                ChangeError::NewerRule(error)
            }
            _ => error.into(),
        })
    }

    pub fn show<T: Serialize>(&self, answer: &T, as_lines: impl FnOnce(&T) -> Vec<String>) -> Outcome {
        if self.json { output::json(answer) } else { output::lines(as_lines(answer)) }
    }
}

pub fn added_lines(rule: &RuleReport) -> Vec<String> {
    [vec![format!("{}  {}  {}", rule.id, rule.state, rule.rule)], explained_details(rule)].concat()
}

/// With the reason why a rule is waiting.
pub fn explained_details(rule: &RuleReport) -> Vec<String> {
    let why_waiting = rule.why_never_fired.as_ref().filter(|_| rule.state == State::Waiting);
    [rule_details(rule), output::indented("so far: ", why_waiting)].concat()
}

pub fn removed_lines(rules: &[RuleReport]) -> Vec<String> {
    let line = |it: &RuleReport| format!("{}  removed  {}  (calls {}, fired {})", it.id, it.rule, it.calls, it.fired);
    rules.iter().map(line).collect()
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
