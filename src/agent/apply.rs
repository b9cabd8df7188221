//! `earlyret apply`: a set of rules takes the place of those with its tag, at one moment or not at all.
//!
//! Both sets are armed side by side, behind a switch. The old one stays until the command has succeeded, so that the
//! switch can be turned back.

use std::sync::Arc;
use std::time::Duration;

use super::change::Command;
use super::{Agent, RuleError};
use crate::control::message::{Applied, Reply};
use crate::control::server::Handled;
use crate::engine::{Origin, RuleState, Runtime, Switch};
use crate::rule::ParsedRule;
use crate::sync::{self, Turn};

const TURN_PATIENCE: Duration = Duration::from_secs(30);

/// To drop it settles the switch, and ends the set that has lost.
struct Replacement<'a> {
    command: Command<'a>,
    runtime: &'a Runtime,
    switch: Arc<Switch>,
    old: Vec<Arc<RuleState>>,
    new: Vec<Arc<RuleState>>,
    is_confirmed: bool,
    _turn: Turn<'a>,
}

impl Agent {
    /// Those that an `apply` with this tag would replace.
    pub(super) fn tagged(&self, tag: &str) -> Vec<Arc<RuleState>> {
        let is_current = |rule: &Arc<RuleState>| rule.has_tag(tag) && !rule.is_replaced() && !rule.is_pending();
        self.registry.unarchived().into_iter().filter(is_current).collect()
    }
}

impl<'a> Command<'a> {
    pub(super) fn apply(self, rules: Vec<ParsedRule>, tag: String) -> Handled {
        let Self { agent, env, client } = self;
        let (turn, runtime) = (self.await_turn()?, agent.runtime(env)?);
        let (switch, old) = (Arc::new(runtime.new_switch(env)?), agent.tagged(&tag));
        old.iter().for_each(|rule| rule.leave_by(&switch));
        let origin = || Origin { tag: Some(tag.clone()), arrives_by: Some(switch.clone()), ..self.origin() };
        let rules = rules.into_iter().map(|rule| (rule, origin())).collect();
        let mut replacement =
            Replacement { command: self, runtime, switch, old, new: Vec::new(), is_confirmed: false, _turn: turn };

        replacement.new = agent.prepare(env, rules)?;
        agent.engine.republish(env, &replacement.switch);
        agent.open_all(env, &replacement.new);
        self.require_wanted(&replacement.new)?;
        runtime.turn(env, &replacement.switch, true)?;
        self.log_rules("removed, to be replaced,", &replacement.old);
        self.log_rules("added", &replacement.new);
        let (rules, replaced) = (agent.live_reports(env, &replacement.new), agent.rule_reports(env, &replacement.old));
        client.deliver(Reply::Applied(Applied { tag, rules, replaced }))?;

        replacement.is_confirmed = true;
        let added = self.tentative(replacement.new.clone());
        drop(replacement);
        Ok(self.keep_or_hold(added))
    }

    fn await_turn(self) -> Result<Turn<'a>, RuleError> {
        let ask = || self.client.require_waiting().map(|()| Turn::take(&self.agent.is_applying)).transpose();
        Ok(sync::wait_for(TURN_PATIENCE, ask).ok_or(RuleError::OtherApply)??)
    }
}

impl Drop for Replacement<'_> {
    fn drop(&mut self) {
        let (Command { agent, env, .. }, was_on) = (self.command, self.switch.is_on());
        if was_on && !self.is_confirmed {
            // If this fails, publishing the sites anew has the same effect a moment later.
            let _ = self.runtime.turn(env, &self.switch, false);
        }
        self.switch.settle(self.is_confirmed);
        agent.engine.republish(env, &self.switch);
        if !was_on {
            return agent.discard(env, &self.new);
        }
        if self.is_confirmed { &self.old } else { &self.new }.iter().for_each(|rule| rule.give_way());
        agent.wake_timer();
        if !self.is_confirmed {
            [&mut self.new, &mut self.old].into_iter().for_each(|rules| rules.retain(|rule| !rule.is_removed()));
            self.command.log_rules("removed, as its command has ended,", &self.new);
            self.command.log_rules("restored", &self.old);
        }
    }
}
