//! `--dry-run` on `add` and `apply`.

use std::fmt::Display;
use std::process::ExitCode;

use earlyret::control::message::{DryRun, Reply, Request};
use earlyret::report::{RuleReport, State};

use super::remote::{Remote, UnexpectedReply, explained_details};
use super::{Outcome, output};

#[derive(clap::Args)]
pub struct DryRunFlag {
    /// Show what would match in that JVM, and change nothing
    #[arg(long = "dry-run", conflicts_with = "hold")]
    pub is_set: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("{0} rule(s) would be rejected, so none would be added")]
struct WouldFail(usize);

/// With a tag, the rules are to take the place of those that have it.
pub fn execute(remote: &Remote, rules: Vec<String>, tag: Option<String>) -> Outcome {
    let Reply::DryRun(outcome) = remote.ask(&Request::DryRun { rules, tag })? else {
        return Err(UnexpectedReply.into());
    };
    remote.show(&outcome, describe)?;
    let rejected = outcome.rules.iter().filter(|rule| rule.state == State::Rejected).count();
    if rejected > 0 {
        return Err(WouldFail(rejected).into());
    }
    output::notice("this was a dry run; nothing is changed");
    Ok(ExitCode::SUCCESS)
}

fn describe(DryRun { rules, replaced }: &DryRun) -> Vec<String> {
    let heading = |it: &RuleReport, fate: &dyn Display| format!("{}  would be {fate}  {}", it.id, it.rule);
    let added = rules.iter().flat_map(|rule| [vec![heading(rule, &rule.state)], explained_details(rule)].concat());
    added.chain(replaced.iter().map(|rule| heading(rule, &"replaced"))).collect()
}
