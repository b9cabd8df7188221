//! The agent's messages. They go to standard error or a file, never to standard output.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use crate::options::LogLevel;
use crate::rule::escaped_but_for_caret;
use crate::sync::Locking;

static LEVEL: Mutex<LogLevel> = Mutex::new(LogLevel::Warn);
static FILE: Mutex<Option<Arc<File>>> = Mutex::new(None);

pub fn set_level(level: LogLevel) {
    *LEVEL.locked() = level;
}

/// Appends, so that the JVMs of one build can share a file.
pub fn send_to(path: &Path) -> io::Result<()> {
    *FILE.locked() = Some(Arc::new(File::options().create(true).append(true).open(path)?));
    Ok(())
}

pub fn error(message: impl Display) {
    write(LogLevel::Error, "error", message);
}

pub fn warning(message: impl Display) {
    write(LogLevel::Warn, "warning", message);
}

/// Someone outside the process has changed it. That shows at the default level, as a trail for its operators.
pub fn change(message: impl Display) {
    write(LogLevel::Warn, "change", message);
}

pub fn info(message: impl Display) {
    write(LogLevel::Info, "info", message);
}

pub fn debug(message: impl Display) {
    write(LogLevel::Debug, "debug", message);
}

/// Says why the JVM is being stopped: on standard error, whatever the options are. It may take several lines.
pub fn fatal(message: impl Display) {
    let _ = io::stderr().write_all(format!("earlyret: error: {message}\n").as_bytes());
}

fn write(level: LogLevel, label: &str, message: impl Display) {
    if level > *LEVEL.locked() {
        return;
    }
    let line = format!("earlyret: {label}: {}\n", escaped_but_for_caret(&message.to_string()));
    let file = FILE.locked().clone();
    // A closed or full log is no reason to disturb the program.
    let _ = match file {
        Some(file) => (&*file).write_all(line.as_bytes()),
        None => io::stderr().write_all(line.as_bytes()),
    };
}
