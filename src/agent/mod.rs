//! The agent in a running JVM: its rules, and everything that adds, removes or reports them.

mod apply;
mod arming;
mod change;
mod change_log;
mod class_index;
mod clock_api;
mod clock_change;
mod commands;
mod copies;
mod deadlines;
mod ending;
mod hook_natives;
mod housekeeper;
mod inspection;
mod java_api;
mod life_cycle;
mod linking;
mod natives;
mod raw_api;
mod registry;
mod reporting;
mod shadows;
mod standby;
mod stub_api;
mod stub_natives;
mod threads;
mod unstick;
mod watch;
mod watch_natives;

use std::collections::BTreeSet;
use std::slice;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};

use arming::Armer;
use class_index::ClassIndex;
pub use copies::{AGENT_MARK, attach, load, load_by_jar};
use housekeeper::Housekeeper;
use registry::{Entry, RuleRegistry};
use standby::Standby;

use crate::control::server::{ClientLeft, Server};
use crate::deadline::Deadlines;
use crate::engine::{Ending, Engine, Origin, RuleState};
use crate::jvm::{Env, Event, JvmError, JvmResult, Vm};
use crate::log;
use crate::options::Options;
use crate::rule::{MAX_RULES, Moment, ParsedRule, Rule};
use crate::session::Session;
use crate::signature::OBJECT;
use crate::sync::Locking;
use crate::unstick::Unsticker;

const MAX_REJECTIONS_SHOWN: usize = 20;

/// How the JVM's callbacks find the agent.
static AGENT: OnceLock<Agent> = OnceLock::new();

struct Agent {
    vm: Vm,
    engine: Engine,
    registry: RuleRegistry,
    class_index: ClassIndex,
    unsticker: Unsticker,
    /// From the first rule with a `timeout` on.
    deadlines: OnceLock<Deadlines>,
    housekeeper: Housekeeper,
    standby: Standby,
    is_applying: AtomicBool,
    /// Without their rules, which are in the registry.
    options: Mutex<Options>,
    session: OnceLock<Session>,
    server: Mutex<Option<Server>>,
}

