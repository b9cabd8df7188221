//! Keeps calls from slipping through while a class goes from breakpoints to prologues.
//!
//! The JVM swaps the code and clears the breakpoints in one step. A thread that has just entered the old code, and has
//! not yet hit its breakpoint, would run on with neither. So just before that step, callers are held at their
//! breakpoints, until no more arrive and no other thread stands at such an entry.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::jvm::{Env, MethodId};
use crate::sync::Locking;

const ROUND: Duration = Duration::from_millis(1);
/// On a busy machine, a caller that has just woken may get no processor for a whole round.
const QUIET_ROUNDS: usize = 4;
const LONGEST_DRAIN: Duration = Duration::from_millis(250);
/// A caller may hold a lock that another agent's transformer needs.
const LONGEST_HOLD: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Gate {
    is_closed: AtomicBool,
    waiting: Mutex<Waiting>,
    opened: Condvar,
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
struct Waiting {
    all: usize,
    platform: usize,
}

impl Gate {
    /// Returns once the callers of these methods have come to rest, or after a bounded time.
    pub fn close(&self, env: Env, methods: &[MethodId]) {
        self.is_closed.store(true, Ordering::SeqCst);
        let (start, mut quiet_rounds) = (Instant::now(), 0);
        while quiet_rounds < QUIET_ROUNDS && start.elapsed() < LONGEST_DRAIN {
            let before = *self.waiting.locked();
            thread::sleep(ROUND);
            let Ok(tops) = env.top_frames_at_safepoint() else { return };
            let at_entry = tops.iter().filter(|top| top.offset == 0 && methods.contains(&top.method)).count();
            let is_quiet = at_entry <= before.platform && before == *self.waiting.locked();
            quiet_rounds = if is_quiet { quiet_rounds + 1 } else { 0 };
        }
    }

    /// The held callers are in old code now, for which HotSpot has no method IDs yet. If several asked for their stacks
    /// at once, one could read its table of IDs while another replaces it, and crash. At a safepoint none can.
    pub fn open_after_change(&self, env: Env) {
        if self.waiting.locked().all > 0 {
            let _ = env.top_frames_at_safepoint();
        }
        self.open();
    }

    fn open(&self) {
        let _waiting = self.waiting.locked();
        self.is_closed.store(false, Ordering::SeqCst);
        self.opened.notify_all();
    }

    /// For a thread at a breakpoint.
    #[inline]
    pub fn pass(&self, env: Env) {
        if self.is_closed.load(Ordering::SeqCst) {
            self.wait(usize::from(env.current_thread().is_virtual() != Ok(true)));
        }
    }

    #[cold]
    fn wait(&self, platform: usize) {
        let mut waiting = self.waiting.locked();
        *waiting = Waiting { all: waiting.all + 1, platform: waiting.platform + platform };
        let waited = self.opened.wait_timeout_while(waiting, LONGEST_HOLD, |_| self.is_closed.load(Ordering::SeqCst));
        let (mut waiting, outcome) = waited.unwrap_or_else(PoisonError::into_inner);
        *waiting = Waiting { all: waiting.all - 1, platform: waiting.platform - platform };
        drop(waiting);
        // So that the program is held up once, and not at each call.
        if outcome.timed_out() {
            self.open();
        }
    }
}
