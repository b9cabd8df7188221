//! Asking the JVM's threads what they wait for.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::time::Duration;

use super::{Deadlock, DeadlockMember, Locks, Waiter};
use crate::control::message::{LockWait, ThreadName};
use crate::jvm::{Env, Global, HeldLock, JvmResult, LockOwner, Thread, ThreadState};
use crate::stack::{Codes, Observation, observe};

/// Threads are read one after another, so a cycle counts only if it is still there after this.
const CONFIRMATION: Duration = Duration::from_millis(50);
/// Enough to get from a wait to the code that asked for it.
const TOP_FRAMES: usize = 32;

struct Threads<'e> {
    env: Env<'e>,
    /// By id. A carrier's id gives the virtual thread on it, since JDK 21 names the carrier as a monitor's owner.
    by_id: HashMap<i64, Global>,
    /// Their ids, by the monitor's name.
    monitor_owners: OnceCell<HashMap<String, i64>>,
}

impl Locks {
    pub fn read(env: Env) -> JvmResult<Self> {
        let mut threads = Threads { env, by_id: HashMap::new(), monitor_owners: OnceCell::new() };
        let (mut locks, mut ids) = (Self::default(), Vec::new());
        env.each_other_thread(|thread| {
            ids.push(thread.id()?);
            threads.add(thread)
        })?;
        for id in ids {
            locks.waiters.extend(threads.waiter(id)?.map(|waiter| (waiter.thread.id, waiter)));
        }
        let (cycles, mut deadlocks) = (locks.cycles(), Vec::new());
        if !cycles.is_empty() {
            std::thread::sleep(CONFIRMATION);
            threads.monitor_owners.take();
        }
        for cycle in cycles {
            let members = cycle.into_iter().map(|waiter| threads.if_still_waiting(waiter));
            deadlocks.extend(members.collect::<JvmResult<Option<_>>>()?.map(Deadlock));
        }
        Ok(Self { deadlocks, ..locks })
    }
}

impl Threads<'_> {
    fn add(&mut self, thread: &Thread) -> JvmResult<()> {
        let carrier = if thread.is_virtual()? { thread.carrier()? } else { None };
        for known_as in carrier.iter().chain([thread]) {
            self.by_id.entry(known_as.id()?).or_insert(thread.object()?.to_global()?);
        }
        Ok(())
    }

    fn get(&self, id: i64) -> Option<Thread<'_>> {
        self.by_id.get(&id).map(|thread| Thread::new(thread.object(self.env)))
    }

    fn waiter(&self, id: i64) -> JvmResult<Option<Waiter>> {
        let Some(thread) = self.get(id) else { return Ok(None) };
        let state = thread.state()?;
        let lock = if state.has(ThreadState::PARKED) {
            thread.awaited_lock()?
        } else if state.has(ThreadState::BLOCKED_ON_MONITOR) {
            // Either way may be closed. The thread is then shown as waiting for a monitor whose owner is not known.
            thread.awaited_monitor().ok().flatten().or_else(|| self.contended_monitor(&thread))
        } else {
            None
        };
        let Some(HeldLock { name: lock, owner }) = lock else { return Ok(None) };
        let owner = match owner {
            LockOwner::Thread(owner) => Some(owner),
            LockOwner::Id(owner) => self.get(owner),
        };
        let Some(owner) = owner else { return Ok(None) };
        let owner_has_ended = !owner.state()?.has(ThreadState::ALIVE);
        let (thread, wait) =
            (ThreadName::of(&thread)?, LockWait { lock, owner: ThreadName::of(&owner)?, owner_has_ended });
        // It has just got the lock.
        Ok((wait.owner != thread).then(|| Waiter { thread, wait, is_timed: state.has(ThreadState::WITH_TIMEOUT) }))
    }

    /// It works only with the `unstick` option, but for virtual threads too.
    fn contended_monitor(&self, thread: &Thread) -> Option<HeldLock<'_>> {
        let name = thread.contended_monitor().ok()??;
        let owned = |&id: &i64| {
            let monitors = self.get(id).and_then(|owner| owner.owned_monitors().ok());
            monitors.into_iter().flatten().map(move |monitor| (monitor, id))
        };
        let owner = *self.monitor_owners.get_or_init(|| self.by_id.keys().flat_map(owned).collect()).get(&name)?;
        Some(HeldLock { name, owner: LockOwner::Id(owner) })
    }

    fn if_still_waiting(&self, waiter: &Waiter) -> JvmResult<Option<DeadlockMember>> {
        let is_same = self.waiter(waiter.thread.id)?.as_ref() == Some(waiter);
        let Some(thread) = self.get(waiter.thread.id).filter(|_| is_same) else { return Ok(None) };
        let (state, frames) = (thread.state()?, Codes::default().frames(self.env, &thread.live_frames(TOP_FRAMES)?)?);
        let is_interruptible = !frames.is_empty() && matches!(observe(&thread, state, &frames)?, Observation::Waiting);
        Ok(Some(DeadlockMember { thread: waiter.thread.clone(), is_interruptible }))
    }
}

impl ThreadName {
    pub(crate) fn of(thread: &Thread) -> JvmResult<Self> {
        Ok(Self { name: thread.name()?, id: thread.id()? })
    }
}
