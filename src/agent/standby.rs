//! A thread that stays attached to the JVM while there are rules to remove.
//!
//! Attaching a thread needs room in the heap, and it may be a rule that has filled it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::Agent;
use super::housekeeper::STACK_BYTES;
use crate::engine::as_agent;
use crate::jvm::{Env, catch_panic};
use crate::log;
use crate::sync::Locking;

/// The thread that waits may be the program's, and hold a lock that attaching needs.
const ATTACH_PATIENCE: Duration = Duration::from_secs(1);

type Job = Box<dyn FnOnce(Env) + Send>;

#[derive(Default)]
pub(super) struct Standby {
    is_wanted: AtomicBool,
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
}

impl Agent {
    /// For a JVM that takes commands.
    pub(super) fn want_standby(&self) {
        self.standby.is_wanted.store(true, SeqCst);
        self.update_standby();
    }

    pub(super) fn update_standby(&self) {
        let mut jobs = self.standby.jobs.locked();
        if !self.standby.is_wanted.load(SeqCst) || self.registry.is_idle() {
            *jobs = None;
        } else if jobs.is_none() {
            let (vm, (sender, queue), (on_attached, attached)) = (self.vm, mpsc::channel(), mpsc::channel::<()>());
            *jobs = Some(sender);
            drop(jobs);
            let serve = |env: Env| {
                drop(on_attached);
                queue.into_iter().for_each(|job: Job| _ = catch_panic(|| job(env)));
            };
            let thread = thread::Builder::new().name("earlyret-standby".into()).stack_size(STACK_BYTES);
            if let Err(error) = thread.spawn(move || as_agent(|| vm.attached_aside(c"earlyret-standby", serve))) {
                log::warning(format_args!("rules cannot be removed on a full heap without a thread: {error}"));
            }
            let _ = attached.recv_timeout(ATTACH_PATIENCE);
        }
    }
}
