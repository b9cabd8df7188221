//! What a look at a thread from outside shows.

use super::{Frame, Home};
use crate::jvm::{Env, JvmResult, Thread, ThreadState};

pub enum Observation {
    Running,
    /// In a wait that an interrupt ends.
    Waiting,
    /// In `while (true) {}`, where the JVM reports no step of a platform thread.
    EmptyLoop {
        is_interrupted: bool,
    },
    Stopped(Obstacle),
}

/// A state that no thread can safely be taken out of.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Obstacle {
    #[error("it is waiting to enter a monitor in {0}, which nothing can interrupt; free the thread that holds it")]
    Monitor(String),
    #[error("it is waiting in {0}, which ignores interrupts; free the thread that it waits for")]
    Uninterruptible(String),
    #[error("it is in the native method {0}, which the JVM cannot stop; if that is I/O, close the other end")]
    Native(String),
    #[error("it is initialising {0}, and ending that would leave the class unusable for good")]
    Initialiser(String),
    #[error("it is loading a class in {0}, and the JVM would remember that as failed for good")]
    Loading(String),
    #[error("it is suspended, perhaps by a debugger; resume it first")]
    Suspended,
}

/// `state` was read before the frames, which go from the top down to the call.
pub fn observe(thread: &Thread, state: ThreadState, frames: &[Frame]) -> JvmResult<Observation> {
    let (codes, top, offset) = (|| frames.iter().map(|frame| &frame.code), &frames[0].code, frames[0].at.offset);
    Ok(if let Some(initialiser) = codes().find(|code| code.is_initialiser()) {
        Observation::Stopped(Obstacle::Initialiser(initialiser.class.clone()))
    } else if let Some(loader) = codes().find(|code| code.loads_class()) {
        Observation::Stopped(Obstacle::Loading(loader.title()))
    } else if state.has(ThreadState::SUSPENDED) {
        Observation::Stopped(Obstacle::Suspended)
    } else if state != thread.state()? {
        Observation::Running
    } else if state.has(ThreadState::BLOCKED_ON_MONITOR) {
        Observation::Stopped(Obstacle::Monitor(top.title()))
    } else if state.is_waiting() {
        match deaf_wait(thread.env(), frames)? {
            Some(wait) => Observation::Stopped(Obstacle::Uninterruptible(wait)),
            // It is about to wake, and that interrupt is not ours to take back.
            None if state.has(ThreadState::INTERRUPTED) => Observation::Running,
            None => Observation::Waiting,
        }
    } else if offset < 0 {
        Observation::Stopped(Obstacle::Native(top.title()))
    } else if top.structure.loops_to(offset) != Some(offset)
        || codes().any(|code| code.must_finish())
        || thread.is_virtual()?
    {
        Observation::Running
    } else {
        Observation::EmptyLoop { is_interrupted: state.has(ThreadState::INTERRUPTED) }
    })
}

/// The method of `java.util.concurrent` that the thread waits in, if it declares no `InterruptedException`. Such a
/// method waits on, and sets the flag again whenever it does return.
fn deaf_wait(env: Env, frames: &[Frame]) -> JvmResult<Option<String>> {
    let is_concurrent = |frame: &&Frame| frame.code.class.starts_with("java.util.concurrent.");
    let wait = (frames.iter().take_while(|frame| frame.code.home != Home::Program))
        .skip_while(|frame| !is_concurrent(frame) || frame.code.class.ends_with(".LockSupport"))
        .take_while(is_concurrent)
        .last();
    let Some(Frame { at, code }) = wait else { return Ok(None) };
    Ok((!code.is_interruptible(env, at.method)?).then(|| code.title()))
}
