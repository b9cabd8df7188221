//! The stuck thread's side: at each of its events, what to do next.

mod handling;
mod leaving;
mod searching;

use std::sync::Arc;

use super::Unsticker;
use super::action::ThreadAction;
use super::error::Failure;
use super::job::{Job, Progress, Stage};
use crate::engine::{as_agent, is_in_agent};
use crate::jvm::{Event, JvmResult, Location, MethodId, Object, Thread, ThreadEvent};
use crate::log;
use crate::stack::Code;
use crate::sync::Locking;

impl Unsticker {
    pub fn thread_event(&self, object: &Object, event: ThreadEvent) {
        if is_in_agent() {
            return;
        }
        let thread = object.env().current_thread();
        as_agent(|| {
            while let Some(job) = self.job_of(object) {
                match advance(&job, &thread, event).or_else(|failure| pass_on_stop(&job, &thread, failure)) {
                    Ok(true) => return,
                    // The job has just ended, and another may have taken over.
                    Ok(false) => {}
                    Err(failure) => return fail(&job, &thread, failure),
                }
            }
        });
    }
}

/// The watcher cannot tell an empty loop from its one step, so the error that stops the thread can arrive in here.
fn pass_on_stop(job: &Job, thread: &Thread, failure: Failure) -> Result<bool, Failure> {
    if !job.is_own_error(&failure) {
        return Err(failure);
    }
    let was_interrupted = job.progress.locked().was_interrupted;
    ThreadAction::Unwind.carry_out(job, thread, was_interrupted)?;
    Ok(true)
}

fn fail(job: &Job, thread: &Thread, failure: Failure) {
    if job.is_abandoned() {
        log::error(job.not_freed(failure.clone(), false));
    }
    let mut progress = job.progress.locked();
    if !matches!(progress.stage, Stage::Over(_)) {
        job.finish(thread.env(), &mut progress, Err(failure));
    }
    let was_interrupted = progress.was_interrupted;
    drop(progress);
    // The failure that led here is the one to report.
    let _ = ThreadAction::ClearInterrupt.carry_out(job, thread, was_interrupted);
}

/// Gives false if the job is over.
fn advance(job: &Job, thread: &Thread, event: ThreadEvent) -> Result<bool, Failure> {
    if job.value.get().is_none()
        && let Some(height) = outermost(thread, job.method.id)?
    {
        let value = job.builder.build(thread, thread.frame_count()? - height, &job.method);
        let value = value.map_err(Failure::Value)?;
        job.value.get_or_init(|| value);
    }
    let mut progress = job.progress.locked();
    if matches!(progress.stage, Stage::Over(_)) {
        return Ok(false);
    }
    let action = Walk { job, thread, progress: &mut progress }.decide(event)?;
    let was_interrupted = progress.was_interrupted;
    drop(progress);
    action.carry_out(job, thread, was_interrupted)?;
    Ok(true)
}

/// The height of the outermost call of `method`.
fn outermost(thread: &Thread, method: MethodId) -> JvmResult<Option<usize>> {
    Ok(thread.frames(usize::MAX)?.iter().rev().position(|frame| frame.method == method).map(|below| below + 1))
}

struct Walk<'a, 'e> {
    job: &'a Job,
    thread: &'a Thread<'e>,
    progress: &'a mut Progress,
}

impl Walk<'_, '_> {
    fn decide(&mut self, event: ThreadEvent) -> JvmResult<ThreadAction> {
        self.progress.events += 1;
        if self.progress.height.is_none() && !self.engage()? || self.needs_guard(event) && !self.guard()? {
            return Ok(self.finish(Err(Failure::Ended)));
        }
        match (event, &self.progress.stage) {
            (ThreadEvent::Throw | ThreadEvent::Exit, _) | (ThreadEvent::Pop { .. }, Stage::Leaving) => {
                Ok(ThreadAction::Nothing)
            }
            (ThreadEvent::Catch(at) | ThreadEvent::Step(at), Stage::Leaving) => self.confirm(at, event),
            (ThreadEvent::Pop { by_exception }, _) => self.popping(by_exception),
            (_, Stage::Searching | Stage::Handling { .. }) if self.job.is_abandoned() => {
                self.job.let_go(self.thread.env(), self.progress, Failure::NoAnswer);
                Ok(ThreadAction::Nothing)
            }
            (ThreadEvent::Catch(at), _) => self.caught(at).map(|()| ThreadAction::Nothing),
            (ThreadEvent::Step(_), Stage::SkippingCatch) => self.unwind(),
            (ThreadEvent::Step(_), Stage::Rethrowing) => self.deliver(),
            (ThreadEvent::Step(_), &Stage::Popping { left: 0 }) => self.leave(),
            (ThreadEvent::Step(_), &Stage::Popping { left }) => Ok(self.pop(left)),
            (ThreadEvent::Step(at), _) => self.step(at),
        }
    }

