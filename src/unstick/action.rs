//! What the stuck thread does to itself, as the last act of a callback and with no lock held.

use std::sync::atomic::Ordering::Acquire;
use std::time::Duration;

use super::job::Job;
use crate::jvm::{JdkMethod, JvmError, JvmResult, Thread, Value};
use crate::signature::{JavaType, Scalar};
use crate::sync::wait_while;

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
        if self != Self::Nothing {
            // The thread may have woken by itself just before the interrupt, which must not arrive after this.
            wait_while(LONGEST_INTERRUPT, || job.is_interrupting.load(Acquire));
            if was_interrupted {
                clear_interrupt(thread)?;
            }
        }
        if let Some(plan) = job.plan.get().filter(|_| job.skip_finally && matches!(self, Self::Pop | Self::Deliver)) {
            // It fails on a full stack, and the deadline then finds by itself that its call has gone.
            let _ = plan.runtime.note_forced_return(thread);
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

fn clear_interrupt(thread: &Thread) -> JvmResult<()> {
    static INTERRUPTED: JdkMethod = JdkMethod::of_class("java.lang.Thread", "interrupted", "()Z");
    match INTERRUPTED.call(thread.env(), &[]) {
        // The flag is cleared again in the stuck call's own frame, where there is more room.
        Err(error) if error.is_thrown("java.lang.StackOverflowError") => Ok(()),
        cleared => cleared.map(drop),
    }
}

fn deliver(job: &Job, thread: &Thread) -> JvmResult<()> {
    static FILL_IN: JdkMethod =
        JdkMethod::of_instance("java.lang.Throwable", "fillInStackTrace", "()Ljava/lang/Throwable;");
    let (plan, value) = job.plan.get().zip(job.value.get()).ok_or(JvmError::Unexpected("the rule's value"))?;
    let value = value.value(thread.env());
    if !plan.throws {
        return thread.force_return(&value);
    }
    let exception = value.non_null()?;
    if plan.throws_new {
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
