//! Beside a debugger, which keeps the right to suspend threads for itself, but has paid for single steps already.

use super::Deadlines;
use super::late_call::LateCall;
use super::spot::Spot;
use crate::engine::{as_agent, is_in_agent};
use crate::jvm::{Env, Event, JvmResult, Location, Object};
use crate::stack::{Frame, Observation, RECURSION_FRAMES, hindrances, is_recursive};
use crate::sync::Locking;

impl Deadlines {
    pub(super) fn pursue_by_steps(
        &self,
        env: Env,
        call: &LateCall,
        seen: &Observation,
        frames: &[Frame],
    ) -> JvmResult<()> {
        let (thread, was_stepped) = (call.thread(env), std::mem::replace(&mut call.progress.locked().is_stepped, true));
        // Anew, since JDK 8 sometimes loses steps, and whatever else ends a call on the thread turns them off.
        [false, true].into_iter().try_for_each(|is_on| self.vm.set_event(Event::SingleStep, is_on, Some(&thread)))?;
        // The thread gives no steps there, and can be nowhere else by the time that this arrives.
        if let &Observation::EmptyLoop { is_interrupted } = seen
            && was_stepped
            && hindrances(frames).next().is_none()
            && let Some(held) = call.record.hold(env)?
            && held.disturb(!is_interrupted)?
        {
            call.note_thrown_in();
            thread.stop(&call.error.object(env))?;
        }
        Ok(())
    }

    pub(super) fn stop_stepping(&self, env: Env, call: &LateCall) {
        if std::mem::take(&mut call.progress.locked().is_stepped) {
            // This fails only for a thread that has died.
            let _ = self.vm.set_event(Event::SingleStep, false, Some(&call.thread(env)));
        }
    }

    /// For the thread that is about to run this instruction. Gives true if it has thrown.
    pub fn step(&self, thread: &Object, at: Location) -> bool {
        // The look that follows meets the same failure, and reports it.
        !is_in_agent() && as_agent(|| self.throw_if_late(thread, at)).unwrap_or(false)
    }

    fn throw_if_late(&self, object: &Object, at: Location) -> JvmResult<bool> {
        let (env, thread) = (object.env(), object.env().current_thread());
        let spot = match () {
            () if self.codes.of(env, at.method)?.structure.is_between_turns(at.offset) => Spot::BetweenTurns,
            () if at.offset == 0 && is_recursive(thread.frames(RECURSION_FRAMES)?.into_iter()) => Spot::Entry,
            () => return Ok(false),
        };
        let stepped: Vec<_> = self.late.locked().values().filter(|call| call.progress().is_stepped).cloned().collect();
        for call in stepped.iter().filter(|call| call.thread.object(env).is(object)) {
            let Some(stack) = call.stack(env, &self.codes, &thread.frames(usize::MAX)?)? else { continue };
            // The first reading of the code may be from before a retransformation.
            let is_there = spot == Spot::Entry || stack.frames[0].code.structure.is_between_turns(at.offset);
            if is_there
                && call.may_end_at(env, spot, &stack, 1)?
                && let Some(error) = call.record.error_to_throw(env)?
            {
                call.note_thrown_in();
                return env.throw(&error).map(|()| true);
            }
        }
        Ok(false)
    }
}