    /// Only the thread itself can mark a frame without being suspended.
    fn engage(&mut self) -> JvmResult<bool> {
        self.progress.height = outermost(self.thread, self.job.method.id)?;
        if self.progress.height.is_none() || !self.guard()? {
            return Ok(false);
        }
        if !self.job.is_abandoned() {
            self.job.restart_steps(self.thread.env())?;
        }
        Ok(true)
    }

    fn popping(&mut self, by_exception: bool) -> JvmResult<ThreadAction> {
        let at = self.thread.frame(0)?;
        // The JVM's word for it can be left over from an earlier exception. Only we throw at a return instruction.
        let has_thrown = self.progress.in_flight && !self.progress.is_waking;
        let by_exception = by_exception && (has_thrown || !self.code(at.method)?.structure.returns_at(at.offset));
        // A mark cannot be taken back, so an earlier unstick may have left one on another frame.
        if !self.is_in_call(at)? {
            return Ok(ThreadAction::Nothing);
        }
        if !self.progress.is_disturbed || !by_exception {
            return Ok(self.finish(Err(Failure::Ended)));
        }
        self.job.set_event(self.thread.env(), Event::SingleStep, true)?;
        self.deliver()
    }

    /// Waiting for this event also lets the JVM forget the exception that a forced return has cut off. Otherwise it
    /// would not report the thread's next one.
    fn confirm(&mut self, at: Location, event: ThreadEvent) -> JvmResult<ThreadAction> {
        if self.job.throws && matches!(event, ThreadEvent::Catch(_)) && self.is_in_call(at)? {
            self.progress.stage = Stage::Rethrowing;
            return Ok(ThreadAction::Nothing);
        }
        // Looking for a handler can load a class, which runs Java on top of the call.
        let is_on_top_of_call = self.height()? > self.call_height()
            && self.frame_at(self.call_height())?.is_some_and(|frame| frame.method == self.job.method.id);
        if !is_on_top_of_call {
            self.finish(Ok(()));
        }
        Ok(ThreadAction::Nothing)
    }

    fn deliver(&mut self) -> JvmResult<ThreadAction> {
        self.disturb(Stage::Leaving);
        Ok(ThreadAction::Deliver)
    }

    fn disturb(&mut self, stage: Stage) {
        let progress = &mut *self.progress;
        (progress.stage, progress.is_disturbed, progress.in_flight, progress.is_waking) = (stage, true, true, false);
    }

    fn finish(&mut self, result: Result<(), Failure>) -> ThreadAction {
        self.job.finish(self.thread.env(), self.progress, result);
        ThreadAction::ClearInterrupt
    }

    fn code(&mut self, method: MethodId) -> JvmResult<Arc<Code>> {
        self.progress.codes.of(self.thread.env(), method)
    }

    fn height(&mut self) -> JvmResult<usize> {
        self.thread.frame_count().inspect(|&frames| self.progress.search.count_walk(frames))
    }

    fn call_height(&self) -> usize {
        self.progress.height.unwrap_or_default()
    }

    fn frame_at(&mut self, height: usize) -> JvmResult<Option<Location>> {
        self.height()?.checked_sub(height).map(|depth| self.thread.frame(depth)).transpose()
    }

    /// Whether the top frame, which is at `at`, is the stuck call itself.
    fn is_in_call(&mut self, at: Location) -> JvmResult<bool> {
        Ok(at.method == self.job.method.id && self.height()? == self.call_height())
    }
}
