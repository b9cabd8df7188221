//! `earlyret status`

use earlyret::control::message::{Reply, Request};
use earlyret::report::{Report, RuleReport, State};

use super::remote::{Remote, UnexpectedReply, clock_lines, rule_details};
use super::{Outcome, output};

/// Show a running JVM's rules, how often each has fired, and its clock if that is moved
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
    let mut lines = vec![if report.rules.is_empty() { title + ", no rules" } else { title }];
    lines.extend(report.clock.iter().flat_map(clock_lines));
    if report.rules.is_empty() {
        return lines;
    }
    let header = ["ID", "STATE", "CALLS", "FIRED", "RULE"].map(String::from);
    let mut rows = output::table([header].into_iter().chain(report.rules.iter().map(row))).into_iter();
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
