//! The side of whoever asked: waking the stuck thread, and deciding when to give up.

use std::cell::OnceCell;
use std::sync::atomic::Ordering::Release;
use std::sync::{Arc, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use super::error::{Failure, NotFreed};
use super::job::{Job, Progress, Stage};
use super::refusal::behind_lock;
use super::safe_point::Search;
use super::socket::SocketRead;
use super::{Order, Outcome};
use crate::jvm::{Env, JvmResult, ThreadState};
use crate::locks::Locks;
use crate::stack::{Codes, Observation, Obstacle, observe};

const TICK: Duration = Duration::from_millis(2);
const LOOK_INTERVAL: Duration = Duration::from_millis(20);
/// How long an obstacle may take to pass, and how long past the time-out an exception in flight may take to arrive.
pub const GRACE: Duration = Duration::from_secs(1);
/// Enough to get from a native read to its socket.
const SOCKET_FRAMES: usize = 16;

struct Watch<'a, 'e> {
    env: Env<'e>,
    job: &'a Job,
    codes: &'a Codes,
    close_socket: bool,
    /// The thread's count of events, and since when it has stood.
    events: (u64, Instant),
    last_look: Option<Instant>,
    obstacle: Option<(Obstacle, Instant)>,
    result: Option<Result<(), Box<NotFreed>>>,
}

/// Watches them all at once, so the time-out is for all together.
pub fn watch(env: Env, jobs: &[Arc<Job>], order: &Order) -> Vec<Outcome> {
    let (start, mut timeout, codes) = (Instant::now(), order.timeout, &Codes::default());
    let (events, close_socket) = ((0, start), order.close_socket);
    let new = |job| Watch { env, job, codes, close_socket, events, last_look: None, obstacle: None, result: None };
    let mut watches: Vec<_> = jobs.iter().map(Arc::as_ref).map(new).collect();
    while watches.iter().any(|watch| watch.result.is_none()) {
        std::thread::sleep(TICK);
        if (order.is_cancelled)() {
            timeout = timeout.min(start.elapsed());
        }
        for watch in watches.iter_mut().filter(|watch| watch.result.is_none()) {
            watch.result = match watch.tick(start.elapsed().checked_sub(timeout)) {
                Ok(has_ended) => has_ended.then_some(Ok(())),
                Err(failure) => Some(watch.give_up(failure)),
            };
        }
    }
    let locks = OnceCell::new();
    watches.into_iter().filter_map(|watch| watch.outcome(&locks)).collect()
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
        let frames = thread.live_frames(usize::MAX)?;
        let Some(call) = self.job.call.depth_in(self.env, &frames)? else { return Ok(None) };
        observe(&thread, state, &self.codes.frames(self.env, &frames[..=call])?).map(Some)
    }

    fn look(&mut self) -> Result<(), Failure> {
        let (env, job) = (self.env, self.job);
        let thread = job.thread(env);
        let observation = match self.observe() {
            Err(error) if error.is_lapsed_method() => Some(Observation::Running),
            observation => observation?,
        };
        self.last_look = Some(Instant::now());
        let since = self.obstacle.take().map_or_else(Instant::now, |(_, since)| since);
        if let Some(Observation::Stopped(obstacle)) = observation {
            if matches!(obstacle, Obstacle::Native(_)) && self.close_socket && job.closed_socket.get().is_none() {
                self.close_socket()?;
            }
            self.obstacle = Some((obstacle.clone(), since));
            return if since.elapsed() > GRACE { Err(obstacle.into()) } else { Ok(()) };
        }
        let Some(mut progress) = self.progress_if_unmoved()? else { return Ok(()) };
        match observation {
            None => job.finish(env, &mut progress, Err(Failure::Ended)),
            Some(Observation::Waiting) => {
                progress.was_interrupted = true;
                self.wake(progress, || thread.wake())?;
            }
            // The thread can be nowhere else by the time that this arrives, so it is as exact as a throw at a step.
            Some(Observation::EmptyLoop { is_interrupted }) if !progress.in_flight => {
                progress.was_interrupted |= !is_interrupted;
                self.disturb(progress, || thread.stop(&job.error.object(env)))?;
            }
            // A thread that we have disturbed could run on to its end in the gap, with a result that we have changed.
            Some(Observation::Running) if !progress.is_disturbed && self.may_have_lost_steps()? => {
                job.restart_steps(env)?
            }
            _ => {}
        }
        Ok(())
    }

    /// Any other silent thread is only short of CPU, and could leave its call unseen while its steps are off.
    fn may_have_lost_steps(&self) -> JvmResult<bool> {
        Ok(self.events.1.elapsed() > LOOK_INTERVAL
            && (self.env.vm().jdk_version() == 8 || self.job.thread(self.env).is_virtual()?))
    }

    /// What was seen holds only if the thread has not moved since.
    fn progress_if_unmoved(&self) -> Result<Option<MutexGuard<'a, Progress>>, Obstacle> {
        Ok(Some(self.progress()?).filter(|progress| progress.events == self.events.0 && progress.stage.allows_waking()))
    }

    fn wake(&self, mut progress: MutexGuard<Progress>, wake: impl FnOnce() -> JvmResult<()>) -> JvmResult<()> {
        (progress.is_waking, progress.search) = (true, Search::up_to(usize::MAX));
        self.disturb(progress, wake)
    }

    fn disturb(&self, mut progress: MutexGuard<Progress>, send: impl FnOnce() -> JvmResult<()>) -> JvmResult<()> {
        (progress.is_disturbed, progress.in_flight) = (true, true);
        self.job.is_interrupting.store(true, Release);
        drop(progress);
        let sent = send();
        self.job.is_interrupting.store(false, Release);
        sent
    }

    fn socket_read(&self) -> JvmResult<Option<SocketRead>> {
        let top = self.job.thread(self.env).live_frames(SOCKET_FRAMES)?;
        Ok(SocketRead::at_top_of(&self.codes.frames(self.env, &top)?))
    }

    fn close_socket(&self) -> Result<(), Failure> {
        let thread = self.job.thread(self.env);
        let Some(socket) = self.socket_read()?.map(|read| read.socket(&thread)).transpose()?.flatten() else {
            return Ok(());
        };
        let description = socket.describe()?;
        if let Some(progress) = self.progress_if_unmoved()? {
            self.job.closed_socket.get_or_init(|| description);
            self.wake(progress, || socket.close())?;
        }
        Ok(())
    }

    /// A failure to learn more leaves the obstacle's own words.
    fn explain(&self, obstacle: Obstacle, locks: &OnceCell<Locks>) -> Failure {
        match obstacle {
            Obstacle::Monitor(_) | Obstacle::Uninterruptible(_) => {
                let locks = locks.get_or_init(|| Locks::read(self.env).unwrap_or_default());
                behind_lock(locks, self.job.thread_name.id, obstacle)
            }
            Obstacle::Native(method) if !self.close_socket && matches!(self.socket_read(), Ok(Some(_))) => {
                Failure::SocketRead(method)
            }
            obstacle => obstacle.into(),
        }
    }

    fn outcome(mut self, locks: &OnceCell<Locks>) -> Option<Outcome> {
        let (job, mut result) = (self.job, self.result.take()?);
        if let Err(not_freed) = &mut result
            && let Failure::Obstacle(obstacle) = &not_freed.failure
        {
            not_freed.failure = self.explain(obstacle.clone(), locks);
        }
        let (thread, method) = (job.thread_name.clone(), job.label.clone());
        Some(Outcome { thread, method, closed_socket: job.closed_socket.get().cloned(), result })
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

    fn give_up(&self, failure: Failure) -> Result<(), Box<NotFreed>> {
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
