//! `earlyret watch`

mod backlog;

use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use backlog::Backlog;
use earlyret::control::client::ClientError;
use earlyret::control::message::{Calls, LastCalls, Reply, Request};
use earlyret::os::Readiness;
use earlyret::report::RuleReport;

use super::hold::Held;
use super::remote::{ChangeError, Remote, UnexpectedReply, added_lines};
use super::{Outcome, output};

/// The longest wait for more calls, and for the reader.
const PAUSE: Duration = Duration::from_millis(50);
/// How long the reader has for the last lines of a watch that was stopped.
const LAST_PATIENCE: Duration = Duration::from_secs(2);
/// Losses are told no more often than this, and to a reader that never catches up no less often than the other.
const LOSS_INTERVALS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(30)];

/// Print each call of a method in a running JVM
///
/// A line has the thread, the arguments, the result or exception, and the duration. The program never waits for the
/// reader: a slow one loses lines, and is told how many. The watch ends when this command does, however it dies, or by
/// `times` or `for`.
#[derive(clap::Args)]
pub struct Watch {
    #[command(flatten)]
    remote: Remote,
    /// TARGET, then any clauses that choose among its calls
    target: String,
}

/// What has come from the agent, and how much of it the user has been told.
struct Progress {
    backlog: Backlog,
    lost_by_agent: u64,
    told_lost: u64,
    told_at: Instant,
    error: Option<String>,
}

impl Watch {
    pub fn execute(self) -> Outcome {
        let (mut held, first) = self.start()?;
        let heading = format!("watching, as rule {}", first.id);
        output::notice([&[heading], &added_lines(&first)[1..]].concat().join("\n"));
        let mut progress = Progress {
            backlog: Backlog::default(),
            lost_by_agent: 0,
            told_lost: 0,
            told_at: Instant::now(),
            error: first.error.clone(),
        };
        let mut pause = PAUSE;
        loop {
            match held.progress(pause) {
                Ok(Reply::Calls(calls)) => {
                    let is_idle = calls.lines.is_empty();
                    progress.accept(calls);
                    let readiness = progress.backlog.write_within(PAUSE)?;
                    if readiness == Readiness::Closed {
                        return Ok(ExitCode::SUCCESS);
                    }
                    let has_caught_up = readiness == Readiness::Ready;
                    if progress.told_at.elapsed() >= LOSS_INTERVALS[usize::from(!has_caught_up)] {
                        progress.tell_losses();
                    }
                    pause = if is_idle && has_caught_up { PAUSE } else { Duration::ZERO };
                }
                Ok(Reply::LastCalls(last)) => {
                    let LastCalls { calls, unfinished, is_complete, rule } = *last;
                    progress.accept(calls);
                    progress.finish(if is_complete { Duration::MAX } else { LAST_PATIENCE })?;
                    conclude(&first, &rule, unfinished);
                    return Ok(ExitCode::SUCCESS);
                }
                Ok(_) => return Err(UnexpectedReply.into()),
                Err(lost) => {
                    progress.finish(LAST_PATIENCE)?;
                    return Err(lost);
                }
            }
        }
    }

    fn start(self) -> Result<(Held, Box<RuleReport>), Box<dyn Error>> {
        match Held::start(&self.remote, Request::Watch { rule: self.target, json: self.remote.json }) {
            Ok((held, Reply::Rule(rule))) => Ok((held, rule)),
            Ok(_) => Err(UnexpectedReply.into()),
            Err(error) => Err(match error.downcast_ref() {
                // Such an agent turns down the holding, and never comes to the watch.
                Some(&ChangeError::Client(ClientError::OlderAgent { pid, .. })) => {
                    ClientError::OlderAgent { pid, command: "watch".to_owned() }.into()
                }
                _ => error,
            }),
        }
    }
}

impl Progress {
    fn accept(&mut self, Calls { lines, lost, error }: Calls) {
        self.backlog.push(&lines);
        self.lost_by_agent = lost;
        if let Some(new) = error.filter(|_| self.error.is_none()) {
            output::warning(format_args!("the watch may miss calls: {new}"));
            self.error = Some(new);
        }
    }

    fn finish(&mut self, patience: Duration) -> Result<(), Box<dyn Error>> {
        if self.backlog.write_within(patience)? != Readiness::Closed {
            self.backlog.give_up();
            self.tell_losses();
        }
        Ok(())
    }

    fn tell_losses(&mut self) {
        let untold = self.lost_by_agent + self.backlog.dropped() - self.told_lost;
        if untold > 0 {
            output::warning(format_args!("lost {untold} call(s): the reader was behind, or no line could be made"));
            (self.told_lost, self.told_at) = (self.told_lost + untold, Instant::now());
        }
    }
}

fn conclude(first: &RuleReport, last: &RuleReport, unfinished: u64) {
    if unfinished > 0 {
        output::warning(format_args!("lost {unfinished} call(s), which had not ended"));
    }
    for skipped in last.skipped.iter().filter(|skipped| !first.skipped.contains(skipped)) {
        output::warning(format_args!("skipped {skipped}"));
    }
    if let Some(why) = &last.why_never_fired {
        output::notice(format_args!("no call to show: {why}"));
    }
}
