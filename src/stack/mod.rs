//! Reading a running thread's stack, for whether a call can be ended there. `unstick` and `timeout` share it.

mod code;
mod observer;

use std::sync::Arc;

pub use code::{Code, Codes, Home};
pub use observer::{Observation, Obstacle, observe};

use crate::compile::is_own_class;
use crate::jvm::{Env, JvmResult, Location};

/// How far down the stack a method is looked for to call its entry recursive.
pub const RECURSION_FRAMES: usize = 32;

pub struct Frame {
    pub at: Location,
    pub code: Arc<Code>,
}

/// Why nothing may be thrown in the top frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hindrance {
    MustFinish,
    InFinally { depth: usize },
    Delicate,
}

impl Frame {
    /// The JDK's locks and queues wait inside their own `finally` blocks, and expect to be interrupted there.
    pub fn is_in_finally(&self) -> bool {
        self.code.home != Home::Delicate && self.code.structure.is_in_finally(self.at.offset)
    }
}

/// Whether the first of these frames, which go from the top down, is a recursive call.
pub fn is_recursive(mut frames: impl Iterator<Item = Location>) -> bool {
    frames.next().is_some_and(|top| frames.take(RECURSION_FRAMES - 1).any(|caller| caller.method == top.method))
}

/// Of each of the frames that has one, from the top down to the call.
pub fn hindrances(frames: &[Frame]) -> impl Iterator<Item = Hindrance> {
    let mut is_under_program = false;
    frames.iter().enumerate().filter_map(move |(depth, frame @ Frame { code, .. })| {
        is_under_program |= code.home == Home::Program;
        let is_delicate = code.home == Home::Delicate && !is_under_program && (depth == 0 || !code.only_runs_a_task());
        match () {
            () if code.must_finish() => Some(Hindrance::MustFinish),
            () if frame.is_in_finally() => Some(Hindrance::InFinally { depth }),
            () => is_delicate.then_some(Hindrance::Delicate),
        }
    })
}

/// As in a Java stack trace, which also leaves out hidden classes.
pub fn trace_line(env: Env, frame: Location) -> JvmResult<Option<String>> {
    let class = frame.method.declaring_class(env)?;
    let name = class.name()?;
    if is_own_class(&name) || class.is_hidden()? {
        return Ok(None);
    }
    let source = match (class.source_file(), frame.line(env)) {
        _ if frame.offset < 0 => "Native Method".to_owned(),
        (Some(file), Some(line)) => format!("{file}:{line}"),
        _ => "Unknown Source".to_owned(),
    };
    Ok(Some(format!("at {name}.{}({source})", frame.method.name(env)?)))
}
