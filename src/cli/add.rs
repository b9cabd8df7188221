//! `earlyret add`

use earlyret::control::message::Request;

use super::Outcome;
use super::hold::Change;

/// Add a rule to a running JVM
///
/// Returns once the rule is in effect. Prints its id first, then the methods that it matched.
#[derive(clap::Args)]
pub struct Add {
    #[command(flatten)]
    change: Change,
    /// TARGET = ACTION, then any clauses
    rule: String,
}

impl Add {
    pub fn execute(self) -> Outcome {
        self.change.make(Request::Add { rule: self.rule })
    }
}
