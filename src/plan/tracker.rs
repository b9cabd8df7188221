//! A rule in a running JVM: its counters and its state, shared by all the methods that it covers.

use std::fmt;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use super::LiveObject;
use super::callers::{FromClause, SuperCallers};
use super::record::Record;
use super::tally::{LaneCounts, Tallies};
use crate::jvm::{Class, Env, JvmResult, MethodId, Object, Weak};
use crate::report::{RuleReport, State};
use crate::rule::{Rule, TypedRule};
use crate::signature::MethodDescriptor;
use crate::sync::Locking;

pub struct Tracker {
    pub id: u64,
    pub text: String,
    pub rule: Rule,
    pub origin: Origin,
    pub deadline: Option<Instant>,
    /// Set once all the loaded methods are armed, and cleared when the rule ends, so it starts and stops at once.
    open: AtomicBool,
    ending: OnceLock<Ending>,
    is_removed: AtomicBool,
    /// Called when the rule ends of itself, to have it disarmed.
    on_end: fn(),
    matching_calls: AtomicU64,
    firings_taken: AtomicU64,
    pub(super) firings_failed: AtomicU64,
    random: AtomicU64,
    furthest: AtomicU8,
    pub(super) tallies: Tallies,
    lane_counts: LaneCounts,
    pub(super) from: FromClause,
    pub(super) super_callers: SuperCallers,
    pub(super) record: Mutex<Record>,
}

/// Where a rule came from, and what came with it.
#[derive(Default)]
pub struct Origin {
    /// From the command line or a file, as opposed to a caller who is waiting for the answer.
    pub at_start: bool,
    pub value: Option<Arc<LiveObject>>,
    pub only_thread: Option<Weak>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Spent,
    Expired,
    Removed,
    /// Rejected as a whole, not just for one loader's class.
    Withdrawn,
}

/// The clauses in the order in which a call meets them.
#[derive(Clone, Copy)]
pub(super) enum Hurdle {
    Condition = 1,
    Thread,
    From,
    Count,
    Chance,
}

impl Tracker {
    pub fn new(id: u64, typed: TypedRule, origin: Origin, seed: u64, on_end: fn()) -> Self {
        let TypedRule { text, rule } = typed;
        Self {
            deadline: rule.clauses.lifetime.and_then(|lifetime| Instant::now().checked_add(lifetime)),
            open: false.into(),
            ending: OnceLock::new(),
            is_removed: false.into(),
            matching_calls: 0.into(),
            firings_taken: 0.into(),
            firings_failed: 0.into(),
            random: mix(seed ^ mix(id)).into(),
            furthest: 0.into(),
            tallies: Tallies::default(),
            lane_counts: LaneCounts::default(),
            from: FromClause::default(),
            super_callers: SuperCallers::default(),
            record: Mutex::default(),
            id,
            text,
            rule,
            origin,
            on_end,
        }
    }

