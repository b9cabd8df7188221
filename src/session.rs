//! The directory through which `earlyret run` talks to the agents in the JVMs that its command starts.
//!
//! `run` writes the rules there. Each JVM leaves a mark when it starts and a report when it ends, and leaves the
//! judging to `run`, because a rule that is idle in one JVM may fire in the next.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::report::Report;

const MARK: &str = "started";
const DRAFT: &str = "draft";
const REPORT: &str = "json";

#[derive(Debug)]
pub struct Session {
    directory: PathBuf,
    /// Names this process's files. The pid alone would not do, since pids are reused.
    name: String,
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
    /// Starts a session in an empty private directory.
    pub fn create<'a>(directory: &Path, rules: impl IntoIterator<Item = &'a str>) -> io::Result<Session> {
        let session = Session::at(directory);
        fs::write(session.rules_file(), rules.into_iter().flat_map(|rule| [rule, "\n"]).collect::<String>())?;
        Ok(session)
    }

    /// `None` if `run` has ended, as it may have for a JVM that a daemon starts.
    pub fn open(directory: &Path) -> Option<Session> {
        Some(Session::at(directory)).filter(|session| session.rules_file().is_file())
    }

    fn at(directory: &Path) -> Session {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Session { directory: directory.into(), name: format!("{:020}-{}", now.as_nanos(), process::id()) }
    }

    pub fn rules_file(&self) -> PathBuf {
        self.directory.join("rules")
    }

    pub fn mark_started(&self) -> io::Result<()> {
        File::create(self.own_file(MARK)).map(drop)
    }

    /// `run` sees the whole report or none. A later one replaces an earlier one.
    pub fn leave_report(&self, report: &Report) -> io::Result<()> {
        fs::write(self.own_file(DRAFT), serde_json::to_vec(report)?)?;
        fs::rename(self.own_file(DRAFT), self.own_file(REPORT))
    }

    pub fn outcome(&self) -> io::Result<Outcome> {
        let mut files =
            fs::read_dir(&self.directory)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        files.sort();
        let of_kind = |kind: &'static str| files.iter().filter(move |file| file.extension() == Some(kind.as_ref()));
        let reports = of_kind(REPORT).map(|file| Ok(serde_json::from_slice(&fs::read(file)?)?));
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
