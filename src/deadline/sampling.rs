//! Throwing from outside, in a frame that began before it had checkpoints.
//!
//! The thread is suspended again and again, until it is found at a place that will do. Before JDK 21 a throw is exact
//! only in interpreted code, and a frame is sure to be that once its method has been replaced.

use super::Deadlines;
use super::late_call::LateCall;
use super::spot::{Spot, below_jdk};
use crate::check::callee_at;
use crate::jvm::{Env, ErrorCode, JvmResult, Location, Thread, ThreadState};
use crate::stack::{Frame, Home};

const SAMPLES: usize = 32;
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

pub fn is_plain_wait(frames: &[Frame]) -> bool {
    let in_jdk = &frames[..frames.len() - below_jdk(frames).len()];
    in_jdk.iter().all(|frame| PLAIN_WAITS.contains(&frame.code.class.as_str()))
}

fn is_replaced(env: Env, at: Location) -> JvmResult<bool> {
    Ok(at.method.current_version(env)? != at.method)
}

/// Whether checkpoints alone may never end the call.
pub fn has_replaced_loop(env: Env, frames: &[Frame]) -> JvmResult<bool> {
    let mut loops = frames.iter().filter(|frame| frame.code.structure.loop_depth(frame.at.offset) > 0);
    loops.try_fold(false, |found, frame| Ok(found || is_replaced(env, frame.at)?))
}

impl Deadlines {
    pub(super) fn sample(&self, env: Env, call: &LateCall) -> JvmResult<()> {
        let thread = call.thread(env);
        for _ in 0..SAMPLES {
            let Some(held) = call.record.hold(env)? else { break };
            let _suspended = match thread.suspend() {
                // By a look at another late call of the thread's.
                Err(error) if error.code() == Some(ErrorCode::THREAD_SUSPENDED) => break,
                suspended => suspended.map(|()| Suspended(&thread))?,
            };
            let state = thread.state()?;
            let Some(spot) = self.spot_of(call, &thread, state)? else {
                if state.has(ThreadState::RUNNABLE) { continue } else { break }
            };
            let Some(stack) = call.stack(env, &self.codes, &thread.frames(usize::MAX)?)? else { break };
            let is_wait = spot == Spot::Wait;
            if is_wait && !is_plain_wait(&stack.frames)
                || !call.may_end_at(env, spot, &stack, 1)?
                || !held.disturb(is_wait)?
            {
                break;
            }
            thread.stop(&call.error.object(env))?;
            // The JVM sets the flag to end a wait. Elsewhere it would only spoil the call's clean-up.
            let was_programs = state.has(ThreadState::INTERRUPTED) && !call.progress().was_woken;
            if !is_wait && !was_programs && !thread.is_virtual()? {
                held.clear_interrupt(&thread.object()?)?;
            }
            call.note_thrown_in();
        }
        Ok(())
    }

    fn spot_of(&self, call: &LateCall, thread: &Thread, state: ThreadState) -> JvmResult<Option<Spot>> {
        if !state.has(ThreadState::RUNNABLE) {
            return Ok((state.is_waiting() && call.progress().was_woken && !thread.is_virtual()?).then_some(Spot::Wait));
        }
        let (env, at) = (thread.env(), thread.frame(0)?);
        if at.offset < 0 || !is_replaced(env, at)? {
            return Ok(None);
        }
        let code = self.codes.current(env, at.method)?;
        Ok(match &code.structure {
            it if it.is_between_turns(at.offset) && !(it.has_handlers && may_have_acquired(env, at)?) => {
                Some(Spot::BetweenTurns)
            }
            it => (call.progress().was_thrown_in && it.starts_catch(at.offset)).then_some(Spot::Catch),
        })
    }
}

/// A thread that is seen at a call may be just back from it, with something that the `try` after it is to release.
fn may_have_acquired(env: Env, at: Location) -> JvmResult<bool> {
    Ok(callee_at(env, at)?
        .is_some_and(|it| Home::of(&it.class) == Home::Program && it.descriptor.returns.primitive().is_none()))
}
