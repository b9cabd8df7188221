//! The test that opens the first `FakeClock` is running already, so its own calls of `currentTimeMillis` cannot be
//! redirected. But the JVM never compiles such old code, and the interpreter calls whatever the native is bound to.

use std::cell::OnceCell;

use super::Clock;
use crate::clock::Setting;
use crate::engine::Runtime;
use crate::jvm::{Env, JvmResult, MethodId};
use crate::sync::Locking;

thread_local! {
    static OLD_READERS: OnceCell<Vec<MethodId>> = const { OnceCell::new() };
}

/// Makes these methods, which this thread is running, read the moved clock.
pub(super) fn redirect(env: Env, runtime: &Runtime, methods: Vec<MethodId>) -> JvmResult<()> {
    if methods.is_empty() {
        return Ok(());
    }
    OLD_READERS.with(|readers| drop(readers.set(methods)));
    runtime.bind_natives(&env.load_class("java.lang.System", None)?)
}

impl Clock {
    /// What the native `currentTimeMillis` is to give. Any other caller that still comes to it wants the real time.
    pub fn millis_for_caller(&self, env: Env) -> i64 {
        let is_caller = |readers: &Vec<_>| env.current_thread().frame(1).is_ok_and(|it| readers.contains(&it.method));
        if OLD_READERS.try_with(|readers| readers.get().is_some_and(is_caller)) != Ok(true) {
            return Setting::REAL.now();
        }
        let overriding = *self.overriding.locked();
        overriding.unwrap_or_else(|| self.last_set()).now()
    }
}
