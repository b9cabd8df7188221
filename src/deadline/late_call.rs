//! One call that is past its timeout: what its own thread and those that look at it share.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::engine::{RuleState, TimedCall};
use crate::jvm::{Env, Global, JvmResult, Location, MethodId, Object, Thread};
use crate::stack::{Codes, Frame};
use crate::sync::Locking;

const LONGEST_EFFORT: Duration = Duration::from_secs(30);

pub struct LateCall {
    pub(super) id: i64,
    pub(super) rule: Arc<RuleState>,
    pub(super) record: TimedCall,
    pub(super) thread: Global,
    /// What is thrown to unwind the frames.
    pub(super) error: Global,
    pub(super) late_since: Instant,
    /// The key of the method's ID.
    method: i64,
    /// Never held across a call into the JVM.
    pub(super) progress: Mutex<Progress>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// When the thread first came to a place that would do, since it was last disturbed.
    pub first_spot: Option<Instant>,
    /// The JDK's method that a loop of its has been seen to wait in.
    pub blocked_in: Option<MethodId>,
    pub was_woken: bool,
    pub throws: u32,
    pub is_stepped: bool,
    pub is_reported: bool,
}

/// The frames from the top down to the outermost call of the timed method.
pub(super) struct Stack {
    pub frames: Vec<Frame>,
    /// How many of them are that method's.
    calls: usize,
}

impl LateCall {
    pub fn new(
        id: i64,
        rule: Arc<RuleState>,
        record: TimedCall,
        method: i64,
        [thread, error]: [Object; 2],
    ) -> JvmResult<Self> {
        let (thread, error, progress) = (thread.to_global()?, error.to_global()?, Mutex::default());
        Ok(Self { id, rule, record, thread, error, late_since: Instant::now(), method, progress })
    }

    pub(super) fn thread<'a>(&'a self, env: Env<'a>) -> Thread<'a> {
        Thread::new(self.thread.object(env))
    }

    pub(super) fn progress(&self) -> Progress {
        *self.progress.locked()
    }

    pub(super) fn note_woken(&self) {
        let mut progress = self.progress.locked();
        (progress.was_woken, progress.first_spot) = (true, None);
    }

    pub(super) fn note_thrown_in(&self) {
        let mut progress = self.progress.locked();
        (progress.throws, progress.first_spot) = (progress.throws.saturating_add(1), None);
    }

    pub(super) fn is_disturbed(&self) -> bool {
        let progress = self.progress();
        progress.was_woken || progress.throws > 0
    }

    /// Whether the error has had to be thrown again, and it is still worth a core to get past that.
    pub(super) fn is_swallowing(&self) -> bool {
        self.progress().throws > 1 && self.late_since.elapsed() < LONGEST_EFFORT
    }

    /// `None` if the method is not among these frames.
    pub(super) fn stack(&self, env: Env, codes: &Codes, frames: &[Location]) -> JvmResult<Option<Stack>> {
        let (mut is_timed, mut calls, mut outermost) = (HashMap::new(), 0, None);
        for (depth, frame) in frames.iter().enumerate() {
            if let Entry::Vacant(unknown) = is_timed.entry(frame.method) {
                unknown.insert(frame.method.current_version(env)?.key() == self.method);
            }
            if is_timed[&frame.method] {
                (calls, outermost) = (calls + 1, Some(depth));
            }
        }
        outermost.map(|depth| Ok(Stack { frames: codes.frames(env, &frames[..=depth])?, calls })).transpose()
    }

    /// For the stack of a thread that stands still. A forced return takes a frame away and leaves its record, and later
    /// calls then pass for its recursion. They have nothing that would stop the error.
    pub(super) fn has_its_frame(&self, env: Env, stack: &Stack) -> JvmResult<bool> {
        Ok(stack.calls > self.record.inner_calls(env)?)
    }
}
