//! Getting rid of the frames above the stuck call.
//!
//! While a frame is marked, HotSpot counts the whole stack for each frame that an exception leaves, which takes
//! seconds in a deep recursion. So a long run of frames that have no handlers is skimmed: each returns at its first
//! step, which comes to the same, and the error is thrown in the last of them.

use super::Walk;
use crate::engine::unstick::deed::Deed;
use crate::engine::unstick::job::Stage;
use crate::engine::unstick::safe_point::Search;
use crate::jvm::{JvmResult, Location};

const LONG_RUN: usize = 64;

impl Walk<'_, '_> {
    pub(super) fn leave(&mut self) -> JvmResult<Deed> {
        if !self.job.skip_finally {
            return self.skim()?.map_or_else(|| self.unwind(), Ok);
        }
        let frames = self.frames_to_call()?;
        if frames.len() > 1 {
            // A native frame returns without a step, so the count starts afresh after one.
            let callers = frames[1..].iter().take_while(|frame| frame.offset >= 0).count();
            Ok(self.pop(callers.max(1)))
        } else if self.job.throws {
            self.unwind()
        } else {
            self.deliver()
        }
    }

    /// `None` unless the top frame starts a long run.
    pub(super) fn skim(&mut self) -> JvmResult<Option<Deed>> {
        let run = self.plain_frames()?.into_iter().take_while(|&is_plain| is_plain).count();
        Ok((run >= LONG_RUN).then(|| self.pop(run - 1)))
    }

    /// Returns from the first of `count` frames.
    pub(super) fn pop(&mut self, count: usize) -> Deed {
        self.disturb(Stage::Popping { left: count - 1 });
        Deed::Pop
    }

    pub(super) fn unwind(&mut self) -> JvmResult<Deed> {
        let height = self.height()?;
        self.mark_long_runs()?;
        self.disturb(Stage::Searching);
        self.progress.search = Search::up_to(height);
        Ok(Deed::Unwind)
    }

    /// Asks for an event when an exception gets to the top of each, so that it can be skimmed from there.
    pub(super) fn mark_long_runs(&mut self) -> JvmResult<()> {
        let mut depth = 0;
        for run in self.plain_frames()?.chunk_by(PartialEq::eq) {
            if run[0] && run.len() >= LONG_RUN {
                self.thread.notify_frame_pop(depth)?;
            }
            depth += run.len();
        }
        Ok(())
    }

    /// From the top down to the stuck call, which is the last.
    pub(super) fn frames_to_call(&mut self) -> JvmResult<Vec<Location>> {
        let count = (self.height()? + 1).saturating_sub(self.call_height());
        self.thread.frames(count)
    }

    /// For each of those frames, whether an exception would pass through it unseen.
    fn plain_frames(&mut self) -> JvmResult<Vec<bool>> {
        let is_plain = |walk: &mut Self, frame: Location| {
            walk.code(frame.method).map(|code| frame.offset >= 0 && !code.has_handlers && !code.must_finish())
        };
        self.frames_to_call()?.into_iter().map(|frame| is_plain(self, frame)).collect()
    }
}
