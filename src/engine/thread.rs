//! What each thread keeps, so that the agent never triggers a rule or waits for a lock that it must not.
//!
//! A virtual thread uses its carrier's. That is sound because it cannot leave the carrier inside native code.

use std::cell::{Cell, OnceCell};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::runtime::Runtime;
use crate::jvm::{Class, Env, Global, JvmResult, Object};
use crate::sync::Locking;

thread_local! {
    static LOCAL: Local = const { Local { mode: Cell::new(Mode::Program), lane: OnceCell::new() } };
}

struct Local {
    mode: Cell<Mode>,
    lane: OnceCell<Lease>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Program,
    Agent,
    /// The agent is at work while a class's lock is held, for which the holder of a loader's lock may be waiting.
    Linking,
}

/// The hook's lanes that no thread has. They are never freed, since compiled code has their flags' addresses.
#[derive(Default)]
pub struct Lanes {
    free: Mutex<Vec<&'static Lane>>,
    count: AtomicUsize,
}

struct Lane {
    object: Global,
    number: usize,
    is_in_agent: &'static Flag,
}

/// Only its own thread reads or writes it, and it has a cache line to itself.
#[derive(Default)]
#[repr(align(128))]
struct Flag(AtomicBool);

struct Lease(&'static Lanes, &'static Lane);

/// Restores the mode, also after a panic.
struct Restore<'a>(&'a Local, Mode);

impl Local {
    fn set_mode(&self, mode: Mode) {
        self.mode.set(mode);
        if let Some(Lease(_, lane)) = self.lane.get() {
            lane.is_in_agent.0.store(mode != Mode::Program, Relaxed);
        }
    }
}

impl Drop for Restore<'_> {
    fn drop(&mut self) {
        self.0.set_mode(self.1);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.0.free.locked().push(self.1);
    }
}

fn in_mode<T>(mode: Mode, work: impl FnOnce() -> T) -> T {
    // A thread whose storage is gone gets no lane either.
    if LOCAL.try_with(|_| ()).is_err() {
        return work();
    }
    LOCAL.with(|local| {
        let _restore = Restore(local, local.mode.get());
        local.set_mode(mode.max(local.mode.get()));
        work()
    })
}

fn mode() -> Mode {
    LOCAL.try_with(|local| local.mode.get()).unwrap_or(Mode::Linking)
}

/// No Java code that `work` runs on this thread triggers a rule.
pub fn as_agent<T>(work: impl FnOnce() -> T) -> T {
    in_mode(Mode::Agent, work)
}

/// As [`as_agent`], for work on behalf of a thread that is linking a class.
pub fn while_linking<T>(work: impl FnOnce() -> T) -> T {
    in_mode(Mode::Linking, work)
}

pub fn is_in_agent() -> bool {
    mode() != Mode::Program
}

/// Whether this thread can ask the class's loader for a class with no risk of a deadlock.
pub(super) fn may_ask_loader(class: &Class) -> JvmResult<bool> {
    Ok(mode() != Mode::Linking || !class.may_wait_for_loader()?)
}

/// This thread's lane, if it has one.
pub(super) fn lane(env: Env<'_>) -> Option<Object<'_>> {
    LOCAL.try_with(|local| local.lane.get().map(|lease| lease.1.object.object(env))).ok().flatten()
}

pub(super) fn lane_number() -> Option<usize> {
    LOCAL.try_with(|local| local.lane.get().map(|lease| lease.1.number)).ok().flatten()
}

impl Lanes {
    /// This thread's lane. It gets one unless the agent is at work on it.
    pub fn claim<'e>(&'static self, env: Env<'e>, runtime: &Runtime) -> JvmResult<Option<Object<'e>>> {
        if lane(env).is_none() && !is_in_agent() {
            let free = self.free.locked().pop();
            let lane = free.map_or_else(|| as_agent(|| self.new_lane(env, runtime)), Ok)?;
            LOCAL.with(|local| drop(local.lane.set(Lease(self, lane))));
        }
        Ok(lane(env))
    }

    fn new_lane(&self, env: Env, runtime: &Runtime) -> JvmResult<&'static Lane> {
        let flag = Box::<Flag>::default();
        let number = self.count.fetch_add(1, Relaxed);
        let object = runtime.new_lane(env, number, flag.0.as_ptr().expose_provenance())?;
        Ok(Box::leak(Box::new(Lane { object: object.to_global()?, number, is_in_agent: Box::leak(flag) })))
    }
}