    pub fn open(&self) {
        // Under the record's lock, so that a rule that is ending just now is not opened again.
        let _record = self.record.locked();
        self.open.store(self.ending.get().is_none(), Release);
    }

    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.open.load(Acquire)
    }

    /// The first ending stands.
    pub fn end(&self, ending: Ending) {
        let record = self.record.locked();
        let is_first = self.ending.set(ending).is_ok();
        self.open.store(false, Release);
        drop(record);
        if is_first && matches!(ending, Ending::Spent | Ending::Expired) {
            (self.on_end)();
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        if self.deadline.is_some_and(|deadline| deadline <= Instant::now()) {
            self.end(Ending::Expired);
        }
        self.ending.get().copied()
    }

    /// Also for a rule that has ended already, whose calls may still be waiting out a `delay`.
    pub fn remove(&self) {
        self.end(Ending::Removed);
        self.is_removed.store(true, Relaxed);
        // Not when a rule is spent: the call that spent it has yet to return the value.
        self.origin.value.iter().for_each(|value| value.release());
    }

    pub fn is_removed(&self) -> bool {
        self.is_removed.load(Relaxed)
    }

    /// Frees what counted the calls of a rule that ended a while ago.
    pub fn compact(&self, env: Env) {
        self.tallies.compact();
        self.lane_counts.compact(env);
    }

    pub fn add_super_caller(&self, class: &Class, method: MethodId, calls: Vec<MethodDescriptor>) -> JvmResult<()> {
        self.super_callers.add(class, method, calls)
    }

    /// Notes how far a call got, for the explanation at exit. Gives false, for the caller to return.
    #[inline]
    pub(super) fn stopped_at(&self, hurdle: Hurdle) -> bool {
        if self.furthest.load(Relaxed) < hurdle as u8 {
            self.furthest.fetch_max(hurdle as u8, Relaxed);
        }
        false
    }

    /// Applies `after`, `every`, `chance` and `times` to a call that has met the other clauses.
    pub(super) fn takes_turn(&self) -> bool {
        let clauses = &self.rule.clauses;
        if clauses.after.is_some() || clauses.every.is_some() {
            let beyond = (self.matching_calls.fetch_add(1, Relaxed) + 1).saturating_sub(clauses.after.unwrap_or(0));
            if beyond == 0 || !beyond.is_multiple_of(clauses.every.unwrap_or(1)) {
                return self.stopped_at(Hurdle::Count);
            }
        }
        if clauses.chance.is_some_and(|chance| self.next_fraction() >= chance) {
            return self.stopped_at(Hurdle::Chance);
        }
        let Some(times) = clauses.times else { return true };
        let taken = self.firings_taken.fetch_add(1, AcqRel) + 1;
        if taken == times {
            self.end(Ending::Spent);
        }
        taken <= times
    }

    /// SplitMix64, from 0 up to 1.
    fn next_fraction(&self) -> f64 {
        (mix(self.random.fetch_add(0x9e37_79b9_7f4a_7c15, Relaxed)) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// The array in which Java code counts this rule's calls.
    pub fn lane_counts<'a>(&self, env: Env<'a>) -> JvmResult<Object<'a>> {
        self.lane_counts.array(env)
    }

    /// Calls and firings.
    pub fn counts(&self, env: Env) -> (u64, u64) {
        let (native, java) = (self.tallies.totals(), self.lane_counts.totals(env));
        (native.0 + java.0, (native.1 + java.1).saturating_sub(self.firings_failed.load(Relaxed)))
    }

    /// `why_waiting` explains a rule that has met none of its methods.
    pub fn report(&self, env: Env, why_waiting: impl FnOnce() -> String) -> RuleReport {
        let (ending, (calls, fired)) = (self.ending(), self.counts(env));
        let record = self.record.locked();
        let state = match ending {
            Some(Ending::Removed) => State::Removed,
            Some(Ending::Withdrawn) => State::Rejected,
            Some(Ending::Expired) => State::Expired,
            Some(Ending::Spent) => State::Spent,
            None if record.accepted && !(record.rejected && record.methods.is_empty()) => State::Armed,
            None if record.rejected => State::Rejected,
            None => State::Waiting,
        };
        let methods: Vec<_> = record.methods.iter().filter(|_| state != State::Rejected).cloned().collect();
        let skipped: Vec<_> = record.skipped.iter().map(|(method, reason)| format!("{method}: {reason}")).collect();
        let (error, accepted) = (record.error.clone(), record.accepted);
        drop(record);
        let why_never_fired = (fired == 0).then(|| match &error {
            Some(error) if state == State::Rejected => format!("it was rejected: {error}"),
            Some(error) => format!("it failed: {error}"),
            None if calls > 0 => self.why_no_call_fired(calls),
            None if methods.is_empty() && !skipped.is_empty() => {
                format!("every method was skipped, first {}", skipped[0])
            }
            None if state == State::Expired => "the method was never called before the rule expired".to_owned(),
            None if !accepted => why_waiting(),
            None if methods.is_empty() => {
                "the method was never called: no class that implements it was loaded".to_owned()
            }
            None => "the method was never called".to_owned(),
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
        }
    }

    fn why_no_call_fired(&self, calls: u64) -> String {
        let reason = match self.furthest.load(Relaxed) {
            hurdle if hurdle == Hurdle::Condition as u8 => "its condition was never true",
            hurdle if hurdle == Hurdle::Thread as u8 => "no matching call came from a thread of that name",
            hurdle if hurdle == Hurdle::From as u8 => "its `from` method was never on the stack",
            hurdle if hurdle == Hurdle::Count as u8 => "too few calls matched to get past `after` and `every`",
            hurdle if hurdle == Hurdle::Chance as u8 => "its chance never came up",
            _ => "an earlier rule fired each time",
        };
        format!("in {calls} call(s), {reason}")
    }
}

fn mix(state: u64) -> u64 {
    let state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ (state >> 31)
}

impl fmt::Display for Tracker {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "rule {} `{}`", self.id, self.text)
    }
}
