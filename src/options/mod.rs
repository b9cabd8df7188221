//! The agent's options: the text after `-agentpath:LIBRARY=`.

#![forbid(unsafe_code)]

mod items;
#[cfg(test)]
mod tests;
mod values;

use std::path::PathBuf;

use items::{Setting, take_rule, take_setting};
use values::parse_seed;
pub use values::{EngineChoice, LogLevel};

use crate::clock::{ClockSpec, ClockSpecError};
use crate::rule::{MAX_RULES, ParsedRule, Quoted, RuleFileError, Suggestion, SyntaxError, parse_rule, read_rule_file};

pub const HELP: &str = "\
Usage: java -agentpath:LIBRARY=ITEM,ITEM,... ...

An item is a rule, such as com.acme.Flags.enabled=false, or one of these options:

  rules=FILE               read rules from a file, one a line; may repeat
  engine=auto|force|patch  by breakpoints (force) or by bytecode (patch); auto, the default, chooses by class
  strict                   exit with status 3 as soon as a rule is rejected, or at exit if a rule never fired
  report=FILE              write a JSON report at exit; %p is the process id
  log=LEVEL                off, error, warn (the default), info or debug
  log-file=FILE            log to a file instead of standard error
  seed=N                   make `chance` repeatable
  clock=SPEC               move the wall clock: +30d, -2h, 2031-01-01 or frozen:2031-01-01T00:00:00Z
  control                  open the control socket
  unstick                  take the capabilities that `earlyret unstick` needs; implies control
  help                     print this table and exit

Items are split at commas outside quotes and brackets. Put a FILE in double quotes if it holds a comma.
";

/// Without `session`, which only `earlyret run` passes.
const NAMES: [&str; 11] =
    ["rules", "engine", "strict", "report", "log", "log-file", "seed", "clock", "control", "unstick", "help"];

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Options {
    /// In the order given, whether inline or from files.
    pub rules: Vec<ParsedRule>,
    pub engine: Option<EngineChoice>,
    pub strict: bool,
    /// Set by `strict`, unless that is `earlyret run`'s, which judges at its own exit.
    pub strict_at_exit: bool,
    /// One for each time that the agent is given with `report`. `%p` is not yet replaced.
    pub reports: Vec<PathBuf>,
    pub log: Option<LogLevel>,
    pub log_file: Option<PathBuf>,
    pub seed: Option<u64>,
    pub clock: Option<ClockSpec>,
    /// Also set by `unstick`.
    pub control: bool,
    pub unstick: bool,
    pub help: bool,
    /// The directory in which `earlyret run` collects the report of each JVM. Runs may nest, the outermost first.
    pub sessions: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum OptionsError {
    #[error(
        "unknown option {found}{nearest} (the options are {}; a rule looks like com.acme.Flags.enabled=false)",
        NAMES.join(", ")
    )]
    Unknown { found: Quoted, nearest: Suggestion },
    #[error("the option {0} needs a value after `=`")]
    MissingValue(Quoted),
    #[error("the option {0} takes no value")]
    UnwantedValue(Quoted),
    #[error("`{option}` takes {wanted}, found {found}")]
    BadValue { option: &'static str, wanted: &'static str, found: Quoted },
    #[error("the value of {0} opens a double quote, so it must end with one")]
    UnclosedQuote(Quoted),
    #[error("there may be at most {MAX_RULES} rules")]
    TooManyRules,
    #[error(transparent)]
    Clock(#[from] ClockSpecError),
    #[error(transparent)]
    Rule(#[from] SyntaxError),
    #[error(transparent)]
    RuleFile(#[from] RuleFileError),
}

impl OptionsError {
    /// One for each thing that is wrong; only a rule file has several.
    pub fn messages(&self) -> Vec<String> {
        match self {
            Self::RuleFile(error) => error.messages(),
            other => vec![other.to_string()],
        }
    }
}

impl Options {
    /// Reads each `rules=` file as it comes to it.
    pub fn parse(text: &str) -> Result<Self, OptionsError> {
        let mut options = Self::default();
        let mut rest = text;
        loop {
            rest = rest.trim_start_matches(|next: char| next == ',' || next.is_whitespace());
            if rest.is_empty() {
                options.strict_at_exit = options.strict && options.sessions.is_empty();
                return Ok(options);
            }
            match take_setting(&mut rest)? {
                Some(setting) => options.apply(&setting)?,
                None => options.rules.push(parse_rule(take_rule(&mut rest))?),
            }
            if options.rules.len() > MAX_RULES {
                return Err(OptionsError::TooManyRules);
            }
        }
    }

    /// For an agent that is given twice: rules and reports add up, switches stay on, and the later value wins.
    pub fn merge(&mut self, later: Self) {
        let Self {
            rules,
            engine,
            strict,
            strict_at_exit,
            reports,
            log,
            log_file,
            seed,
            clock,
            control,
            unstick,
            help,
            sessions,
        } = later;
        self.rules.extend(rules);
        self.engine = engine.or(self.engine);
        self.strict |= strict;
        self.strict_at_exit |= strict_at_exit;
        self.reports.extend(reports);
        self.log = log.or(self.log);
        self.log_file = log_file.or(self.log_file.take());
        self.seed = seed.or(self.seed);
        self.clock = clock.or(self.clock.take());
        self.control |= control;
        self.unstick |= unstick;
        self.help |= help;
        self.sessions.extend(sessions);
    }

    fn apply(&mut self, setting: &Setting) -> Result<(), OptionsError> {
        match setting.name.to_ascii_lowercase().as_str() {
            "rules" => self.rules.extend(read_rule_file(setting.value()?.as_ref())?),
            "engine" => self.engine = Some(setting.value()?.parse()?),
            "strict" => self.strict = setting.switch()?,
            "report" => self.reports = vec![setting.value()?.into()],
            "log" => self.log = Some(setting.value()?.parse()?),
            "log-file" => self.log_file = Some(setting.value()?.into()),
            "seed" => self.seed = Some(parse_seed(setting.value()?)?),
            "clock" => self.clock = Some(setting.value()?.parse()?),
            "control" => self.control = setting.switch()?,
            "unstick" => (self.unstick, self.control) = (setting.switch()?, true),
            "help" => self.help = setting.switch()?,
            "session" => self.sessions.push(setting.value()?.into()),
            _ => {
                let nearest = Suggestion::among(&NAMES, setting.name);
                return Err(OptionsError::Unknown { found: Quoted::new(setting.name), nearest });
            }
        }
        Ok(())
    }
}
