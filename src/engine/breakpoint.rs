//! A breakpoint on a method's first instruction: it runs the compiled rules, then ForceEarlyReturn.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::gate::Gate;
use super::placement::HOT_CALLS;
use super::runtime::{Call, Runtime};
use super::{Engine, RuleState, thread};
use crate::compile::Reads;
use crate::jvm::{Env, ErrorCode, JvmResult, Location, Method, MethodId, Modifiers, Value, Weak};
use crate::log;
use crate::options::EngineChoice;
use crate::sync::Locking;

/// From here on the cost of breakpoints is worth a word: it is a tenth of a second or more.
pub const COSTLY_CALLS: u64 = 100_000;

/// HotSpot walks the list of all breakpoints to set one, so without a limit the time would be quadratic.
const PLENTY: usize = 2000;

#[derive(Default)]
pub(super) struct Breakpoints {
    /// By [`MethodId::key`]. The JVM is never called under this lock, so a suspended thread cannot be holding it.
    sites: Mutex<BTreeMap<i64, Arc<Site>>>,
    count: Arc<AtomicUsize>,
    locals_read: AtomicU64,
}

/// Counts as set until it is dropped.
pub(super) struct Breakpoint {
    entry: Location,
    count: Arc<AtomicUsize>,
}

/// A method's rules as its breakpoint finds them. A change makes a new site.
pub(super) struct Site {
    pub method: Method,
    pub version: u64,
    pub rules: Weak,
    pub reads: Reads,
    /// Who hears of a failure.
    pub owners: Vec<Arc<RuleState>>,
    pub hits: Arc<AtomicU64>,
    pub gate: Arc<Gate>,
}

impl Breakpoints {
    pub fn are_plenty(&self) -> bool {
        self.count.load(Relaxed) >= PLENTY
    }

    pub fn set(&self, env: Env, method: MethodId) -> JvmResult<Breakpoint> {
        let entry = Location { method, offset: 0 };
        entry.set_breakpoint(env)?;
        self.count.fetch_add(1, Relaxed);
        Ok(Breakpoint { entry, count: self.count.clone() })
    }

    /// Changes nothing if a later version has got there first. The result is to be dropped with no lock held.
    #[must_use]
    pub fn publish(&self, method: MethodId, version: u64, site: Option<Arc<Site>>) -> Option<Arc<Site>> {
        let mut sites = self.sites.locked();
        match site {
            _ if sites.get(&method.key()).is_some_and(|present| present.version > version) => site,
            Some(site) => sites.insert(method.key(), site),
            None => sites.remove(&method.key()),
        }
    }

    fn find(&self, method: MethodId) -> Option<Arc<Site>> {
        self.sites.locked().get(&method.key()).cloned()
    }
}

impl Breakpoint {
    pub fn clear(self, env: Env) -> JvmResult<()> {
        match self.entry.clear_breakpoint(env) {
            // A retransformation has cleared it already.
            Err(error) if error.code() == Some(ErrorCode::NOT_FOUND) => Ok(()),
            cleared => cleared,
        }
    }
}

impl Drop for Breakpoint {
    fn drop(&mut self) {
        self.count.fetch_sub(1, Relaxed);
    }
}

/// The call in the top frame of this thread.
struct TopFrame<'a, 'e> {
    env: Env<'e>,
    method: &'a Method,
    engine: &'a Engine,
}

impl<'e> Call<'e> for TopFrame<'_, 'e> {
    fn env(&self) -> Env<'e> {
        self.env
    }

    fn method(&self) -> &Method {
        self.method
    }

    fn receiver(&self) -> JvmResult<Value<'e>> {
        self.engine.note_local_read();
        self.env.current_thread().receiver(0)
    }

    fn argument(&self, index: usize) -> JvmResult<Value<'e>> {
        self.engine.note_local_read();
        self.env.current_thread().local(0, self.method.slot_of(index), &self.method.descriptor.parameters[index])
    }
}

impl Engine {
    /// Gives true if the method has just turned hot, so that [`Self::catch_up`] has work to do.
    #[inline]
    pub fn on_breakpoint(&self, env: Env, method: MethodId) -> bool {
        let Some(runtime) = self.runtime.get().filter(|_| !thread::is_in_agent()) else { return false };
        // The class may have been retransformed since the thread hit the breakpoint.
        let find =
            || self.breakpoints.find(method).or_else(|| self.breakpoints.find(method.current_version(env).ok()?));
        let Some(mut site) = find() else { return false };
        let is_now_hot = self.choice == EngineChoice::Auto && site.hits.fetch_add(1, Relaxed) + 1 == HOT_CALLS;
        // Held here with the monitor, it would leave other callers waiting just where they get lost.
        if !site.method.modifiers.has(Modifiers::SYNCHRONIZED) {
            site.gate.pass(env);
        }
        // Rules are collected only once newer ones have replaced them.
        let rules = loop {
            if let Some(rules) = site.rules.upgrade(env) {
                break rules;
            }
            let Some(newer) = find().filter(|newer| newer.version > site.version) else { return is_now_hot };
            site = newer;
        };
        let act = || {
            if !site.reads.is_empty() && is_busy(env, runtime)? {
                return Ok(());
            }
            let value = runtime.call(&rules, &TopFrame { env, method: &site.method, engine: self }, &site.reads)?;
            value.map_or(Ok(()), |value| env.current_thread().force_return(&value))
        };
        if let Err(error) = act() {
            error.halt_if_vm_is_dead();
            site.owners.iter().for_each(|rule| rule.note_error("could not act, so the real method ran", &error));
        }
        is_now_hot
    }

    /// HotSpot stops every thread to read a local variable, which a server should hear of before it exits.
    fn note_local_read(&self) {
        if self.breakpoints.locals_read.fetch_add(1, Relaxed) + 1 != COSTLY_CALLS {
            return;
        }
        let advice = match self.choice {
            EngineChoice::Force => "under engine=force each read pauses all threads; engine=patch does not",
            _ => {
                "each read pauses all threads where a class cannot be patched; for a lambda, name the method that it calls"
            }
        };
        log::warning(format_args!("rules have read `this` or an argument {COSTLY_CALLS} times, and {advice}"));
    }
}

/// Compiled rules would find that out too, but only after the arguments had been read.
fn is_busy(env: Env, runtime: &Runtime) -> JvmResult<bool> {
    thread::lane(env).map_or(Ok(false), |lane| runtime.is_busy(&lane))
}
