//! Ending the calls that are past their `timeout`, with only the capabilities that a late attach gets.
//!
//! A wrapper in the method keeps a record of each call, and turns whatever ends a disturbed call into the rule's
//! answer. One thread scans the records. Others [`look`] at each late call, and interrupt it if it waits. Code that
//! runs is given [`checkpoints`], where it throws by itself. A frame that began before it had them is suspended and
//! thrown in ([`sampling`]) or, beside a debugger, single-stepped ([`stepping`]). All three ask [`spot`] where.

mod checkpoints;
mod late_call;
mod look;
mod sampling;
mod schedule;
mod spot;
mod stepping;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use checkpoints::Placed;
pub use late_call::LateCall;
use schedule::{Schedule, Task};

use crate::engine::{Engine, Runtime};
use crate::jvm::{Env, Vm};
use crate::log;
use crate::stack::Codes;
use crate::sync::Locking;

/// A look at a thread that is waiting for a core waits with it, and must not hold up the others.
const MOST_LOOKERS: usize = 16;
const RETRY: Duration = Duration::from_secs(1);

pub struct Deadlines {
    vm: Vm,
    engine: &'static Engine,
    pub runtime: &'static Runtime,
    codes: Codes,
    late: Mutex<HashMap<i64, Arc<LateCall>>>,
    placed: Placed,
    /// For the looks at virtual threads that have no carrier.
    reading_unmounted: Mutex<()>,
    scanner: Schedule,
    lookers: Schedule,
}

impl Deadlines {
    pub fn new(vm: Vm, engine: &'static Engine, runtime: &'static Runtime) -> Self {
        let (codes, late, placed, reading_unmounted) = Default::default();
        let (scanner, lookers) = (Schedule::new(c"earlyret-scan", 1), Schedule::new(c"earlyret-late", MOST_LOOKERS));
        Self { vm, engine, runtime, codes, late, placed, reading_unmounted, scanner, lookers }
    }

    /// While there are rules, two threads stand by, since a JVM in trouble may be unable to start one.
    pub fn set_has_rules(&'static self, has_rules: bool) {
        self.scanner.set_stands_by(self, has_rules);
        if self.lookers.set_stands_by(self, has_rules) && !has_rules {
            self.lookers.add(self, Task::RemoveCheckpoints, Instant::now());
        }
    }

    pub fn scan_soon(&'static self) {
        self.scanner.add(self, Task::Scan, Instant::now());
    }

    pub fn enter(&'static self, call: LateCall) {
        let call = Arc::new(call);
        self.late.locked().entry(call.id).or_insert_with(|| call.clone());
        self.look_soon(call.id);
    }

    pub fn look_soon(&'static self, id: i64) {
        self.lookers.add(self, Task::Look(id), Instant::now());
    }

    fn late_call(&self, id: i64) -> Option<Arc<LateCall>> {
        self.late.locked().get(&id).cloned()
    }

    /// Gives the time after which the task is due again.
    fn carry_out(&'static self, env: Env, task: Task) -> Option<Duration> {
        match task {
            Task::Scan => self.runtime.scan_timed_calls(env).unwrap_or_else(|error| {
                error.halt_if_vm_is_dead();
                log::warning(format_args!("cannot look for late calls just now, and will try again: {error}"));
                Some(RETRY)
            }),
            Task::Look(id) => self.late_call(id).and_then(|call| self.look(env, &call)).or_else(|| {
                self.forget(env, id);
                None
            }),
            Task::RemoveCheckpoints => self.remove_unused_checkpoints(env),
        }
    }

    fn forget(&'static self, env: Env, id: i64) {
        let ended = self.late.locked().remove(&id);
        if let Some(call) = ended {
            self.stop_stepping(env, &call);
            let (lateness, throws) = (call.late_since.elapsed(), call.progress().throws);
            log::debug(format_args!(
                "{}: a call was late for {lateness:?}, and was thrown in {throws} times",
                call.rule
            ));
        }
        // That lets go of the record's objects, and turns checkpoints off if no other call is late.
        self.scan_soon();
    }
}
