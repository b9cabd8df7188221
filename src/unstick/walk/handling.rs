//! Following an exception, ours or the program's, through the handlers that catch it.

use super::Walk;
use crate::classfile::Handling;
use crate::jvm::{JvmResult, Location, MethodId};
use crate::stack::{Code, Home};
use crate::unstick::job::Stage;
use crate::unstick::safe_point::Search;

/// A handler's frame can end unseen, in code where the JVM hides steps. It is looked for once in this many.
const HANDLER_CHECK_EVENTS: u64 = 256;

impl Walk<'_, '_> {
    pub(super) fn caught(&mut self, at: Location) -> JvmResult<()> {
        let (code, height) = (self.current_code(at.method)?, self.height()?);
        self.progress.loop_height = None;
        match self.progress.stage {
            Stage::Searching => {}
            Stage::Handling { height: handling, .. } if height < handling => {}
            _ => return Ok(()),
        }
        let is_own = height == self.call_height() && self.is_call_method(at.method)?;
        let handling = code.structure.handling(at.offset);
        if is_own && self.catches(&code).is_some_and(|own| own.skips(at.offset)) {
            self.progress.stage = Stage::SkippingCatch;
        } else if self.job.skip_finally && code.home == Home::Program {
            self.progress.stage = Stage::Searching;
        } else if is_own || handling != Handling::Drops {
            let is_clean_up = is_own || handling == Handling::Rethrows;
            self.progress.stage = Stage::Handling { method: at.method, height, is_clean_up };
        } else {
            self.swallowed(at.method, height);
        }
        Ok(())
    }

    /// With nobody watching, all that matters is whether what was on its way has been dropped.
    pub(super) fn caught_late(&mut self, at: Location) -> JvmResult<()> {
        let (code, height) = (self.current_code(at.method)?, self.height()?);
        match self.progress.stage {
            // It may be an exception of that handler's own.
            Stage::Handling { height: handling, .. } if height >= handling => {}
            _ if code.home == Home::Program && code.structure.handling(at.offset) == Handling::Drops => {
                self.progress.in_flight = false;
            }
            _ => self.progress.stage = Stage::Handling { method: at.method, height, is_clean_up: true },
        }
        Ok(())
    }

    /// Also true if none is running.
    pub(super) fn handler_is_over(&mut self, at: Location, code: &Code) -> JvmResult<bool> {
        let Stage::Handling { method, height, .. } = self.progress.stage else { return Ok(true) };
        let rethrows = code.structure.throws_at(at.offset);
        // The jump back to the top of a loop is the last thing in a catch block, and the place to throw at.
        let next = code.structure.loops_to(at.offset).unwrap_or(at.offset);
        let could_end = rethrows || code.structure.returns_at(at.offset) || !code.structure.is_in_handler(next);
        if at.method == method && could_end && self.height()? == height {
            if rethrows { self.progress.stage = Stage::Searching } else { self.swallowed(method, height) }
        } else if self.progress.events.is_multiple_of(HANDLER_CHECK_EVENTS) {
            let frame = self.frame_at(height)?.filter(|frame| frame.method == method);
            let code = self.code(method)?;
            if !frame.is_some_and(|frame| code.structure.is_in_handler(frame.offset)) {
                self.progress.stage = Stage::Searching;
            }
        }
        Ok(matches!(self.progress.stage, Stage::Searching))
    }

    fn swallowed(&mut self, method: MethodId, height: usize) {
        let progress = &mut *self.progress;
        progress.stage = Stage::Searching;
        if progress.in_flight && !progress.is_waking {
            (progress.in_flight, progress.swallowed_by) = (false, Some(method));
            progress.search = Search::up_to(height);
        }
    }
}
