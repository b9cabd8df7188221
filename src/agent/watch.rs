//! `earlyret watch`: a held rule that lets every call go on, and the lines of the calls that it chooses.

use std::time::Duration;

use super::change::Command;
use super::{Agent, RuleError};
use crate::control::message::{Calls, LastCalls, Reply};
use crate::control::server::Handled;
use crate::engine::{Origin, RuleState, Runtime, Watch};
use crate::report::State;
use crate::rule::ParsedRule;
use crate::sync;

const MAX_REPLY_BYTES: usize = 1 << 20;
const EXIT_PATIENCE: Duration = Duration::from_millis(300);

#[derive(Debug, thiserror::Error)]
#[error("`watch` must be held")]
struct NotHeld;

/// Takes a watch's lines for its client, and drops those that are left when the client has gone.
struct Reader<'a> {
    command: Command<'a>,
    runtime: &'a Runtime,
    rule: &'a RuleState,
    watch: &'a Watch,
    taken: u64,
    lost: u64,
}

impl Command<'_> {
    pub fn watch(self, rule: ParsedRule, as_json: bool) -> Handled {
        let Self { agent, env, client } = self;
        if !client.is_holding() {
            return Err(NotHeld.into());
        }
        let runtime = agent.runtime(env)?;
        let added = self.start(rule, Origin { watch: Some(runtime.new_watch(env, as_json)?), ..self.origin() })?;
        let rules = added.rules.clone();
        let watch = rules[0].origin.watch.as_ref().expect("it has just been given one");
        let mut reader = Reader { command: self, runtime, rule: &rules[0], watch, taken: 0, lost: 0 };
        client.deliver(Reply::Rule(agent.live_reports(env, &rules).remove(0).into()))?;
        client.hold(|| (!reader.is_over()).then(|| Reply::Calls(reader.take(MAX_REPLY_BYTES))));
        // A class that was loaded later has turned it down.
        if let Some(reason) = rules[0].rejection().filter(|_| rules[0].state() == State::Rejected) {
            return Err(RuleError::Rejected { rule: rules[0].text.clone(), reason }.into());
        }
        let is_complete = reader.is_over() && !rules[0].is_removed();
        drop(added);

        let (calls, report) = (reader.take(usize::MAX), agent.rule_reports(env, &rules).remove(0));
        let unfinished = report.fired.saturating_sub(reader.taken + reader.lost);
        Ok(Some(Reply::LastCalls(LastCalls { calls, unfinished, is_complete, rule: report }.into())))
    }
}

impl Agent {
    /// At the JVM's end, since a program's last calls are often those that matter.
    pub(super) fn let_watches_deliver(&self) {
        let rules = self.registry.rules();
        let watches: Vec<_> = rules.iter().filter_map(|rule| rule.origin.watch.as_ref()).collect();
        sync::wait_while(EXIT_PATIENCE, || watches.iter().any(|watch| watch.has_undelivered()));
    }
}

impl Reader<'_> {
    fn is_over(&self) -> bool {
        let is_under_way = |times| self.taken + self.lost < times;
        match self.rule.state() {
            _ if self.rule.is_removed() || self.rule.has_expired() => true,
            State::Armed | State::Waiting => false,
            // The rule is spent as its last call begins.
            State::Spent => !self.rule.rule.clauses.times.is_some_and(is_under_way),
            State::Expired | State::Removed | State::Rejected => true,
        }
    }

    fn take(&mut self, bytes: usize) -> Calls {
        let lines = self.watch.take(bytes);
        self.taken += lines.len() as u64;
        match self.runtime.resume_watch(self.command.env, self.watch) {
            Ok(lost) => self.lost = lost,
            Err(error) => self.rule.note_error("cannot count the calls that it has lost", error),
        }
        Calls { lines, lost: self.lost, error: self.rule.error().map(|(error, _)| error) }
    }
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        self.watch.close();
    }
}
