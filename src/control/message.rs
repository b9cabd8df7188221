//! Requests and replies, and their JSON.
//!
//! A connection starts with one line each way. A change that was asked for with `confirms` then waits for the byte
//! [`GO_ON`], and is taken back if the connection ends without it. A held change sends a line for each further such
//! byte, and a last one once it has ended, which it does at the latest when the client stops sending.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::report::{ClockReport, MethodListing, Report, RuleReport, State};

/// Fields and commands may be added within a version. Agents pass over a field that they do not know, so whatever
/// they must not ignore needs a new command.
const VERSION: u64 = 1;

pub(super) const GO_ON: u8 = b'+';

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Question {
    #[serde(flatten)]
    pub request: Request,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confirms: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Request {
    Version,
    Status,
    Add { rule: String },
    Apply { rules: Vec<String>, tag: String },
    Remove { id: u64 },
    RemoveTag { tag: String },
    RemoveAll,
    Clock { spec: String },
    Hold { change: Box<Request> },
    Methods { target: String },
    DryRun { rules: Vec<String>, tag: Option<String> },
    Watch { rule: String, json: bool },
    Threads,
    Unstick(UnstickRequest),
    UnstickEach(UnstickEachRequest),
}

impl Request {
    pub fn is_removal(&self) -> bool {
        matches!(self, Self::Remove { .. } | Self::RemoveTag { .. } | Self::RemoveAll)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UnstickRequest {
    pub rule: String,
    /// A glob over thread names, or `#` and an id.
    pub thread: Option<String>,
    #[serde(default)]
    pub skip_finally: bool,
    pub timeout_ms: u64,
}

/// The id in a thread's pattern such as `#31`.
pub fn thread_id(pattern: &str) -> Option<i64> {
    pattern.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_digit()))?.parse().ok()
}

/// It is answered for each thread, and has what the agents that know only `unstick` must not pass over.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UnstickEachRequest {
    #[serde(flatten)]
    pub unstick: UnstickRequest,
    pub all: bool,
    pub close_socket: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    AgentVersion(String),
    Report(Report),
    Rule(Box<RuleReport>),
    Applied(Applied),
    Counts(Vec<Counts>),
    Removed(Vec<RuleReport>),
    Clock(ClockReport),
    Methods(Vec<MethodListing>),
    DryRun(DryRun),
    Threads(Vec<ThreadReport>),
    Freed(Freed),
    Attempts(Vec<Attempt>),
    Calls(Calls),
    LastCalls(Box<LastCalls>),
}

/// What a watch has seen since it was last asked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Calls {
    pub lines: Vec<String>,
    /// Since the watch began.
    pub lost: u64,
    pub error: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LastCalls {
    pub calls: Calls,
    /// Calls that the watch has chosen, and that are neither among its lines nor among the lost.
    pub unfinished: u64,
    /// It has ended by `times` or `for`, and was not stopped.
    pub is_complete: bool,
    pub rule: RuleReport,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Applied {
    pub tag: String,
    pub rules: Vec<RuleReport>,
    pub replaced: Vec<RuleReport>,
}

/// What `add` or `apply` would answer now. The rules have the ids that they would get.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DryRun {
    pub rules: Vec<RuleReport>,
    pub replaced: Vec<RuleReport>,
}

/// Of a held rule, so far.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub id: u64,
    pub state: State,
    pub calls: u64,
    pub fired: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ThreadReport {
    pub name: String,
    pub id: i64,
    /// As `Thread.State` names it.
    pub state: String,
    /// Of one core, where the JVM can tell.
    pub cpu_percent: Option<f64>,
    #[serde(rename = "virtual")]
    pub is_virtual: bool,
    /// Innermost first, each a target such as `at a.B.m(B.java:12)`.
    pub frames: Vec<String>,
    #[serde(default)]
    pub waits_for: Option<LockWait>,
    #[serde(default)]
    pub deadlock: Option<InDeadlock>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ThreadName {
    pub name: String,
    pub id: i64,
}

impl fmt::Display for ThreadName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "\"{}\" #{}", self.name, self.id)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LockWait {
    /// Its class and its identity hash.
    pub lock: String,
    pub owner: ThreadName,
    pub owner_has_ended: bool,
}

