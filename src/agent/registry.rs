//! Every rule that the agent has been given, by number and by the class that it names.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::slice;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::check::{MAX_WILDCARD_METHODS, Rejection};
use crate::engine::{Ending, Origin, RuleState};
use crate::jvm::{MethodId, WeakClass};
use crate::rule::{Caller, ParsedRule, Target, class_key};
use crate::sync::Locking;

/// Older ones leave the report, so that adding and removing for ever takes no more memory.
const MAX_REMOVED_KEPT: usize = 256;

pub(super) struct Entry {
    pub state: Arc<RuleState>,
    /// What its `in` clause stands for. Where there is one, these are the classes that the rule names.
    pub callers: Vec<Target>,
    /// The classes that the rule names and has been checked against, by name.
    pub examined: Mutex<HashMap<String, Vec<Examined>>>,
    /// How many methods the target has matched in them.
    pub matched: AtomicUsize,
    /// Under `in`, whether a caller's loader has been asked for the target.
    pub is_target_checked: AtomicBool,
}

pub(super) struct Examined {
    pub class: WeakClass,
    /// The methods that the rule fits, and whose overrides it covers.
    pub overridable: Vec<MethodId>,
}

#[derive(Default)]
pub(super) struct RuleRegistry(Mutex<Rules>);

#[derive(Default)]
struct Rules {
    last_id: u64,
    /// Of any rule so far.
    greatest_height: usize,
    states: BTreeMap<u64, Arc<RuleState>>,
    removed: VecDeque<u64>,
    /// The rules that have not ended: by [`class_key`], and those with a wildcard in the class or with `in`.
    by_class: HashMap<String, Vec<Arc<Entry>>>,
    wildcards: Vec<Arc<Entry>>,
}

impl Entry {
    /// Those whose classes the rule is checked against.
    pub fn targets(&self) -> &[Target] {
        if self.callers.is_empty() { slice::from_ref(&self.state.rule.target) } else { &self.callers }
    }

    fn names(&self, class: &str) -> bool {
        self.targets().iter().any(|target| target.matches_class(class))
    }

    /// Whether the classes whose code it changes are named by a wildcard.
    pub fn has_class_wildcard(&self) -> bool {
        let rule = &self.state.rule;
        rule.clauses.caller.as_ref().map_or_else(|| rule.target.class_is_wildcard(), Caller::is_wildcard)
    }

    /// Fails if so many more matches in the class would pass the limit. Each loader's copy of it counts once.
    pub fn make_room(&self, class: &str, matched: usize) -> Result<(), Rejection> {
        let is_another_copy = self.examined.locked().contains_key(class);
        let fits = is_another_copy || self.matched.load(Relaxed) + matched <= MAX_WILDCARD_METHODS;
        if fits { Ok(()) } else { Err(Rejection::TooMany) }
    }

    /// Rejects the rule as a whole.
    pub fn withdraw(&self, reason: impl Display) {
        self.state.note_rejected(reason);
        self.state.end(Ending::Withdrawn);
    }
}

impl RuleRegistry {
    /// An empty one, whose rules get the ids that they would get here.
    pub fn for_dry_run(&self) -> Self {
        Self(Mutex::new(Rules { last_id: self.0.locked().last_id, ..Rules::default() }))
    }

    pub fn enter(&self, rule: ParsedRule, origin: Origin, seed: Option<u64>) -> Arc<Entry> {
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let mut rules = self.0.locked();
        rules.last_id += 1;
        rules.greatest_height = rules.greatest_height.max(rule.rule.height());
        let state = Arc::new(RuleState::new(rules.last_id, rule, origin, seed));
        let callers = state.rule.clauses.caller.as_ref().map(Caller::targets).unwrap_or_default();
        let entry = Arc::new(Entry {
            state: state.clone(),
            callers,
            examined: Mutex::default(),
            matched: 0.into(),
            is_target_checked: false.into(),
        });
        if state.rule.target.class_is_wildcard() || !entry.callers.is_empty() {
            rules.wildcards.push(entry.clone());
        } else {
            rules.by_class.entry(class_key(&state.rule.target.class)).or_default().push(entry.clone());
        }
        rules.states.insert(state.id, state);
        entry
    }

    pub fn greatest_height(&self) -> usize {
        self.0.locked().greatest_height
    }

    /// Whether no rule is left to arm.
    pub fn is_idle(&self) -> bool {
        let rules = self.0.locked();
        rules.by_class.is_empty() && rules.wildcards.is_empty()
    }

    /// The rules that name this class.
    pub fn naming(&self, class: &str) -> Vec<Arc<Entry>> {
        let key = class_key(class);
        let rules = self.0.locked();
        let candidates = rules.by_class.get(&key).into_iter().flatten().chain(&rules.wildcards);
        candidates.filter(|entry| entry.names(class)).cloned().collect()
    }

    pub fn rule(&self, id: u64) -> Option<Arc<RuleState>> {
        self.0.locked().states.get(&id).cloned()
    }

    /// In the order in which they were added.
    pub fn rules(&self) -> Vec<Arc<RuleState>> {
        self.0.locked().states.values().cloned().collect()
    }

    pub fn unarchived(&self) -> Vec<Arc<RuleState>> {
        let rules = self.0.locked();
        rules.states.values().filter(|state| !rules.removed.contains(&state.id)).cloned().collect()
    }

    pub fn live_count(&self) -> usize {
        let rules = self.0.locked();
        rules.states.len() - rules.removed.len()
    }

    /// Keeps the rules that have ended from being armed on any more classes, and gives them.
    pub fn unindex_ended(&self) -> Vec<Arc<Entry>> {
        let mut rules = self.0.locked();
        let has_ended = |entry: &mut Arc<Entry>| entry.state.ending().is_some();
        let mut ended: Vec<_> = rules.wildcards.extract_if(.., has_ended).collect();
        rules.by_class.retain(|_, entries| {
            ended.extend(entries.extract_if(.., has_ended));
            !entries.is_empty()
        });
        ended
    }

    /// Lets a rule that has ended make way for newer ones in the report. False if it was archived already.
    pub fn archive(&self, id: u64) -> bool {
        let mut rules = self.0.locked();
        if rules.removed.contains(&id) || !rules.states.contains_key(&id) {
            return false;
        }
        rules.removed.push_back(id);
        let oldest = (rules.removed.len() > MAX_REMOVED_KEPT).then(|| rules.removed.pop_front()).flatten();
        let _dropped_unlocked = oldest.and_then(|oldest| rules.states.remove(&oldest));
        drop(rules);
        true
    }

    /// Takes a rule that was refused out of the report.
    pub fn forget(&self, id: u64) {
        let mut rules = self.0.locked();
        // `remove --all` may have come across it meanwhile.
        rules.removed.retain(|&removed| removed != id);
        let _dropped_unlocked = rules.states.remove(&id);
        drop(rules);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::parse_rule;

    #[test]
    fn a_refused_rule_that_was_also_removed_leaves_the_count_right() {
        let registry = RuleRegistry::default();
        let enter = || registry.enter(parse_rule("a.B.m = 1").unwrap(), Origin::default(), None).state.id;
        let [archived_first, forgotten_first, _live] = [(); 3].map(|()| enter());
        assert!(registry.archive(archived_first));
        [archived_first, forgotten_first].into_iter().for_each(|id| registry.forget(id));
        assert!(!registry.archive(forgotten_first));
        assert_eq!(registry.live_count(), 1);
    }
}
