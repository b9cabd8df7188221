//! `earlyret threads`

use earlyret::control::message::{Reply, Request, ThreadReport};

use super::Outcome;
use super::remote::{Remote, UnexpectedReply};

/// List a running JVM's threads, busiest first, with their stacks
///
/// Each frame can be pasted as the target of a rule.
#[derive(clap::Args)]
pub struct Threads {
    #[command(flatten)]
    remote: Remote,
}

impl Threads {
    pub fn execute(self) -> Outcome {
        let Reply::Threads(mut threads) = self.remote.ask(&Request::Threads)? else {
            return Err(UnexpectedReply.into());
        };
        let load = |thread: &ThreadReport| thread.cpu_percent.unwrap_or_default();
        threads.sort_by(|one, other| load(other).total_cmp(&load(one)));
        self.remote.show(&threads, |threads| threads.iter().map(describe).collect::<Vec<_>>().join(&String::new()))
    }
}

fn describe(thread: &ThreadReport) -> Vec<String> {
    let kind = if thread.is_virtual { " virtual" } else { "" };
    let cpu = thread.cpu_percent.map(|percent| format!(" cpu {percent:.0}%")).unwrap_or_default();
    let heading = format!("\"{}\" #{}{kind} {}{cpu}", thread.name, thread.id, thread.state);
    [heading].into_iter().chain(thread.frames.iter().map(|frame| format!("    {frame}"))).collect()
}
