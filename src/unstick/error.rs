//! Why a call was not ended.

use std::fmt;

use crate::check::{DidYouMean, Rejection};
use crate::engine::RuleError;
use crate::jvm::JvmError;
use crate::stack::Obstacle;

#[derive(Debug, thiserror::Error)]
pub enum UnstickError {
    #[error("`proceed` or `continue` would leave the call running; give a value, `void` or `throw`")]
    Proceed,
    #[error("unstick ends one running call, now, so it takes no `{0}` clause; it takes only `thread` and `exact`")]
    Clause(&'static str),
    #[error("no live thread has a name that matches {0}")]
    NoSuchThread(String),
    #[error("thread \"{0}\" is not alive")]
    NotAlive(String),
    #[error("a thread cannot unstick itself")]
    OwnThread,
    #[error("no thread{} is in {target}{nearest}", among.as_ref().map(|name| format!(" named {name}")).unwrap_or_default())]
    NotRunning { target: String, among: Option<String>, nearest: DidYouMean },
    #[error("{} threads are in {target}, so nothing was changed; choose one with --thread:{}", threads.len(), Listed(threads))]
    Several { target: String, threads: Vec<String> },
    #[error(transparent)]
    Rejected(#[from] Rejection),
    #[error(transparent)]
    Compile(#[from] RuleError),
    #[error("thread \"{thread}\" was not freed from {method}: {failure}{}", if *under_way { UNDER_WAY } else { "" })]
    NotFreed { thread: String, method: String, failure: Failure, under_way: bool },
    #[error(transparent)]
    Jvm(#[from] JvmError),
}

const UNDER_WAY: &str = ". An exception or an interrupt is already on its way and cannot be taken back: \
    if it ends the call later, the rule still applies";

/// What kept one chosen call from ending.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Failure {
    #[error("the call ended by itself first")]
    Ended,
    #[error("another unstick is at work on that thread")]
    Busy,
    #[error("an earlier unstick is still unwinding {0}; only --skip-finally on that method can take over")]
    Unwinding(String),
    #[error("the rule's value could not be built: {0}")]
    Value(JvmError),
    #[error(transparent)]
    Obstacle(#[from] Obstacle),
    #[error("the time ran out in a finally or catch block of {0}; --skip-finally would cut it short")]
    InHandler(String),
    #[error("the time ran out, as {0} catches every Throwable and carries on; --skip-finally gets past that")]
    Swallowed(String),
    #[error("the time ran out while its frames were being unwound")]
    StillUnwinding,
    #[error("the time ran out before it reached a safe point; try a longer --timeout, or --skip-finally")]
    NoSafePoint,
    #[error("the time ran out before it ran any code that can be stopped; try a longer --timeout")]
    NoAnswer,
    #[error(transparent)]
    Jvm(#[from] JvmError),
}

struct Listed<'a>(&'a [String]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const MOST: usize = 50;
        self.0.iter().take(MOST).try_for_each(|thread| write!(formatter, "\n  {thread}"))?;
        if self.0.len() > MOST { write!(formatter, "\n  and {} more", self.0.len() - MOST) } else { Ok(()) }
    }
}
