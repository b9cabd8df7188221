//! `earlyret status`

use earlyret::control::message::{Reply, Request};
use earlyret::report::{Report, RuleReport, State};

use super::remote::{Remote, UnexpectedReply, rule_details};
use super::{Outcome, output};

/// Show a running JVM's rules, and how often each has fired
#[derive(clap::Args)]
pub struct Status {
    #[command(flatten)]
    remote: Remote,
}

impl Status {
    pub fn execute(self) -> Outcome {
        let Reply::Report(report) = self.remote.ask(&Request::Status)? else {
            return Err(UnexpectedReply.into());
        };
        self.remote.show(&report, describe)
    }
}

fn describe(report: &Report) -> Vec<String> {
    let title = format!("JVM {}, engine {}", report.pid, report.engine);
    if report.rules.is_empty() {
        return vec![title + ", no rules"];
    }
    let header = ["ID", "STATE", "CALLS", "FIRED", "RULE"].map(String::from);
    let mut rows = output::table([header].into_iter().chain(report.rules.iter().map(row))).into_iter();

    let mut lines = vec![title];
    lines.extend(rows.next());
    for (row, rule) in rows.zip(&report.rules) {
        lines.push(row);
        if rule.state != State::Removed {
            lines.extend(rule_details(rule));
            lines.extend(output::indented(
                "not fired: ",
                rule.why_never_fired.as_ref().filter(|_| rule.error.is_none()),
            ));
        }
    }
    lines
}

fn row(rule: &RuleReport) -> [String; 5] {
    [rule.id.to_string(), rule.state.to_string(), rule.calls.to_string(), rule.fired.to_string(), rule.rule.clone()]
}
