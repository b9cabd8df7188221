//! Ending a call that is already running.
//!
//! The thread is never suspended. It is single-stepped, and acts in its own callbacks ([`walk`]): at a safe point it
//! throws an `Error`, which runs the `finally` blocks on its way, and as that leaves the call the rule's value takes
//! its place. Whoever asked looks on from outside ([`watch`]), wakes the thread if it waits, and keeps the time.

mod action;
mod catches;
mod compiled;
mod error;
mod find;
mod invocation;
mod job;
mod plan;
mod refusal;
mod safe_point;
mod select;
mod socket;
mod value;
mod walk;
mod watch;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use error::UnstickError;
use error::{Failure, NotFreed};
use find::StuckCall;
use job::Job;
use plan::Plan;
pub use select::ThreadSelector;

use crate::check::{Catalog, Checker};
use crate::control::message::ThreadName;
use crate::engine::Runtime;
use crate::jvm::{Env, Object};
use crate::rule::{Action, Moment, Rule};
use crate::sync::Locking;

pub struct Order<'a, 'e> {
    pub rule: &'a Rule,
    pub selector: ThreadSelector<'a, 'e>,
    /// Whether several threads may be in the method.
    pub all: bool,
    pub skip_finally: bool,
    pub close_socket: bool,
    pub timeout: Duration,
    /// Whether whoever asked has gone. That counts as a time-out.
    pub is_cancelled: &'a dyn Fn() -> bool,
    /// What the log's line starts with, if a call ends after they have gone.
    pub log_prefix: &'a str,
}

/// How it went on one thread.
pub struct Outcome {
    pub thread: ThreadName,
    pub method: String,
    pub closed_socket: Option<String>,
    pub result: Result<(), Box<NotFreed>>,
}

#[derive(Default)]
pub struct Unsticker {
    jobs: Mutex<Vec<Arc<Job>>>,
    /// Jobs start one at a time, since one may take over from another.
    starting: Mutex<()>,
}

impl Unsticker {
    /// Whether this is the error with which a call's frames are being unwound.
    pub fn has_thrown(&self, thrown: &Object) -> bool {
        let jobs = self.jobs.locked().clone();
        jobs.iter().any(|job| job.error.object(thrown.env()).is(thrown))
    }

    /// Returns once each call has ended, or has been given up. The caller is [`crate::engine::as_agent`].
    pub fn unstick<'e>(
        &'static self,
        env: Env<'e>,
        runtime: &'static Runtime,
        order: &Order<'_, 'e>,
    ) -> Result<Vec<Outcome>, UnstickError> {
        check_clauses(order.rule)?;
        let catalog = Catalog::default();
        let checker = Checker { catalog: &catalog, rule: order.rule, given: None };
        let calls = find::stuck_calls(env, &checker, order)?;
        let jobs = calls.iter().map(|call| Job::new(self, call, order)).collect::<Result<Vec<_>, _>>()?;
        // What follows runs the program's code, for any length of time. No call may end unseen meanwhile.
        jobs.iter().for_each(|job| job.follow(env));
        let prepare = || {
            let plans = plans(runtime, &checker, &calls)?;
            compiled::discard_for_virtual_threads(env, &jobs)?;
            Ok::<_, UnstickError>(plans)
        };
        let plans = prepare().inspect_err(|_| jobs.iter().for_each(|job| job.fail(env, Failure::NoAnswer)))?;
        for ((job, call), plan) in jobs.iter().zip(&calls).zip(plans) {
            job.start(env, call, plan).unwrap_or_else(|failure| job.fail(env, failure));
        }
        Ok(watch::watch(env, &jobs, order))
    }
}

/// One for each call. The rule must fit them all, or none is ended.
fn plans<'e>(
    runtime: &'static Runtime,
    checker: &Checker<'_, 'e>,
    calls: &[StuckCall<'e>],
) -> Result<Vec<Arc<Plan>>, UnstickError> {
    let mut by_method = HashMap::new();
    let plan = |StuckCall { covered, .. }: &StuckCall<'e>| match by_method.entry(covered.member.method.id) {
        Entry::Occupied(known) => Ok(Arc::clone(known.get())),
        Entry::Vacant(unknown) => Ok(unknown.insert(Arc::new(Plan::new(runtime, checker, covered)?)).clone()),
    };
    calls.iter().map(plan).collect()
}

fn check_clauses(rule: &Rule) -> Result<(), UnstickError> {
    if matches!(rule.action, Action::Proceed | Action::Continue) {
        return Err(UnstickError::Proceed);
    }
    let clauses = &rule.clauses;
    let given = [
        ("when", clauses.when.is_some()),
        ("from", clauses.from.is_some()),
        ("after", clauses.after.is_some()),
        ("every", clauses.every.is_some()),
        ("times", clauses.times.is_some()),
        ("chance", clauses.chance.is_some()),
        ("delay", clauses.delay.is_some()),
        ("timeout", clauses.timeout.is_some()),
        ("for", clauses.lifetime.is_some()),
        ("on", matches!(clauses.moment, Moment::Return | Moment::Throw(_))),
        ("at", matches!(clauses.moment, Moment::Line(_))),
        ("in", clauses.caller.is_some()),
        ("do", !clauses.statements.is_empty()),
        ("outermost", clauses.outermost),
    ];
    given.into_iter().find(|&(_, is_given)| is_given).map_or(Ok(()), |(clause, _)| Err(UnstickError::Clause(clause)))
}
