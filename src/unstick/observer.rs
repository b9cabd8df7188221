//! What a look at the stuck thread from outside shows.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::code::{Code, Codes, Home};
use super::error::Obstacle;
use crate::jvm::{Env, ErrorCode, JvmResult, Location, MethodId, Thread, ThreadState};

pub enum Observation {
    /// The call is not on the stack.
    Gone,
    Running,
    /// In a wait that an interrupt ends.
    Waiting,
    /// In `while (true) {}`, where the JVM reports no step of a platform thread.
    EmptyLoop {
        is_interrupted: bool,
    },
    Stopped(Obstacle),
}

#[derive(Default)]
pub struct Observer {
    codes: Codes,
    interruptible: HashMap<MethodId, bool>,
}

impl Observer {
    pub fn look(&mut self, thread: &Thread, method: MethodId) -> JvmResult<Observation> {
        let (env, state) = (thread.env(), thread.state()?);
        let mut frames = match thread.frames(usize::MAX) {
            Err(error) if error.code() == Some(ErrorCode::THREAD_NOT_ALIVE) => return Ok(Observation::Gone),
            frames => frames?,
        };
        let Some(call) = frames.iter().rposition(|frame| frame.method == method) else { return Ok(Observation::Gone) };
        frames.truncate(call + 1);
        let codes = frames.iter().map(|frame| self.codes.of(env, frame.method)).collect::<JvmResult<Vec<_>>>()?;
        let (top, offset) = (&codes[0], frames[0].offset);
        let is_waiting =
            [ThreadState::SLEEPING, ThreadState::IN_OBJECT_WAIT, ThreadState::PARKED].map(|flag| state.has(flag));

        Ok(if let Some(initialiser) = codes.iter().find(|code| code.is_initialiser()) {
            Observation::Stopped(Obstacle::Initialiser(initialiser.class.clone()))
        } else if let Some(loader) = codes.iter().find(|code| code.loads_class()) {
            Observation::Stopped(Obstacle::Loading(loader.title()))
        } else if state.has(ThreadState::SUSPENDED) {
            Observation::Stopped(Obstacle::Suspended)
        } else if state != thread.state()? {
            Observation::Running
        } else if state.has(ThreadState::BLOCKED_ON_MONITOR) {
            Observation::Stopped(Obstacle::Monitor(top.title()))
        } else if is_waiting.contains(&true) {
            match self.deaf_wait(env, &frames, &codes)? {
                Some(wait) => Observation::Stopped(Obstacle::Uninterruptible(wait)),
                // It is about to wake, and that interrupt is not ours to take back.
                None if state.has(ThreadState::INTERRUPTED) => Observation::Running,
                None => Observation::Waiting,
            }
        } else if offset < 0 {
            Observation::Stopped(Obstacle::Native(top.title()))
        } else if top.loops_to(offset) != Some(offset)
            || codes.iter().any(|code| code.must_finish())
            || thread.is_virtual()?
        {
            Observation::Running
        } else {
            Observation::EmptyLoop { is_interrupted: state.has(ThreadState::INTERRUPTED) }
        })
    }

    /// The method of `java.util.concurrent` that the thread waits in, if it declares no `InterruptedException`. Such a
    /// method waits on, and sets the flag again whenever it does return.
    fn deaf_wait(&mut self, env: Env, frames: &[Location], codes: &[Arc<Code>]) -> JvmResult<Option<String>> {
        let is_concurrent = |code: &Code| code.class.starts_with("java.util.concurrent.");
        let wait = (frames.iter().zip(codes))
            .take_while(|(_, code)| code.home != Home::Program)
            .skip_while(|(_, code)| !is_concurrent(code) || code.class.ends_with(".LockSupport"))
            .take_while(|(_, code)| is_concurrent(code))
            .last();
        let Some((&Location { method, .. }, code)) = wait else { return Ok(None) };
        if let Entry::Vacant(unknown) = self.interruptible.entry(method) {
            let declared = method.declaring_class(env)?.declared_exceptions(&method.describe(env)?)?;
            let names = declared.iter().map(|class| class.name()).collect::<JvmResult<Vec<_>>>()?;
            unknown.insert(names.iter().any(|name| name == "java.lang.InterruptedException"));
        }
        Ok((!self.interruptible[&method]).then(|| code.title()))
    }
}
