//! Makes a change to a site's plans known to its callers.

use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::Engine;
use super::breakpoint;
use super::gate::Gate;
use super::place::SiteKey;
use super::plan::{Holder, Plan};
use super::runtime::{Runtime, Switch};
use super::state::Presence;
use crate::classfile::Place;
use crate::compile::Reads;
use crate::jvm::{Class, Env, JvmError, JvmResult, Method, Object, Weak};
use crate::sync::Locking;

/// A place in the hook's table. Its code keeps it until its class unloads, as old frames may still look there.
pub(super) struct Site {
    pub number: i32,
    /// `None` for a place that holds its rules itself.
    anchor: Option<Arc<Weak>>,
}

impl Site {
    /// For a dry run. Its number is no place in the table.
    pub fn unpublished(number: i32) -> Self {
        Self { number, anchor: None }
    }
}

/// As in the hook: so many places hold their rules strongly, which makes them quicker to reach.
const STRONG_SITES: i32 = 4096;

#[derive(Default)]
pub(super) struct SiteNumbers {
    strong: AtomicI32,
    weak: Mutex<WeakSites>,
    /// One count for all sites, so that a number can be used again.
    version: AtomicU64,
}

#[derive(Default)]
struct WeakSites {
    /// By number, less [`STRONG_SITES`].
    anchors: Vec<Arc<Weak>>,
    free: Vec<i32>,
}

impl SiteNumbers {
    pub fn next_version(&self) -> u64 {
        self.version.fetch_add(1, Relaxed) + 1
    }

    /// Only once no code can look at the site again.
    pub fn free(&self, site: &Site) {
        self.weak.locked().free.extend(site.anchor.is_some().then_some(site.number));
    }

    fn new_weak(&self, anchor: Arc<Weak>) -> Site {
        let mut sites = self.weak.locked();
        let Some(number) = sites.free.pop() else {
            sites.anchors.push(anchor.clone());
            return Site { number: STRONG_SITES + sites.anchors.len() as i32 - 1, anchor: Some(anchor) };
        };
        let former = std::mem::replace(&mut sites.anchors[(number - STRONG_SITES) as usize], anchor.clone());
        drop(sites);
        drop(former);
        Site { number, anchor: Some(anchor) }
    }
}

fn never_unloads(class: &Class) -> JvmResult<bool> {
    const BUILT_IN: [&str; 2] = ["jdk.internal.loader.ClassLoaders$", "sun.misc.Launcher$"];
    let loader = class.loader()?.map(|loader| loader.class().name()).transpose()?;
    Ok(loader.is_none_or(|name| BUILT_IN.iter().any(|prefix| name.starts_with(prefix))) && !class.is_hidden()?)
}

/// A site's plans as they were at one moment. Publishing runs Java, so it is done with no lock held.
pub(super) struct Snapshot {
    pub key: SiteKey,
    pub method: Method,
    pub site: Arc<Site>,
    pub version: u64,
    pub plans: Vec<Arc<Plan>>,
    pub hits: Arc<AtomicU64>,
}

/// `assumed` has the switches whose positions are known on the way to this object.
fn as_one_object<'e>(
    env: Env<'e>,
    runtime: &Runtime,
    plans: &[&Plan],
    assumed: &[(&Arc<Switch>, bool)],
) -> JvmResult<Option<Object<'e>>> {
    let mut present = Vec::new();
    for &plan in plans {
        let is_present = match plan.subject.rule.presence() {
            Presence::Always => true,
            Presence::Never => false,
            Presence::While { switch, is_on } => match assumed.iter().find(|(known, _)| Arc::ptr_eq(known, &switch)) {
                Some(&(_, position)) => position == is_on,
                None => {
                    let side = |is_on| as_one_object(env, runtime, plans, &[assumed, &[(&switch, is_on)]].concat());
                    return runtime.switched(env, &switch, [side(false)?, side(true)?]).map(Some);
                }
            },
        };
        present.extend(is_present.then_some(plan));
    }
    let (stubs, others): (Vec<&Plan>, Vec<_>) = present.iter().partition(|plan| plan.holder == Some(Holder::Stub));
    // One that has been collected has left a later version.
    let objects = |plans: &[&Plan]| -> JvmResult<Vec<_>> {
        plans.iter().filter_map(|plan| plan.object.upgrade(env)).map(|object| object.to_global()).collect()
    };
    let needs_chain = others.iter().any(|plan| plan.assigns || plan.continues && others.len() > 1);
    let others = objects(&others)?;
    match plans.first().and_then(|plan| plan.holder) {
        Some(Holder::Watcher) => runtime.combine_watchers(env, &others),
        Some(Holder::Timer) => runtime.combine_timers(env, &others),
        _ => runtime.with_stubs(env, &objects(&stubs)?, &others, runtime.combine(env, &others, needs_chain)?),
    }
}

impl Engine {
    pub(super) fn new_site(&self, runtime: &Runtime, class: &Class) -> JvmResult<Site> {
        let strong = &self.site_numbers.strong;
        let next_strong =
            || strong.fetch_update(Relaxed, Relaxed, |next| (next < STRONG_SITES).then_some(next + 1)).ok();
        Ok(match never_unloads(class)?.then(next_strong).flatten() {
            Some(number) => Site { number, anchor: None },
            None => self.site_numbers.new_weak(runtime.new_anchor(class)?.to_weak()?.into()),
        })
    }

    /// Unlike a `WeakReference`, this lasts while a finalizer can reach the class.
    pub fn anchor<'e>(&self, env: Env<'e>, site: i32) -> Option<Object<'e>> {
        let anchor = self.site_numbers.weak.locked().anchors.get((site - STRONG_SITES) as usize)?.clone();
        anchor.upgrade(env)
    }

    pub(super) fn publish(
        &self,
        runtime: &Runtime,
        class: &Class,
        gate: &Arc<Gate>,
        snapshot: &Snapshot,
    ) -> JvmResult<()> {
        let (env, &Snapshot { ref key, ref method, ref site, version, ref plans, ref hits }) = (class.env(), snapshot);
        let rules = as_one_object(env, runtime, &plans.iter().map(|plan| &**plan).collect::<Vec<_>>(), &[])?;

        let mut reads = Reads::default();
        plans.iter().for_each(|plan| reads.add(&plan.reads));
        let at_breakpoint = rules.as_ref().map(|rules| rules.to_weak()).transpose()?.map(|rules| {
            let owners = plans.iter().map(|plan| plan.subject.rule.clone()).collect();
            let (method, hits, gate) = (method.clone(), hits.clone(), gate.clone());
            Arc::new(breakpoint::Site { method, version, rules, reads, owners, hits, gate })
        });
        // First, so that the rules that a breakpoint can find are always alive.
        if key.place == Place::Entry {
            drop(self.breakpoints.publish(method.id, version, at_breakpoint));
        }
        let anchor =
            site.anchor.as_ref().map(|anchor| anchor.upgrade(env).ok_or(JvmError::Gone("a class"))).transpose()?;
        runtime.publish(env, site.number, version, rules.as_ref(), anchor)
    }
}
