//! The side of whoever asked: waking the stuck thread, and deciding when to give up.

use std::sync::atomic::Ordering::Release;
use std::sync::{MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use super::error::Failure;
use super::job::{Job, Progress, Stage};
use super::safe_point::Search;
use super::{Order, UnstickError};
use crate::jvm::{Env, ErrorCode, JvmResult, ThreadState};
use crate::stack::{Codes, Observation, Obstacle, observe};

const TICK: Duration = Duration::from_millis(2);
const LOOK_INTERVAL: Duration = Duration::from_millis(20);
/// How long an obstacle may take to pass, and how long past the time-out an exception in flight may take to arrive.
const GRACE: Duration = Duration::from_secs(1);

struct Watch<'a, 'e> {
    env: Env<'e>,
    job: &'a Job,
    codes: Codes,
    /// The thread's count of events, and since when it has stood.
    events: (u64, Instant),
    last_look: Option<Instant>,
    obstacle: Option<(Obstacle, Instant)>,
}

pub fn watch(env: Env, job: &Job, order: &Order) -> Result<(), UnstickError> {
    let (start, mut timeout) = (Instant::now(), order.timeout);
    let mut watch = Watch { env, job, codes: Codes::default(), events: (0, start), last_look: None, obstacle: None };
    loop {
        std::thread::sleep(TICK);
        if (order.is_cancelled)() {
            timeout = timeout.min(start.elapsed());
        }
        match watch.tick(start.elapsed().checked_sub(timeout)) {
            Ok(true) => return Ok(()),
            Ok(false) => {}
            Err(failure) => return watch.give_up(failure),
        }
    }
}

impl<'a> Watch<'a, '_> {
    /// A debugger can suspend the thread while it holds the lock.
    fn progress(&self) -> Result<MutexGuard<'a, Progress>, Obstacle> {
        let start = Instant::now();
        loop {
            match self.job.progress.try_lock() {
                Ok(progress) => return Ok(progress),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) if start.elapsed() > GRACE && self.is_suspended() => {
                    return Err(Obstacle::Suspended);
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_micros(50)),
            }
        }
    }

    fn is_suspended(&self) -> bool {
        self.job.thread(self.env).state().is_ok_and(|state| state.has(ThreadState::SUSPENDED))
    }

    /// Gives true once the call has ended.
    fn tick(&mut self, overdue: Option<Duration>) -> Result<bool, Failure> {
        let mut progress = self.progress()?;
        if progress.events != self.events.0 {
            self.events = (progress.events, Instant::now());
            // Steps alone end neither of these.
            self.obstacle.take_if(|(obstacle, _)| !matches!(obstacle, Obstacle::Initialiser(_) | Obstacle::Loading(_)));
        }
        match &progress.stage {
            Stage::Over(result) => return result.clone().map(|()| true),
            // A native caller gives no event to confirm it with.
            Stage::Leaving if self.events.1.elapsed() > GRACE => self.job.finish(self.env, &mut progress, Ok(())),
            Stage::Leaving => {}
            _ if overdue.is_some_and(|overdue| !progress.in_flight || overdue > GRACE) => {
                return Err(self.why_late(&mut progress)?);
            }
            stage if stage.allows_waking() && self.last_look.is_none_or(|last| last.elapsed() > LOOK_INTERVAL) => {
                drop(progress);
                self.look()?;
            }
            _ => {}
        }
        Ok(false)
    }

    /// `None` if the call is not on the stack.
    fn observe(&self) -> JvmResult<Option<Observation>> {
        let thread = self.job.thread(self.env);
        let state = thread.state()?;
        let frames = match thread.frames(usize::MAX) {
            Err(error) if error.code() == Some(ErrorCode::THREAD_NOT_ALIVE) => return Ok(None),
            frames => frames?,
        };
        let Some(call) = frames.iter().rposition(|frame| frame.method == self.job.method.id) else { return Ok(None) };
        observe(&thread, state, &self.codes.frames(self.env, &frames[..=call])?).map(Some)
    }

    fn look(&mut self) -> Result<(), Failure> {
        let (env, job) = (self.env, self.job);
        let thread = job.thread(env);
        let observation = self.observe()?;
        self.last_look = Some(Instant::now());
        let since = self.obstacle.take().map_or_else(Instant::now, |(_, since)| since);
        if let Some(Observation::Stopped(obstacle)) = observation {
            self.obstacle = Some((obstacle.clone(), since));
            return if since.elapsed() > GRACE { Err(obstacle.into()) } else { Ok(()) };
        }
        let mut progress = self.progress()?;
        // What was seen holds only if the thread has not moved since.
        if progress.events != self.events.0 || !progress.stage.allows_waking() {
            return Ok(());
        }
        match observation {
            None => job.finish(env, &mut progress, Err(Failure::Ended)),
            Some(Observation::Waiting) => {
                (progress.is_disturbed, progress.in_flight) = (true, true);
                (progress.was_interrupted, progress.is_waking) = (true, true);
                progress.search = Search::up_to(usize::MAX);
                job.is_interrupting.store(true, Release);
                drop(progress);
                let woken = thread.wake();
                job.is_interrupting.store(false, Release);
                woken?;
            }
            // The thread can be nowhere else by the time that this arrives, so it is as exact as a throw at a step.
            Some(Observation::EmptyLoop { is_interrupted }) if !progress.in_flight => {
                (progress.is_disturbed, progress.in_flight) = (true, true);
                progress.was_interrupted |= !is_interrupted;
                job.is_interrupting.store(true, Release);
                drop(progress);
                let stopped = thread.stop(&job.error.object(env));
                job.is_interrupting.store(false, Release);
                stopped?;
            }
            // A thread that we have disturbed could run on to its end in the gap, with a result that we have changed.
            Some(Observation::Running) if !progress.is_disturbed && self.events.1.elapsed() > LOOK_INTERVAL => {
                job.restart_steps(env)?
            }
            _ => {}
        }
        Ok(())
    }

    fn why_late(&mut self, progress: &mut Progress) -> JvmResult<Failure> {
        Ok(match (&progress.stage, self.obstacle.take(), progress.swallowed_by, progress.seen_in_finally) {
            (&Stage::Handling { method, .. }, ..) => Failure::InHandler(progress.codes.of(self.env, method)?.title()),
            (_, Some((obstacle, _)), ..) => obstacle.into(),
            (.., None, Some(method)) => Failure::InHandler(progress.codes.of(self.env, method)?.title()),
            (.., Some(method), _) => Failure::Swallowed(progress.codes.of(self.env, method)?.title()),
            _ if progress.in_flight && !progress.is_waking => Failure::StillUnwinding,
            _ if progress.events == 0 => Failure::NoAnswer,
            _ => Failure::NoSafePoint,
        })
    }

    fn give_up(&self, failure: Failure) -> Result<(), UnstickError> {
        let progress = self.progress();
        self.job.is_abandoned.store(true, Release);
        // Without the lock it is left to the thread, at its next event.
        let Ok(mut progress) = progress else { return Err(self.job.not_freed(failure, false)) };
        match &progress.stage {
            Stage::Over(result) => return result.clone().map_err(|failure| self.job.not_freed(failure, false)),
            Stage::Leaving => return Ok(()),
            _ => self.job.let_go(self.env, &mut progress, failure.clone()),
        }
        Err(self.job.not_freed(failure, progress.in_flight))
    }
}
