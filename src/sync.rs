//! Locks that outlive a panic: the host JVM goes on running, so the agent has to as well.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub trait Locking<T> {
    fn locked(&self) -> MutexGuard<'_, T>;
}

impl<T> Locking<T> for Mutex<T> {
    fn locked(&self) -> MutexGuard<'_, T> {
        self.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
