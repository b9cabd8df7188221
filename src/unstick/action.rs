//! What the stuck thread does to itself, as the last act of a callback and with no lock held.

use std::sync::atomic::Ordering::Acquire;
use std::time::{Duration, Instant};

use super::job::Job;
use crate::jvm::{JdkMethod, JvmError, JvmResult, Thread, Value};
use crate::signature::{JavaType, Scalar};

const LONGEST_INTERRUPT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ThreadAction {
    Nothing,
    /// Takes back our interrupt, as each of the following does first.
    ClearInterrupt,
    Unwind,
    /// Returns from the top frame. Its caller never gets to use the value.
    Pop,
    /// Returns or throws what the rule says.
    Deliver,
}

impl ThreadAction {
    pub fn carry_out(self, job: &Job, thread: &Thread, was_interrupted: bool) -> JvmResult<()> {
        if self != Self::Nothing && was_interrupted {
            clear_interrupt(job, thread)?;
        }
        let env = thread.env();
        match self {
            Self::Nothing | Self::ClearInterrupt => Ok(()),
            Self::Unwind => env.throw(&job.error.object(env)),
            // Left to run on, the frame would use the made-up value of the one before it.
            Self::Pop => pop(thread).or_else(|_| env.throw(&job.error.object(env))),
            Self::Deliver => deliver(job, thread),
        }
    }
}

fn clear_interrupt(job: &Job, thread: &Thread) -> JvmResult<()> {
    static INTERRUPTED: JdkMethod = JdkMethod::of_class("java.lang.Thread", "interrupted", "()Z");
    // The thread may have woken by itself just before the interrupt, which must not arrive after this.
    let start = Instant::now();
    while job.is_interrupting.load(Acquire) && start.elapsed() < LONGEST_INTERRUPT {
        std::thread::sleep(Duration::from_micros(50));
    }
    match INTERRUPTED.call(thread.env(), &[]) {
        // The flag is cleared again in the stuck call's own frame, where there is more room.
        Err(error) if error.is_thrown("java.lang.StackOverflowError") => Ok(()),
        cleared => cleared.map(drop),
    }
}

fn deliver(job: &Job, thread: &Thread) -> JvmResult<()> {
    static FILL_IN: JdkMethod =
        JdkMethod::of_instance("java.lang.Throwable", "fillInStackTrace", "()Ljava/lang/Throwable;");
    let value = job.value.get().ok_or(JvmError::Unexpected("the rule's value"))?.value(thread.env());
    if !job.throws {
        return thread.force_return(&value);
    }
    let exception = value.non_null()?;
    if job.throws_new {
        // It was made on another thread. A stale trace is no reason not to throw it.
        let _ = FILL_IN.call_on(&exception, &[]);
    }
    thread.env().throw(&exception)
}

fn pop(thread: &Thread) -> JvmResult<()> {
    let returns = thread.frame(0)?.method.describe(thread.env())?.descriptor.returns;
    thread.force_return(&match returns.primitive() {
        Some(primitive) => Value::Scalar(Scalar::from_bits(primitive, 0)),
        None if returns == JavaType::Void => Value::Void,
        None => Value::Null,
    })
}
