//! `earlyret add`

use earlyret::control::message::{Reply, Request};
use earlyret::report::{RuleReport, State};

use super::remote::{Remote, UnexpectedReply, rule_details};
use super::{Outcome, output};

/// Add a rule to a running JVM
///
/// Returns once the rule is in effect. Prints its id first, then the methods that it matched.
#[derive(clap::Args)]
pub struct Add {
    #[command(flatten)]
    remote: Remote,
    /// TARGET = ACTION, then any clauses
    rule: String,
}

impl Add {
    pub fn execute(self) -> Outcome {
        let Reply::Rule(rule) = self.remote.ask(&Request::Add { rule: self.rule })? else {
            return Err(UnexpectedReply.into());
        };
        self.remote.show(&rule, describe)
    }
}

fn describe(rule: &RuleReport) -> Vec<String> {
    let why_waiting = rule.why_never_fired.as_ref().filter(|_| rule.state == State::Waiting);
    let heading = format!("{}  {}  {}", rule.id, rule.state, rule.rule);
    [vec![heading], rule_details(rule), output::indented("so far: ", why_waiting)].concat()
}
