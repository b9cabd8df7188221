//! One look at a late call: what can be done to end it now, and the report if nothing has ended it.

use std::time::Duration;

use super::Deadlines;
use super::late_call::{LateCall, Stack};
use super::sampling::{has_replaced_loop, plain_wait};
use crate::compile::is_own_class;
use crate::control::message::ThreadName;
use crate::engine::Warning;
use crate::jvm::{Capability, Env, ErrorCode, JdkMethod, JvmError, JvmResult, Thread, ThreadState};
use crate::log;
use crate::stack::Obstacle::{Initialiser, Loading, Native, Suspended};
use crate::stack::{Frame, Observation, Obstacle, observe, trace_line};
use crate::sync::Locking;

/// How long a call may stay late before it is reported.
const GRACE: Duration = Duration::from_secs(1);
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(250);
/// The pause between two looks is this part of the time that the call has been late.
const PAUSES_IN_LATENESS: u32 = 16;
const MOST_FRAMES_SHOWN: usize = 32;

/// Why a late call is still running.
#[derive(Debug, thiserror::Error)]
enum Reason {
    #[error(transparent)]
    Obstacle(Obstacle),
    #[error("it is in a finally block of {0}, which is never cut short")]
    InFinally(String),
    #[error("its code catches what is sent to end it, and carries on")]
    Swallowed,
    #[error("it has come to no loop or recursion where it can safely be thrown in")]
    NoSafePlace,
    #[error(transparent)]
    Jvm(#[from] JvmError),
}

impl Deadlines {
    /// Gives the time until the next look, or `None` once the call needs no more.
    pub(super) fn look(&'static self, env: Env, call: &LateCall) -> Option<Duration> {
        let (reason, frames) = match self.try_to_end(env, call) {
            Ok(still_running) => still_running?,
            Err(error) if error.code() == Some(ErrorCode::THREAD_NOT_ALIVE) => return None,
            Err(error) if error.is_lapsed_method() => return Some(SHORTEST_PAUSE),
            Err(error) => {
                error.halt_if_vm_is_dead();
                (error.into(), Vec::new())
            }
        };
        let lateness = call.late_since.elapsed();
        let is_first = || !std::mem::replace(&mut call.progress.locked().is_reported, true);
        if lateness > GRACE && call.record.is_late(env) != Ok(false) && is_first() {
            report(env, call, &reason, &frames);
        }
        let is_pressing = call.is_swallowing() && !matches!(reason, Reason::InFinally(_));
        Some(if is_pressing {
            SHORTEST_PAUSE
        } else {
            (lateness / PAUSES_IN_LATENESS).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
        })
    }

    fn try_to_end(&'static self, env: Env, call: &LateCall) -> JvmResult<Option<(Reason, Vec<Frame>)>> {
        let thread = call.thread(env);
        // JDK 21 reads such a thread's stack at a safepoint, and a carrier that wants it meanwhile stalls for 10 ms.
        let one_at_a_time = is_unmounted(&thread)?.then(|| self.reading_unmounted.locked());
        if !call.record.is_late(env)? {
            return Ok(None);
        }
        if one_at_a_time.is_some() && is_runnable(&thread)? && call.late_since.elapsed() < GRACE {
            return Ok(Some((Reason::NoSafePlace, Vec::new())));
        }
        call.record.forget_visits(env)?;
        let state = thread.state()?;
        let Some(stack) = call.stack(env, &self.codes, &thread.frames(usize::MAX)?)? else {
            return call.record.abandon(env).map(|()| None);
        };
        let observation = match observe(&thread, state, &stack.frames)? {
            Observation::Stopped(Native(_)) if is_own_class(&stack.frames[0].code.class) => Observation::Running,
            other => other,
        };
        let in_finally = stack.frames.iter().find(|frame| frame.is_in_finally());
        if let Some(frame) = in_finally {
            self.stop_stepping(env, call);
            return Ok(Some((Reason::InFinally(frame.code.title()), stack.frames)));
        }
        if !matches!(observation, Observation::Stopped(Initialiser(_) | Loading(_) | Suspended)) {
            self.pursue(env, call, &observation, &stack)?;
        }
        let reason = match observation {
            Observation::Stopped(obstacle) => Reason::Obstacle(obstacle),
            _ if call.is_disturbed() => Reason::Swallowed,
            _ => Reason::NoSafePlace,
        };
        Ok(Some((reason, stack.frames)))
    }

