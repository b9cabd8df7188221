//! Ending a call that is already running.
//!
//! The thread is never suspended. It is single-stepped, and acts in its own callbacks ([`walk`]): at a safe point it
//! throws an `Error`, which runs the `finally` blocks on its way, and as that leaves the call the rule's value takes
//! its place. Whoever asked looks on from outside ([`watch`]), wakes the thread if it waits, and keeps the time.

mod action;
mod catches;
mod error;
mod find;
mod job;
mod safe_point;
mod value;
mod walk;
mod watch;

use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use error::UnstickError;
pub use find::ThreadSelector;

use crate::control::message::Freed;
use crate::engine::Runtime;
use crate::jvm::{Env, Object};
use crate::rule::{Action, Moment, Rule};
use crate::sync::Locking;

pub struct Order<'a, 'e> {
    pub rule: &'a Rule,
    pub selector: ThreadSelector<'a, 'e>,
    pub skip_finally: bool,
    pub timeout: Duration,
    /// Whether whoever asked has gone. That counts as a time-out.
    pub is_cancelled: &'a dyn Fn() -> bool,
}

#[derive(Default)]
pub struct Unsticker {
    jobs: Mutex<Vec<Arc<job::Job>>>,
    /// Jobs start one at a time, since one may take over from another.
    starting: Mutex<()>,
}

impl Unsticker {
    /// Whether this is the error with which a call's frames are being unwound.
    pub fn has_thrown(&self, thrown: &Object) -> bool {
        let jobs = self.jobs.locked().clone();
        jobs.iter().any(|job| job.error.object(thrown.env()).is(thrown))
    }

    /// Returns once the call has ended. The caller is [`crate::engine::as_agent`].
    pub fn unstick<'e>(
        &'static self,
        env: Env<'e>,
        runtime: &'static Runtime,
        order: &Order<'_, 'e>,
    ) -> Result<Freed, UnstickError> {
        check_clauses(order.rule)?;
        let job = job::Job::start(self, runtime, find::stuck_call(env, order.rule, &order.selector)?, order)?;
        watch::watch(env, &job, order)?;
        Ok(Freed { thread: job.thread_name.clone(), method: job.label.clone() })
    }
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
