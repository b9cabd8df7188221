//! Locks that outlive a panic: the host JVM goes on running, so the agent has to as well.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub trait Locking<T> {
    fn locked(&self) -> MutexGuard<'_, T>;
}

impl<T> Locking<T> for Mutex<T> {
    fn locked(&self) -> MutexGuard<'_, T> {
        self.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The right to do something that runs Java, so that nobody may block on it. It is given up when dropped.
pub struct Turn<'a>(&'a AtomicBool);

impl<'a> Turn<'a> {
    pub fn take(is_taken: &'a AtomicBool) -> Option<Self> {
        (!is_taken.swap(true, SeqCst)).then(|| Self(is_taken))
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.store(false, SeqCst);
    }
}
