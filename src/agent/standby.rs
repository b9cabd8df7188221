//! A thread that stays attached to the JVM while there are rules to remove.
//!
//! Attaching a thread needs room in the heap, and it may be a rule that has filled it.

use std::fmt::Display;
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use super::Agent;
use crate::engine::as_agent;
use crate::jvm::{Env, catch_panic};
use crate::log;
use crate::sync::{self, Locking};

/// The thread that waits may be the program's, and hold a lock that attaching needs.
const ATTACH_PATIENCE: Duration = Duration::from_secs(1);

type Job = Box<dyn FnOnce(Env) + Send>;

#[derive(Default)]
pub(super) struct Standby {
    /// The thread ends when this is dropped.
    jobs: Mutex<Option<Sender<Job>>>,
}

impl Standby {
    /// `None` if the thread is not there, or the work panics.
    pub fn run<T: Send + 'static>(&self, work: impl FnOnce(Env) -> T + Send + 'static) -> Option<T> {
        let (on_done, done) = mpsc::channel();
        self.jobs.locked().as_ref()?.send(Box::new(move |env| drop(on_done.send(work(env))))).ok()?;
        done.recv().ok()
    }

    /// The next change of rules tries again.
    fn lose(&self, error: impl Display) {
        *self.jobs.locked() = None;
        log::warning(format_args!("rules cannot be removed on a full heap without a thread: {error}"));
    }
}

impl Agent {
    /// Only a JVM that takes commands gets the thread.
    pub(super) fn update_standby(&'static self) {
        let mut jobs = self.standby.jobs.locked();
        let takes_commands = self.options.locked().control;
        if !takes_commands || self.registry.is_idle() {
            *jobs = None;
        } else if jobs.is_none() {
            let (vm, (sender, queue), (on_attached, attached)) = (self.vm, mpsc::channel(), mpsc::channel::<()>());
            *jobs = Some(sender);
            drop(jobs);
            let serve = |env: Env| {
                drop(on_attached);
                queue.into_iter().for_each(|job: Job| _ = catch_panic(|| job(env)));
            };
            let attach = move || as_agent(|| vm.attached_aside(c"earlyret-standby", serve));
            if let Err(error) =
                sync::spawn("earlyret-standby", move || attach().unwrap_or_else(|it| self.standby.lose(it)))
            {
                self.standby.lose(error);
            }
            let _ = attached.recv_timeout(ATTACH_PATIENCE);
        }
    }
}
