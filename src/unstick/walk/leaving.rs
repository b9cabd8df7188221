//! Getting rid of the frames above the stuck call, and making sure that its own end is seen.
//!
//! A mark on its frame cannot be taken back, and from JDK 17 keeps the thread interpreted. So there is none until the
//! call is disturbed. While a frame is marked, HotSpot also counts the whole stack for each frame that an exception
//! leaves, which takes seconds in a deep recursion. So from far above, method exits are counted, and the mark is set
//! on the way down.

use super::Walk;
use crate::jvm::{Event, JvmResult, Location, ThreadEvent};
use crate::unstick::action::ThreadAction;
use crate::unstick::error::Failure;
use crate::unstick::job::{Guard, Stage};
use crate::unstick::safe_point::Search;

const NEAR_FRAMES: usize = 128;

impl Walk<'_, '_> {
    pub(super) fn leave(&mut self) -> JvmResult<ThreadAction> {
        if !self.job.skip_finally {
            return self.unwind();
        }
        let frames = self.frames_to_call()?;
        self.disturb(Stage::Searching);
        if !self.guard()? {
            Ok(self.finish(Err(Failure::Ended)))
        } else if frames.len() > 1 {
            // A native frame returns without a step, so the count starts afresh after one.
            let callers = frames[1..].iter().take_while(|frame| frame.offset >= 0).count();
            Ok(self.pop(callers.max(1)))
        } else if self.throws() {
            self.unwind()
        } else {
            self.deliver()
        }
    }

    /// Returns from the first of `count` frames.
    pub(super) fn pop(&mut self, count: usize) -> ThreadAction {
        self.disturb(Stage::Popping { left: count - 1 });
        ThreadAction::Pop
    }

    pub(super) fn unwind(&mut self) -> JvmResult<ThreadAction> {
        self.disturb(Stage::Searching);
        if !self.guard()? {
            return Ok(self.finish(Err(Failure::Ended)));
        }
        self.progress.search = Search::up_to(self.height()?);
        Ok(ThreadAction::Unwind)
    }

    /// Gives false if the call has ended.
    pub(super) fn guard(&mut self) -> JvmResult<bool> {
        if self.progress.guard == Guard::Marked {
            return Ok(true);
        }
        let Some(depth) = self.call_depth()? else { return Ok(false) };
        // JDK 8 loses steps, and there a mark that is left behind costs nothing.
        if !self.progress.is_disturbed && self.thread.env().vm().jdk_version() > 8 {
            return Ok(true);
        }
        // HotSpot mishandles a forced return while it reports method exits, so they are on as briefly as can be.
        if depth < NEAR_FRAMES || self.job.skip_finally {
            self.thread.notify_frame_pop(depth)?;
            self.progress.guard = Guard::Marked;
            self.job.set_event(self.thread.env(), Event::MethodExit, false)?;
        } else if self.progress.is_disturbed {
            // Half, since some native frames end unreported.
            self.progress.guard = Guard::AfterExits(depth / 2);
            self.job.set_event(self.thread.env(), Event::MethodExit, true)?;
        }
        Ok(true)
    }

    /// Whether it is time to try [`Self::guard`] again.
    pub(super) fn needs_guard(&mut self, event: ThreadEvent) -> bool {
        match &mut self.progress.guard {
            Guard::None => self.progress.is_disturbed || matches!(event, ThreadEvent::Catch(_)),
            Guard::AfterExits(left) => {
                *left -= usize::from(event == ThreadEvent::Exit);
                *left == 0
            }
            Guard::Marked => false,
        }
    }

    pub(super) fn is_returning_unguarded(&mut self, event: ThreadEvent) -> JvmResult<bool> {
        let (ThreadEvent::Step(at), Guard::None) = (event, &self.progress.guard) else { return Ok(false) };
        Ok(self.code(at.method)?.structure.returns_at(at.offset) && self.is_in_call(at)?)
    }

    /// From the top down to the stuck call, which is the last.
    pub(super) fn frames_to_call(&mut self) -> JvmResult<Vec<Location>> {
        let count = (self.height()? + 1).saturating_sub(self.call_height());
        self.thread.frames(count)
    }
}
