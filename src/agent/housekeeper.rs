//! The thread that disarms spent and expired rules and patches hot methods, so that no thread of the program has to.

use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::Agent;
use crate::engine::as_agent;
use crate::jvm::{Env, catch_panic};
use crate::log;
use crate::sync::Locking;

/// Retransforming runs other agents' Java code on this stack.
pub(super) const STACK_BYTES: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Housekeeper {
    has_work: Mutex<bool>,
    woken: Condvar,
    started: OnceLock<()>,
}

impl Agent {
    /// Starts the thread on first use, since most runs never need it.
    pub(super) fn wake_housekeeper(&'static self) {
        *self.housekeeper.has_work.locked() = true;
        self.housekeeper.woken.notify_one();
        self.housekeeper.started.get_or_init(|| {
            let thread = thread::Builder::new().name("earlyret-disarm".to_owned()).stack_size(STACK_BYTES);
            if let Err(error) = thread.spawn(|| self.keep_house()) {
                log::error(format_args!("rules cannot expire, be disarmed or be patched without a thread: {error}"));
            }
        });
    }

    fn keep_house(&self) {
        let Housekeeper { has_work, woken, .. } = &self.housekeeper;
        let mut next_change: Option<Instant> = None;
        loop {
            let patience = next_change.map_or(Duration::MAX, |change| change.saturating_duration_since(Instant::now()));
            let waited = woken.wait_timeout_while(has_work.locked(), patience, |has_work| !*has_work);
            *waited.unwrap_or_else(PoisonError::into_inner).0 = false;

            let timed: Vec<_> =
                self.registry.rules().into_iter().filter_map(|it| Some((it.next_change()?, it))).collect();
            next_change = timed.iter().map(|(change, _)| *change).min();
            let work = |env: Env| {
                timed.iter().for_each(|(_, rule)| self.engine.announce(env, rule));
                self.retire_ended(env);
            };
            // Attached only for this long, the thread is in no thread dump and no leak check of the program's.
            if let Some(Err(error)) = catch_panic(|| as_agent(|| self.vm.attached(c"earlyret-disarm", work))) {
                log::warning(format_args!("cannot disarm or patch just now, and will try again: {error}"));
                next_change = Some(Instant::now() + Duration::from_secs(1));
            }
        }
    }
}
