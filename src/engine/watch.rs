//! The lines of a watch, between the threads that have made the calls and the command that prints them.
//!
//! They wait outside the Java heap, so that a slow reader cannot fill it.

use std::collections::VecDeque;
use std::sync::Mutex;

use crate::jvm::Global;
use crate::sync::Locking;

const MAX_WAITING_BYTES: usize = 8 << 20;

pub struct Watch {
    /// The hook's `Watch`.
    pub(super) shared: Global,
    /// `None` once nobody is left to take them.
    waiting: Mutex<Option<Lines>>,
}

#[derive(Default)]
struct Lines {
    all: VecDeque<String>,
    bytes: usize,
    /// Those that were taken last may not have arrived, as nobody has asked for more.
    is_sending: bool,
}

impl Watch {
    pub(super) fn new(shared: Global) -> Self {
        Self { shared, waiting: Mutex::new(Some(Lines::default())) }
    }

    /// False if there is no room for it.
    pub fn offer(&self, mut line: String) -> bool {
        line.shrink_to_fit();
        let mut waiting = self.waiting.locked();
        let Some(lines) = waiting.as_mut().filter(|lines| lines.bytes < MAX_WAITING_BYTES) else { return false };
        lines.bytes += line.len();
        lines.all.push_back(line);
        true
    }

    /// The oldest lines, up to the one that passes so many bytes.
    pub fn take(&self, bytes: usize) -> Vec<String> {
        let (mut waiting, mut taken) = (self.waiting.locked(), Vec::new());
        let Some(lines) = waiting.as_mut() else { return taken };
        let left = lines.bytes.saturating_sub(bytes);
        while lines.bytes > left
            && let Some(line) = lines.all.pop_front()
        {
            lines.bytes -= line.len();
            taken.push(line);
        }
        lines.is_sending = !taken.is_empty();
        taken
    }

    pub fn has_undelivered(&self) -> bool {
        self.waiting.locked().as_ref().is_some_and(|lines| lines.is_sending || !lines.all.is_empty())
    }

    pub fn close(&self) {
        let _dropped_unlocked = self.waiting.locked().take();
    }
}
