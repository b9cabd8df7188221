//! `earlyret run`

mod directory;
mod merge;
mod tool_options;

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, io};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use earlyret::clock::ClockSpec;
use earlyret::options::EngineChoice;
use earlyret::os::{self, Access};
use earlyret::report::{Report, RuleReport, State};
use earlyret::rule::ParsedRule;
use earlyret::session::{self, Session};

use self::directory::SessionDirectory;
use self::tool_options::Carrier;
use super::carried::LIBRARY;
use super::rules::RuleSources;
use super::{Outcome, output};

const STRICT_FAILURE: u8 = 3;
// As a shell has them.
const CANNOT_EXECUTE: u8 = 126;
const NOT_FOUND: u8 = 127;

/// Run a command with the agent in every JVM that it starts
///
/// The command may be java itself, or a tool or script that starts any number of JVMs. A rule has never fired only if
/// it fired in none of them. The command's status and signals are passed on.
#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    rules: RuleSources,
    /// Move each JVM's wall clock: +30d, -2h, 2031-01-01 or frozen:2031-01-01T00:00:00Z
    #[arg(long, value_name = "SPEC", allow_hyphen_values = true)]
    clock: Option<String>,
    /// Exit with status 3 if a rule is rejected or never fires
    #[arg(long)]
    strict: bool,
    /// Write one JSON report for all the JVMs
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Whether methods return by breakpoints (force) or by bytecode (patch); auto chooses for each class
    #[arg(long, default_value_t, value_parser = engine_parser())]
    engine: EngineChoice,
    /// Open each JVM's control socket, for add, apply, watch and the other commands that take a PID
    #[arg(long)]
    control: bool,
    /// Let each JVM's stuck threads be freed; implies --control
    #[arg(long)]
    unstick: bool,
    /// Let JVMs that the command starts as another user take part; implied if it is setpriv, runuser, su or the like
    #[arg(long)]
    any_user: bool,
    /// The command and its arguments, after --
    #[arg(last = true, required = true, value_hint = clap::ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

#[derive(Debug, thiserror::Error)]
enum RunError {
    #[error("cannot use {}: {cause}; TMPDIR chooses where that is", path.display())]
    Session { path: PathBuf, cause: io::Error },
    #[error("cannot write the report {}: {cause}", path.display())]
    Report { path: PathBuf, cause: io::Error },
}

impl Run {
    pub fn execute(self) -> Outcome {
        let parsed = self.rules.parse();
        if !parsed.errors.is_empty() {
            parsed.errors.iter().for_each(output::error);
            return Ok(ExitCode::FAILURE);
        }
        let rules: Vec<String> = parsed.rules.iter().map(on_one_line).collect();
        let clock = self.clock.as_deref().map(str::parse).transpose()?;
        self.report.as_deref().map(expect_directory_of).transpose()?;

        let for_any_user = self.any_user || directory::changes_user(&self.command[0]);
        for_any_user.then(os::require_other_users).transpose()?;
        let directory = SessionDirectory::create(for_any_user)?;
        let session_error = |cause| RunError::Session { path: directory.path().into(), cause };
        let session = Session::create(directory.path(), rules.iter().map(String::as_str)).map_err(session_error)?;
        let library = if for_any_user { share(&directory, &session)? } else { LIBRARY.unpack_loadable()? };
        let flag = tool_options::agent_flag(&library, directory.path(), &self.agent_options(clock))?;
        let carrier = Carrier::choose(&flag, env::var_os);

        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).env(carrier.name, &carrier.value);
        let status = match os::run_forwarding_signals(&mut command) {
            Ok(status) => status,
            Err(error) => {
                output::error(format!("cannot run {}: {error}", self.command[0].display()));
                return Ok(if error.kind() == io::ErrorKind::NotFound { NOT_FOUND } else { CANNOT_EXECUTE }.into());
            }
        };
        Ok(self.conclude(&rules, &carrier, session.outcome().map_err(session_error)?, status).into())
    }

    fn agent_options(&self, clock: Option<ClockSpec>) -> Vec<String> {
        let switches = [("strict", self.strict), ("control", self.control), ("unstick", self.unstick)];
        let mut options: Vec<String> = switches.iter().filter(|(_, on)| *on).map(|(name, _)| (*name).into()).collect();
        if self.engine != EngineChoice::Auto {
            options.push(format!("engine={}", self.engine));
        }
        options.extend(clock.map(|spec| format!("clock={spec}")));
        options
    }

    /// Warns, writes the report, and gives the exit status.
    fn conclude(&self, rules: &[String], carrier: &Carrier, outcome: session::Outcome, command_status: u8) -> u8 {
        match (outcome.reports.len(), outcome.unreported) {
            (0, 0) if !carrier.fits_jdk_8 => output::warning(tool_options::NO_ROOM),
            (0, 0) => output::warning(tool_options::NO_JVM),
            (_, 0) => {}
            (_, silent) => output::warning(format!("no report from {silent} of the JVMs: killed, or still running")),
        }
        let report = merge::merge(rules, outcome.reports, self.engine);
        report.rules.iter().filter_map(RuleReport::never_fired_warning).for_each(output::warning);

        let written = self.write(&report).inspect_err(|error| output::error(error));
        if self.strict && report.rules[..rules.len()].iter().any(fails_strict) {
            STRICT_FAILURE
        } else if command_status == 0 {
            written.is_err().into()
        } else {
            command_status
        }
    }

    fn write(&self, report: &Report) -> Result<(), RunError> {
        let Some(path) = &self.report else { return Ok(()) };
        report.write(path).map_err(|cause| RunError::Report { path: path.clone(), cause })
    }
}

/// Lets another user's JVM read the rules, and returns a library for it, since the cache is closed to it.
fn share(directory: &SessionDirectory, session: &Session) -> Result<PathBuf, Box<dyn Error>> {
    let library = directory.path().join(LIBRARY.name);
    LIBRARY.install_in(directory.path(), LIBRARY.name)?;
    for path in [library.clone(), session.rules_file()] {
        os::set_access(&path, Access::ReadableFile).map_err(|cause| RunError::Session { path, cause })?;
    }
    Ok(library)
}

fn engine_parser() -> impl TypedValueParser<Value = EngineChoice> {
    PossibleValuesParser::new(["auto", "force", "patch"]).try_map(|name| name.parse::<EngineChoice>())
}

/// An `-e` may spread a rule over several lines, which a rule file may not.
fn on_one_line(typed: &ParsedRule) -> String {
    if typed.text.contains(['\n', '\r']) { typed.rule.to_string() } else { typed.text.clone() }
}

/// Finds a mistyped path before the command runs, rather than after.
fn expect_directory_of(report: &Path) -> Result<(), RunError> {
    let directory = report.parent().unwrap_or(report).join(".");
    directory.metadata().map(drop).map_err(|cause| RunError::Report { path: report.into(), cause })
}

fn fails_strict(rule: &RuleReport) -> bool {
    rule.state == State::Rejected || rule.never_fired_warning().is_some()
}
