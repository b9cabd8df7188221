//! What each thread keeps, so that a call finds its plans without a lock and the agent never triggers itself.
//!
//! A virtual thread uses its carrier's. That is sound because it cannot leave the carrier inside native code.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use super::site::Site;
use crate::plan::Candidate;

thread_local! {
    static LOCAL: Local = const { Local { is_in_agent: Cell::new(false), cache: RefCell::new(Cache::EMPTY) } };
}

struct Local {
    is_in_agent: Cell<bool>,
    cache: RefCell<Cache>,
}

struct Cache {
    /// The site of the last call, which in a hot loop is that of the next.
    latest: Option<Box<Cached>>,
    others: Option<HashMap<i64, Box<Cached>>>,
}

struct Cached {
    key: i64,
    site: Arc<Site>,
    candidates: Vec<Candidate>,
}

/// Puts the flag back, also after a panic.
struct Restore<'a>(&'a Cell<bool>, bool);

impl Drop for Restore<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}

/// No Java code that `work` runs on this thread triggers a rule.
pub fn as_agent<T>(work: impl FnOnce() -> T) -> T {
    // A thread whose storage is gone finds no site either.
    if LOCAL.try_with(|_| ()).is_err() {
        return work();
    }
    LOCAL.with(|local| {
        let _restore = Restore(&local.is_in_agent, local.is_in_agent.replace(true));
        work()
    })
}

pub fn is_in_agent() -> bool {
    LOCAL.try_with(|local| local.is_in_agent.get()).unwrap_or(true)
}

/// Runs `work` as the agent, unless the agent made this call itself or the method is no longer armed.
/// The site stays alive at least until this thread comes here again.
#[inline]
pub(super) fn with_site<T>(key: i64, work: impl FnOnce(&Arc<Site>, &mut [Candidate]) -> Option<T>) -> Option<T> {
    let dispatch = |local: &Local| {
        if local.is_in_agent.replace(true) {
            return None;
        }
        let _restore = Restore(&local.is_in_agent, false);
        let mut cache = local.cache.borrow_mut();
        if !cache.latest.as_ref().is_some_and(|cached| cached.key == key && !cached.site.is_stale()) {
            cache.turn_to(key);
        }
        let cached = cache.latest.as_deref_mut()?;
        work(&cached.site, &mut cached.candidates)
    };
    LOCAL.try_with(dispatch).ok().flatten()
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
            Some(Box::new(Cached { key, site, candidates }))
        });
    }
}
