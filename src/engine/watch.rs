//! The lines of a watch, between the threads that have made the calls and the command that prints them.
//!
//! They wait outside the Java heap, so that a slow reader cannot fill it.

use std::collections::VecDeque;
use std::sync::Mutex;

use crate::jvm::Global;
use crate::sync::Locking;

const MAX_WAITING_BYTES: usize = 4 << 20;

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
}

impl Watch {
    pub(super) fn new(shared: Global) -> Self {
        Self { shared, waiting: Mutex::new(Some(Lines::default())) }
    }

    /// False if there is no room for it.
    pub fn offer(&self, line: String) -> bool {
        let mut waiting = self.waiting.locked();
        let Some(lines) = waiting.as_mut().filter(|lines| lines.bytes < MAX_WAITING_BYTES) else { return false };
        lines.bytes += line.capacity();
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
            lines.bytes -= line.capacity();
            taken.push(line);
        }
        taken
    }

    pub fn close(&self) {
        let _dropped_unlocked = self.waiting.locked().take();
    }
}
