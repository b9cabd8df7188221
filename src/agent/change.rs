//! Changes that a client makes. Each stands only once its command has succeeded, or for as long as it holds it.

use std::slice;
use std::sync::Arc;

use super::{Agent, RuleError};
use crate::control::message::{Counts, Reply};
use crate::control::server::{Client, Handled};
use crate::engine::{Origin, RuleState};
use crate::jvm::Env;
use crate::rule::ParsedRule;

/// A client's request, on a thread that is attached to the JVM.
#[derive(Clone, Copy)]
pub(super) struct Command<'a> {
    pub agent: &'static Agent,
    pub env: Env<'a>,
    pub client: &'a Client,
}

/// Rules in force, which are removed when this is dropped.
pub(super) struct Tentative<'a> {
    command: Command<'a>,
    pub rules: Vec<Arc<RuleState>>,
}

impl Tentative<'_> {
    fn keep(mut self) {
        self.rules.clear();
    }

    /// Whether other commands have removed or replaced them all.
    pub fn are_gone(&self) -> bool {
        self.rules.iter().all(|rule| rule.is_removed() || rule.grace_ends().is_some())
    }
}

impl Drop for Tentative<'_> {
    fn drop(&mut self) {
        // Those that another `apply` has replaced end by themselves, and calls that are under way may need them.
        self.rules.retain(|rule| rule.grace_ends().is_none());
        if !self.rules.is_empty() {
            // A failure is on the rule and in the log, and the rule is disarmed all the same.
            let _ = self.command.take_out(&self.rules, "removed, as its command has ended,");
        }
    }
}

impl<'a> Command<'a> {
    pub fn origin(self) -> Origin {
        Origin { is_held: self.client.is_holding(), ..Origin::default() }
    }

    /// Puts a rule in force, unless the client has left by the time that it is armed.
    pub fn start(self, rule: ParsedRule, origin: Origin) -> Result<Tentative<'a>, RuleError> {
        let Self { agent, env, .. } = self;
        let rules = agent.prepare(env, vec![(rule, origin)])?;
        self.require_wanted(&rules).inspect_err(|_| agent.discard(env, &rules))?;
        let started = self.tentative(rules);
        agent.open_all(env, &started.rules);
        self.log_rules("added", &started.rules);
        Ok(started)
    }

    /// The last step before prepared rules take effect.
    pub fn require_wanted(self, rules: &[Arc<RuleState>]) -> Result<(), RuleError> {
        self.client.require_waiting()?;
        if rules.iter().any(|rule| rule.is_removed()) { Err(RuleError::Overtaken) } else { Ok(()) }
    }

    pub fn tentative(self, rules: Vec<Arc<RuleState>>) -> Tentative<'a> {
        Tentative { command: self, rules }
    }

    pub fn add(self, rule: ParsedRule) -> Handled {
        let added = self.start(rule, self.origin())?;
        let mut reports = self.agent.live_reports(self.env, &added.rules);
        self.client.deliver(Reply::Rule(reports.remove(0).into()))?;
        Ok(self.keep_or_hold(added))
    }

    pub fn keep_or_hold(self, added: Tentative) -> Option<Reply> {
        let Self { agent, env, client } = self;
        if !client.is_holding() {
            added.keep();
            return None;
        }
        let counts = |rule: &Arc<RuleState>| {
            let totals = rule.totals(env, agent.engine.runtime());
            Counts { id: rule.id, state: rule.state(), calls: totals.calls, fired: totals.fired }
        };
        client.hold(|| (!added.are_gone()).then(|| Reply::Counts(added.rules.iter().map(counts).collect())));
        let rules = added.rules.clone();
        drop(added);
        Some(Reply::Removed(agent.rule_reports(env, &rules)))
    }

    pub fn remove_one(self, id: u64) -> Handled {
        self.remove(slice::from_ref(&self.agent.rule(id)?), || Err(RuleError::NoSuchRule(id)))
    }

    pub fn remove_tagged(self, tag: &str) -> Handled {
        let (tagged, others): (Vec<_>, _) =
            self.agent.registry.unarchived().into_iter().partition(|rule| rule.has_tag(tag));
        let tags = others.iter().filter(|rule| !rule.is_replaced()).filter_map(|rule| rule.origin.tag.clone());
        self.remove(&tagged, || Err(RuleError::NoSuchTag { tag: tag.to_owned(), others: tags.collect() }))
    }

    pub fn remove_all(self) -> Handled {
        self.remove(&self.agent.registry.unarchived(), || Ok(()))
    }

    fn remove(self, rules: &[Arc<RuleState>], if_none: impl FnOnce() -> Result<(), RuleError>) -> Handled {
        self.client.require_waiting()?;
        let removed = self.take_out(rules, "removed")?;
        if removed.is_empty() {
            if_none()?;
        }
        Ok(Some(Reply::Removed(self.agent.rule_reports(self.env, &removed))))
    }

    /// Gives those that nobody has been told were gone.
    fn take_out(self, rules: &[Arc<RuleState>], verb: &str) -> Result<Vec<Arc<RuleState>>, RuleError> {
        let stopped = self.agent.engine.remove(self.env, rules);
        self.agent.disarm_or_leave_to_later();
        stopped?;
        let is_news = |rule: &&Arc<RuleState>| self.agent.registry.archive(rule.id) && !rule.has_given_way();
        let removed: Vec<_> = rules.iter().filter(is_news).cloned().collect();
        self.log_rules(verb, &removed);
        Ok(removed)
    }
}
