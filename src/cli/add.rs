//! `earlyret add`

use earlyret::control::message::Request;

use super::Outcome;
use super::dry_run::{self, DryRunFlag};
use super::hold::Change;

/// Add a rule to a running JVM
///
/// Returns once the rule is in effect. Prints its id first, then the methods that it matched.
#[derive(clap::Args)]
pub struct Add {
    #[command(flatten)]
    change: Change,
    #[command(flatten)]
    dry_run: DryRunFlag,
    /// TARGET = ACTION, then any clauses
    rule: String,
}

impl Add {
    pub fn execute(self) -> Outcome {
        if self.dry_run.is_set {
            return dry_run::execute(&self.change.remote, vec![self.rule], None);
        }
        self.change.make(Request::Add { rule: self.rule })
    }
}
