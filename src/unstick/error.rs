//! Why a call was not ended.

use std::fmt;

use crate::check::{DidYouMean, Rejection};
use crate::control::message::{LockWait, ThreadName};
use crate::engine::RuleError;
use crate::jvm::{ErrorCode, JvmError};
use crate::locks::Deadlock;
use crate::stack::Obstacle;

#[derive(Debug, thiserror::Error)]
pub enum UnstickError {
    #[error("`proceed` or `continue` would leave the call running; give a value, `void` or `throw`")]
    Proceed,
    #[error("unstick ends one running call, now, so it takes no `{0}` clause; it takes only `thread` and `exact`")]
    Clause(&'static str),
    #[error("no live thread has a name that matches {0}")]
    NoSuchThread(String),
    #[error("no live thread has the id {0}")]
    NoSuchId(i64),
    #[error("thread \"{0}\" is not alive")]
    NotAlive(String),
    #[error("a thread cannot unstick itself")]
    OwnThread,
    #[error("no thread{among} is in {target}{nearest}")]
    NotRunning { target: String, among: String, nearest: DidYouMean },
    #[error(
        "{} threads are in {target}, so nothing was changed; choose one with --thread, by name or as '#ID', \
         or give --all:{}",
        threads.len(),
        Listed(threads)
    )]
    Several { target: String, threads: Vec<ThreadName> },
    #[error(transparent)]
    Rejected(#[from] Rejection),
    #[error(transparent)]
    Compile(#[from] RuleError),
    #[error(transparent)]
    Jvm(#[from] JvmError),
}

#[derive(Debug, thiserror::Error)]
#[error(
    "thread \"{thread}\" was not freed from {method}: {failure}{}{}",
    closed_socket.as_ref().map(|socket| format!(". {socket} has been closed")).unwrap_or_default(),
    if *under_way { UNDER_WAY } else { "" }
)]
pub struct NotFreed {
    pub thread: String,
    pub method: String,
    pub failure: Failure,
    pub closed_socket: Option<String>,
    pub under_way: bool,
}

const UNDER_WAY: &str = ". An exception or an interrupt is already on its way and cannot be taken back: \
    if it ends the call later, the rule still applies";

/// What kept one chosen call from ending.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Failure {
    #[error("the call ended by itself first")]
    Ended,
    #[error("the thread ended by itself first")]
    Died,
    #[error("another unstick is at work on that thread")]
    Busy,
    #[error("an earlier unstick is still unwinding {0}; only --skip-finally on that method can take over")]
    Unwinding(String),
    #[error("the rule's value could not be built: {0}")]
    Value(JvmError),
    #[error("the time ran out while the rule's value was being built")]
    SlowValue,
    #[error(transparent)]
    Obstacle(#[from] Obstacle),
    #[error("{obstacle}: {}", owners.join(", which waits for "))]
    BehindOwners { obstacle: Obstacle, owners: Vec<String> },
    #[error("it is in a deadlock: {0}; {advice}", advice = .0.advice())]
    InDeadlock(Deadlock),
    #[error("it waits for a lock that is caught in a deadlock: {0}; {advice}", advice = .0.advice())]
    BehindDeadlock(Deadlock),
    #[error("it is held up by {0}; nothing can release that lock now, so only a restart ends the wait")]
    NeverReleased(LockWait),
    #[error(
        "it is reading a socket in the native method {0}, which the JVM cannot stop; \
         `earlyret unstick --close-socket` frees it by closing that socket"
    )]
    SocketRead(String),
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
    Jvm(JvmError),
}

impl From<JvmError> for Failure {
    fn from(error: JvmError) -> Self {
        if error.code() == Some(ErrorCode::THREAD_NOT_ALIVE) { Self::Died } else { Self::Jvm(error) }
    }
}

struct Listed<'a>(&'a [ThreadName]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const MOST: usize = 50;
        self.0.iter().take(MOST).try_for_each(|thread| write!(formatter, "\n  {thread}"))?;
        if self.0.len() > MOST { write!(formatter, "\n  and {} more", self.0.len() - MOST) } else { Ok(()) }
    }
}
