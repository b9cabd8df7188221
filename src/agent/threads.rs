//! `earlyret threads`: every thread with its state, its load and its stack.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use crate::control::message::ThreadReport;
use crate::jvm::{Capability, Env, ErrorCode, JvmResult, Location, Object, Thread, ThreadState, Value};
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

/// A virtual thread has its carrier's load, and comes before it.
pub(super) fn list(env: Env) -> JvmResult<Vec<ThreadReport>> {
    // The listing is still of use without either.
    for capability in [Capability::ThreadCpuTime, Capability::SourceFileName] {
        let _ = env.vm().add_capabilities(&[capability]);
    }
    let mut listing = Listing { cpu_percent: sample_load(env)?, lines: HashMap::new(), reports: Vec::new() };
    env.each_virtual_thread(|thread| listing.add(&thread))?;
    let own = env.current_thread().object()?;
    for thread in env.platform_threads()? {
        if !thread.object()?.is(&own) {
            listing.add(&thread)?;
        }
    }
    Ok(listing.reports)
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
            load.insert(id(&thread.object()?)?, (share.min(1.0) * 1000.0).round() / 10.0);
        }
    }
    Ok(load)
}

impl Listing {
    fn add(&mut self, thread: &Thread) -> JvmResult<()> {
        let (object, state, is_virtual) = (thread.object()?, thread.state()?, thread.is_virtual()?);
        let mut stack = match thread.frames(usize::MAX) {
            Err(error) if error.code() == Some(ErrorCode::THREAD_NOT_ALIVE) => return Ok(()),
            stack => stack?,
        };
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
        let runs_on = if is_virtual {
            field(&object, "java.lang.VirtualThread", "carrierThread")?.into_object()
        } else {
            Some(object.clone())
        };
        self.reports.push(ThreadReport {
            name: thread.name()?,
            id: id(&object)?,
            state: state_name(state).to_owned(),
            cpu_percent: runs_on
                .map(|runs_on| id(&runs_on))
                .transpose()?
                .and_then(|id| self.cpu_percent.get(&id).copied()),
            is_virtual,
            frames,
        });
        Ok(())
    }
}

fn state_name(state: ThreadState) -> &'static str {
    [
        (ThreadState::RUNNABLE, "RUNNABLE"),
        (ThreadState::BLOCKED_ON_MONITOR, "BLOCKED"),
        (ThreadState::WITH_TIMEOUT, "TIMED_WAITING"),
        (ThreadState::ALIVE, "WAITING"),
    ]
    .into_iter()
    .find_map(|(flag, name)| state.has(flag).then_some(name))
    .unwrap_or("TERMINATED")
}

/// Not `getId`, which a subclass may override.
fn id(thread: &Object) -> JvmResult<i64> {
    Ok(field(thread, "java.lang.Thread", "tid")?.scalar().map_or(0, |id| id.bits()))
}

/// Null if this JDK has no such field.
fn field<'e>(object: &Object<'e>, class: &str, name: &'static str) -> JvmResult<Value<'e>> {
    object.env().load_class(class, None)?.read_named(name, object)
}
