//! `earlyret remove`

use earlyret::control::message::{Reply, Request};
use earlyret::report::RuleReport;

use super::Outcome;
use super::remote::{Remote, UnexpectedReply};

/// Remove a rule from a running JVM
#[derive(clap::Args)]
pub struct Remove {
    #[command(flatten)]
    remote: Remote,
    /// The rule's id, as add and status print it
    #[arg(required_unless_present = "all")]
    id: Option<u64>,
    /// Remove every rule
    #[arg(long, conflicts_with = "id")]
    all: bool,
}

impl Remove {
    pub fn execute(self) -> Outcome {
        let request = self.id.map_or(Request::RemoveAll, |id| Request::Remove { id });
        let Reply::Removed(rules) = self.remote.ask(&request)? else {
            return Err(UnexpectedReply.into());
        };
        self.remote.show(&rules, |rules| rules.iter().map(describe).collect())
    }
}

fn describe(rule: &RuleReport) -> String {
    format!("{}  removed  {}  (calls {}, fired {})", rule.id, rule.rule, rule.calls, rule.fired)
}
