//! The one decision, for both engines: which rule, if any, fires for a call.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::tally::Tally;
use super::tracker::Hurdle;
use super::{Call, Predicate, Recipe, SimpleTest, Tracker};
use crate::jvm::{Env, JvmError, JvmResult, MethodId, Object, Value, WeakClass};

/// A rule on one method.
pub struct Plan {
    pub tracker: Arc<Tracker>,
    pub effect: Effect,
    pub condition: Option<Predicate>,
    pub method: MethodId,
    /// The rule names this very method, so it is rejected if the method cannot be armed.
    pub is_required: bool,
    /// Set where the method is inherited from outside the class that the rule names.
    pub only_receivers: Option<WeakClass>,
    /// The declaring class of an instance method, which an override could reach with `super`.
    pub overridable_in: Option<WeakClass>,
}

pub enum Effect {
    Proceed,
    Return(Recipe),
    Throw(Recipe),
}

pub enum Outcome<'a> {
    Proceed,
    Return(Value<'a>),
    Throw(Object<'a>),
}

/// A plan as one thread holds it. The flags spare the commonest rules from looking at clauses that they lack.
pub struct Candidate {
    pub plan: Arc<Plan>,
    tally: Tally,
    covers_all_calls: bool,
    has_context_clauses: bool,
    has_turn_clauses: bool,
}

/// What [`choose`] will make of every call, for a rule that is alone on its method and simple enough to tell.
pub struct Foregone<'a> {
    /// `None` without a condition.
    pub test: Option<SimpleTest<'a>>,
    /// Whether a call that meets the condition fires at once, with no further clause to meet.
    pub always_fires: bool,
}

/// Counts the call for every rule that covers it, and gives the index of the first that fires.
/// The candidates are in the order of their rules.
#[inline]
pub fn choose<'e>(candidates: &mut [Candidate], call: &impl Call<'e>) -> Option<usize> {
    let (mut winner, mut last_counted) = (None, 0);
    for (index, candidate) in candidates.iter_mut().enumerate() {
        // A rule has one plan for each class of receivers that it covers.
        let id = candidate.plan.tracker.id;
        if id == last_counted || !candidate.covers(call) {
            continue;
        }
        last_counted = id;
        candidate.tally.count_call();
        if winner.is_none() && candidate.fires(call) {
            candidate.tally.count_firing();
            winner = Some(index);
        }
    }
    winner
}

impl Candidate {
    pub fn new(plan: Arc<Plan>) -> Self {
        let (tracker, clauses) = (&plan.tracker, &plan.tracker.rule.clauses);
        Self {
            tally: tracker.tallies.issue(),
            covers_all_calls: plan.only_receivers.is_none()
                && tracker.origin.only_thread.is_none()
                && tracker.deadline.is_none(),
            has_context_clauses: clauses.thread.is_some() || clauses.from.is_some(),
            has_turn_clauses: clauses.after.or(clauses.every).or(clauses.times).is_some() || clauses.chance.is_some(),
            plan,
        }
    }

    pub fn foregone(&self) -> Option<Foregone<'_>> {
        let (tracker, clauses) = (&self.plan.tracker, &self.plan.tracker.rule.clauses);
        // A rule with `times` has to stop counting the moment that it is spent.
        if !tracker.is_open() || !self.covers_all_calls || tracker.super_callers.exist() || clauses.times.is_some() {
            return None;
        }
        let test = match &self.plan.condition {
            Some(condition) => Some(condition.simplified()?),
            None => None,
        };
        let always_fires = !self.has_context_clauses && !self.has_turn_clauses && clauses.delay.is_none();
        Some(Foregone { test, always_fires })
    }

    #[inline]
    fn covers<'e>(&self, call: &impl Call<'e>) -> bool {
        let tracker = &self.plan.tracker;
        tracker.is_open()
            && (self.covers_all_calls && !tracker.super_callers.exist() || self.plan.or_false(self.plan.covers(call)))
    }

    #[inline]
    fn fires<'e>(&self, call: &impl Call<'e>) -> bool {
        let plan = &*self.plan;
        if plan.condition.as_ref().is_some_and(|condition| !plan.or_false(condition.holds(call))) {
            return plan.tracker.stopped_at(Hurdle::Condition);
        }
        (!self.has_context_clauses || plan.or_false(plan.context_holds(call)))
            && (!self.has_turn_clauses || plan.tracker.takes_turn())
    }
}

