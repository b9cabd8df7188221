//! The agent in a running JVM: its rules, and everything that adds, removes or reports them.

mod arming;
mod commands;
mod ending;
mod housekeeper;
mod java_api;
mod ledger;
mod life_cycle;
mod natives;
mod raw_api;
mod reporting;
mod threads;
mod unstick;

use std::slice;
use std::sync::{Arc, Mutex, OnceLock};

use arming::Armer;
use ledger::{Entry, Ledger};
pub use life_cycle::{attach, load};

use crate::control::server::Server;
use crate::engine::Engine;
use crate::jvm::{Env, Event, JvmError, JvmResult, Vm};
use crate::log;
use crate::options::Options;
use crate::plan::{Ending, Origin, Tracker};
use crate::report::EngineKind;
use crate::rule::{MAX_RULES, TypedRule};
use crate::session::Session;
use crate::sync::Locking;

static AGENT: OnceLock<Agent> = OnceLock::new();

struct Agent {
    vm: Vm,
    engine: Engine,
    ledger: Ledger,
    /// Without their rules, which are in the ledger.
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

impl Agent {
    /// Returns once the rules are in effect for every class that is loaded. They all start at the same moment.
    fn add_all(&self, env: Env, rules: Vec<(TypedRule, Origin)>) -> JvmResult<Vec<Arc<Entry>>> {
        if rules.is_empty() {
            return Ok(Vec::new());
        }
        self.vm.set_event(Event::ClassPrepare, true, None)?;
        self.vm.set_event(Event::ClassLoad, self.engine.kind == EngineKind::Patch, None)?;
        let seed = self.options.locked().seed;
        // Entered before the sweep, so that a class that is linked meanwhile is met by one or the other.
        let entries: Vec<_> = rules.into_iter().map(|(rule, origin)| self.ledger.enter(rule, origin, seed)).collect();
        if let Err(error) = Armer::new(self).sweep(env, &entries) {
            entries.iter().for_each(|entry| entry.withdraw(&error));
        }
        for tracker in entries.iter().map(|entry| &entry.tracker) {
            if !tracker.origin.at_start && tracker.rejection().is_some() {
                tracker.end(Ending::Withdrawn);
            }
            tracker.open();
        }
        if entries.iter().any(|entry| entry.tracker.deadline.is_some()) {
            housekeeper::wake();
        }
        self.settle(env, &entries);
        Ok(entries)
    }

    /// Adds a rule for a caller who is waiting. One that is rejected leaves nothing armed.
    fn add(&self, env: Env, rule: TypedRule, origin: Origin) -> Result<Arc<Tracker>, RuleError> {
        if self.ledger.live_count() >= MAX_RULES {
            return Err(RuleError::Full);
        }
        let entries = self.add_all(env, vec![(rule, origin)])?;
        let tracker = entries[0].tracker.clone();
        if let Some(reason) = tracker.rejection().filter(|_| tracker.ending() == Some(Ending::Withdrawn)) {
            self.ledger.forget(tracker.id);
            log::info(format_args!("refused {tracker}: {reason}"));
            return Err(RuleError::Rejected { rule: tracker.text.clone(), reason });
        }
        Ok(tracker)
    }

    fn remove_all(&self, env: Env, trackers: &[Arc<Tracker>]) {
        trackers.iter().for_each(|tracker| tracker.remove());
        self.retire_ended(env);
        self.ledger.recently_archived().iter().for_each(|tracker| tracker.compact(env));
    }

    fn remove(&self, env: Env, id: u64) -> Result<Arc<Tracker>, RuleError> {
        let tracker = self.tracker(id)?;
        self.remove_all(env, slice::from_ref(&tracker));
        Ok(tracker)
    }

    fn tracker(&self, id: u64) -> Result<Arc<Tracker>, RuleError> {
        self.ledger.tracker(id).ok_or(RuleError::NoSuchRule(id))
    }

    /// Acts on what arming these rules has brought to light.
    fn settle(&self, env: Env, entries: &[Arc<Entry>]) {
        let trackers = || entries.iter().map(|entry| &entry.tracker);
        if trackers().any(|tracker| tracker.origin.at_start && tracker.rejection().is_some()) {
            self.stop_if_strict(env);
        }
        if trackers().any(|tracker| tracker.ending() == Some(Ending::Withdrawn)) {
            self.retire_ended(env);
        }
    }

    fn retire_ended(&self, env: Env) {
        self.ledger.unindex_ended();
        self.engine.disarm_ended(env);
    }
}
