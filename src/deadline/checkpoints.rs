//! Which methods get checkpoints, for how long, and what a late call does at one.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::Deadlines;
use super::late_call::LateCall;
use super::schedule::Task;
use super::spot::{FOR_PROGRAM, Spot, below_jdk};
use crate::compile::is_own_class;
use crate::jvm::{Env, JvmResult, MethodId};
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

/// The frames that loop or recurse, those with the safest places first. After them, the wait that the program repeats.
fn candidates<'f>(call: &LateCall, frames: &'f [Frame]) -> Vec<&'f Frame> {
    let mut times = HashMap::<_, usize>::new();
    frames.iter().for_each(|frame| *times.entry(frame.at.method).or_default() += 1);
    let repeats = |frame: &&Frame| frame.code.structure.loop_depth(frame.at.offset) > 0 || times[&frame.at.method] > 1;
    let is_other = |frame: &&Frame| match frame.code.home {
        Home::Program => !frame.code.is_users(),
        Home::Jdk => call.late_since.elapsed() > FOR_PROGRAM,
        Home::Delicate => false,
    };
    let loops = frames.iter().rev().filter(|frame| frame.code.is_users()).chain(frames.iter().filter(is_other));
    let wait = frames[..frames.len() - below_jdk(frames).len()].last().filter(|_| call.progress().was_woken);
    // Every class depends on `Object`.
    let can_change =
        |frame: &&Frame| frame.at.offset >= 0 && !frame.code.must_finish() && frame.code.class != "java.lang.Object";
    let mut seen = HashSet::new();
    loops.filter(repeats).chain(wait).filter(can_change).filter(|frame| seen.insert(frame.at.method)).collect()
}

impl Deadlines {
    /// In one more of the classes that the call is in.
    pub(super) fn place_checkpoints(&'static self, env: Env, call: &LateCall, frames: &[Frame]) -> JvmResult<()> {
        let Some(_turn) = Turn::take(&self.placed.is_changing) else { return Ok(()) };
        let current = candidates(call, frames).into_iter().map(|frame| frame.at.method.current_version(env));
        let mut wanted = current.collect::<JvmResult<Vec<_>>>()?;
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
        let mut state = self.placed.state.lock().ok().filter(|state| !state.methods.is_empty())?;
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
        let is_jdk_entry = is_at_entry && stack.frames.len() - below_jdk(&stack.frames).len() == 1;
        let spot = match () {
            () if is_jdk_entry && call.progress().was_woken => Spot::Wait,
            () if is_at_entry => Spot::Entry,
            () => Spot::BetweenTurns,
        };
        let may_end = call.may_end_at(env, spot, &stack, visits)?;
        if may_end {
            call.note_thrown_in();
            self.placed.state.locked().last_need = Some(Instant::now());
        }
        Ok(may_end)
    }
}
