//! A rule's entry in the report.

use std::collections::BTreeMap;

use super::{Ending, RuleState};
use crate::compile::FailedClause;
use crate::engine::runtime::{Runtime, Totals};
use crate::jvm::Env;
use crate::report::{RuleReport, SiteReport, State};
use crate::rule::{Clauses, Moment};
use crate::sync::Locking;

impl RuleState {
    fn totals_by_method(&self, env: Env, runtime: Option<&Runtime>) -> BTreeMap<String, Totals> {
        let read = runtime.map(|runtime| self.counts.by_method(env, runtime)).transpose();
        read.inspect_err(|error| self.note_error("has counts that cannot be read", error))
            .ok()
            .flatten()
            .unwrap_or_default()
    }

    pub fn totals(&self, env: Env, runtime: Option<&Runtime>) -> Totals {
        self.totals_by_method(env, runtime).into_values().sum()
    }

    pub fn state(&self) -> State {
        let ending = self.ending().or(self.is_replaced().then_some(Ending::Removed));
        let record = self.record.locked();
        match ending {
            Some(Ending::Removed) => State::Removed,
            Some(Ending::Withdrawn) => State::Rejected,
            Some(Ending::Expired) => State::Expired,
            Some(Ending::Spent) => State::Spent,
            None if record.accepted && !(record.rejected && record.methods.is_empty()) => State::Armed,
            None if record.rejected => State::Rejected,
            None => State::Waiting,
        }
    }

    /// Unlike `fired`, this has the firings whose value failed.
    fn firings_taken(&self, env: Env) -> Option<u64> {
        let shared = self.shared.get()?.object(env);
        Some(shared.class().read_named("taken", &shared).ok()?.scalar().ok()?.bits() as u64)
    }

    /// `why_waiting` explains a rule that has met none of its methods.
    pub fn report(&self, env: Env, runtime: Option<&Runtime>, why_waiting: impl FnOnce() -> String) -> RuleReport {
        let (state, by_method) = (self.state(), self.totals_by_method(env, runtime));
        let totals @ Totals { calls, fired, .. } = by_method.values().copied().sum();
        let is_in_force = state.is_in_force();
        let record = self.record.locked();
        let armed = record.methods.iter().filter(|_| state != State::Rejected);
        let site = |(method, &how): (&String, _)| {
            let Totals { calls, fired, .. } = by_method.get(method).copied().unwrap_or_default();
            SiteReport { method: method.clone(), how, calls, fired }
        };
        let sites: Vec<_> = armed.map(site).collect();
        let methods: Vec<_> = sites.iter().map(|site| site.method.clone()).collect();
        let skipped: Vec<_> = record.skipped.iter().map(|(method, reason)| format!("{method}: {reason}")).collect();
        let (error, accepted) = (record.error.clone(), record.accepted);
        let warnings = record.warnings.values().cloned().collect();
        drop(record);
        let why_never_fired = (fired == 0).then(|| match &error {
            Some(error) if state == State::Rejected => format!("it was rejected: {error}"),
            Some(error) => format!("it failed: {error}"),
            None if calls > 0 => why_no_call_fired(totals, self.is_stub),
            None if methods.is_empty() && !skipped.is_empty() => {
                format!("every method was skipped, first {}", skipped[0])
            }
            None if state == State::Expired => "the method was never called before the rule expired".to_owned(),
            None if !accepted => match &self.rule.clauses.caller {
                Some(caller) => format!("no code of {caller} that has been used calls the method"),
                None => why_waiting(),
            },
            None if methods.is_empty() && self.rule.clauses.moment != Moment::Return => {
                "the method was never called: no class that implements it was loaded".to_owned()
            }
            None => {
                let instance = if self.is_for_one_instance { " on that instance" } else { "" };
                why_unmet(&self.rule.clauses) + instance + self.origin.threads.restriction()
            }
        });
        RuleReport {
            id: self.id,
            rule: self.text.clone(),
            state,
            methods,
            skipped,
            calls,
            fired,
            error,
            why_never_fired,
            sites: Some(sites),
            warnings,
            tag: self.origin.tag.clone(),
            held: self.origin.is_held && !self.is_removed() && !self.is_replaced(),
            times_left: self
                .rule
                .clauses
                .times
                .filter(|_| is_in_force)
                .map(|times| times.saturating_sub(self.firings_taken(env).unwrap_or(fired))),
            millis_left: self.time_left().filter(|_| is_in_force).map(|left| left.as_millis() as u64),
            shadowed_by: Vec::new(),
        }
    }
}

fn why_unmet(clauses: &Clauses) -> String {
    let what = match &clauses.moment {
        Moment::Entry => "the method was never called".to_owned(),
        Moment::Return => "no call of the method returned".to_owned(),
        Moment::Throw(class) => format!("no call of the method threw {}", class.as_deref().unwrap_or("anything")),
        Moment::Line(line) => format!("no call of the method came to line {line}"),
    };
    clauses.caller.as_ref().map_or(what.clone(), |caller| format!("{what} in {caller}"))
}

fn why_no_call_fired(Totals { calls, furthest, .. }: Totals, is_stub: bool) -> String {
    let reason = match furthest {
        Some(FailedClause::Condition) => "its condition was never true",
        Some(FailedClause::Thread) => "no matching call came from a thread of that name",
        Some(FailedClause::From) => "its `from` method was never on the stack",
        Some(FailedClause::Count) => "too few calls matched to get past `after` and `every`",
        Some(FailedClause::Chance) => "its chance never came up",
        Some(FailedClause::Timeout) => "none was ended for its timeout",
        Some(FailedClause::Shadowed) | None if is_stub => "a newer stub fired each time",
        Some(FailedClause::Shadowed) | None => "an earlier rule fired each time, or failed",
    };
    format!("in {calls} call(s), {reason}")
}
