//! Exact counts that threads keep without sharing a cache line or paying for an atomic addition.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use crate::jvm::{Env, Global, JvmResult, Object, Scalar};
use crate::signature::Primitive;
use crate::sync::Locking;

/// One thread's counts. It cannot be cloned, so there is only ever one writer.
pub struct Tally(Arc<Counts>);

#[derive(Default)]
#[repr(align(128))]
struct Counts {
    calls: AtomicU64,
    fired: AtomicU64,
}

#[derive(Default)]
pub struct Tallies(Mutex<Vec<Arc<Counts>>>);

impl Tally {
    #[inline]
    pub fn count_call(&mut self) {
        self.0.calls.store(self.0.calls.load(Relaxed) + 1, Relaxed);
    }

    #[inline]
    pub fn count_firing(&mut self) {
        self.0.fired.store(self.0.fired.load(Relaxed) + 1, Relaxed);
    }
}

impl Tallies {
    /// Takes over the counts of a thread that has ended, if there is one, so that threads may come and go for ever.
    pub fn issue(&self) -> Tally {
        let mut all = self.0.locked();
        let abandoned = all.iter_mut().position(|counts| Arc::get_mut(counts).is_some());
        let index = abandoned.unwrap_or_else(|| {
            all.push(Arc::default());
            all.len() - 1
        });
        Tally(all[index].clone())
    }

    /// Calls and firings.
    pub fn totals(&self) -> (u64, u64) {
        let all = self.0.locked();
        // Firings first: a call is counted before its firing, so a reader never sees more firings than calls.
        let fired = all.iter().map(|counts| counts.fired.load(Relaxed)).sum();
        (all.iter().map(|counts| counts.calls.load(Relaxed)).sum(), fired)
    }
}

/// How many threads can count in Java at once.
pub const LANES: usize = 64;
const LONGS_PER_LANE: usize = 16;

/// The calls that Java code has counted by itself: a `long[]` with, for each lane, those that did not fire and
/// those that did.
#[derive(Default)]
pub struct LaneCounts(OnceLock<Global>);

impl LaneCounts {
    pub fn array<'a>(&'a self, env: Env<'a>) -> JvmResult<Object<'a>> {
        if let Some(array) = self.0.get() {
            return Ok(array.object(env));
        }
        let array =
            env.primitive_array(Primitive::Long, &vec![Scalar::Long(0); LANES * LONGS_PER_LANE])?.to_global()?;
        Ok(self.0.get_or_init(|| array).object(env))
    }

    /// Calls and firings.
    pub fn totals(&self, env: Env) -> (u64, u64) {
        let counts = self.0.get().and_then(|array| array.object(env).longs().ok()).unwrap_or_default();
        let sum = |column: usize| counts.iter().skip(column).step_by(LONGS_PER_LANE).sum::<i64>() as u64;
        (sum(0) + sum(1), sum(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_outlast_their_threads_and_their_slots_are_reused() {
        let tallies = Tallies::default();
        for _ in 0..5 {
            std::thread::scope(|scope| {
                for _ in 0..4 {
                    let mut tally = tallies.issue();
                    scope.spawn(move || {
                        (0..1000).for_each(|_| tally.count_call());
                        tally.count_firing();
                    });
                }
            });
        }
        assert_eq!(tallies.totals(), (20_000, 20));
        assert!(tallies.0.locked().len() <= 4);
    }
}
