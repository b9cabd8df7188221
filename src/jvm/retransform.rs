//! Retransformation. It runs other agents' transformers, and so any Java code.

use std::sync::{Condvar, Mutex, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use jni_sys::{jint, jobject};

use super::{Class, Env, JvmResult};
use crate::sync::Locking;

/// Another agent's transformer may be waiting for a lock of this thread's.
const PATIENCE: Duration = Duration::from_secs(10);

/// Who is retransforming, and whether it is a batch. JDK 8 does not keep two retransformations of a class apart. Those
/// of one class take turns in the engine, and here a batch takes turns with all others.
static UNDER_WAY: Mutex<Vec<(ThreadId, bool)>> = Mutex::new(Vec::new());
static ENDED: Condvar = Condvar::new();

impl Class<'_> {
    pub fn retransform(&self) -> JvmResult<()> {
        self.env().retransform(&[self.0.raw], false)
    }
}

impl Env<'_> {
    /// Changes all of the classes, or none.
    pub fn retransform_all<'c>(self, classes: impl Iterator<Item = &'c Class<'c>>) -> JvmResult<()> {
        self.retransform(&classes.map(|class| class.0.raw).collect::<Vec<_>>(), true)
    }

    fn retransform(self, classes: &[jobject], is_batch: bool) -> JvmResult<()> {
        let own = (thread::current().id(), is_batch);
        let must_wait = |under_way: &mut Vec<(ThreadId, bool)>| {
            let is_nested = under_way.iter().any(|&(thread, _)| thread == own.0);
            self.vm().jdk_version() == 8 && !is_nested && under_way.iter().any(|&(_, other)| other || is_batch)
        };
        let waited = ENDED.wait_timeout_while(UNDER_WAY.locked(), PATIENCE, must_wait);
        waited.unwrap_or_else(PoisonError::into_inner).0.push(own);

        // SAFETY: the pointer is to that many references to classes, which the callers keep alive.
        let outcome = unsafe { self.jvmti().RetransformClasses(classes.len() as jint, classes.as_ptr()) };

        let mut under_way = UNDER_WAY.locked();
        if let Some(position) = under_way.iter().position(|each| *each == own) {
            under_way.swap_remove(position);
        }
        ENDED.notify_all();
        outcome
    }
}
