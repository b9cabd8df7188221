//! A rule that takes the place of others, or gives way to them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Ending, RuleState};
use crate::engine::runtime::Switch;
use crate::sync::Locking;

/// A call that has already chosen the replaced rules has so long to finish under them. Without it, it would meet none.
const GRACE: Duration = Duration::from_secs(1);

/// Whether a rule belongs at its sites.
pub(in crate::engine) enum Presence {
    Always,
    Never,
    While { switch: Arc<Switch>, is_on: bool },
}

impl RuleState {
    pub fn leave_by(&self, switch: &Arc<Switch>) {
        let _dropped_unlocked = self.life.locked().leaves_by.replace(switch.clone());
    }

    fn switches(&self) -> impl Iterator<Item = (Arc<Switch>, bool)> {
        let sides = [(self.origin.arrives_by.clone(), true), (self.life.locked().leaves_by.clone(), false)];
        sides.into_iter().filter_map(|(switch, is_on)| Some((switch?, is_on)))
    }

    pub(in crate::engine) fn depends_on(&self, switch: &Arc<Switch>) -> bool {
        self.switches().any(|(own, _)| Arc::ptr_eq(&own, switch))
    }

    pub(in crate::engine) fn presence(&self) -> Presence {
        for (switch, is_on) in self.switches() {
            if !switch.is_settled() {
                return Presence::While { switch, is_on };
            } else if switch.is_on() != is_on {
                return Presence::Never;
            }
        }
        Presence::Always
    }

    /// Whoever adds it is still waiting, and no call has met it.
    pub fn is_pending(&self) -> bool {
        let is_switched_off = self.origin.arrives_by.as_ref().is_some_and(|switch| !switch.is_on());
        let life = self.life.locked();
        !self.origin.at_start && life.ending.is_none() && (!life.is_open || is_switched_off)
    }

    /// Whether new calls meet other rules in its place.
    pub fn is_replaced(&self) -> bool {
        let life = self.life.locked();
        life.grace_ends.is_some() || life.leaves_by.as_ref().is_some_and(|switch| switch.is_on())
    }

    /// Ends the rule for new calls. It is to be removed at [`Self::grace_ends`].
    pub fn give_way(&self) {
        let mut life = self.life.locked();
        life.ending.get_or_insert(Ending::Removed);
        life.grace_ends = Some(Instant::now() + GRACE);
    }

    pub fn has_given_way(&self) -> bool {
        self.life.locked().grace_ends.is_some()
    }

    pub fn grace_ends(&self) -> Option<Instant> {
        let life = self.life.locked();
        life.grace_ends.filter(|_| !life.is_removed)
    }
}
