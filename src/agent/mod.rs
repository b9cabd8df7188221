//! The agent in a running JVM: its rules, and everything that adds, removes or reports them.

mod arming;
mod class_index;
mod clock_api;
mod commands;
mod ending;
mod hook_natives;
mod housekeeper;
mod java_api;
mod life_cycle;
mod linking;
mod natives;
mod raw_api;
mod registry;
mod reporting;
mod stub_api;
mod stub_natives;
mod threads;
mod unstick;

use std::slice;
use std::sync::{Arc, Mutex, OnceLock};

use arming::Armer;
use class_index::ClassIndex;
use housekeeper::Housekeeper;
pub use life_cycle::{attach, load};
use registry::{Entry, RuleRegistry};

use crate::control::server::Server;
use crate::engine::{Ending, Engine, Origin, RuleState};
use crate::jvm::{Env, Event, JvmError, JvmResult, Vm};
use crate::log;
use crate::options::Options;
use crate::rule::{MAX_RULES, Moment, ParsedRule, Rule};
use crate::session::Session;
use crate::signature::OBJECT;
use crate::sync::Locking;
use crate::unstick::Unsticker;

/// How the JVM's callbacks find the agent.
static AGENT: OnceLock<Agent> = OnceLock::new();

struct Agent {
    vm: Vm,
    engine: Engine,
    registry: RuleRegistry,
    class_index: ClassIndex,
    unsticker: Unsticker,
    housekeeper: Housekeeper,
    /// Without their rules, which are in the registry.
    options: Mutex<Options>,
    session: OnceLock<Session>,
    server: Mutex<Option<Server>>,
}

#[derive(Debug, thiserror::Error)]
enum RuleError {
    #[error("`{rule}` is rejected: {reason}")]
    Rejected { rule: String, reason: String },
    #[error("there is no rule {0}")]
    NoSuchRule(u64),
    #[error("the agent holds {MAX_RULES} rules, which is the limit; remove some")]
    Full,
    #[error(transparent)]
    Jvm(#[from] JvmError),
}

fn may_read_jdk_class_files(rule: &Rule) -> bool {
    let holders = match (&rule.clauses.caller, &rule.clauses.moment) {
        (Some(caller), _) => caller.targets(),
        (None, Moment::Line(_)) => vec![rule.target.clone()],
        _ => Vec::new(),
    };
    holders.iter().any(|holder| ["*", "java", "jdk", "sun"].iter().any(|start| holder.class.starts_with(start)))
}

impl Agent {
    /// Returns once the rules are in effect for every class that is loaded. They all start at the same moment.
    fn add_all(&'static self, env: Env, rules: Vec<(ParsedRule, Origin)>) -> JvmResult<Vec<Arc<Entry>>> {
        if rules.is_empty() {
            return Ok(Vec::new());
        }
        self.runtime(env)?;
        if rules.iter().any(|(parsed, _)| may_read_jdk_class_files(&parsed.rule)) {
            // The first read initialises the JDK's classes for it, which must not happen as one of them is linked.
            env.load_class(OBJECT, None)?.class_file()?;
        }
        self.vm.set_event(Event::ClassPrepare, true, None)?;
        self.vm.set_event(Event::ClassLoad, true, None)?;
        let seed = self.options.locked().seed;
        // Entered before the sweep, so that a class that is linked meanwhile is met by one or the other.
        let entries: Vec<_> = rules.into_iter().map(|(rule, origin)| self.registry.enter(rule, origin, seed)).collect();
        if let Err(error) = Armer::new(self).sweep(env, &entries) {
            entries.iter().for_each(|entry| entry.withdraw(&error));
        }
        for state in entries.iter().map(|entry| &entry.state) {
            if !state.origin.at_start && state.rejection().is_some() {
                state.end(Ending::Withdrawn);
            }
            state.open();
            self.engine.announce(env, state);
            if let Err(error) = state.warn_of_running_frames(env) {
                log::debug(format_args!("{state}: cannot look for calls that are under way: {error}"));
            }
        }
        if entries.iter().any(|entry| entry.state.rule.clauses.lifetime.is_some()) {
            self.wake_timer();
        }
        self.settle(env, &entries);
        Ok(entries)
    }

    /// Adds a rule for a caller who is waiting. One that is rejected leaves nothing armed.
    fn add(&'static self, env: Env, rule: ParsedRule, origin: Origin) -> Result<Arc<RuleState>, RuleError> {
        if self.registry.live_count() >= MAX_RULES {
            return Err(RuleError::Full);
        }
        let entries = self.add_all(env, vec![(rule, origin)])?;
        let state = entries[0].state.clone();
        if let Some(reason) = state.rejection().filter(|_| state.ending() == Some(Ending::Withdrawn)) {
            self.registry.forget(state.id);
            log::info(format_args!("refused {state}: {reason}"));
            return Err(RuleError::Rejected { rule: state.text.clone(), reason });
        }
        Ok(state)
    }

    fn remove_all(&self, env: Env, states: &[Arc<RuleState>]) {
        self.engine.remove(env, states);
        self.retire_ended(env);
    }

    fn remove(&self, env: Env, id: u64) -> Result<Arc<RuleState>, RuleError> {
        let state = self.rule(id)?;
        self.remove_all(env, slice::from_ref(&state));
        Ok(state)
    }

    fn rule(&self, id: u64) -> Result<Arc<RuleState>, RuleError> {
        self.registry.rule(id).ok_or(RuleError::NoSuchRule(id))
    }

    /// Acts on what arming these rules has brought to light.
    fn settle(&self, env: Env, entries: &[Arc<Entry>]) {
        let states = || entries.iter().map(|entry| &entry.state);
        if states().any(|state| state.origin.at_start && state.rejection().is_some()) {
            self.stop_if_strict(env);
        }
        if states().any(|state| state.ending() == Some(Ending::Withdrawn)) {
            self.retire_ended(env);
        }
    }

    fn retire_ended(&self, env: Env) {
        self.registry.unindex_ended().iter().for_each(|entry| self.engine.announce(env, &entry.state));
        self.engine.catch_up(env);
    }
}