impl Plan {
    #[inline]
    fn or_false(&self, held: JvmResult<bool>) -> bool {
        held.unwrap_or_else(|error| self.undecided(&error))
    }

    #[cold]
    fn undecided(&self, error: &JvmError) -> bool {
        error.halt_if_vm_is_dead();
        self.tracker.note_error("could not be evaluated, so the real method ran", error);
        false
    }

    #[inline(never)]
    fn covers<'e>(&self, call: &impl Call<'e>) -> JvmResult<bool> {
        let (env, tracker) = (call.env(), &self.tracker);
        if tracker.deadline.is_some() && tracker.ending().is_some() {
            return Ok(false);
        }
        if let Some(thread) = &tracker.origin.only_thread
            && !thread.is(&env.current_thread().object()?)
        {
            return Ok(false);
        }
        if let Some(class) = &self.only_receivers {
            // A class that has been unloaded has no instances.
            let Ok(class) = class.upgrade(env) else { return Ok(false) };
            if !class.is_instance(&call.receiver()?.non_null()?) {
                return Ok(false);
            }
        }
        match &self.overridable_in {
            Some(class) if tracker.super_callers.exist() => {
                Ok(!tracker.super_callers.made_call(&class.upgrade(env)?, self.method, call)?)
            }
            _ => Ok(true),
        }
    }

    #[inline(never)]
    fn context_holds<'e>(&self, call: &impl Call<'e>) -> JvmResult<bool> {
        let (env, tracker) = (call.env(), &self.tracker);
        if let Some(glob) = &tracker.rule.clauses.thread
            && !glob.matches(&env.current_thread().name()?.encode_utf16().collect::<Vec<_>>())
        {
            return Ok(tracker.stopped_at(Hurdle::Thread));
        }
        match &tracker.rule.clauses.from {
            Some(target) => Ok(tracker.from.holds(env, target, self.method)? || tracker.stopped_at(Hurdle::From)),
            None => Ok(true),
        }
    }

    /// Builds what the rule gives, once it has fired.
    #[inline]
    pub fn outcome<'a, 'e: 'a>(&'a self, call: &impl Call<'e>) -> JvmResult<Outcome<'a>> {
        Ok(match &self.effect {
            Effect::Proceed => Outcome::Proceed,
            Effect::Return(recipe) => Outcome::Return(recipe.build(call)?),
            Effect::Throw(recipe) => Outcome::Throw(recipe.build(call)?.non_null()?),
        })
    }

    /// Whether both are one rule's plans for the same receivers. A class can be met twice, by a sweep and by its event.
    pub fn repeats(&self, other: &Self, env: Env) -> bool {
        self.tracker.id == other.tracker.id
            && match (&self.only_receivers, &other.only_receivers) {
                (None, _) => true,
                (Some(own), Some(other)) => other.upgrade(env).is_ok_and(|other| own.is(&other)),
                (Some(_), None) => false,
            }
    }

    /// The engine could not take the method, or has lost it.
    pub fn note_unarmed(&self, method: &str, reason: impl Display) {
        if self.is_required {
            self.tracker.note_lost(method, reason);
        } else {
            self.tracker.note_skipped(method.to_owned(), reason);
        }
    }

    /// Takes back a firing that could not be carried out.
    #[cold]
    pub fn fail(&self, error: &JvmError) {
        error.halt_if_vm_is_dead();
        self.tracker.firings_failed.fetch_add(1, Relaxed);
        // A call that was under way as its rule was removed has merely lost the race.
        if !matches!(error, JvmError::Gone(_)) || self.tracker.ending().is_none() {
            self.tracker.note_error("could not give its value, so the real method ran", error);
        }
    }
}
