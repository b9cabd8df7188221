//! The armed methods, as calling threads see them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::shortcut;
use crate::jvm::{Global, Method, MethodId};
use crate::plan::Plan;
use crate::sync::Locking;

/// By [`MethodId::key`]. The JVM is never called under this lock, so a suspended thread cannot be holding it.
static SITES: Mutex<BTreeMap<i64, Arc<Site>>> = Mutex::new(BTreeMap::new());

/// One method's plans. A change makes a new site, so a call sees all of the old plans or all of the new.
pub(super) struct Site {
    pub method: Method,
    /// In the order of their rules.
    pub plans: Vec<Arc<Plan>>,
    /// For each plan with a constant value, what the hook answers.
    pub answers: Vec<OnceLock<Global>>,
    /// For each parameter, its place among the primitives or among the references that the prologue passes.
    pub places: Vec<usize>,
    pub is_in_boot_loader: bool,
    is_stale: AtomicBool,
}

impl Site {
    pub fn find(key: i64) -> Option<Arc<Self>> {
        SITES.locked().get(&key).cloned()
    }

    pub fn publish(method: &Method, plans: Vec<Arc<Plan>>, is_in_boot_loader: bool) {
        let (mut primitives, mut references) = (0.., usize::from(!method.is_static())..);
        let parameters = method.descriptor.parameters.iter();
        let site = Self {
            method: method.clone(),
            answers: plans.iter().map(|_| OnceLock::new()).collect(),
            places: parameters
                .filter_map(|each| if each.is_reference() { references.next() } else { primitives.next() })
                .collect(),
            is_stale: false.into(),
            plans,
            is_in_boot_loader,
        };
        let replaced = SITES.locked().insert(method.id.key(), Arc::new(site));
        Self::retire(replaced);
    }

    pub fn withdraw(method: MethodId) {
        let withdrawn = SITES.locked().remove(&method.key());
        Self::retire(withdrawn);
    }

    fn retire(site: Option<Arc<Self>>) {
        site.iter().for_each(|site| site.is_stale.store(true, Ordering::Release));
        shortcut::start_epoch();
    }

    #[inline]
    pub fn is_stale(&self) -> bool {
        self.is_stale.load(Ordering::Acquire)
    }
}
