//! Whether a late call may be thrown in where it stands.
//!
//! The places and their order are those of `unstick`. That surveys the thread's steps for the best. Here there are no
//! steps to see, so the stack says whether a better place may come, and a lesser one is taken only after a wait.

use std::time::{Duration, Instant};

use super::late_call::{LateCall, Stack};
use crate::jvm::{Env, JvmResult};
use crate::stack::{Frame, Home, hindrances, is_recursive};
use crate::sync::Locking;

const FOR_OUTER_LOOP: Duration = Duration::from_millis(10);
/// So many turns of an inner loop count as that wait, so that quick loops do not keep a core from other late calls.
const MANY_VISITS: u32 = 16_384;
pub const FOR_PROGRAM: Duration = Duration::from_millis(20);
/// Enough for a catch block to log what it has caught.
const FOR_HANDLER: Duration = Duration::from_millis(200);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    BetweenTurns,
    Entry,
    /// In a wait, or about to begin one, where an exception is expected. So many frames are the wait's.
    Wait {
        frames: usize,
    },
    /// At the start of a catch block that keeps swallowing the error.
    Catch,
}

/// The jump back to the top of a loop is the last thing in a catch block, and so is not in it.
fn is_in_handler(Frame { at, code }: &Frame) -> bool {
    code.home != Home::Delicate && code.structure.is_in_handler(code.structure.loops_to(at.offset).unwrap_or(at.offset))
}

fn loops(frames: &[Frame]) -> usize {
    frames
        .iter()
        .filter(|frame| frame.code.is_users())
        .map(|frame| frame.code.structure.loop_depth(frame.at.offset))
        .sum()
}

/// JDK 8 sometimes gives an old frame its method's new code. It shows as a caller that does not stand at a call.
fn may_hide_finally(Frame { at, code }: &Frame) -> bool {
    code.structure.has_finally() && code.structure.at(at.offset).is_none_or(|it| it.pool_index().is_none())
}

/// How long to wait for a better place. `None` if this one will never do.
fn patience(spot: Spot, frames: &[Frame]) -> Option<Duration> {
    if frames.iter().skip(1).any(may_hide_finally) {
        return None;
    }
    let frames = if let Spot::Wait { frames: own } = spot { frames.get(own..)? } else { frames };
    let (top, callers) = frames.split_first().filter(|_| hindrances(frames).next().is_none())?;
    let has_outer_loop = match spot {
        Spot::BetweenTurns => loops(frames) > usize::from(top.code.is_users()),
        Spot::Entry if !is_recursive(frames.iter().map(|frame| frame.at)) => return None,
        Spot::Entry => loops(callers) > 0,
        Spot::Wait { .. } | Spot::Catch => false,
    };
    Some(match () {
        () if callers.iter().chain((spot != Spot::Catch).then_some(top)).any(is_in_handler) => FOR_HANDLER,
        () if top.code.home == Home::Jdk => FOR_PROGRAM,
        () if has_outer_loop => FOR_OUTER_LOOP,
        () => Duration::ZERO,
    })
}

impl LateCall {
    /// For a thread that stands still, and has been at this very place so many times.
    pub(super) fn may_end_at(&self, env: Env, spot: Spot, stack: &Stack, visits: u32) -> JvmResult<bool> {
        let Some(patience) = patience(spot, &stack.frames) else { return Ok(false) };
        let has_waited = self.has_waited(patience) || patience == FOR_OUTER_LOOP && visits >= MANY_VISITS;
        Ok(has_waited && self.has_its_frame(env, stack)?)
    }

    /// A handler that the call's ending has set off is left to wait for a while.
    pub(super) fn may_wake(&self, env: Env, stack: &Stack) -> JvmResult<bool> {
        let is_handling = self.is_disturbed() && stack.frames.iter().any(is_in_handler);
        Ok((!is_handling || self.has_waited(FOR_HANDLER)) && self.has_its_frame(env, stack)?)
    }

    fn has_waited(&self, patience: Duration) -> bool {
        self.progress.locked().first_spot.get_or_insert_with(Instant::now).elapsed() >= patience
    }
}
