//! The thread that disarms spent and expired rules, so that no thread of the program has to.

use std::sync::{Condvar, Mutex, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::{AGENT, Agent};
use crate::engine::as_agent;
use crate::jvm::guard;
use crate::log;
use crate::sync::Locking;

/// Retransforming runs other agents' Java code on this stack.
const STACK_BYTES: usize = 4 << 20;

static HAS_WORK: Mutex<bool> = Mutex::new(false);
static WOKEN: Condvar = Condvar::new();

/// Starts the thread on first use, since most runs never need it.
pub(super) fn wake() {
    static START: Once = Once::new();
    *HAS_WORK.locked() = true;
    WOKEN.notify_one();
    START.call_once(|| {
        let thread = thread::Builder::new().name("earlyret-disarm".to_owned()).stack_size(STACK_BYTES);
        if let Err(error) = thread.spawn(|| AGENT.get().map(keep_house)) {
            log::warning(format_args!("rules that have ended will not fire, but cannot be disarmed: {error}"));
        }
    });
}

fn keep_house(agent: &Agent) {
    let mut next_expiry: Option<Instant> = None;
    loop {
        let patience = next_expiry.map_or(Duration::MAX, |expiry| expiry.saturating_duration_since(Instant::now()));
        let waited = WOKEN.wait_timeout_while(HAS_WORK.locked(), patience, |has_work| !*has_work);
        *waited.unwrap_or_else(PoisonError::into_inner).0 = false;

        let running = agent.ledger.trackers().into_iter().filter(|tracker| tracker.ending().is_none());
        next_expiry = running.filter_map(|tracker| tracker.deadline).min();
        // Attached only for this long, the thread is in no thread dump and no leak check of the program's.
        let retire = || agent.vm.attached(c"earlyret-disarm", |env| agent.retire_ended(env));
        if let Some(Err(error)) = guard(|| as_agent(retire)) {
            log::debug(format_args!("cannot disarm: {error}"));
        }
    }
}
