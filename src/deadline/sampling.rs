//! Throwing from outside, in a frame that began before it had checkpoints.
//!
//! The thread is suspended again and again, until it is found at a place that will do. Before JDK 21 a throw is exact
//! only in interpreted code, and a frame is sure to be that once its method has been replaced.

use std::time::{Duration, Instant};

use super::Deadlines;
use super::late_call::LateCall;
use super::spot::Spot;
use crate::check::callee_at;
use crate::jvm::{Env, ErrorCode, JvmResult, Location, Thread, ThreadState};
use crate::stack::{Frame, Home};

const BURST: Duration = Duration::from_millis(1);
/// An error leaves a loop that catches it only from the start of the catch block. The thread can be suspended there
/// only in the microsecond after a throw, so the time from resuming to suspending varies, and many samples are taken.
const LONG_BURST: Duration = Duration::from_millis(50);
/// Older JDKs read a stack at a safepoint. To suspend a thread just as it leaves one can hold it for six seconds.
const AFTER_SAFEPOINT: Duration = Duration::from_micros(500);
const EAGER: Duration = Duration::from_secs(5);
const GAP_STEP: Duration = Duration::from_micros(1);
const GAP_STEPS: u32 = 48;
/// Their waits keep nothing that an exception could spoil.
const PLAIN_WAITS: [&str; 6] = [
    "java.lang.Object",
    "java.lang.Thread",
    "java.util.concurrent.TimeUnit",
    "java.util.concurrent.locks.LockSupport",
    "jdk.internal.misc.Unsafe",
    "sun.misc.Unsafe",
];

struct Suspended<'a, 'e>(&'a Thread<'e>);

impl Drop for Suspended<'_, '_> {
    fn drop(&mut self) {
        // It fails only for a thread that someone else has resumed.
        let _ = self.0.resume();
    }
}

/// Of a thread that waits, if the program has called such a wait itself.
pub fn plain_wait(frames: &[Frame]) -> Option<Spot> {
    let own = frames.iter().position(|frame| !PLAIN_WAITS.contains(&frame.code.class.as_str()))?;
    (frames[own].code.home == Home::Program).then_some(Spot::Wait { frames: own })
}

fn is_replaced(env: Env, at: Location) -> JvmResult<bool> {
    Ok(at.method.current_version(env)? != at.method)
}

/// Whether checkpoints alone may never end the call.
pub fn has_replaced_loop(env: Env, frames: &[Frame]) -> JvmResult<bool> {
    let mut loops = frames.iter().filter(|frame| frame.code.structure.loop_depth(frame.at.offset) > 0);
    loops.try_fold(false, |found, frame| Ok(found || is_replaced(env, frame.at)?))
}

/// Samples pause every thread before JDK 17, so they take up the time between looks only while there is hope.
fn burst(call: &LateCall) -> Duration {
    match call.late_since.elapsed() {
        _ if call.is_swallowing() => LONG_BURST,
        lateness if lateness < EAGER => (lateness / 8).clamp(BURST, LONG_BURST),
        _ => BURST,
    }
}

impl Deadlines {
    pub(super) fn sample(&self, env: Env, call: &LateCall) -> JvmResult<()> {
        if self.vm.jdk_version() < 17 {
            std::thread::sleep(AFTER_SAFEPOINT);
        }
        let (thread, start) = (call.thread(env), Instant::now());
        for step in (0..GAP_STEPS).cycle() {
            if !self.take_sample(call, &thread)? || start.elapsed() > burst(call) {
                break;
            }
            let resumed = Instant::now();
            while resumed.elapsed() < GAP_STEP * step {
                std::hint::spin_loop();
            }
        }
        Ok(())
    }

    /// Gives false if another would be of no use just now.
    fn take_sample(&self, call: &LateCall, thread: &Thread) -> JvmResult<bool> {
        let env = thread.env();
        let _suspended = match thread.suspend() {
            // By a look at another late call of the thread's.
            Err(error) if error.code() == Some(ErrorCode::THREAD_SUSPENDED) => return Ok(false),
            suspended => suspended.map(|()| Suspended(thread))?,
        };
        let state = thread.state()?;
        let (is_wait, in_code) = (
            state.is_waiting() && call.progress().was_woken && !thread.is_virtual()?,
            self.spot_in_code(call, thread, state)?,
        );
        if !is_wait && in_code.is_none() {
            return Ok(state.has(ThreadState::RUNNABLE));
        }
        let Some(held) = call.record.hold(env)? else { return Ok(false) };
        let Some(stack) = call.stack(env, &self.codes, &thread.frames(usize::MAX)?)? else { return Ok(false) };
        let Some(spot) = in_code.or_else(|| plain_wait(&stack.frames)) else { return Ok(false) };
        if !call.may_end_at(env, spot, &stack, 1)? || !held.disturb(is_wait)? {
            return Ok(false);
        }
        thread.stop(&call.error.object(env))?;
        // The JVM sets the flag to end a wait. Elsewhere it would only spoil the call's clean-up.
        let was_programs = state.has(ThreadState::INTERRUPTED) && !call.progress().was_woken;
        if !is_wait && !was_programs && !thread.is_virtual()? {
            held.clear_interrupt(&thread.object()?)?;
        }
        call.note_thrown_in();
        Ok(call.is_swallowing())
    }

    fn spot_in_code(&self, call: &LateCall, thread: &Thread, state: ThreadState) -> JvmResult<Option<Spot>> {
        let (env, Some(at)) = (thread.env(), thread.frames(1)?.pop()) else { return Ok(None) };
        if !state.has(ThreadState::RUNNABLE) || at.offset < 0 || !is_replaced(env, at)? {
            return Ok(None);
        }
        let code = self.codes.current(env, at.method)?;
        Ok(match &code.structure {
            it if it.is_between_turns(at.offset) && !(it.has_handlers && may_have_acquired(env, at)?) => {
                Some(Spot::BetweenTurns)
            }
            it => (call.progress().throws > 1 && it.starts_catch(at.offset)).then_some(Spot::Catch),
        })
    }
}

/// A thread that is seen at a call may be just back from it, with something that the `try` after it is to release.
fn may_have_acquired(env: Env, at: Location) -> JvmResult<bool> {
    Ok(callee_at(env, at)?
        .is_some_and(|it| Home::of(&it.class) == Home::Program && it.descriptor.returns.primitive().is_none()))
}
