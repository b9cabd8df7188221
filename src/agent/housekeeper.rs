//! The threads that end timed rules, disarm ended ones and patch hot methods, so that no thread of the program has to.
//!
//! Timing has a thread of its own, since retransforming many classes can take longer than a deadline can wait.

use std::ffi::CStr;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Agent;
use crate::engine::as_agent;
use crate::jvm::{Env, JvmResult, catch_panic};
use crate::log;
use crate::sync::{self, Locking};

const RETRY: Duration = Duration::from_secs(1);
const DISARM_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Housekeeper {
    disarmer: Worker,
    timer: Worker,
}

#[derive(Default)]
struct Worker {
    state: Mutex<WorkerState>,
    woken: Condvar,
}

#[derive(Default)]
struct WorkerState {
    has_thread: bool,
    has_work: bool,
    is_working: bool,
}

impl Worker {
    /// Has `work` run once more, and again at the time that it gives. The thread starts on first use, since most runs
    /// never need it.
    fn wake(
        &'static self,
        agent: &'static Agent,
        name: &'static CStr,
        work: fn(&'static Agent, Env) -> Option<Instant>,
    ) {
        let mut state = self.state.locked();
        state.has_work = true;
        self.woken.notify_one();
        if std::mem::replace(&mut state.has_thread, true) {
            return;
        }
        drop(state);
        // Attached only for this long, the thread is in no thread dump and no leak check of the program's.
        let attached = move || as_agent(|| agent.vm.attached(name, |env| work(agent, env)));
        let by_standby = move |error| agent.standby.run(move |env| work(agent, env)).ok_or(error);
        if let Err(error) = sync::spawn(&name.to_string_lossy(), move || self.serve(|| attached().or_else(by_standby)))
        {
            self.state.locked().has_thread = false;
            log::error(format_args!("rules cannot expire, be disarmed or be patched without a thread: {error}"));
        }
    }

    fn is_busy(&self) -> bool {
        let state = self.state.locked();
        state.has_work || state.is_working
    }

    fn serve(&self, work: impl Fn() -> JvmResult<Option<Instant>>) {
        let mut next: Option<Instant> = None;
        loop {
            let patience = next.map_or(Duration::MAX, |next| next.saturating_duration_since(Instant::now()));
            let mut state = self.state.locked();
            state.is_working = false;
            let waited = self.woken.wait_timeout_while(state, patience, |state| !state.has_work);
            (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
            (state.has_work, state.is_working) = (false, true);
            drop(state);
            next = catch_panic(&work).unwrap_or(Ok(None)).unwrap_or_else(|error| {
                log::warning(format_args!("cannot disarm or patch just now, and will try again: {error}"));
                Some(Instant::now() + RETRY)
            });
        }
    }
}

impl Agent {
    pub(super) fn wake_disarmer(&'static self) {
        self.housekeeper.disarmer.wake(self, c"earlyret-disarm", |agent, env| {
            agent.retire_ended(env);
            None
        });
    }

    /// Disarming can be held up by a class loader, another agent or a full log, and no removal may hang on it.
    pub(super) fn disarm_or_leave_to_later(&'static self) {
        self.wake_disarmer();
        sync::wait_while(DISARM_PATIENCE, || self.housekeeper.disarmer.is_busy());
    }

    pub(super) fn wake_timer(&'static self) {
        self.housekeeper.timer.wake(self, c"earlyret-timer", |agent, env| {
            let (replaced, others): (Vec<_>, Vec<_>) = agent
                .registry
                .rules()
                .into_iter()
                .partition(|it| it.grace_ends().is_some_and(|end| end <= Instant::now()));
            // A failure is noted on the rule, which no new call meets.
            let _ = agent.engine.remove(env, &replaced);
            replaced.iter().for_each(|rule| _ = agent.registry.archive(rule.id));
            let timed: Vec<_> =
                others.into_iter().filter_map(|it| Some((it.grace_ends().or(it.next_change())?, it))).collect();
            timed.iter().for_each(|(_, rule)| agent.engine.announce(env, rule));
            agent.wake_disarmer();
            timed.iter().map(|(change, _)| *change).min()
        });
    }
}
