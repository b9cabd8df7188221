//! Making a change, and with `--hold` staying for as long as it is to last.

use std::error::Error;
use std::time::Duration;

use earlyret::control::client::{ClientError, Exchange};
use earlyret::control::message::{Counts, Reply, Request};

use super::remote::{Remote, UnexpectedReply, added_lines, clock_lines, removed_lines};
use super::{Outcome, output};

const COUNTS_INTERVAL: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Change {
    #[command(flatten)]
    pub remote: Remote,
    /// Stay in the foreground and show counts; the change ends when this command does, however it dies
    #[arg(long)]
    hold: bool,
}

/// A change that ends on SIGINT or SIGTERM, and when this is dropped.
pub struct Held(Exchange);

#[derive(Debug, thiserror::Error)]
#[error("{0}; the change has ended with the JVM, or ends as soon as the JVM runs again")]
struct Lost(ClientError);

impl Held {
    pub fn start(remote: &Remote, change: Request) -> Result<(Self, Reply), Box<dyn Error>> {
        let (exchange, reply) = remote.change(&Request::Hold { change: change.into() })?;
        exchange.confirm_hold()?;
        Ok((Self(exchange), reply))
    }

    pub fn progress(&mut self, pause: Duration) -> Result<Reply, Box<dyn Error>> {
        self.0.progress(pause).map_err(|error| match error {
            ClientError::NoAnswer { .. } => Lost(error).into(),
            other => other.into(),
        })
    }
}

impl Change {
    pub fn make(&self, request: Request) -> Outcome {
        if !self.hold {
            let (exchange, reply) = self.remote.change(&request)?;
            self.show(&reply)?;
            exchange.confirm_and_exit();
        }
        let (mut held, reply) = Held::start(&self.remote, request)?;
        self.show(&reply)?;
        output::notice("holding; the change ends when this command does");
        let mut shown = Vec::new();
        loop {
            let counts = match held.progress(COUNTS_INTERVAL)? {
                Reply::Counts(counts) => counts,
                last => return self.show(&last),
            };
            let is_new = |&(index, each): &(usize, &Counts)| shown.get(index) != Some(each);
            let changed: Vec<_> = counts.iter().enumerate().filter(is_new).map(|(_, each)| each).collect();
            if !changed.is_empty() {
                self.remote.show(&changed, |changed| changed.iter().copied().map(counts_line).collect())?;
            }
            shown = counts;
        }
    }

    fn show(&self, reply: &Reply) -> Outcome {
        match reply {
            Reply::Rule(rule) => self.remote.show(&**rule, added_lines),
            Reply::Applied(applied) => self.remote.show(applied, |applied| {
                applied.rules.iter().flat_map(added_lines).chain(removed_lines(&applied.replaced)).collect()
            }),
            Reply::Removed(rules) => self.remote.show(rules, |rules| removed_lines(rules)),
            Reply::Clock(clock) => self.remote.show(clock, clock_lines),
            _ => Err(UnexpectedReply.into()),
        }
    }
}

fn counts_line(Counts { id, state, calls, fired }: &Counts) -> String {
    format!("{id}  {state}  calls {calls}, fired {fired}")
}
