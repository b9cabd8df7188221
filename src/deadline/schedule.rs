//! Tasks that are due at given times, and the threads that carry them out. A thread with none due sleeps.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::CStr;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Deadlines, RETRY};
use crate::engine::as_agent;
use crate::jvm::{Env, catch_panic};
use crate::log;
use crate::sync::{self, Locking};

/// How long a thread other than the last waits for more work.
const LINGER: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Task {
    Scan,
    Look(i64),
    RemoveCheckpoints,
}

pub struct Schedule {
    name: &'static CStr,
    most_threads: usize,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    in_order: BTreeSet<(Instant, Task)>,
    times: HashMap<Task, Instant>,
    threads: usize,
    running: HashSet<Task>,
    stands_by: bool,
    failed_to_start: Option<Instant>,
}

impl State {
    /// A task is there once, at the earliest time that it was asked for. One that is running waits for itself.
    fn add(&mut self, task: Task, due: Instant) {
        let time = self.times.entry(task).or_insert(due);
        self.in_order.remove(&(*time, task));
        *time = due.min(*time);
        self.in_order.extend((!self.running.contains(&task)).then_some((*time, task)));
    }

    fn finish(&mut self, task: Task, again: Option<Instant>) {
        self.running.remove(&task);
        self.times.remove(&task).into_iter().chain(again).for_each(|due| self.add(task, due));
    }
}

impl Schedule {
    pub fn new(name: &'static CStr, most_threads: usize) -> Self {
        Self { name, most_threads, state: Mutex::default(), changed: Condvar::new() }
    }

    /// Gives the setting that it replaces.
    pub fn set_stands_by(&'static self, deadlines: &'static Deadlines, stands_by: bool) -> bool {
        let mut state = self.state.locked();
        let before = std::mem::replace(&mut state.stands_by, stands_by);
        if stands_by {
            self.provide_thread(deadlines, state);
        } else if before {
            self.changed.notify_all();
        }
        before
    }

    pub fn stands_by(&self) -> bool {
        self.state.locked().stands_by
    }

    pub fn add(&'static self, deadlines: &'static Deadlines, task: Task, due: Instant) {
        let mut state = self.state.locked();
        state.add(task, due);
        self.provide_thread(deadlines, state);
    }

    fn provide_thread(&'static self, deadlines: &'static Deadlines, mut state: MutexGuard<State>) {
        let may_start =
            state.threads < self.most_threads && state.failed_to_start.is_none_or(|at| at.elapsed() > RETRY);
        if state.running.len() < state.threads || !may_start {
            return self.changed.notify_one();
        }
        state.threads += 1;
        drop(state);
        let run = move || {
            // Attaching needs room in the heap.
            while as_agent(|| deadlines.vm.attached_aside(self.name, |env| self.serve(deadlines, env))).is_err() {
                std::thread::sleep(RETRY);
            }
        };
        if let Err(error) = sync::spawn(&self.name.to_string_lossy(), run) {
            let mut state = self.state.locked();
            state.threads -= 1;
            if state.failed_to_start.replace(Instant::now()).is_none() && state.threads == 0 {
                drop(state);
                log::error(format_args!("no call can be ended for its timeout without a thread: {error}"));
            }
        }
    }

    fn serve(&'static self, deadlines: &'static Deadlines, env: Env) {
        while let Some(task) = self.next_due(deadlines) {
            let again = catch_panic(|| deadlines.carry_out(env, task)).flatten();
            self.state.locked().finish(task, again.and_then(|wait| Instant::now().checked_add(wait)));
        }
    }

    /// `None` once the thread is to end.
    fn next_due(&'static self, deadlines: &'static Deadlines) -> Option<Task> {
        let (mut state, start) = (self.state.locked(), Instant::now());
        loop {
            let (first, now) = (state.in_order.first().copied(), Instant::now());
            if let Some((_, task)) = first.filter(|&(due, _)| due <= now) {
                state.in_order.pop_first();
                state.times.remove(&task);
                state.running.insert(task);
                if state.in_order.first().is_some_and(|&(due, _)| due < now + LINGER) {
                    self.provide_thread(deadlines, state);
                }
                return Some(task);
            }
            let is_spare = state.threads > 1;
            if is_spare && now >= start + LINGER || first.is_none() && !state.stands_by {
                state.threads -= 1;
                // Another may have counted on this one to keep the time.
                self.changed.notify_one();
                return None;
            }
            let wake = first.map(|(due, _)| due).into_iter().chain(is_spare.then_some(start + LINGER)).min();
            let waited = self.changed.wait_timeout(state, wake.map_or(Duration::MAX, |wake| wake - now));
            (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        }
    }
}
