//! Rule files: one rule a line, as editors save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::parser::is_blank;
use super::{ParsedRule, SyntaxError, parse_rule};

pub const MAX_RULES: usize = 100_000;
const MAX_MEBIBYTES: usize = 8;
const MAX_BYTES: usize = MAX_MEBIBYTES << 20;
const MAX_BAD_LINES: usize = 20;

/// Everything that is wrong with one file.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.messages().join("\n"))]
pub struct RuleFileError {
    path: PathBuf,
    problems: Vec<Problem>,
    readable_rules: Vec<ParsedRule>,
}

impl RuleFileError {
    /// One for each problem, starting with `FILE:LINE:COLUMN:`, or with `FILE:` if the whole file is at fault.
    pub fn messages(&self) -> Vec<String> {
        self.problems.iter().map(|problem| format!("{}:{problem}", self.path.display())).collect()
    }

    /// The rules on the file's other lines.
    pub fn into_readable_rules(self) -> Vec<ParsedRule> {
        self.readable_rules
    }
}

/// Prints as what follows `FILE:`.
#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(" cannot read the rule file: {0}")]
    Unreadable(#[from] io::Error),
    #[error(" a rule file holds at most {MAX_MEBIBYTES} MiB")]
    TooLarge,
    #[error(" the file looks like UTF-16; save it as UTF-8")]
    Utf16,
    #[error("{line}:{column}: the byte 0x{byte:02X} is not valid here in UTF-8; save the file as UTF-8")]
    NotUtf8 { line: usize, column: usize, byte: u8 },
    #[error("{line}:{}: {error}", error.column())]
    Syntax { line: usize, error: SyntaxError },
    #[error("{line}:1: there may be at most {MAX_RULES} rules")]
    TooManyRules { line: usize },
    #[error("{line}:1: more lines are wrong from here on; only the first {MAX_BAD_LINES} are shown")]
    TooManyBadLines { line: usize },
}

pub fn read_rule_file(path: &Path) -> Result<Vec<ParsedRule>, RuleFileError> {
    let (rules, problems) = match read_text(path) {
        Ok(text) => parse_lines(&text),
        Err(problem) => (Vec::new(), vec![problem]),
    };
    if problems.is_empty() {
        Ok(rules)
    } else {
        Err(RuleFileError { path: path.to_owned(), problems, readable_rules: rules })
    }
}

fn read_text(path: &Path) -> Result<String, Problem> {
    // Windows would say that access is denied.
    if path.is_dir() {
        return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
    }
    // A pipe or a device has no length to check beforehand.
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(Problem::TooLarge);
    }
    // Without a BOM, UTF-16 shows by the NUL beside its first letter.
    if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] | [1..=0x7f, 0, ..]) {
        return Err(Problem::Utf16);
    }
    String::from_utf8(bytes).map_err(|error| {
        let (valid, invalid) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let valid = String::from_utf8_lossy(valid);
        let (line, before) = numbered_lines(&valid).last().unwrap_or((1, ""));
        Problem::NotUtf8 { line, column: before.chars().count() + 1, byte: invalid[0] }
    })
}

/// A line ends at CRLF, LF or CR.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    (1..).zip(text.split("\r\n").flat_map(|part| part.split(['\n', '\r'])))
}

fn parse_lines(text: &str) -> (Vec<ParsedRule>, Vec<Problem>) {
    let mut rules = Vec::new();
    let mut problems = Vec::new();
    for (line, text) in numbered_lines(text).filter(|(_, text)| !is_blank(text)) {
        match parse_rule(text) {
            Ok(rule) if rules.len() < MAX_RULES => rules.push(rule),
            Err(error) if problems.len() < MAX_BAD_LINES => problems.push(Problem::Syntax { line, error }),
            over_limit => {
                problems.push(over_limit.map_or(Problem::TooManyBadLines { line }, |_| Problem::TooManyRules { line }));
                break;
            }
        }
    }
    (rules, problems)
}
