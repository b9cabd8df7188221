//! The hook's table of the threads that are running tests.

use super::Runtime;
use crate::jvm::{Callable, Env, JvmResult, Value};

pub struct TestThreads {
    enter: Callable,
    leave: Callable,
}

impl Runtime {
    /// A rule that belongs to a test needs this to have run.
    pub fn test_threads(&self, env: Env) -> JvmResult<&TestThreads> {
        if let Some(known) = self.test_threads.get() {
            return Ok(known);
        }
        let class = self.define_late(env, "Tests", class_file!("java/lang/Earlyret0Tests"))?;
        let found =
            TestThreads { enter: class.method("enter", "(JJ)V", true)?, leave: class.method("leave", "(J)V", true)? };
        Ok(self.test_threads.get_or_init(|| found))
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
