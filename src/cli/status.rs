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
    let version = report.agent_version.as_deref().unwrap_or("of the first release");
    let none = if report.rules.is_empty() { ", no rules" } else { "" };
    let mut lines = vec![format!("JVM {}, engine {}{none}; agent {version}", report.pid, report.engine)];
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
            lines.extend(output::indented("", terms(rule)));
            lines.extend(rule_details(rule));
            lines.extend(output::indented(
                "not fired: ",
                rule.why_never_fired.as_ref().filter(|_| rule.error.is_none()),
            ));
        }
    }
    lines
}

/// Its tag, and what will end it.
fn terms(rule: &RuleReport) -> Option<String> {
    let terms = [
        rule.tag.as_ref().map(|tag| format!("tag {tag:?}")),
        rule.held.then(|| "held by its command".to_owned()),
        rule.times_left.map(|times| format!("{times} time(s) left")),
        rule.millis_left.map(|millis| format!("{} left", rounded_up(millis))),
    ];
    Some(terms.into_iter().flatten().collect::<Vec<_>>().join(", ")).filter(|line| !line.is_empty())
}

/// To whole seconds, as a rule would have it.
fn rounded_up(millis: u64) -> String {
    let seconds = millis.div_ceil(1000).max(1);
    let parts = [(seconds / 86_400, 'd'), (seconds / 3600 % 24, 'h'), (seconds / 60 % 60, 'm'), (seconds % 60, 's')];
    parts.iter().filter(|(count, _)| *count > 0).map(|(count, unit)| format!("{count}{unit}")).collect()
}

fn row(rule: &RuleReport) -> [String; 5] {
    [rule.id.to_string(), rule.state.to_string(), rule.calls.to_string(), rule.fired.to_string(), rule.rule.clone()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_the_time_left_as_a_rule_would() {
        assert_eq!([0, 1001, 599_990, 90_061_000].map(rounded_up), ["1s", "2s", "10m", "1d1h1m1s"]);
    }
}
