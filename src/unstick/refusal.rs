//! What would get a thread past its obstacle.

use super::error::Failure;
use crate::locks::Locks;
use crate::stack::Obstacle;

/// Follows the owners of locks, so that the advice names a thread that can be freed, or says that there is none.
pub fn behind_lock(locks: &Locks, thread: i64, obstacle: Obstacle) -> Failure {
    let deadlock_of = |thread: i64| locks.deadlocks.iter().find(|deadlock| deadlock.has(thread)).cloned();
    if let Some(deadlock) = deadlock_of(thread) {
        return Failure::InDeadlock(deadlock);
    }
    let mut owners = Vec::new();
    for wait in locks.chain_from(thread) {
        if let Some(deadlock) = deadlock_of(wait.owner.id) {
            return Failure::BehindDeadlock(deadlock);
        } else if wait.owner_has_ended {
            return Failure::NeverReleased(wait.clone());
        } else if wait.owner.id == thread || owners.contains(&wait.owner.to_string()) {
            break;
        }
        owners.push(wait.owner.to_string());
    }
    if owners.is_empty() { obstacle.into() } else { Failure::BehindOwners { obstacle, owners } }
}
