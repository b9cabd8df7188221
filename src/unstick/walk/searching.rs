//! Stepping until there is a place at which the call can be ended.

use super::Walk;
use crate::jvm::{JvmResult, Location};
use crate::stack::{Code, Hindrance, Home, RECURSION_FRAMES, hindrances, is_recursive};
use crate::unstick::action::ThreadAction;
use crate::unstick::safe_point::{Point, Search};

impl Walk<'_, '_> {
    pub(super) fn step(&mut self, at: Location) -> JvmResult<ThreadAction> {
        let last_step = self.progress.last_step.replace(at);
        let has_arrived = at.offset == 0 || last_step.is_none_or(|last| last.method != at.method);
        let code = if has_arrived { self.current_code(at.method)? } else { self.code(at.method)? };
        if has_arrived || code.structure.returns_at(at.offset) {
            self.progress.loop_height = None;
        }
        if !self.handler_is_over(at, &code)? {
            return Ok(ThreadAction::Nothing);
        }
        let (is_disturbed, is_program) = (self.progress.is_disturbed, code.home == Home::Program);
        if is_disturbed && self.has_nothing_to_run(at, &code)? {
            return self.deliver();
        }
        let has_woken = is_program && std::mem::take(&mut self.progress.is_waking);
        let point = self.point(at, &code, last_step)?;
        // The JVM reports no second step at the same instruction, so an empty loop gives just this one chance.
        let is_chosen = self.progress.search.takes(point) || code.structure.loops_to(at.offset) == Some(at.offset);
        let is_reckless = self.job.skip_finally && (has_woken || self.progress.search.is_exhausted());
        if (is_chosen || is_reckless) && self.stack_allows(is_reckless)? {
            return self.leave();
        }
        if has_woken {
            self.progress.in_flight = false;
            return Ok(ThreadAction::ClearInterrupt);
        }
        // A callee may have set the flag again, and the call's own clean-up would close any channel that it uses.
        let is_back = is_disturbed && has_arrived && last_step.is_some() && self.is_call_method(at.method)?;
        Ok(if is_back { ThreadAction::ClearInterrupt } else { ThreadAction::Nothing })
    }

    /// Whether the thread is in the stuck call itself, which can return from here with no clean-up.
    fn has_nothing_to_run(&mut self, at: Location, code: &Code) -> JvmResult<bool> {
        let is_returning = code.structure.returns_at(at.offset);
        let is_program = code.home == Home::Program;
        let may_be_clean = is_program && self.progress.catches.as_ref().is_none_or(|own| !own.has_clean_up);
        Ok((is_returning || may_be_clean)
            && self.is_in_call(at)?
            && (is_returning || self.catches(code).is_some_and(|own| !own.has_clean_up)))
    }

    /// A conditional branch counts once it is taken: before that it may be the `if` that guards an `unlock`. But in
    /// a method with handlers the loop's head may be inside a `try`, so there the branch that ends the loop counts.
    fn point(&mut self, at: Location, code: &Code, last_step: Option<Location>) -> JvmResult<Option<Point>> {
        let has_branched_back = last_step.is_some_and(|last| {
            let is_branch = || {
                code.structure.at(last.offset).is_some_and(|from| !from.is_goto() && !from.jump_targets().is_empty())
            };
            last.method == at.method && last.offset > at.offset && is_branch()
        });
        let conditional = if code.structure.has_handlers {
            code.structure.closes_loop_at(at.offset)
        } else {
            has_branched_back.then_some(at.offset)
        };
        Ok(match (code.structure.loops_to(at.offset).or(conditional), code.home) {
            (_, Home::Delicate) => None,
            (Some(head), Home::Program) => Some(Point::ProgramLoop { height: self.loop_height()?, head }),
            (Some(head), Home::Jdk) => Some(Point::JdkLoop { height: self.loop_height()?, head }),
            (None, _) if at.offset == 0 => {
                let callers = self.thread.frames(RECURSION_FRAMES)?;
                self.progress.search.count_walk(callers.len());
                is_recursive(callers.into_iter()).then_some(Point::Recursion)
            }
            (None, _) => None,
        })
    }

    /// Counting frames is slow, and a loop that calls nothing stays at one height.
    fn loop_height(&mut self) -> JvmResult<usize> {
        let height = self.progress.loop_height.map_or_else(|| self.height(), Ok)?;
        Ok(*self.progress.loop_height.insert(height))
    }

    /// Whether the frames from the top down to the stuck call can be ended here.
    fn stack_allows(&mut self, is_reckless: bool) -> JvmResult<bool> {
        let frames = self.frames_to_call()?;
        let frames = self.progress.codes.frames(self.thread.env(), &frames)?;
        let hindrance = hindrances(&frames).find(|hindrance| match hindrance {
            Hindrance::MustFinish => true,
            Hindrance::InFinally { .. } => !self.job.skip_finally,
            Hindrance::Delicate => !is_reckless,
        });
        match hindrance {
            None => return frames.last().map_or(Ok(false), |frame| self.is_call_method(frame.at.method)),
            Some(Hindrance::MustFinish) => self.progress.search = Search::default(),
            Some(Hindrance::InFinally { depth }) => {
                self.progress.search = Search::up_to(self.call_height() + frames.len() - 1 - depth);
                self.progress.seen_in_finally = Some(frames[depth].at.method);
            }
            Some(Hindrance::Delicate) => {}
        }
        Ok(false)
    }
}
