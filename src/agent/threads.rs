//! `earlyret threads`: every thread with its state, its load, its stack and the lock that it waits for.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use crate::control::message::{InDeadlock, ThreadReport};
use crate::jvm::{Capability, Env, JvmResult, Location, Thread, ThreadState};
use crate::locks::Locks;
use crate::stack::trace_line;

const SAMPLE: Duration = Duration::from_millis(200);
/// A stack deeper than this is a recursion, and shows each of its lines once.
const DEEP_STACK: usize = 256;

struct Listing {
    /// By thread id, for platform threads.
    cpu_percent: HashMap<i64, f64>,
    /// `None` for a frame that is not shown.
    lines: HashMap<Location, Option<String>>,
    reports: Vec<ThreadReport>,
}

/// Deadlocks come first. A virtual thread has its carrier's load, and comes before it.
pub(super) fn list(env: Env) -> JvmResult<Vec<ThreadReport>> {
    // The listing is still of use without either.
    for capability in [Capability::ThreadCpuTime, Capability::SourceFileName] {
        let _ = env.vm().add_capabilities(&[capability]);
    }
    let mut listing = Listing { cpu_percent: sample_load(env)?, lines: HashMap::new(), reports: Vec::new() };
    env.each_other_thread(|thread| listing.add(thread))?;
    Ok(with_locks(listing.reports, &Locks::read(env)?))
}

fn with_locks(mut reports: Vec<ThreadReport>, locks: &Locks) -> Vec<ThreadReport> {
    let members = (1..).zip(&locks.deadlocks).flat_map(|(number, deadlock)| {
        deadlock.0.iter().map(move |it| (it.thread.id, InDeadlock { number, interruptible: it.is_interruptible }))
    });
    let places: HashMap<_, _> = members.enumerate().map(|(place, (id, member))| (id, (place, member))).collect();
    for report in &mut reports {
        report.deadlock = places.get(&report.id).map(|&(_, member)| member);
        // The locks were read after the stacks.
        let is_waiting = report.state != "RUNNABLE" || report.deadlock.is_some();
        report.waits_for = locks.wait_of(report.id).filter(|_| is_waiting).cloned();
    }
    reports.sort_by_key(|report| places.get(&report.id).map_or(usize::MAX, |&(place, _)| place));
    reports
}

fn sample_load(env: Env) -> JvmResult<HashMap<i64, f64>> {
    let threads = env.platform_threads()?;
    let sample = || threads.iter().map(|thread| Some((thread.cpu_time().ok()?, Instant::now()))).collect::<Vec<_>>();
    let before = sample();
    std::thread::sleep(SAMPLE);
    let mut load = HashMap::new();
    for ((thread, before), after) in threads.iter().zip(before).zip(sample()) {
        if let (Some((cpu_before, start)), Some((cpu_after, end))) = (before, after) {
            let share = cpu_after.saturating_sub(cpu_before).div_duration_f64(end - start);
            load.insert(thread.id()?, (share.min(1.0) * 1000.0).round() / 10.0);
        }
    }
    Ok(load)
}

impl Listing {
    fn add(&mut self, thread: &Thread) -> JvmResult<()> {
        let (state, is_virtual, mut stack) = (thread.state()?, thread.is_virtual()?, thread.live_frames(usize::MAX)?);
        if !state.has(ThreadState::ALIVE) {
            return Ok(());
        }
        if stack.len() > DEEP_STACK {
            let mut seen = HashSet::new();
            stack.retain(|&frame| seen.insert(frame));
        }
        let mut frames = Vec::new();
        for frame in stack {
            // A class may have been unloaded since the stack was read.
            let line = self.lines.entry(frame).or_insert_with(|| trace_line(thread.env(), frame).ok().flatten());
            frames.extend(line.clone());
        }
        let runs_on = if is_virtual { thread.carrier()? } else { Some(thread.clone()) };
        self.reports.push(ThreadReport {
            name: thread.name()?,
            id: thread.id()?,
            state: state_name(state).to_owned(),
            cpu_percent: runs_on.map(|it| it.id()).transpose()?.and_then(|id| self.cpu_percent.get(&id).copied()),
            is_virtual,
            frames,
            waits_for: None,
            deadlock: None,
        });
        Ok(())
    }
}

fn state_name(state: ThreadState) -> &'static str {
    [
        (ThreadState::RUNNABLE, "RUNNABLE"),
        (ThreadState::BLOCKED_ON_MONITOR, "BLOCKED"),
        (ThreadState::WITH_TIMEOUT, "TIMED_WAITING"),
    ]
    .into_iter()
    .find_map(|(flag, name)| state.has(flag).then_some(name))
    .unwrap_or("WAITING")
}
