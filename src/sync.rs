//! The agent's threads and locks. Locks outlive a panic: the host JVM goes on running, so the agent has to as well.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

/// The agent's threads run Java on their stacks, other agents' transformers included.
const STACK_BYTES: usize = 4 << 20;

pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work).map(drop)
}

/// Asks again and again, until there is an answer or the time is up.
pub fn wait_for<T>(patience: Duration, mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match ask() {
            None if start.elapsed() < patience => thread::sleep(Duration::from_millis(1)),
            answer => return answer,
        }
    }
}

pub fn wait_while(patience: Duration, mut holds: impl FnMut() -> bool) {
    wait_for(patience, || (!holds()).then_some(()));
}

/// Unlike `get_or_init`, it holds no lock while `make` runs Java, which may come back here or wait for a thread that
/// does. So threads that race each make a value, and all get the first.
pub fn get_or_try_init<T, E>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    cell.get().map_or_else(|| make().map(|made| cell.get_or_init(|| made)), Ok)
}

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
