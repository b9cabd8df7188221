//! What each thread keeps, so that a call finds its plans without a lock and the agent never triggers itself.
//!
//! A virtual thread uses its carrier's. That is sound because it cannot leave the carrier inside native code.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use super::shortcut::Lane;
use super::site::Site;
use crate::plan::Candidate;

thread_local! {
    static LOCAL: Local = const {
        Local { is_in_agent: Cell::new(false), lane: RefCell::new(None), cache: RefCell::new(Cache::EMPTY) }
    };
}

struct Local {
    is_in_agent: Cell<bool>,
    lane: RefCell<Option<Lane>>,
    cache: RefCell<Cache>,
}

impl Local {
    #[inline]
    fn set_in_agent(&self, is_in_agent: bool) {
        self.is_in_agent.set(is_in_agent);
        self.lane.borrow().iter().for_each(|lane| lane.set_open(!is_in_agent));
    }

    /// Until the result is dropped, also by a panic.
    #[inline]
    fn enter_agent(&self) -> InAgent<'_> {
        let was_in_agent = self.is_in_agent.get();
        self.set_in_agent(true);
        InAgent { local: self, was_in_agent }
    }
}

struct Cache {
    /// The site of the last call, which in a hot loop is that of the next.
    latest: Option<Box<Cached>>,
    others: Option<HashMap<i64, Box<Cached>>>,
}

/// A site as one thread holds it.
pub(super) struct Cached {
    key: i64,
    pub site: Arc<Site>,
    pub candidates: Vec<Candidate>,
    /// How many calls have come this way.
    pub calls: u32,
}

struct InAgent<'a> {
    local: &'a Local,
    was_in_agent: bool,
}

impl Drop for InAgent<'_> {
    #[inline]
    fn drop(&mut self) {
        self.local.set_in_agent(self.was_in_agent);
    }
}

/// No Java code that `work` runs on this thread triggers a rule.
pub fn as_agent<T>(work: impl FnOnce() -> T) -> T {
    // A thread whose storage is gone finds no site either.
    if LOCAL.try_with(|_| ()).is_err() {
        return work();
    }
    LOCAL.with(|local| {
        let _in_agent = local.enter_agent();
        work()
    })
}

pub fn is_in_agent() -> bool {
    LOCAL.try_with(|local| local.is_in_agent.get()).unwrap_or(true)
}

/// Runs `work` as the agent, unless the agent made this call itself or the method is no longer armed.
/// The site stays alive at least until this thread comes here again.
#[inline]
pub(super) fn with_site<T>(key: i64, work: impl FnOnce(&mut Cached) -> Option<T>) -> Option<T> {
    let dispatch = |local: &Local| {
        if local.is_in_agent.get() {
            return None;
        }
        let _in_agent = local.enter_agent();
        let mut cache = local.cache.borrow_mut();
        if !cache.latest.as_ref().is_some_and(|cached| cached.key == key && !cached.site.is_stale()) {
            cache.turn_to(key);
        }
        work(cache.latest.as_deref_mut()?)
    };
    LOCAL.try_with(dispatch).ok().flatten()
}

/// Whether this thread has a lane now. It opens when the thread leaves the agent.
pub(super) fn claim_lane(thread_id: i64) -> bool {
    LOCAL.with(|local| {
        // A native thread gets a new ID each time that it attaches.
        let kept = local.lane.take().filter(|lane| lane.thread_id == thread_id);
        local.lane.replace(kept.or_else(|| Lane::claim(thread_id)));
        local.lane.borrow().is_some()
    })
}

impl Cache {
    const EMPTY: Self = Self { latest: None, others: None };

    #[inline(never)]
    fn turn_to(&mut self, key: i64) {
        let others = self.others.get_or_insert_default();
        others.extend(self.latest.take().map(|cached| (cached.key, cached)));
        self.latest = others.remove(&key).filter(|cached| !cached.site.is_stale()).or_else(|| {
            if others.len().is_power_of_two() {
                others.retain(|_, cached| !cached.site.is_stale());
            }
            let site = Site::find(key)?;
            let candidates = site.plans.iter().cloned().map(Candidate::new).collect();
            Some(Box::new(Cached { key, site, candidates, calls: 0 }))
        });
    }
}
