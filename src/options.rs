//! The agent's options: the text after `-agentpath:LIBRARY=`.

#![forbid(unsafe_code)]

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use crate::rule::{MAX_RULES, Quoted, RuleFileError, Suggestion, SyntaxError, TypedRule, parse_rule, read_rule_file};

pub const HELP: &str = "\
Usage: java -agentpath:LIBRARY=ITEM,ITEM,... ...

An item is a rule, such as com.acme.Flags.enabled=false, or one of these options:

  rules=FILE               read rules from a file, one a line; may repeat
  engine=auto|force|patch  how methods are made to return; auto is force where the JVM grants it, else patch
  strict                   exit with status 3 as soon as a rule is rejected, or at exit if a rule never fired
  report=FILE              write a JSON report at exit; %p is the process id
  log=LEVEL                off, error, warn (the default), info or debug
  log-file=FILE            log to a file instead of standard error
  seed=N                   make `chance` repeatable
  control                  open the control socket
  unstick                  take the capabilities that `earlyret unstick` needs; implies control
  help                     print this table and exit

Items are split at commas outside quotes and brackets. Put a FILE in double quotes if it holds a comma.
";

/// Without `session`, which only `earlyret run` passes.
const NAMES: [&str; 10] =
    ["rules", "engine", "strict", "report", "log", "log-file", "seed", "control", "unstick", "help"];

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Options {
    /// In the order given, whether inline or from files.
    pub rules: Vec<TypedRule>,
    pub engine: Option<EngineChoice>,
    pub strict: bool,
    /// With `%p` not yet replaced.
    pub report: Option<PathBuf>,
    pub log: Option<LogLevel>,
    pub log_file: Option<PathBuf>,
    pub seed: Option<u64>,
    /// Also set by `unstick`.
    pub control: bool,
    pub unstick: bool,
    pub help: bool,
    /// The directory in which `earlyret run` collects the report of each JVM.
    pub session: Option<PathBuf>,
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

    /// For an agent that is given twice: rules add up, switches stay on, and the later value wins.
    pub fn merge(&mut self, later: Self) {
        let Self { rules, engine, strict, report, log, log_file, seed, control, unstick, help, session } = later;
        self.rules.extend(rules);
        self.engine = engine.or(self.engine);
        self.strict |= strict;
        self.report = report.or(self.report.take());
        self.log = log.or(self.log);
        self.log_file = log_file.or(self.log_file.take());
        self.seed = seed.or(self.seed);
        self.control |= control;
        self.unstick |= unstick;
        self.help |= help;
        self.session = session.or(self.session.take());
    }

    fn apply(&mut self, setting: &Setting) -> Result<(), OptionsError> {
        match setting.name.to_ascii_lowercase().as_str() {
            "rules" => self.rules.extend(read_rule_file(setting.value()?.as_ref())?),
            "engine" => self.engine = Some(setting.value()?.parse()?),
            "strict" => self.strict = setting.switch()?,
            "report" => self.report = Some(setting.value()?.into()),
            "log" => self.log = Some(setting.value()?.parse()?),
            "log-file" => self.log_file = Some(setting.value()?.into()),
            "seed" => self.seed = Some(parse_seed(setting.value()?)?),
            "control" => self.control = setting.switch()?,
            "unstick" => (self.unstick, self.control) = (setting.switch()?, true),
            "help" => self.help = setting.switch()?,
            "session" => self.session = Some(setting.value()?.into()),
            _ => {
                let nearest = Suggestion::among(&NAMES, setting.name);
                return Err(OptionsError::Unknown { found: Quoted::new(setting.name), nearest });
            }
        }
        Ok(())
    }
}

/// An item that is not a rule.
struct Setting<'t> {
    name: &'t str,
    value: Option<&'t str>,
}

impl Setting<'_> {
    fn value(&self) -> Result<&str, OptionsError> {
        self.value.filter(|value| !value.is_empty()).ok_or_else(|| OptionsError::MissingValue(Quoted::new(self.name)))
    }

    fn switch(&self) -> Result<bool, OptionsError> {
        self.value.map_or(Ok(true), |_| Err(OptionsError::UnwantedValue(Quoted::new(self.name))))
    }
}