    fn pursue(&'static self, env: Env, call: &LateCall, observation: &Observation, stack: &Stack) -> JvmResult<()> {
        let (is_waiting, frames) = (matches!(observation, Observation::Waiting), &stack.frames);
        if is_waiting && !call.progress().was_woken {
            return self.wake(env, call, stack);
        }
        let has = |capability| self.vm.add_capabilities(&[capability]).is_ok();
        let can_suspend = has(Capability::Suspend);
        if is_waiting && can_suspend && plain_wait(frames).is_some() && !call.thread(env).is_virtual()? {
            self.sample(env, call)?;
            return self.place_checkpoints(env, call, frames, false);
        }
        let is_stopped = matches!(observation, Observation::Stopped(_));
        if !can_suspend && has(Capability::SingleStep) {
            self.pursue_by_steps(env, call, observation, frames)?;
        } else {
            // Other calls, such as that for a lock, may come between another lock and the `try` that releases both.
            let expects_exception = is_waiting || is_in_native_io(&frames[0]);
            self.place_checkpoints(env, call, frames, expects_exception)?;
        }
        if is_waiting {
            self.wake(env, call, stack)?;
        }
        let is_hopeless = is_stopped && call.progress().is_reported && !call.is_swallowing();
        if can_suspend && !is_hopeless && has_replaced_loop(env, frames)? { self.sample(env, call) } else { Ok(()) }
    }

    fn wake(&self, env: Env, call: &LateCall, stack: &Stack) -> JvmResult<()> {
        let thread = call.thread(env);
        let Some(held) = call.record.hold(env)? else { return Ok(()) };
        let is_still_there = |state: ThreadState| {
            JvmResult::Ok(
                state.is_waiting()
                    && !state.has(ThreadState::INTERRUPTED)
                    && thread.frames(stack.frames.len())?.iter().eq(stack.frames.iter().map(|frame| &frame.at)),
            )
        };
        if call.may_wake(env, stack)? && is_still_there(thread.state()?)? && held.disturb(true)? {
            call.note_woken();
            thread.wake()?;
        }
        Ok(())
    }
}

fn is_in_native_io(Frame { at, code }: &Frame) -> bool {
    at.offset < 0 && ["java.io.", "java.net.", "sun.nio."].iter().any(|package| code.class.starts_with(package))
}

fn is_unmounted(thread: &Thread) -> JvmResult<bool> {
    Ok(thread.is_virtual()? && thread.carrier()?.is_none())
}

/// Asks Java, since to ask JVMTI holds up the thread's carrier too.
fn is_runnable(thread: &Thread) -> JvmResult<bool> {
    static STATE: JdkMethod = JdkMethod::of_instance("java.lang.Thread", "getState", "()Ljava/lang/Thread$State;");
    let state = STATE.call_on(&thread.object()?, &[])?.non_null()?;
    Ok(state.class().read_static("RUNNABLE")?.non_null()?.is(&state))
}

fn report(env: Env, call: &LateCall, reason: &Reason, frames: &[Frame]) {
    // The stack is of use without it too.
    let _ = env.vm().add_capabilities(&[Capability::SourceFileName]);
    let name = ThreadName::of(&call.thread(env)).map(|name| name.to_string()).unwrap_or_default();
    let method = frames.last().map_or_else(|| call.rule.rule.target.to_string(), |frame| frame.code.title());
    let summary = format!("thread {name} is past its timeout in {method} and is left running: {reason}");
    let lines = frames.iter().filter_map(|frame| trace_line(env, frame.at).ok().flatten());
    let more = frames.len().checked_sub(MOST_FRAMES_SHOWN + 1).map(|more| format!("and {} more", more + 1));
    log::warning_with_lines(format_args!("{}: {summary}", call.rule), lines.take(MOST_FRAMES_SHOWN).chain(more));
    call.rule.keep_warning(Warning::LeftRunning, &summary);
}
