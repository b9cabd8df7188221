//! A rule's counts on each of its methods.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::record::MAX_LISTED;
use crate::engine::runtime::{Runtime, Totals};
use crate::engine::thread::lane_number;
use crate::jvm::{Env, Global, JvmError, JvmResult};
use crate::sync::Locking;

/// By the method's label, so the copies of a class in several loaders count together. Methods past those that the
/// report lists share the empty label.
#[derive(Default)]
pub struct Counts(Mutex<BTreeMap<String, Cells>>);

#[derive(Clone)]
enum Cells {
    /// The head of their list, in the Java heap.
    Live(Arc<Global>),
    Sealed(Totals),
}

impl Counts {
    /// Where compiled code is to count the calls of this method.
    pub fn cells(&self, env: Env, runtime: &Runtime, label: &str) -> JvmResult<Arc<Global>> {
        let fresh = Arc::new(runtime.new_counts(env)?);
        let mut all = self.0.locked();
        let label = if all.len() < MAX_LISTED || all.contains_key(label) { label } else { "" };
        match all.entry(label.to_owned()).or_insert_with(|| Cells::Live(fresh.clone())) {
            Cells::Live(head) => Ok(head.clone()),
            Cells::Sealed(_) => Err(JvmError::Gone("the rule")),
        }
    }

    pub fn are_live(&self) -> bool {
        self.0.locked().values().any(|cells| matches!(cells, Cells::Live(_)))
    }

    /// False only if no other thread has begun to count a call.
    pub fn may_be_shared(&self, env: Env, runtime: &Runtime) -> bool {
        let all: Vec<_> = self.0.locked().values().cloned().collect();
        all.iter().any(|cells| match cells {
            Cells::Live(head) => runtime.has_other_lane(&head.object(env), lane_number()).unwrap_or(true),
            Cells::Sealed(_) => false,
        })
    }

    pub fn by_method(&self, env: Env, runtime: &Runtime) -> JvmResult<BTreeMap<String, Totals>> {
        self.read(env, runtime, false)
    }

    /// Makes the counts final, once every thread has seen that the rule is removed.
    pub fn seal(&self, env: Env, runtime: &Runtime) -> JvmResult<()> {
        let sealed = self.read(env, runtime, true)?.into_iter().map(|(label, totals)| (label, Cells::Sealed(totals)));
        let sealed = sealed.collect();
        let live = std::mem::replace(&mut *self.0.locked(), sealed);
        drop(live);
        Ok(())
    }

    fn read(&self, env: Env, runtime: &Runtime, seal: bool) -> JvmResult<BTreeMap<String, Totals>> {
        let all = self.0.locked().clone();
        let read = |(label, cells)| match cells {
            Cells::Live(head) => Ok((label, runtime.totals(head.object(env), seal)?)),
            Cells::Sealed(totals) => Ok((label, totals)),
        };
        all.into_iter().map(read).collect()
    }
}
