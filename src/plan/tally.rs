//! Exact counts that threads keep without sharing a cache line or paying for an atomic addition.

use std::mem;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use crate::jvm::{Env, Global, JvmError, JvmResult, Object, Scalar};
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

    /// Adds up the counts that no thread holds any longer.
    pub fn compact(&self) {
        let (mut all, mut sum) = (self.0.locked(), Counts::default());
        all.retain_mut(|counts| {
            let Some(abandoned) = Arc::get_mut(counts) else { return true };
            *sum.calls.get_mut() += *abandoned.calls.get_mut();
            *sum.fired.get_mut() += *abandoned.fired.get_mut();
            false
        });
        all.push(Arc::new(sum));
        all.shrink_to_fit();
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
pub struct LaneCounts(Mutex<Lanes>);

#[derive(Clone)]
enum Lanes {
    InJava(Arc<Global>),
    /// Calls and firings, before there is an array and after it has been given up.
    Totals(u64, u64),
}

impl Default for Lanes {
    fn default() -> Self {
        Self::Totals(0, 0)
    }
}

impl LaneCounts {
    pub fn array<'e>(&self, env: Env<'e>) -> JvmResult<Object<'e>> {
        let current = self.0.locked().clone();
        match current {
            Lanes::InJava(array) => array.local(env),
            Lanes::Totals(0, _) => {
                let array = env.primitive_array(Primitive::Long, &vec![Scalar::Long(0); LANES * LONGS_PER_LANE])?;
                let array = Arc::new(array.to_global()?);
                let mut lanes = self.0.locked();
                // Another thread may have been quicker.
                if matches!(*lanes, Lanes::Totals(0, _)) {
                    *lanes = Lanes::InJava(array.clone());
                }
                drop(lanes);
                self.array(env)
            }
            Lanes::Totals(..) => Err(JvmError::Gone("the rule")),
        }
    }

    /// Calls and firings.
    pub fn totals(&self, env: Env) -> (u64, u64) {
        let current = self.0.locked().clone();
        let counts = match current {
            Lanes::InJava(array) => array.object(env).longs().unwrap_or_default(),
            Lanes::Totals(calls, fired) => return (calls, fired),
        };
        let sum = |column: usize| counts.iter().skip(column).step_by(LONGS_PER_LANE).sum::<i64>() as u64;
        (sum(0) + sum(1), sum(1))
    }

    pub fn compact(&self, env: Env) {
        let (calls, fired) = self.totals(env);
        let _dropped_unlocked = mem::replace(&mut *self.0.locked(), Lanes::Totals(calls, fired));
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
        tallies.compact();
        assert_eq!((tallies.totals(), tallies.0.locked().len()), ((20_000, 20), 1));
    }
}
