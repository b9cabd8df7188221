//! `earlyret clock`

use earlyret::clock::ClockSpec;
use earlyret::control::message::Request;

use super::Outcome;
use super::hold::Change;

/// Move a running JVM's wall clock
///
/// Returns once the clock reads as asked. System.nanoTime and timed waits keep their real time.
#[derive(clap::Args)]
pub struct Clock {
    #[command(flatten)]
    change: Change,
    /// A shift (+30d, -2h), a date (2031-01-01, 2031-01-01T00:00:00Z), frozen:DATE, or real
    #[arg(allow_hyphen_values = true)]
    spec: String,
}

impl Clock {
    pub fn execute(self) -> Outcome {
        let spec = self.spec.parse::<ClockSpec>()?.to_string();
        self.change.make(Request::Clock { spec })
    }
}
