//! The hook's table of the threads that are running tests.

use super::Runtime;
use crate::jvm::{Callable, Env, JvmResult, Value};
use crate::sync::get_or_try_init;

pub struct TestThreads {
    enter: Callable,
    leave: Callable,
}

impl Runtime {
    /// A rule that belongs to a test needs this to have run.
    pub fn test_threads(&self, env: Env) -> JvmResult<&TestThreads> {
        get_or_try_init(&self.test_threads, || {
            let class = self.define_late(env, "Tests", class_file!("java/lang/Earlyret0Tests"))?;
            Ok(TestThreads {
                enter: class.method("enter", "(JJ)V", true)?,
                leave: class.method("leave", "(J)V", true)?,
            })
        })
    }
}

impl TestThreads {
    /// Makes this thread the test's, until the entry is left.
    pub fn enter(&self, env: Env, test: i64, entry: i64) -> JvmResult<()> {
        self.enter.call(env, &[test, entry].map(Value::long)).map(drop)
    }

    pub fn leave(&self, env: Env, entry: i64) -> JvmResult<()> {
        self.leave.call(env, &[Value::long(entry)]).map(drop)
    }
}
