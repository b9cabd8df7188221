//! The threads that end timed rules, disarm ended ones and patch hot methods, so that no thread of the program has to.
//!
//! Timing has a thread of its own, since retransforming many classes can take longer than a deadline can wait.

use std::ffi::CStr;
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::Agent;
use crate::engine::as_agent;
use crate::jvm::{Env, JvmResult, catch_panic};
use crate::log;
use crate::sync::Locking;

/// Retransforming runs other agents' Java code on this stack.
pub(super) const STACK_BYTES: usize = 4 << 20;

const RETRY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Housekeeper {
    disarmer: Worker,
    timer: Worker,
}

#[derive(Default)]
struct Worker {
    has_work: Mutex<bool>,
    woken: Condvar,
    started: OnceLock<()>,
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
        *self.has_work.locked() = true;
        self.woken.notify_one();
        self.started.get_or_init(|| {
            let thread = thread::Builder::new().name(name.to_string_lossy().into_owned()).stack_size(STACK_BYTES);
            // Attached only for this long, the thread is in no thread dump and no leak check of the program's.
            let attached = move || as_agent(|| agent.vm.attached(name, |env| work(agent, env)));
            let by_standby = move |error| agent.standby.run(move |env| work(agent, env)).ok_or(error);
            if let Err(error) = thread.spawn(move || self.serve(|| attached().or_else(by_standby))) {
                log::error(format_args!("rules cannot expire, be disarmed or be patched without a thread: {error}"));
            }
        });
    }

    fn serve(&self, work: impl Fn() -> JvmResult<Option<Instant>>) {
        let mut next: Option<Instant> = None;
        loop {
            let patience = next.map_or(Duration::MAX, |next| next.saturating_duration_since(Instant::now()));
            let waited = self.woken.wait_timeout_while(self.has_work.locked(), patience, |has_work| !*has_work);
            *waited.unwrap_or_else(PoisonError::into_inner).0 = false;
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
