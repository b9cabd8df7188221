//! The loaded classes by name, so that tests which open thousands of stubs need not go through them all each time.
//!
//! It is empty until its first use, and from then on follows the JVM's events. It keeps no class loaded. The JVM is
//! never called under its locks, so a class may be listed twice.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use crate::compile::is_own_class;
use crate::engine::FIRST_WITH_VIRTUAL_THREADS;
use crate::jvm::{Class, Env, JvmResult, WeakClass};
use crate::rule::class_key;
use crate::sync::Locking;

/// A class is linked soon after it is loaded, and comparing it with every loader's copy would take quadratic time.
const NAMESAKES_COMPARED: usize = 8;
const FEWEST_TO_PRUNE: usize = 4096;

#[derive(Default)]
pub(super) struct ClassIndex {
    is_in_use: AtomicBool,
    hasher: RandomState,
    classes: Mutex<Classes>,
}

#[derive(Default)]
struct Classes {
    /// By the hash of the [`class_key`], and the serial number.
    by_name: BTreeMap<(u64, u64), Arc<Indexed>>,
    in_order: Vec<Arc<Indexed>>,
    last_serial: u64,
    left_by_pruning: usize,
    is_complete: bool,
    /// A class could not be added, so the index is never trusted again.
    has_gap: bool,
}

struct Indexed {
    serial: u64,
    class: WeakClass,
    subtypes: Mutex<Subtypes>,
}

#[derive(Default, Clone)]
struct Subtypes {
    found: Vec<Arc<Indexed>>,
    searched_to_serial: u64,
}

impl ClassIndex {
    /// For a class that is loaded, and again as it is linked: another thread can link it before the first event ends.
    /// This must come before looking for its rules, so that a new rule is found there or finds the class here.
    pub fn note(&self, class: &Class) {
        if self.is_in_use.load(SeqCst) && self.add(class).is_err() {
            self.classes.locked().has_gap = true;
        }
    }

    /// At least the loaded classes that these names, which have no wildcard, match. Class events must be on.
    pub fn candidates<'e>(&self, env: Env<'e>, names: &[&str]) -> JvmResult<Vec<Class<'e>>> {
        if !self.classes.locked().is_complete {
            self.is_in_use.store(true, SeqCst);
            env.loaded_classes()?.iter().for_each(|class| self.note(class));
            self.classes.locked().is_complete = true;
        }
        let hashes: HashSet<_> = names.iter().map(|name| self.hash(name)).collect();
        let indexed: Vec<_> = hashes.into_iter().flat_map(|hash| self.newest_first(hash, usize::MAX)).collect();
        let found = upgrade_all(env, indexed.iter().rev());
        // The JVM sends no event for a class that is loaded while a virtual thread changes carrier.
        if found.is_empty() || self.classes.locked().has_gap { env.loaded_classes() } else { Ok(found) }
    }

    /// At least the loaded classes that are below any of these.
    pub fn possible_subtypes<'e>(&self, env: Env<'e>, supertypes: &[&Class<'e>]) -> JvmResult<Vec<Class<'e>>> {
        let mut subtypes = Vec::new();
        for above in supertypes {
            let may_miss_events = env.vm().jdk_version() >= FIRST_WITH_VIRTUAL_THREADS && above.loader()?.is_none();
            let is_trusted = !may_miss_events && !self.classes.locked().has_gap;
            let namesakes = self.newest_first(self.hash(&above.name()?), usize::MAX);
            match namesakes.iter().find(|each| is_trusted && each.class.is(above)) {
                Some(indexed) => subtypes.extend(self.subtypes(indexed, above)),
                None => return env.loaded_classes(),
            }
        }
        Ok(upgrade_all(env, subtypes.iter()))
    }

    /// Searches only the classes that have come since it was last asked.
    fn subtypes(&self, indexed: &Indexed, above: &Class) -> Vec<Arc<Indexed>> {
        let env = above.env();
        let Subtypes { mut found, searched_to_serial } = indexed.subtypes.locked().clone();
        let classes = self.classes.locked();
        let start = classes.in_order.partition_point(|each| each.serial <= searched_to_serial);
        let (newer, searched_to_serial) = (classes.in_order[start..].to_vec(), classes.last_serial);
        drop(classes);
        found.extend(newer);
        found.retain(|each| each.class.upgrade(env).is_ok_and(|class| class.is_subtype_of(above) && !class.is(above)));
        let subtypes = Subtypes { found: found.clone(), searched_to_serial };
        let _dropped_unlocked = std::mem::replace(&mut *indexed.subtypes.locked(), subtypes);
        found
    }

    fn hash(&self, name: &str) -> u64 {
        self.hasher.hash_one(class_key(name))
    }

    fn newest_first(&self, hash: u64, most: usize) -> Vec<Arc<Indexed>> {
        let classes = self.classes.locked();
        classes.by_name.range((hash, 0)..=(hash, u64::MAX)).rev().take(most).map(|(_, each)| each.clone()).collect()
    }

    fn add(&self, class: &Class) -> JvmResult<()> {
        let name = class.name()?;
        let hash = self.hash(&name);
        if is_own_class(&name) || self.newest_first(hash, NAMESAKES_COMPARED).iter().any(|known| known.class.is(class))
        {
            return Ok(());
        }
        let weak = WeakClass::new(class)?;
        let mut classes = self.classes.locked();
        classes.last_serial += 1;
        let indexed = Arc::new(Indexed { serial: classes.last_serial, class: weak, subtypes: Mutex::default() });
        classes.by_name.insert((hash, indexed.serial), indexed.clone());
        classes.in_order.push(indexed);
        if classes.in_order.len() >= FEWEST_TO_PRUNE.max(2 * classes.left_by_pruning) {
            let all = classes.in_order.clone();
            classes.left_by_pruning = all.len();
            drop(classes);
            self.forget_unloaded(class.env(), &all);
        }
        Ok(())
    }

    /// `all` keeps the references from being deleted under the lock.
    fn forget_unloaded(&self, env: Env, all: &[Arc<Indexed>]) {
        let unloaded: HashSet<_> =
            all.iter().filter(|each| each.class.upgrade(env).is_err()).map(|each| each.serial).collect();
        let mut classes = self.classes.locked();
        classes.by_name.retain(|(_, serial), _| !unloaded.contains(serial));
        classes.in_order.retain(|each| !unloaded.contains(&each.serial));
        classes.left_by_pruning = classes.in_order.len();
    }
}

fn upgrade_all<'a, 'e>(env: Env<'e>, indexed: impl ExactSizeIterator<Item = &'a Arc<Indexed>>) -> Vec<Class<'e>> {
    env.with_room(indexed.len());
    indexed.filter_map(|each| each.class.upgrade(env).ok()).collect()
}
