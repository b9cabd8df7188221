//! Printing. Names that come from other programs are escaped, so that a terminal shows them and never obeys them.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use earlyret::rule::escaped;
use serde::Serialize;

use super::Outcome;

#[derive(Debug, thiserror::Error)]
#[error("cannot write to standard output: {0}")]
struct OutputError(io::Error);

/// A reader that has seen enough, as `head` does, is no failure.
pub fn bytes(bytes: &[u8]) -> Outcome {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(OutputError(error).into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}

pub fn lines(lines: impl IntoIterator<Item = String>) -> Outcome {
    bytes(lines.into_iter().map(|line| escaped(&line) + "\n").collect::<String>().as_bytes())
}

pub fn json(value: &impl Serialize) -> Outcome {
    bytes((serde_json::to_string_pretty(value)? + "\n").as_bytes())
}

pub fn error(message: impl Display) {
    log("error", message);
}

pub fn warning(message: impl Display) {
    log("warning", message);
}

pub fn notice(message: impl Display) {
    log("note", message);
}

fn log(level: &str, message: impl Display) {
    let text: String = message.to_string().split('\n').map(|line| escaped(line) + "\n").collect();
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(format!("earlyret: {level}: {text}").as_bytes());
}

/// Lines the cells up in columns.
pub fn table<const COLUMNS: usize>(rows: impl IntoIterator<Item = [String; COLUMNS]>) -> Vec<String> {
    /// A longer cell pushes its own row aside, rather than every row.
    const MAX_WIDTH: usize = 80;

    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| escaped(&cell))).collect();
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).filter(|&width| width <= MAX_WIDTH).max().unwrap_or(0)
    });
    let line = |row: &[String; COLUMNS]| {
        let padded: String = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        padded.trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// Lines to go below an entry, one for each line of each detail.
pub fn indented(label: &str, details: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut lines = Vec::new();
    for detail in details {
        lines.extend(format!("{label}{}", detail.as_ref()).lines().map(|line| format!("    {line}")));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_aligned_after_escaping() {
        let rows = [["a\n\x1b", "1", ""], ["é", "22", "x"]].map(|row| row.map(String::from));
        assert_eq!(table(rows), [r"a\n\u{1b}  1", "é          22  x"]);
    }
}
