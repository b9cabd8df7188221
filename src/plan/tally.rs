//! Exact counts that threads keep without sharing a cache line or paying for an atomic addition.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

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
