//! The stuck thread's side: at each of its events, what to do next.

mod handling;
mod leaving;
mod searching;

use std::sync::Arc;
use std::time::Duration;

use super::Unsticker;
use super::action::ThreadAction;
use super::catches::Catches;
use super::error::Failure;
use super::job::{Guard, Job, Progress, Stage};
use super::plan::Plan;
use super::safe_point::Search;
use crate::engine::{as_agent, is_in_agent};
use crate::jvm::{Event, JvmResult, Location, MethodId, Object, Thread, ThreadEvent};
use crate::log;
use crate::stack::Code;
use crate::sync::{Locking, wait_while};

impl Unsticker {
    pub fn thread_event(&self, object: &Object, event: ThreadEvent) {
        if is_in_agent() {
            return;
        }
        let thread = object.env().current_thread();
        as_agent(|| {
            while let Some(job) = self.own_job(object) {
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
    if !progress.stage.is_over() {
        job.finish(thread.env(), &mut progress, Err(failure));
    }
    let was_interrupted = progress.was_interrupted;
    drop(progress);
    // The failure that led here is the one to report.
    let _ = ThreadAction::ClearInterrupt.carry_out(job, thread, was_interrupted);
}

/// Gives false if the job is over.
fn advance(job: &Job, thread: &Thread, event: ThreadEvent) -> Result<bool, Failure> {
    if let (ThreadEvent::Step(at), None) = (event, job.plan.get()) {
        await_plan_in_empty_loop(job, thread, at)?;
    }
    let plan = job.plan.get();
    if let Some(plan) = plan.filter(|_| job.value.get().is_none())
        && let Some(depth) = job.call.depth_in(thread.env(), &thread.frames(usize::MAX)?)?
    {
        let value = plan.builder.build(thread, depth, &job.call.method).map_err(Failure::Value)?;
        job.value.get_or_init(|| value);
    }
    let mut progress = job.progress.locked();
    if progress.stage.is_over() {
        return Ok(false);
    }
    let action = Walk { job, plan: plan.map(Arc::as_ref), thread, progress: &mut progress }.decide(event)?;
    let was_interrupted = progress.was_interrupted;
    drop(progress);
    action.carry_out(job, thread, was_interrupted)?;
    Ok(true)
}

/// An empty loop gives just one step, which must not be spent before the call can be ended.
fn await_plan_in_empty_loop(job: &Job, thread: &Thread, at: Location) -> JvmResult<()> {
    let code = job.progress.locked().codes.of(thread.env(), at.method)?;
    if code.structure.loops_to(at.offset) == Some(at.offset) {
        let is_wanted = || job.plan.get().is_none() && !job.progress.locked().stage.is_over();
        wait_while(Duration::MAX, || is_wanted() && !job.is_plan_late());
    }
    Ok(())
}

struct Walk<'a, 'e> {
    job: &'a Job,
    plan: Option<&'a Plan>,
    thread: &'a Thread<'e>,
    progress: &'a mut Progress,
}

impl Walk<'_, '_> {
    fn decide(&mut self, event: ThreadEvent) -> JvmResult<ThreadAction> {
        self.progress.events += 1;
        let is_first = self.progress.events == 1;
        if is_first && !self.job.is_abandoned() {
            self.job.restart_steps(self.thread.env())?;
        }
        if (is_first || self.needs_guard(event)) && !self.guard()? || self.is_returning_unguarded(event)? {
            return Ok(self.finish(Err(Failure::Ended)));
        }
        match (event, &self.progress.stage) {
            (ThreadEvent::Throw | ThreadEvent::Exit, _) | (ThreadEvent::Pop { .. }, Stage::Leaving) => {
                Ok(ThreadAction::Nothing)
            }
            (ThreadEvent::Catch(at) | ThreadEvent::Step(at), Stage::Leaving) => self.confirm(at, event),
            (ThreadEvent::Pop { by_exception }, _) => self.popping(by_exception),
            _ if self.plan.is_none() => Ok(self.await_plan()),
            (_, Stage::Searching | Stage::Handling { .. }) if self.job.is_abandoned() => {
                if let ThreadEvent::Catch(at) = event {
                    self.caught_late(at)?;
                }
                self.job.let_go(self.thread.env(), self.progress, Failure::NoAnswer);
                Ok(if self.progress.stage.is_over() { ThreadAction::ClearInterrupt } else { ThreadAction::Nothing })
            }
            (ThreadEvent::Catch(at), _) => self.caught(at).map(|()| ThreadAction::Nothing),
            (ThreadEvent::Step(_), Stage::SkippingCatch) => self.unwind(),
            (ThreadEvent::Step(_), Stage::Rethrowing) => self.deliver(),
            (ThreadEvent::Step(_), &Stage::Popping { left: 0 }) => self.leave(),
            (ThreadEvent::Step(_), &Stage::Popping { left }) => Ok(self.pop(left)),
            (ThreadEvent::Step(at), _) => self.step(at),
        }
    }

    fn await_plan(&mut self) -> ThreadAction {
        self.progress.search = Search::default();
        if self.job.is_plan_late() { self.finish(Err(Failure::SlowValue)) } else { ThreadAction::Nothing }
    }

    fn popping(&mut self, by_exception: bool) -> JvmResult<ThreadAction> {
        let at = self.thread.frame(0)?;
        // The JVM's word for it can be left over from an earlier exception. Only we throw at a return instruction.
        let has_thrown = self.progress.in_flight && !self.progress.is_waking;
        let by_exception = by_exception && (has_thrown || !self.code(at.method)?.structure.returns_at(at.offset));
        // An earlier unstick may have left a mark on another frame. Or this was ours, and frames that gave no events
        // have upset the JVM's count.
        if !self.is_in_call(at)? {
            self.progress.guard = Guard::None;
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
        if self.throws() && matches!(event, ThreadEvent::Catch(_)) && self.is_in_call(at)? {
            self.progress.stage = Stage::Rethrowing;
            return Ok(ThreadAction::Nothing);
        }
        // Looking for a handler can load a class, which runs Java on top of the call.
        if self.call_depth()?.is_none_or(|depth| depth == 0) {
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

    /// For a method that the thread has just come to. Its class may have been retransformed since it was last there.
    fn current_code(&mut self, method: MethodId) -> JvmResult<Arc<Code>> {
        self.progress.codes.current(self.thread.env(), method)
    }

    fn height(&mut self) -> JvmResult<usize> {
        self.thread.frame_count().inspect(|&frames| self.progress.search.count_walk(frames))
    }

    fn call_height(&self) -> usize {
        self.job.call.height
    }

    /// `None` if the call has ended.
    fn call_depth(&mut self) -> JvmResult<Option<usize>> {
        let Some(depth) = self.height()?.checked_sub(self.call_height()) else { return Ok(None) };
        Ok(self.is_call_method(self.thread.frame(depth)?.method)?.then_some(depth))
    }

    fn is_call_method(&self, method: MethodId) -> JvmResult<bool> {
        self.job.call.is_of(self.thread.env(), method)
    }

    fn throws(&self) -> bool {
        self.plan.is_some_and(|plan| plan.throws)
    }

    /// `code` is the stuck call's own.
    fn catches(&mut self, code: &Code) -> Option<&Catches> {
        let handlers = &self.plan?.handlers;
        Some(self.progress.catches.get_or_insert_with(|| Catches::of(handlers, code)))
    }

    fn frame_at(&mut self, height: usize) -> JvmResult<Option<Location>> {
        self.height()?.checked_sub(height).map(|depth| self.thread.frame(depth)).transpose()
    }

    /// Whether the top frame, which is at `at`, is the stuck call itself.
    fn is_in_call(&mut self, at: Location) -> JvmResult<bool> {
        Ok(self.is_call_method(at.method)? && self.height()? == self.call_height())
    }
}
