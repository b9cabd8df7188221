//! Every rule that the agent has been given, by number and by the class that it names.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};

use super::housekeeper;
use crate::jvm::{MethodId, WeakClass};
use crate::plan::{Ending, Origin, Tracker};
use crate::rule::{TypedRule, class_key};
use crate::sync::Locking;

/// Older ones leave the report, so that adding and removing for ever takes no more memory.
const MAX_REMOVED_KEPT: usize = 256;

pub(super) struct Entry {
    pub tracker: Arc<Tracker>,
    /// The classes that the rule names and has been checked against, by name.
    pub examined: Mutex<HashMap<String, Vec<Examined>>>,
    /// How many methods the target has matched in them.
    pub matched: AtomicUsize,
}

pub(super) struct Examined {
    pub class: WeakClass,
    /// The methods that the rule fits, and whose overrides it covers.
    pub overridable: Vec<MethodId>,
}

#[derive(Default)]
pub(super) struct Ledger(Mutex<Books>);

#[derive(Default)]
struct Books {
    last_id: u64,
    trackers: BTreeMap<u64, Arc<Tracker>>,
    removed: VecDeque<u64>,
    /// The rules that have not ended: by [`class_key`], and those with a wildcard in the class.
    by_class: HashMap<String, Vec<Arc<Entry>>>,
    wildcards: Vec<Arc<Entry>>,
}

impl Entry {
    /// Rejects the rule as a whole.
    pub fn withdraw(&self, reason: impl Display) {
        self.tracker.note_rejected(reason);
        self.tracker.end(Ending::Withdrawn);
    }
}

impl Ledger {
    pub fn enter(&self, rule: TypedRule, origin: Origin, seed: Option<u64>) -> Arc<Entry> {
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let mut books = self.0.locked();
        books.last_id += 1;
        let tracker = Arc::new(Tracker::new(books.last_id, rule, origin, seed, housekeeper::wake));
        let entry = Arc::new(Entry { tracker: tracker.clone(), examined: Mutex::default(), matched: 0.into() });
        if tracker.rule.target.class_is_wildcard() {
            books.wildcards.push(entry.clone());
        } else {
            books.by_class.entry(class_key(&tracker.rule.target.class)).or_default().push(entry.clone());
        }
        books.trackers.insert(tracker.id, tracker);
        entry
    }

    /// Whether no rule is left to arm.
    pub fn is_idle(&self) -> bool {
        let books = self.0.locked();
        books.by_class.is_empty() && books.wildcards.is_empty()
    }

    /// The rules whose target names this class.
    pub fn naming(&self, class: &str) -> Vec<Arc<Entry>> {
        let key = class_key(class);
        let books = self.0.locked();
        let candidates = books.by_class.get(&key).into_iter().flatten().chain(&books.wildcards);
        candidates.filter(|entry| entry.tracker.rule.target.matches_class(class)).cloned().collect()
    }

    pub fn tracker(&self, id: u64) -> Option<Arc<Tracker>> {
        self.0.locked().trackers.get(&id).cloned()
    }

    /// In the order in which they were added.
    pub fn trackers(&self) -> Vec<Arc<Tracker>> {
        self.0.locked().trackers.values().cloned().collect()
    }

    pub fn unarchived(&self) -> Vec<Arc<Tracker>> {
        let books = self.0.locked();
        books.trackers.values().filter(|tracker| !books.removed.contains(&tracker.id)).cloned().collect()
    }

    /// By now no thread is still counting a call for these.
    pub fn recently_archived(&self) -> Vec<Arc<Tracker>> {
        const RECENT: usize = 8;
        let books = self.0.locked();
        books.removed.iter().rev().take(RECENT).filter_map(|id| books.trackers.get(id)).cloned().collect()
    }

    pub fn live_count(&self) -> usize {
        let books = self.0.locked();
        books.trackers.len() - books.removed.len()
    }

    /// Keeps the rules that have ended from being armed on any more classes.
    pub fn unindex_ended(&self) {
        let mut books = self.0.locked();
        let has_ended = |entry: &mut Arc<Entry>| entry.tracker.ending().is_some();
        let mut ended: Vec<_> = books.wildcards.extract_if(.., has_ended).collect();
        books.by_class.retain(|_, entries| {
            ended.extend(entries.extract_if(.., has_ended));
            !entries.is_empty()
        });
        // Dropping an entry calls the JVM.
        drop(books);
    }

    /// Lets a rule that has ended make way for newer ones in the report. False if it was archived already.
    pub fn archive(&self, id: u64) -> bool {
        let mut books = self.0.locked();
        if books.removed.contains(&id) || !books.trackers.contains_key(&id) {
            return false;
        }
        books.removed.push_back(id);
        let oldest = (books.removed.len() > MAX_REMOVED_KEPT).then(|| books.removed.pop_front()).flatten();
        let _dropped_unlocked = oldest.and_then(|oldest| books.trackers.remove(&oldest));
        drop(books);
        true
    }

    /// Takes a rule that was refused out of the report.
    pub fn forget(&self, id: u64) {
        let _dropped_unlocked = self.0.locked().trackers.remove(&id);
    }
}
