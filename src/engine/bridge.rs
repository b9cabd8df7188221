//! The classes that method references are pointed at, so that their calls pass a site.
//!
//! The JVM makes a method reference's class itself and lets no agent change it, and a class that is loaded can gain no
//! method. So each such call gets a class beside its caller's. It stays as long as their loader does.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Engine;
use super::class::ArmedClass;
use super::obstacle::Obstacle;
use super::place::SiteKey;
use super::runtime::Runtime;
use crate::classfile::{self, CallMoment, Place, Reference};
use crate::compile::HookClass;
use crate::jvm::{Class, MethodId};
use crate::sync::Locking;

const MARK: &str = "$$Earlyret";

pub fn is_bridge_class(binary_name: &str) -> bool {
    binary_name.contains(MARK)
}

impl ArmedClass {
    /// The name of the class for the references to one callee in one method. It has every site that they could need.
    pub(super) fn bridge_of(
        &self,
        (engine, runtime): (&Engine, &Runtime),
        class: &Class,
        method: MethodId,
        reference: &Reference,
    ) -> Result<String, Obstacle> {
        static DEFINED: AtomicU64 = AtomicU64::new(0);
        let key = |moment| SiteKey { method, place: Place::Call(reference.callee.clone(), moment) };
        if let Some(known) = self.state.locked().bridges.get(&key(CallMoment::Before)) {
            return Ok(known.clone());
        }
        let mut sites = [0; CallMoment::ALL.len()];
        for (site, moment) in sites.iter_mut().zip(CallMoment::ALL) {
            *site = self.site_of(engine, runtime, class, &key(moment))?.number.into();
        }
        // The hook's name ends in a digit that no other copy of the agent has.
        let digit = runtime.names.prefix.chars().next_back().unwrap_or_default();
        let name = format!("{}{MARK}{digit}${}", class.name()?, DEFINED.fetch_add(1, Relaxed));
        let hook = runtime.names.name(HookClass::Hook).replace('.', "/");
        runtime.preload_hook(class)?;
        class.env().define_class(
            &name,
            class.loader()?.as_ref(),
            &classfile::bridge(&name, &hook, reference, sites)?,
        )?;
        Ok(self.state.locked().bridges.entry(key(CallMoment::Before)).or_insert(name).clone())
    }
}
