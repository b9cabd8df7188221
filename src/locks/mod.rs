//! Who waits for whose lock, and which of those waits are deadlocks. `threads` and `unstick` share it.

#![forbid(unsafe_code)]

mod read;

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use crate::control::message::{LockWait, ThreadName};

/// The threads that wait for a lock whose owner is known.
#[derive(Default)]
pub(crate) struct Locks {
    /// By the waiting thread's id.
    waiters: BTreeMap<i64, Waiter>,
    pub deadlocks: Vec<Deadlock>,
}

#[derive(Debug, Clone, PartialEq)]
struct Waiter {
    thread: ThreadName,
    wait: LockWait,
    is_timed: bool,
}

/// Each member waits for the next, and the last for the first.
#[derive(Debug, Clone, PartialEq)]
pub struct Deadlock(pub Vec<DeadlockMember>);

#[derive(Debug, Clone, PartialEq)]
pub struct DeadlockMember {
    pub thread: ThreadName,
    pub is_interruptible: bool,
}

impl Locks {
    pub fn wait_of(&self, thread: i64) -> Option<&LockWait> {
        self.waiters.get(&thread).map(|waiter| &waiter.wait)
    }

    /// The thread's wait, its owner's wait, and so on, each once.
    pub fn chain_from(&self, thread: i64) -> impl Iterator<Item = &LockWait> {
        std::iter::successors(self.wait_of(thread), |wait| self.wait_of(wait.owner.id)).take(self.waiters.len())
    }

    /// A wait with a time limit ends by itself, so it is part of none.
    fn cycles(&self) -> Vec<Vec<&Waiter>> {
        let (mut seen, mut cycles) = (HashSet::new(), Vec::new());
        let untimed = |id: i64| self.waiters.get(&id).filter(|waiter| !waiter.is_timed);
        for &start in self.waiters.keys() {
            let mut path: Vec<_> = std::iter::successors(untimed(start), |waiter| untimed(waiter.wait.owner.id))
                .take_while(|waiter| seen.insert(waiter.thread.id))
                .collect();
            let awaited = path.last().map(|last| last.wait.owner.id);
            if let Some(first) = path.iter().position(|waiter| Some(waiter.thread.id) == awaited) {
                cycles.push(path.split_off(first));
            }
        }
        cycles
    }
}

impl Deadlock {
    pub fn has(&self, thread: i64) -> bool {
        self.0.iter().any(|member| member.thread.id == thread)
    }

    pub fn advice(&self) -> String {
        match self.0.iter().find(|member| member.is_interruptible) {
            Some(DeadlockMember { thread, .. }) => format!(
                "the wait of {thread} can be interrupted: unstick --thread '#{}' from the method that took its lock",
                thread.id
            ),
            None => "none of these waits can be interrupted, so only a restart ends it; until then, \
                     `earlyret add` can make the methods that take these locks return or throw for new callers"
                .to_owned(),
        }
    }
}

impl fmt::Display for Deadlock {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.0.iter().chain(self.0.first()).map(|member| member.thread.to_string()).collect();
        let Some((first, awaited)) = names.split_first() else { return Ok(()) };
        write!(formatter, "{first} waits for {}", awaited.join(", which waits for "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_has_neither_those_who_queue_behind_it_nor_a_timed_wait() {
        let name = |id| ThreadName { name: String::new(), id };
        let waiter = |(id, owner)| {
            let wait = LockWait { lock: String::new(), owner: name(owner), owner_has_ended: false };
            (id, Waiter { thread: name(id), wait, is_timed: id == 9 })
        };
        let waits = [(1, 3), (2, 3), (3, 4), (4, 2), (5, 1), (6, 7), (8, 9), (9, 8), (10, 11), (11, 10)];
        let locks = Locks { waiters: waits.map(waiter).into(), deadlocks: Vec::new() };
        let ids = |cycle: Vec<&Waiter>| cycle.iter().map(|waiter| waiter.thread.id).collect::<Vec<_>>();
        assert_eq!(locks.cycles().into_iter().map(ids).collect::<Vec<_>>(), [vec![3, 4, 2], vec![10, 11]]);
    }
}
