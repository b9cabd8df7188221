//! The agent's messages. They go to standard error or a file, never to standard output.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::clock::{Setting, format_utc};
use crate::options::LogLevel;
use crate::rule::escaped_but_for_caret;
use crate::sync::{self, Locking};

const MAX_QUEUED_BATCHES: usize = 1024;
const CHANGE_PATIENCE: Duration = Duration::from_millis(250);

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

/// The lines are indented below the message.
pub fn warning_with_lines(message: impl Display, lines: impl Iterator<Item = String>) {
    write_with_lines(LogLevel::Warn, "warning", message, lines);
}

/// Someone outside the process has changed it. That shows at the default level, as a trail for its operators.
///
/// Another thread writes, so that a log that nobody reads cannot keep a change from being taken back.
pub fn changes(messages: impl IntoIterator<Item = String>) {
    static QUEUE: Mutex<Option<SyncSender<Batch>>> = Mutex::new(None);
    let (on_written, written) = mpsc::channel();
    let now = format_utc(Setting::REAL.now());
    let batch =
        Batch { messages: messages.into_iter().map(|it| format!("{now} {it}")).collect(), _on_written: on_written };
    let mut queue = QUEUE.locked();
    if queue.is_none() {
        let (sender, batches) = mpsc::sync_channel(MAX_QUEUED_BATCHES);
        *queue = sync::spawn("earlyret-log", move || batches.into_iter().for_each(Batch::write)).ok().map(|()| sender);
    }
    let sender = queue.clone();
    drop(queue);
    match sender {
        Some(sender) => drop(sender.try_send(batch)),
        None => batch.write(),
    }
    let _ = written.recv_timeout(CHANGE_PATIENCE);
}

struct Batch {
    messages: Vec<String>,
    /// Dropping it ends the wait.
    _on_written: Sender<()>,
}

impl Batch {
    fn write(self) {
        self.messages.iter().for_each(|message| write(LogLevel::Warn, "change", message));
    }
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
    write_with_lines(level, label, message, std::iter::empty());
}

fn write_with_lines(level: LogLevel, label: &str, message: impl Display, lines: impl Iterator<Item = String>) {
    if level > *LEVEL.locked() {
        return;
    }
    let mut line = format!("earlyret: {label}: {}\n", escaped_but_for_caret(&message.to_string()));
    line.extend(lines.map(|more| format!("    {}\n", escaped_but_for_caret(&more))));
    let file = FILE.locked().clone();
    // A closed or full log is no reason to disturb the program.
    let _ = match file {
        Some(file) => (&*file).write_all(line.as_bytes()),
        None => io::stderr().write_all(line.as_bytes()),
    };
}