impl fmt::Display for LockWait {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let ended = if self.owner_has_ended { ", which has ended" } else { "" };
        write!(formatter, "{}, held by {}{ended}", self.lock, self.owner)
    }
}

/// The members of a deadlock are listed together, each before the one that it waits for.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct InDeadlock {
    /// From 1.
    pub number: usize,
    pub interruptible: bool,
}

/// How an unstick went on one thread.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub thread: String,
    pub id: i64,
    pub method: String,
    pub closed_socket: Option<String>,
    /// Why the thread was not freed.
    pub error: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Freed {
    pub thread: String,
    pub method: String,
}

/// What the agent sends back: a reply's own key, or `error`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Answer {
    Error(String),
    #[serde(untagged)]
    Reply(Reply),
}

#[derive(Debug, thiserror::Error)]
pub enum MessageError {
    #[error(transparent)]
    Malformed(#[from] serde_json::Error),
    #[error("it has no \"version\"")]
    Unversioned,
    #[error("it is of version {0}, not {VERSION}; use a command and an agent of the same release")]
    OtherVersion(Value),
}

/// One line, with its end.
pub(super) fn encode(body: &impl Serialize) -> Result<Vec<u8>, MessageError> {
    #[derive(Serialize)]
    struct Versioned<T> {
        version: u64,
        #[serde(flatten)]
        body: T,
    }

    let mut line = serde_json::to_vec(&Versioned { version: VERSION, body })?;
    line.push(b'\n');
    Ok(line)
}

pub(super) fn decode<T: DeserializeOwned>(line: &[u8]) -> Result<T, MessageError> {
    let mut fields: Map<String, Value> = serde_json::from_slice(line)?;
    match fields.remove("version") {
        None => Err(MessageError::Unversioned),
        Some(version) if version != VERSION => Err(MessageError::OtherVersion(version)),
        Some(_) => Ok(serde_json::from_value(fields.into())?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expect_line<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(message: T, line: &str) {
        assert_eq!(String::from_utf8(encode(&message).unwrap()).unwrap(), format!("{line}\n"));
        assert_eq!(decode::<T>(line.as_bytes()).unwrap(), message);
    }

    #[test]
    fn version_1_keeps_its_spelling() {
        expect_line(Request::RemoveAll, r#"{"version":1,"command":"remove_all"}"#);
        expect_line(Request::Add { rule: "a\nb".into() }, r#"{"version":1,"command":"add","rule":"a\nb"}"#);
        expect_line(
            Request::Unstick(UnstickRequest { rule: "r".into(), thread: None, skip_finally: true, timeout_ms: 5 }),
            r#"{"version":1,"command":"unstick","rule":"r","thread":null,"skip_finally":true,"timeout_ms":5}"#,
        );
        expect_line(Request::Clock { spec: "+1d".into() }, r#"{"version":1,"command":"clock","spec":"+1d"}"#);
        expect_line(Question { request: Request::Status, confirms: false }, r#"{"version":1,"command":"status"}"#);
        expect_line(
            Question { request: Request::Hold { change: Request::Add { rule: "r".into() }.into() }, confirms: true },
            r#"{"version":1,"command":"hold","change":{"command":"add","rule":"r"},"confirms":true}"#,
        );
        expect_line(Answer::Error("no".into()), r#"{"version":1,"error":"no"}"#);
        expect_line(
            Answer::Reply(Reply::Freed(Freed { thread: "t".into(), method: "m".into() })),
            r#"{"version":1,"freed":{"thread":"t","method":"m"}}"#,
        );
    }

    #[test]
    fn says_what_is_wrong_with_a_request() {
        for (line, fragment) in [
            (r#"{"command":"status"}"#, "no \"version\""),
            (r#"{"version":999,"command":"status"}"#, "version 999"),
            (r#"{"version":1,"command":"dance"}"#, "dance"),
            (r#"{"version":1,"command":"add"}"#, "`rule`"),
            (&format!("{{\"a\":{}", "[".repeat(100_000)), "recursion limit"),
        ] {
            let message = decode::<Question>(line.as_bytes()).unwrap_err().to_string();
            assert!(message.contains(fragment), "{message}");
        }
    }
}
