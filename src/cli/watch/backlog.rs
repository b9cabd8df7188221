//! The lines that standard output has not taken yet. Its reader is never waited for longer than the caller says, so
//! that the command still hears of the watch's end.

use std::collections::VecDeque;
use std::error::Error;
use std::time::{Duration, Instant};

use earlyret::os::{self, Readiness};
use earlyret::rule::escaped;

use crate::cli::output;

const MAX_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Backlog {
    bytes: VecDeque<u8>,
    dropped: u64,
}

impl Backlog {
    pub fn push(&mut self, lines: &[String]) {
        for line in lines {
            if self.bytes.len() < MAX_BYTES {
                // The agent has done so too, but its JVM may be another user's.
                self.bytes.extend((escaped(line) + "\n").bytes());
            } else {
                self.dropped += 1;
            }
        }
    }

    /// `Ready` if nothing is left.
    pub fn write_within(&mut self, patience: Duration) -> Result<Readiness, Box<dyn Error>> {
        let start = Instant::now();
        loop {
            let left = if self.bytes.is_empty() { Duration::ZERO } else { patience.saturating_sub(start.elapsed()) };
            match os::await_writable_stdout(left) {
                Readiness::Closed => return Ok(Readiness::Closed),
                _ if self.bytes.is_empty() => return Ok(Readiness::Ready),
                Readiness::Ready => self.write_some()?,
                other => return Ok(other),
            }
        }
    }

    /// Whole lines where it can, so that giving up leaves no half of one.
    fn write_some(&mut self) -> Result<(), Box<dyn Error>> {
        let some: Vec<_> = self.bytes.iter().copied().take(os::READY_BYTES).collect();
        let length = some.iter().rposition(|&byte| byte == b'\n').map_or(some.len(), |last| last + 1);
        self.bytes.drain(..length);
        output::bytes(&some[..length]).map(drop)
    }

    pub fn give_up(&mut self) {
        self.dropped += self.bytes.drain(..).filter(|&byte| byte == b'\n').count() as u64;
    }

    pub fn dropped(&self) -> u64 {
        self.dropped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_each_line_that_it_has_no_room_for_or_gives_up() {
        let mut backlog = Backlog::default();
        backlog.push(&["two\nlines".to_owned(), "x".repeat(MAX_BYTES), "late".to_owned()]);
        assert_eq!(backlog.dropped(), 1);
        backlog.give_up();
        assert_eq!(backlog.dropped(), 3);
    }
}
