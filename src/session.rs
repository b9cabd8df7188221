//! The directory through which `earlyret run` talks to the agents in the JVMs that its command starts.
//!
//! `run` writes the rules there. Each JVM leaves a mark when it starts and a report when it ends, and leaves the
//! judging to `run`, because a rule that is idle in one JVM may fire in the next.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{io, iter, process};

use crate::os::PathHandle;
use crate::report::Report;

const MARK: &str = "started";
const DRAFT: &str = "draft";
const REPORT: &str = "json";
const MAX_REPORT_BYTES: usize = 1 << 30;

#[derive(Debug)]
pub struct Session {
    directory: PathBuf,
    /// Names this process's files. The pid alone would not do, since pids are reused.
    name: String,
    /// The rules that this process found there.
    rules: HashSet<String>,
    /// That of a `run` whose command is this `run`, or starts it.
    outer: Option<Box<Session>>,
}

/// What the JVMs have left.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// In the order that their JVMs started.
    pub reports: Vec<Report>,
    /// How many JVMs were killed or are still running.
    pub unreported: usize,
}

impl Session {
    /// Starts a session in an empty directory.
    pub fn create<'a>(directory: &Path, rules: impl IntoIterator<Item = &'a str>) -> io::Result<Session> {
        let session = Session::at(directory);
        fs::write(session.rules_file(), rules.into_iter().flat_map(|rule| [rule, "\n"]).collect::<String>())?;
        Ok(session)
    }

    /// `None` if `run` has ended, as it may have for a JVM that a daemon starts.
    pub fn open(directory: &Path) -> Option<Session> {
        let session = Session::at(directory);
        let rules = fs::read_to_string(session.rules_file()).ok()?.lines().map(String::from).collect();
        Some(Session { rules, ..session })
    }

    fn at(directory: &Path) -> Session {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let name = format!("{:020}-{}", now.as_nanos(), process::id());
        Session { directory: directory.into(), name, rules: HashSet::new(), outer: None }
    }

    /// Marks and reports then go to both.
    pub fn around(self, inner: Session) -> Session {
        Session { outer: Some(self.into()), ..inner }
    }

    fn with_outer_ones(&self) -> impl Iterator<Item = &Session> {
        iter::successors(Some(self), |session| session.outer.as_deref())
    }

    /// Whether the rule is `run`'s, and not one of the JVM's own options.
    pub fn gave(&self, rule: &str) -> bool {
        self.with_outer_ones().any(|session| session.rules.contains(rule))
    }

    pub fn rules_file(&self) -> PathBuf {
        self.directory.join("rules")
    }

    pub fn mark_started(&self) -> io::Result<()> {
        self.with_outer_ones().try_for_each(|session| File::create(session.own_file(MARK)).map(drop))
    }

    /// `run` sees the whole report or none. A later one replaces an earlier one.
    pub fn leave_report(&self, report: &Report) -> io::Result<()> {
        let json = serde_json::to_vec(report)?;
        let leave = |session: &Session| {
            fs::write(session.own_file(DRAFT), &json)?;
            fs::rename(session.own_file(DRAFT), session.own_file(REPORT))
        };
        // One `run` may have ended while another waits.
        self.with_outer_ones().map(leave).collect::<Vec<_>>().into_iter().collect()
    }

    pub fn outcome(&self) -> io::Result<Outcome> {
        let directory = PathHandle::open(&self.directory)?;
        let names = fs::read_dir(&self.directory)?.map(|entry| Ok(entry?.file_name().into()));
        let mut files = names.collect::<io::Result<Vec<PathBuf>>>()?;
        files.sort();
        let of_kind = |kind: &'static str| files.iter().filter(move |file| file.extension() == Some(kind.as_ref()));
        // Another user's JVM may have written there.
        let read = |file| directory.entry(file)?.read(MAX_REPORT_BYTES);
        let reports = of_kind(REPORT).map(|file| Ok(serde_json::from_slice(&read(file)?)?));
        let reports = reports.collect::<io::Result<Vec<Report>>>()?;
        Ok(Outcome { unreported: of_kind(MARK).count().saturating_sub(reports.len()), reports })
    }

    fn own_file(&self, kind: &str) -> PathBuf {
        self.directory.join(&self.name).with_extension(kind)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::EngineKind;

    #[test]
    fn gathers_a_report_from_each_jvm_and_counts_the_silent_ones() {
        let directory = tempfile::tempdir().unwrap();
        assert!(Session::open(directory.path()).is_none());
        let run = Session::create(directory.path(), ["a.B.m = 1", "a.B.n = 2"]).unwrap();
        let report = |pid| Report::new(pid, EngineKind::Force, Vec::new(), None);

        let jvms = [(); 3].map(|()| Session::open(directory.path()).unwrap());
        assert_eq!(fs::read_to_string(jvms[0].rules_file()).unwrap(), "a.B.m = 1\na.B.n = 2\n");
        jvms.iter().for_each(|jvm| jvm.mark_started().unwrap());
        jvms[2].leave_report(&report(9)).unwrap();
        jvms[2].leave_report(&report(2)).unwrap();
        jvms[0].leave_report(&report(1)).unwrap();
        assert_eq!(run.outcome().unwrap(), Outcome { reports: vec![report(1), report(2)], unreported: 1 });
    }
}
