//! The JSON report: what the agent writes at exit, answers to `status`, and `run` merges over its JVMs.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use serde::{Deserialize, Serialize};

use crate::clock::{Setting, format_utc};

/// Fields may be added within a version; none is ever removed or given another meaning.
const VERSION: u32 = 1;

pub const AGENT_VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub version: u32,
    /// Absent from the reports of the first release.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent_version: Option<String>,
    pub pid: u32,
    pub engine: EngineKind,
    pub rules: Vec<RuleReport>,
    /// Present while the clock is moved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<ClockReport>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ClockReport {
    /// As it was typed.
    pub spec: String,
    /// What the clock reads, in UTC.
    pub now: String,
    /// The code that may still read the real clock, each as `class or method: reason`.
    pub uncovered: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RuleReport {
    pub id: u64,
    /// The rule as it was typed.
    pub rule: String,
    pub state: State,
    /// Each as `a.B$C.m(I)J`.
    pub methods: Vec<String>,
    /// Each as `method: reason`.
    pub skipped: Vec<String>,
    pub calls: u64,
    pub fired: u64,
    pub error: Option<String>,
    /// Present while `fired` is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why_never_fired: Option<String>,
    /// Absent from the reports of earlier releases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sites: Option<Vec<SiteReport>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tag: Option<String>,
    /// It ends when the command that added it does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub held: bool,
    /// What is left of `times` and of `for`, until the rule ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times_left: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub millis_left: Option<u64>,
    /// The ids of the rules that fire in its place. Only a running JVM tells.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shadowed_by: Vec<u64>,
}

/// One line of `earlyret methods`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MethodListing {
    /// Names this method in a rule.
    pub target: String,
    pub returns: String,
    pub descriptor: String,
    pub flags: Vec<String>,
    /// One for each parameter, where the class records it.
    pub parameter_names: Vec<Option<String>>,
    /// Why no rule can take it.
    pub refusal: Option<String>,
}

/// A rule on one method.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SiteReport {
    pub method: String,
    /// As it is now, or as it last was.
    pub how: Placement,
    pub calls: u64,
    pub fired: u64,
}

/// How calls reach a method's rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Placement {
    Breakpoint,
    Bytecode,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EngineKind {
    Force,
    Patch,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    #[default]
    Waiting,
    Armed,
    Rejected,
    Spent,
    Expired,
    Removed,
}

impl State {
    pub fn is_in_force(self) -> bool {
        matches!(self, Self::Armed | Self::Waiting)
    }
}

impl Report {
    pub fn new(pid: u32, engine: EngineKind, rules: Vec<RuleReport>, clock: Option<ClockReport>) -> Self {
        Self { version: VERSION, agent_version: Some(AGENT_VERSION.to_owned()), pid, engine, rules, clock }
    }

    /// Writes the report to `path`, in which `%p` stands for its pid.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        let with_pid = path.to_str().map(|path| PathBuf::from(path.replace("%p", &self.pid.to_string())));
        // In place, not by renaming, so that the path may be a pipe or a device.
        fs::write(with_pid.as_deref().unwrap_or(path), serde_json::to_string_pretty(self)? + "\n")
    }
}

impl ClockReport {
    pub fn real() -> Self {
        Self { spec: "real".into(), now: format_utc(Setting::REAL.now()), uncovered: Vec::new() }
    }
}

impl RuleReport {
    /// The warning that this rule has earned by the end of a run, if any.
    pub fn never_fired_warning(&self) -> Option<String> {
        let why = self.why_never_fired.as_ref().filter(|_| self.state != State::Removed)?;
        Some(format!("rule {} `{}` never fired: {why}", self.id, self.rule))
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_report_of_version_1_opens_whole() {
        let saved = include_str!("../agent-tests/tests/compatibility/version-1.json");
        let report: Report = serde_json::from_str(saved).unwrap();
        assert_eq!(serde_json::to_value(report).unwrap(), serde_json::from_str::<serde_json::Value>(saved).unwrap());
    }
}