/// Takes the next item if it starts with one plain word, which no target is. Brackets and apostrophes mean nothing in
/// its value, since a path may hold them unpaired.
fn take_setting<'t>(rest: &mut &'t str) -> Result<Option<Setting<'t>>, OptionsError> {
    let (name, after_name) = rest.split_at(rest.find(['=', ',']).unwrap_or(rest.len()));
    let name = name.trim_end();
    if name.is_empty() || !name.chars().all(|next| next.is_alphanumeric() || matches!(next, '-' | '_')) {
        return Ok(None);
    }
    let Some(written) = after_name.strip_prefix('=').map(str::trim_start) else {
        *rest = after_name;
        return Ok(Some(Setting { name, value: None }));
    };
    let value;
    (value, *rest) = match written.strip_prefix('"') {
        Some(quoted) => split_at_closing_quote(quoted).ok_or_else(|| OptionsError::UnclosedQuote(Quoted::new(name)))?,
        None => {
            let (value, after) = written.split_once(',').unwrap_or((written, ""));
            (value.trim_end(), after)
        }
    };
    Ok(Some(Setting { name, value: Some(value) }))
}

/// The closing quote is the first that ends an item, so a path may hold others.
fn split_at_closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut splits = text.match_indices('"').map(|(quote, _)| (&text[..quote], text[quote + 1..].trim_start()));
    splits.find(|(_, after)| after.is_empty() || after.starts_with(','))
}

/// Takes the text up to the first comma outside quotes and brackets.
fn take_rule<'t>(rest: &mut &'t str) -> &'t str {
    let mut open_brackets = 0_usize;
    let mut open_quote = None;
    let mut characters = rest.char_indices();
    let end = loop {
        let Some((index, character)) = characters.next() else { break rest.len() };
        match (open_quote, character) {
            (Some(_), '\\') => _ = characters.next(),
            (Some(quote), _) if quote == character => open_quote = None,
            (None, '"' | '\'') => open_quote = Some(character),
            (None, '(' | '[') => open_brackets += 1,
            (None, ')' | ']') => open_brackets = open_brackets.saturating_sub(1),
            (None, ',') if open_brackets == 0 => break index,
            // An apostrophe in a comment must not swallow the items after it.
            (None, '#') if rest[..index].ends_with(|before: char| before.is_whitespace() || before == ';') => {
                break rest[index..].find(',').map_or(rest.len(), |comma| index + comma);
            }
            _ => {}
        }
    };
    let rule;
    (rule, *rest) = rest.split_at(end);
    rule
}

/// A Java program's seed is a `long`, so a negative one is taken by its bits.
fn parse_seed(text: &str) -> Result<u64, OptionsError> {
    let seed = text.parse().or_else(|_| text.parse().map(i64::cast_unsigned));
    seed.map_err(|_| bad_value("seed", "a whole number of up to 64 bits", text))
}

fn bad_value(option: &'static str, wanted: &'static str, found: &str) -> OptionsError {
    OptionsError::BadValue { option, wanted, found: Quoted::new(found) }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum EngineChoice {
    #[default]
    Auto,
    Force,
    Patch,
}

impl FromStr for EngineChoice {
    type Err = OptionsError;

    fn from_str(text: &str) -> Result<Self, OptionsError> {
        match text.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "force" => Ok(Self::Force),
            "patch" => Ok(Self::Patch),
            _ => Err(bad_value("engine", "auto, force or patch", text)),
        }
    }
}

impl fmt::Display for EngineChoice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Auto => "auto",
            Self::Force => "force",
            Self::Patch => "patch",
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum LogLevel {
    Off,
    Error,
    #[default]
    Warn,
    Info,
    Debug,
}

impl FromStr for LogLevel {
    type Err = OptionsError;

    fn from_str(text: &str) -> Result<Self, OptionsError> {
        match text.to_ascii_lowercase().as_str() {
            "off" => Ok(Self::Off),
            "error" => Ok(Self::Error),
            "warn" => Ok(Self::Warn),
            "info" => Ok(Self::Info),
            "debug" => Ok(Self::Debug),
            _ => Err(bad_value("log", "off, error, warn, info or debug", text)),
        }
    }
}
