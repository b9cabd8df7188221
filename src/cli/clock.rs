//! `earlyret clock`

use earlyret::clock::ClockSpec;
use earlyret::control::message::{Reply, Request};

use super::Outcome;
use super::remote::{Remote, UnexpectedReply, clock_lines};

/// Move a running JVM's wall clock
///
/// Returns once the clock reads as asked. System.nanoTime and timed waits keep their real time.
#[derive(clap::Args)]
pub struct Clock {
    #[command(flatten)]
    remote: Remote,
    /// A shift (+30d, -2h), a date (2031-01-01, 2031-01-01T00:00:00Z), frozen:DATE, or real
    #[arg(allow_hyphen_values = true)]
    spec: String,
}

impl Clock {
    pub fn execute(self) -> Outcome {
        let spec = self.spec.parse::<ClockSpec>()?.to_string();
        let Reply::Clock(clock) = self.remote.ask(&Request::Clock { spec })? else {
            return Err(UnexpectedReply.into());
        };
        self.remote.show(&clock, clock_lines)
    }
}
