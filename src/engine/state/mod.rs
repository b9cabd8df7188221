//! A rule in a running JVM, shared by all the methods that it covers: whether it is in force, and what it has done.

mod callers;
mod counts;
mod origin;
mod record;
mod replacement;
mod report;

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

pub use callers::CallStack;
use callers::{Callers, SuperCallers};
use counts::Counts;
pub use origin::{Origin, Threads};
use record::Record;
pub use record::Warning;
pub(super) use replacement::Presence;

use super::Engine;
use super::runtime::{Runtime, Switch};
use crate::check::Given;
use crate::jvm::{Env, Global, JvmResult};
use crate::rule::{ParsedRule, Rule};
use crate::sync::{Locking, get_or_try_init};

/// Reading the clock costs many times what a call does, so calls do that only this near to a deadline. The thread that
/// tells them to start has as long to be late.
const EXPIRY_MARGIN: Duration = Duration::from_secs(5);

pub struct RuleState {
    pub id: u64,
    pub text: String,
    pub rule: Rule,
    pub origin: Origin,
    pub super_callers: SuperCallers,
    /// Made by `EarlyReturn.on`. These two outlast the objects that were given.
    pub is_stub: bool,
    pub is_for_one_instance: bool,
    pub(super) counts: Counts,
    deadline: Option<Instant>,
    seed: u64,
    life: Mutex<Life>,
    /// What compiled code knows of the rule. Most of a long file's rules never need it.
    shared: OnceLock<Global>,
    callers: Callers,
    record: Mutex<Record>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Spent,
    Expired,
    Removed,
    /// Rejected as a whole, not just for one loader's class.
    Withdrawn,
}

#[derive(Default)]
struct Life {
    /// Set once all the loaded methods are armed, so that the rule starts on all at once.
    is_open: bool,
    ending: Option<Ending>,
    /// Also for a rule that had ended already, whose calls may still be waiting out a `delay`.
    is_removed: bool,
    /// Where other rules take its place.
    leaves_by: Option<Arc<Switch>>,
    grace_ends: Option<Instant>,
}

/// As the hook's `State` numbers them.
#[derive(Clone, Copy)]
enum Status {
    NotYetOpen,
    Open,
    Expiring,
    Ended,
    Removed,
}

impl RuleState {
    pub fn new(id: u64, ParsedRule { text, rule }: ParsedRule, origin: Origin, seed: u64) -> Self {
        let has = |part: fn(&Given) -> bool| origin.given.locked().as_deref().is_some_and(part);
        Self {
            is_stub: has(|given| given.recorder.is_some()),
            is_for_one_instance: has(|given| given.instance.is_some()),
            deadline: rule.clauses.lifetime.and_then(|lifetime| Instant::now().checked_add(lifetime)),
            seed: mix(seed ^ mix(id)),
            life: Mutex::default(),
            shared: OnceLock::new(),
            counts: Counts::default(),
            callers: Callers::default(),
            super_callers: SuperCallers::default(),
            record: Mutex::default(),
            id,
            text,
            rule,
            origin,
        }
    }

    pub fn given(&self) -> Option<Arc<Given>> {
        self.origin.given.locked().clone()
    }

    pub fn open(&self) {
        self.life.locked().is_open = true;
    }

    fn is_open(&self) -> bool {
        self.life.locked().is_open && self.ending().is_none()
    }

    /// The first ending stands. Compiled code hears of it through [`Engine::announce`].
    pub fn end(&self, ending: Ending) {
        self.life.locked().ending.get_or_insert(ending);
    }

    pub fn is_removed(&self) -> bool {
        self.life.locked().is_removed
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.origin.tag.as_deref() == Some(tag)
    }

    /// Of its `for`.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_duration_since(Instant::now()))
    }

    pub fn has_expired(&self) -> bool {
        self.time_left() == Some(Duration::ZERO)
    }

    pub fn ending(&self) -> Option<Ending> {
        if self.has_expired() {
            self.end(Ending::Expired);
        }
        self.life.locked().ending
    }

    /// When the passing of time next changes the rule's status.
    pub fn next_change(&self) -> Option<Instant> {
        let deadline = self.deadline.filter(|_| self.ending().is_none())?;
        Some(deadline.checked_sub(EXPIRY_MARGIN).filter(|&margin| margin > Instant::now()).unwrap_or(deadline))
    }

    fn status(&self) -> Status {
        let is_expiring = self.deadline.is_some_and(|deadline| deadline <= Instant::now() + EXPIRY_MARGIN);
        match *self.life.locked() {
            Life { is_removed: true, .. } => Status::Removed,
            Life { ending: Some(_), grace_ends: None, .. } => Status::Ended,
            Life { is_open: false, .. } => Status::NotYetOpen,
            _ if is_expiring => Status::Expiring,
            _ => Status::Open,
        }
    }

    /// Made if need be, and up to date.
    pub(super) fn shared_state(&self, env: Env, runtime: &Runtime) -> JvmResult<&Global> {
        let shared = get_or_try_init(&self.shared, || {
            let (thread, test) = match &self.origin.threads {
                Threads::All => (None, 0),
                // No thread is the rule's once that one has been collected.
                Threads::One(thread) => (thread.upgrade(env), 0),
                Threads::OfTest(test) | Threads::BesideTest(test) => (None, *test),
            };
            runtime.new_state(env, [self.id, self.seed], thread, test)
        })?;
        runtime.advance(&shared.object(env), self.status() as i64, self.super_callers.exist())?;
        Ok(shared)
    }
}

impl Engine {
    /// Tells compiled code of a rule's status.
    pub fn announce(&self, env: Env, rule: &RuleState) {
        // A failure is noted on the rule.
        let _ = self.try_to_announce(env, rule);
    }

    fn try_to_announce(&self, env: Env, rule: &RuleState) -> JvmResult<()> {
        let (Some(runtime), Some(_)) = (self.runtime(), rule.shared.get()) else { return Ok(()) };
        let announced = rule.shared_state(env, runtime).map(drop);
        announced.inspect_err(|error| rule.note_error("could not be started or stopped", error))
    }

    /// Ends the rules and makes their counts final: no call fires after this unless it is in them.
    pub fn remove(&self, env: Env, rules: &[Arc<RuleState>]) -> JvmResult<()> {
        let mut outcome = Ok(());
        for rule in rules {
            rule.end(Ending::Removed);
            rule.life.locked().is_removed = true;
            outcome = outcome.and(self.try_to_announce(env, rule));
            let given = rule.origin.given.locked().take();
            drop(given);
        }
        let counting: Vec<_> = rules.iter().filter(|rule| rule.counts.are_live()).collect();
        let Some(runtime) = self.runtime().filter(|_| !counting.is_empty()) else { return outcome };
        // Calls count with plain stores. After a safepoint, each has either stored its count or will see the removal.
        // A thread that has no cell yet sees it anyway, since it adds its cell with an atomic instruction.
        let is_shared = counting.iter().any(|rule| rule.counts.may_be_shared(env, runtime));
        let stopped = if is_shared { env.top_frames_at_safepoint().map(drop) } else { Ok(()) };
        for rule in counting {
            if let Err(error) = stopped.clone().and_then(|()| rule.counts.seal(env, runtime)) {
                rule.note_error("has counts that may miss its last calls", error);
            }
        }
        outcome
    }
}

/// SplitMix64's scrambler.
fn mix(state: u64) -> u64 {
    let state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ (state >> 31)
}

impl fmt::Display for RuleState {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "rule {} `{}`", self.id, self.text)
    }
}
