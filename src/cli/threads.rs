//! `earlyret threads`

use std::collections::HashMap;

use earlyret::control::message::{InDeadlock, Reply, Request, ThreadName, ThreadReport};
use earlyret::locks::{Deadlock, DeadlockMember};
use serde::Serialize;

use super::Outcome;
use super::remote::{Remote, UnexpectedReply};

/// How many of a group's other threads are named.
const MOST_NAMED: usize = 10;

/// List a running JVM's threads with their stacks: deadlocks first, then the busiest
///
/// Each frame can be pasted as the target of a rule.
#[derive(clap::Args)]
pub struct Threads {
    #[command(flatten)]
    remote: Remote,
    /// Show threads that have the same stack and state once
    #[arg(long)]
    group: bool,
}

#[derive(Serialize)]
struct Group {
    #[serde(flatten)]
    first: ThreadReport,
    /// With the first. It is empty without `--group`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    threads: Vec<ThreadName>,
}

impl Threads {
    pub fn execute(self) -> Outcome {
        let Reply::Threads(mut threads) = self.remote.ask(&Request::Threads)? else {
            return Err(UnexpectedReply.into());
        };
        let load = |it: &ThreadReport| it.deadlock.map_or(it.cpu_percent.unwrap_or_default(), |_| f64::INFINITY);
        threads.sort_by(|one, other| load(other).total_cmp(&load(one)));
        let summaries = deadlock_summaries(&threads);
        let alone = |first| Group { first, threads: Vec::new() };
        let groups = if self.group { fold(threads) } else { threads.into_iter().map(alone).collect() };
        self.remote
            .show(&groups, |groups| [summaries, groups.iter().map(describe).collect()].concat().join(&String::new()))
    }
}

fn name_of(thread: &ThreadReport) -> ThreadName {
    ThreadName { name: thread.name.clone(), id: thread.id }
}

fn deadlock_summaries(threads: &[ThreadReport]) -> Vec<Vec<String>> {
    let members: Vec<_> = threads.iter().filter_map(|thread| Some((thread.deadlock?, name_of(thread)))).collect();
    let summary = |cycle: &[(InDeadlock, ThreadName)]| {
        let member = |(role, thread): &(InDeadlock, ThreadName)| DeadlockMember {
            thread: thread.clone(),
            is_interruptible: role.interruptible,
        };
        let deadlock = Deadlock(cycle.iter().map(member).collect());
        vec![format!("deadlock: {deadlock}"), format!("    {}", deadlock.advice())]
    };
    members.chunk_by(|one, next| one.0.number == next.0.number).map(summary).collect()
}

/// Each group takes the place of its first thread. The members of a deadlock stay apart.
fn fold(threads: Vec<ThreadReport>) -> Vec<Group> {
    let (mut places, mut groups) = (HashMap::new(), Vec::<Group>::new());
    for thread in threads {
        let (name, apart) = (name_of(&thread), thread.deadlock.map(|_| thread.id));
        let likeness =
            (thread.state.clone(), thread.is_virtual, thread.frames.clone(), thread.waits_for.clone(), apart);
        let place = *places.entry(likeness).or_insert_with(|| {
            groups.push(Group { first: thread, threads: Vec::new() });
            groups.len() - 1
        });
        groups[place].threads.push(name);
    }
    groups
}

fn describe(Group { first, threads }: &Group) -> Vec<String> {
    let kind = if first.is_virtual { " virtual" } else { "" };
    let cpu = first.cpu_percent.map(|percent| format!(" cpu {percent:.0}%")).unwrap_or_default();
    let wait = match &first.waits_for {
        Some(wait) => Some(format!("waits for {wait}")),
        None => (first.state == "BLOCKED").then(|| "waits for a monitor whose owner is not known".to_owned()),
    };
    let details = others(threads).into_iter().chain(wait).chain(first.frames.iter().cloned());
    let heading = format!("{}{kind} {}{cpu}", name_of(first), first.state);
    [heading].into_iter().chain(details.map(|detail| format!("    {detail}"))).collect()
}

fn others(threads: &[ThreadName]) -> Option<String> {
    let others = threads.get(1..).filter(|others| !others.is_empty())?;
    let names: Vec<_> = others.iter().take(MOST_NAMED).map(ToString::to_string).collect();
    let rest = if others.len() > MOST_NAMED { ", ..." } else { "" };
    Some(format!("and {} more like it: {}{rest}", others.len(), names.join(", ")))
}
