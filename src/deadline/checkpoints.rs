//! Which methods get checkpoints, for how long, and what a late call does at one.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::Deadlines;
use super::late_call::LateCall;
use super::schedule::Task;
use super::spot::{FOR_PROGRAM, Spot};
use crate::compile::is_own_class;
use crate::jvm::{Env, JvmResult, MethodId};
use crate::signature::OBJECT;
use crate::stack::{Frame, Home};
use crate::sync::{Locking, Turn};

/// What has been late once is likely to be so again, and each change stops the JVM for some milliseconds.
const KEPT: Duration = Duration::from_secs(60);
/// For the checkpoints of one class to take effect, before another class gets some.
const BETWEEN_CLASSES: Duration = Duration::from_millis(3);

#[derive(Default)]
pub(super) struct Placed {
    is_changing: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Also those that could not take any.
    methods: HashSet<MethodId>,
    last_change: Option<Instant>,
    last_need: Option<Instant>,
}

fn loops(frame: &Frame) -> bool {
    frame.code.home != Home::Delicate && frame.code.structure.loop_depth(frame.at.offset) > 0
}

/// The frames that loop or recurse, those with the safest places first.
fn repeating<'f>(call: &LateCall, frames: &'f [Frame]) -> Vec<&'f Frame> {
    let mut times = HashMap::<_, usize>::new();
    frames.iter().for_each(|frame| *times.entry(frame.at.method).or_default() += 1);
    let is_other = |frame: &&Frame| match frame.code.home {
        Home::Program => !frame.code.is_users(),
        Home::Jdk => call.late_since.elapsed() > FOR_PROGRAM,
        Home::Delicate => false,
    };
    let in_order = frames.iter().rev().filter(|frame| frame.code.is_users()).chain(frames.iter().filter(is_other));
    in_order.filter(|frame| loops(frame) || times[&frame.at.method] > 1).collect()
}

/// The JDK's method in which a loop is blocked. A frame that is under way is seldom seen anywhere else.
fn repeated_wait<'f>(call: &LateCall, frames: &'f [Frame]) -> Option<&'f Frame> {
    let caller = frames.iter().position(|frame| frame.code.home == Home::Program || loops(frame))?;
    frames[..caller].last().filter(|_| call.progress().was_woken || frames.iter().any(loops))
}

/// Every class depends on `Object`, so to change that would deoptimise them all.
fn can_change(frame: &Frame) -> bool {
    frame.at.offset >= 0 && !frame.code.must_finish() && frame.code.class != OBJECT
}

impl Deadlines {
    /// In one more of the classes that the call is in.
    pub(super) fn place_checkpoints(
        &'static self,
        env: Env,
        call: &LateCall,
        frames: &[Frame],
        is_blocked: bool,
    ) -> JvmResult<()> {
        let wait = repeated_wait(call, frames).filter(|_| is_blocked);
        if let Some(wait) = wait {
            let method = wait.at.method.current_version(env)?;
            call.progress.locked().blocked_in = Some(method);
        }
        let Some(_turn) = Turn::take(&self.placed.is_changing) else { return Ok(()) };
        let mut seen = HashSet::new();
        let frames =
            repeating(call, frames).into_iter().chain(wait).filter(|it| can_change(it) && seen.insert(it.at.method));
        let mut wanted = frames.map(|frame| frame.at.method.current_version(env)).collect::<JvmResult<Vec<_>>>()?;
        let mut state = self.placed.state.locked();
        wanted.retain(|method| !state.methods.contains(method));
        state.last_need = Some(Instant::now());
        let is_due = state.last_change.is_none_or(|last| last.elapsed() > BETWEEN_CLASSES);
        drop(state);
        let Some(first) = wanted.first().filter(|_| is_due) else { return Ok(()) };

        let (class, mut methods) = (first.declaring_class(env)?, Vec::new());
        for method in wanted {
            if method.declaring_class(env)?.is(&class) {
                methods.push(method.describe(env)?);
            }
        }
        self.placed.state.locked().methods.extend(methods.iter().map(|method| method.id));
        self.lookers.add(self, Task::RemoveCheckpoints, Instant::now() + KEPT);
        let added = self.engine.add_checkpoints(self.runtime, &class, methods);
        self.placed.state.locked().last_change = Some(Instant::now());
        added
    }

    /// Gives the time after which to try again.
    pub(super) fn remove_unused_checkpoints(&self, env: Env) -> Option<Duration> {
        let turn = Turn::take(&self.placed.is_changing).filter(|_| self.late.locked().is_empty());
        let mut state = Some(self.placed.state.locked()).filter(|state| !state.methods.is_empty())?;
        let left =
            state.last_need.filter(|_| self.lookers.stands_by()).and_then(|last| KEPT.checked_sub(last.elapsed()));
        if turn.is_none() || left.is_some() {
            return left.or(Some(super::RETRY));
        }
        state.methods.clear();
        drop(state);
        self.engine.remove_checkpoints(env, self.runtime);
        None
    }

    /// For the late call's own thread. If true, it goes on to throw.
    pub fn may_end_at_checkpoint(&self, env: Env, id: i64, is_at_entry: bool, visits: u32) -> JvmResult<bool> {
        let Some(call) = self.late_call(id) else { return Ok(false) };
        let Some(mut stack) = call.stack(env, &self.codes, &env.current_thread().frames(usize::MAX)?)? else {
            return Ok(false);
        };
        let hook_frames = stack.frames.iter().take_while(|frame| is_own_class(&frame.code.class)).count();
        stack.frames.drain(..hook_frames);
        let Some(Frame { at, code }) = stack.frames.first_mut() else { return Ok(false) };
        // The place is that of the instruction which the checkpoint stands before.
        at.offset = code.structure.at(at.offset).map_or(at.offset, |call| call.next_offset() as i64);
        let spot = match () {
            () if !is_at_entry => Spot::BetweenTurns,
            () if call.progress().blocked_in == Some(at.method) => Spot::Wait { frames: 1 },
            () => Spot::Entry,
        };
        let may_end = call.may_end_at(env, spot, &stack, visits)?;
        if may_end {
            call.note_thrown_in();
            self.placed.state.locked().last_need = Some(Instant::now());
        }
        Ok(may_end)
    }
}
