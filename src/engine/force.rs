//! The force engine: a breakpoint on a method's first instruction, then ForceEarlyReturn.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Duration;

use super::dispatch::{Cached, with_site};
use crate::classfile::bytecode;
use crate::jvm::{Env, JdkMethod, JvmResult, Location, Method, MethodId, Value};
use crate::log;
use crate::plan::{Call, Effect, Outcome, Plan, Tracker, choose};

/// From here on the force engine's cost is worth a word: it is a tenth of a second or more.
pub const HOT_CALLS: u64 = 100_000;

/// Whether a breakpoint would do right by this plan. It would not where the first instruction heads a loop, since each
/// turn would count as a call, nor where the method's own handler could catch what the rule throws.
pub(super) fn suits(env: Env, plan: &Plan) -> JvmResult<bool> {
    let code = plan.method.bytecodes(env)?;
    let opens_with_loop = bytecode::instructions(&code).any(|instruction| instruction.jump_targets().contains(&0));
    let may_catch_own_throw = matches!(plan.effect, Effect::Throw(_)) && bytecode::has_handlers(&code);
    Ok(!opens_with_loop && !may_catch_own_throw)
}

/// On a method's first instruction.
pub(super) struct Breakpoint(Location);

static BREAKPOINTS: AtomicUsize = AtomicUsize::new(0);

impl Breakpoint {
    /// HotSpot walks the list of all breakpoints to set one, so without a limit the time would be quadratic.
    const PLENTY: usize = 2000;

    pub fn are_plenty() -> bool {
        BREAKPOINTS.load(Ordering::Relaxed) >= Self::PLENTY
    }

    pub fn set(env: Env, method: MethodId) -> JvmResult<Self> {
        let entry = Location { method, offset: 0 };
        entry.set_breakpoint(env)?;
        BREAKPOINTS.fetch_add(1, Ordering::Relaxed);
        Ok(Self(entry))
    }

    pub fn clear(self, env: Env) {
        // A retransformation may have cleared it already.
        let _ = self.0.clear_breakpoint(env);
    }
}

impl Drop for Breakpoint {
    fn drop(&mut self) {
        BREAKPOINTS.fetch_sub(1, Ordering::Relaxed);
    }
}

/// The call in the top frame of this thread.
struct TopFrame<'a, 'e> {
    env: Env<'e>,
    method: &'a Method,
}

impl<'e> Call<'e> for TopFrame<'_, 'e> {
    const READS_ARE_CHEAP: bool = false;

    fn env(&self) -> Env<'e> {
        self.env
    }

    fn receiver(&self) -> JvmResult<Value<'e>> {
        note_local_read();
        self.env.current_thread().receiver(0)
    }

    fn argument(&self, index: usize) -> JvmResult<Value<'e>> {
        note_local_read();
        self.env.current_thread().local(0, self.method.slot_of(index), &self.method.descriptor.parameters[index])
    }
}

/// HotSpot stops every thread to read a local variable, which a server should hear of before it exits.
fn note_local_read() {
    static READS: AtomicU64 = AtomicU64::new(0);
    if READS.fetch_add(1, Ordering::Relaxed) + 1 == HOT_CALLS {
        log::warning(format_args!(
            "rules have read `this` or an argument {HOT_CALLS} times, and under engine=force each read pauses all \
             threads; engine=patch does not"
        ));
    }
}

#[inline]
pub fn on_breakpoint(env: Env, location: Location) {
    with_site(location.method.key(), |Cached { site, candidates, .. }| {
        let call = TopFrame { env, method: &site.method };
        let plan = &site.plans[choose(candidates, &call)?];
        carry_out(plan, &call).inspect_err(|error| plan.fail(error)).ok()
    });
}

#[inline]
fn carry_out(plan: &Plan, call: &TopFrame) -> JvmResult<()> {
    if let Some(delay) = plan.tracker.rule.clauses.delay {
        match sleep(call.env, delay, &plan.tracker) {
            Err(error) if error.is_thrown("java.lang.ThreadDeath") => return stop_again(call.env),
            slept => slept?,
        }
    }
    match plan.outcome(call)? {
        Outcome::Proceed => Ok(()),
        Outcome::Return(value) => call.env.current_thread().force_return(&value),
        Outcome::Throw(throwable) => call.env.throw(&throwable),
    }
}

/// `Thread.stop` was meant for the program, and must not end at the agent.
#[cold]
fn stop_again(env: Env) -> JvmResult<()> {
    static THREAD_DEATH: JdkMethod = JdkMethod::constructor("java.lang.ThreadDeath", "()V");
    env.throw(&THREAD_DEATH.call(env, &[])?.non_null()?)
}

/// Removing the rule ends the wait. So does an interrupt, which stays set for the program to see.
#[cold]
fn sleep(env: Env, mut left: Duration, tracker: &Tracker) -> JvmResult<()> {
    static SLEEP: JdkMethod = JdkMethod::of_class("java.lang.Thread", "sleep", "(JI)V");
    const SLICE: Duration = Duration::from_secs(1);
    while !left.is_zero() && !tracker.is_removed() {
        let slice = left.min(SLICE);
        left -= slice;
        match SLEEP
            .call(env, &[Value::long(slice.as_millis() as i64), Value::int((slice.subsec_nanos() % 1_000_000) as i32)])
        {
            Err(error) if error.is_thrown("java.lang.InterruptedException") => return env.current_thread().interrupt(),
            slept => slept?,
        };
    }
    Ok(())
}