#[derive(Debug, thiserror::Error)]
enum RuleError {
    #[error("`{rule}` is rejected: {reason}")]
    Rejected { rule: String, reason: String },
    #[error("{}", .0.iter().map(Self::to_string).collect::<Vec<_>>().join("\n"))]
    Several(Vec<RuleError>),
    #[error("there is no rule {0}")]
    NoSuchRule(u64),
    #[error("no rule has the tag {tag:?}{}", listed_tags(others))]
    NoSuchTag { tag: String, others: BTreeSet<String> },
    #[error("another `apply` has not finished; its command may be stopped, or waiting for its output to be read")]
    OtherApply,
    #[error("another command has removed a rule while this one was adding it")]
    Overtaken,
    #[error(transparent)]
    Left(#[from] ClientLeft),
    #[error("the agent holds {MAX_RULES} rules, which is the limit; remove some")]
    Full,
    #[error(transparent)]
    Jvm(#[from] JvmError),
}

fn listed_tags(tags: &BTreeSet<String>) -> String {
    tags.iter()
        .enumerate()
        .map(|(index, tag)| format!("{} {tag:?}", if index == 0 { "; there is" } else { "," }))
        .collect()
}

fn may_read_jdk_class_files(rule: &Rule) -> bool {
    let holders = match (&rule.clauses.caller, &rule.clauses.moment) {
        (Some(caller), _) => caller.targets(),
        (None, Moment::Line(_)) => vec![rule.target.clone()],
        _ => Vec::new(),
    };
    holders.iter().any(|holder| ["*", "java", "jdk", "sun"].iter().any(|start| holder.class.starts_with(start)))
}

fn states_of(entries: &[Arc<Entry>]) -> Vec<Arc<RuleState>> {
    entries.iter().map(|entry| entry.state.clone()).collect()
}

impl Agent {
    /// Returns once the rules are in effect for every class that is loaded. They all start at the same moment.
    fn add_all(&'static self, env: Env, rules: Vec<(ParsedRule, Origin)>) -> JvmResult<()> {
        let entries = self.arm_all(env, rules)?;
        self.open_all(env, &states_of(&entries));
        self.settle(env, &entries);
        Ok(())
    }

    /// No call meets the rules until they are opened.
    fn arm_all(&'static self, env: Env, rules: Vec<(ParsedRule, Origin)>) -> JvmResult<Vec<Arc<Entry>>> {
        if rules.is_empty() {
            return Ok(Vec::new());
        }
        self.runtime(env)?;
        let reads_marks_from_files = !self.vm.kind().keeps_original_pool();
        if reads_marks_from_files || rules.iter().any(|(parsed, _)| may_read_jdk_class_files(&parsed.rule)) {
            // The first read initialises the JDK's classes for it, which must not happen as one of them is linked.
            env.load_class(OBJECT, None)?.class_file()?;
        }
        if rules.iter().any(|(parsed, _)| parsed.rule.clauses.timeout.is_some()) {
            self.prepare_deadlines(env)?;
        }
        self.vm.set_event(Event::ClassPrepare, true, None)?;
        self.vm.set_event(Event::ClassLoad, true, None)?;
        let seed = self.options.locked().seed;
        // Entered before the sweep, so that a class that is linked meanwhile is met by one or the other.
        let entries: Vec<_> = rules.into_iter().map(|(rule, origin)| self.registry.enter(rule, origin, seed)).collect();
        self.update_standby();
        if let Err(error) = Armer::new(self).sweep(env, &entries) {
            entries.iter().for_each(|entry| entry.withdraw(&error));
        }
        for state in entries.iter().map(|entry| &entry.state) {
            if let Err(error) = state.warn_of_running_frames(env) {
                log::debug(format_args!("{state}: cannot look for calls that are under way: {error}"));
            }
        }
        Ok(entries)
    }

    fn open_all(&'static self, env: Env, states: &[Arc<RuleState>]) {
        for state in states {
            state.open();
            self.engine.announce(env, state);
        }
        if states.iter().any(|state| state.rule.clauses.lifetime.is_some()) {
            self.wake_timer();
        }
    }

    /// Arms rules for a caller who is waiting, who is to open or discard them. If one is rejected, none stays.
    fn prepare(&'static self, env: Env, rules: Vec<(ParsedRule, Origin)>) -> Result<Vec<Arc<RuleState>>, RuleError> {
        self.require_room(rules.len())?;
        let states = states_of(&self.arm_all(env, rules)?);
        let rejection = |state: &Arc<RuleState>| {
            let reason = state.rejection()?;
            log::info(format_args!("refused {state}: {reason}"));
            Some(RuleError::Rejected { rule: state.text.clone(), reason })
        };
        let rejections: Vec<_> = states.iter().filter_map(rejection).take(MAX_REJECTIONS_SHOWN).collect();
        if rejections.is_empty() {
            return Ok(states);
        }
        self.discard(env, &states);
        Err(RuleError::Several(rejections))
    }

    fn require_room(&self, new_rules: usize) -> Result<(), RuleError> {
        if self.registry.live_count() + new_rules > MAX_RULES { Err(RuleError::Full) } else { Ok(()) }
    }

    /// For rules that no call has met.
    fn discard(&'static self, env: Env, states: &[Arc<RuleState>]) {
        for state in states {
            state.end(Ending::Withdrawn);
            self.registry.forget(state.id);
        }
        self.retire_ended(env);
    }

    fn add(&'static self, env: Env, rule: ParsedRule, origin: Origin) -> Result<Arc<RuleState>, RuleError> {
        let mut states = self.prepare(env, vec![(rule, origin)])?;
        self.open_all(env, &states);
        Ok(states.remove(0))
    }

    fn remove(&'static self, env: Env, id: u64) -> Result<Arc<RuleState>, RuleError> {
        let state = self.rule(id)?;
        let stopped = self.engine.remove(env, slice::from_ref(&state));
        self.retire_ended(env);
        Ok(stopped.map(|()| state)?)
    }

    fn rule(&self, id: u64) -> Result<Arc<RuleState>, RuleError> {
        self.registry.rule(id).ok_or(RuleError::NoSuchRule(id))
    }

    /// Acts on what arming these rules has brought to light.
    fn settle(&'static self, env: Env, entries: &[Arc<Entry>]) {
        let states = || entries.iter().map(|entry| &entry.state);
        if states().any(|state| state.origin.at_start && state.rejection().is_some()) {
            self.stop_if_strict(env);
        }
        if states().any(|state| state.ending() == Some(Ending::Withdrawn)) {
            self.retire_ended(env);
        }
    }

    fn retire_ended(&'static self, env: Env) {
        self.registry.unindex_ended().iter().for_each(|entry| self.engine.announce(env, &entry.state));
        self.engine.catch_up(env);
        self.update_deadlines();
        self.update_standby();
    }
}
