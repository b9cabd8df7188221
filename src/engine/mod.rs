//! How a call reaches its compiled rules: by a breakpoint and ForceEarlyReturn, or by code that is spliced in.

mod breakpoint;
mod bridge;
mod capabilities;
mod checkpoints;
mod class;
mod clock;
mod dry_run;
mod frame_role;
mod gate;
mod mockito;
mod obstacle;
mod parameters;
mod place;
mod placement;
mod plan;
mod proxy;
mod rewrite;
mod runtime;
mod site;
mod state;
mod thread;
mod watch;

use std::collections::HashMap;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, OnceLock};

use breakpoint::Breakpoints;
pub use breakpoint::COSTLY_CALLS;
pub use bridge::is_bridge_class;
pub use capabilities::{CapabilityError, reserve_at_load, reserve_for_unstick};
use class::ArmedClass;
use clock::Clock;
pub use clock::{ClockError, resolve_clock};
pub use place::place_of;
pub use plan::{Arming, Subject};
pub use proxy::ProxyBelow;
pub use runtime::{Call, CompiledRule, FIRST_WITH_VIRTUAL_THREADS, RuleError, Runtime, Switch, Target, TimedCall};
use site::SiteNumbers;
pub use state::{CallStack, Ending, Origin, RuleState, Threads, Warning};
pub use thread::{Lanes, as_agent, is_in_agent, while_linking};
pub use watch::Watch;

use crate::jvm::{Class, Env, Event, GlobalClass, JvmResult, NativeMethod, Vm};
use crate::options::EngineChoice;
use crate::report::EngineKind;
use crate::sync::{Locking, get_or_try_init};

pub struct Engine {
    /// `Patch` also where the JVM grants no breakpoints.
    pub choice: EngineChoice,
    pub lanes: Lanes,
    pub clock: Clock,
    /// This run records an AOT cache.
    records_cache: bool,
    runtime: OnceLock<Runtime>,
    breakpoints: Breakpoints,
    site_numbers: SiteNumbers,
    /// Every class that has been armed and may still be loaded, by name.
    classes: Mutex<HashMap<String, Vec<Arc<ArmedClass>>>>,
    watches_changes: OnceLock<()>,
}

impl Engine {
    /// For the live phase. Breakpoints need [`reserve_at_load`] to have run.
    pub fn start(vm: Vm, choice: EngineChoice, records_cache: bool) -> Result<Self, CapabilityError> {
        Ok(Self {
            choice: capabilities::claim(vm, choice)?,
            records_cache,
            lanes: Lanes::default(),
            clock: Clock::default(),
            runtime: OnceLock::new(),
            breakpoints: Breakpoints::default(),
            site_numbers: SiteNumbers::default(),
            classes: Mutex::default(),
            watches_changes: OnceLock::new(),
        })
    }

    pub fn kind(&self) -> EngineKind {
        if self.choice == EngineChoice::Patch { EngineKind::Patch } else { EngineKind::Force }
    }

    /// `None` until the first rule.
    pub fn runtime(&self) -> Option<&Runtime> {
        self.runtime.get()
    }

    pub fn define_runtime(&self, env: Env, register: NativeMethod) -> JvmResult<&Runtime> {
        let defined = get_or_try_init(&self.runtime, || Runtime::define(env, register, self.records_cache));
        // Threads that race here can use up the names between them.
        defined.or_else(|error| self.runtime.get().ok_or(error))
    }

    /// Returns once the rules are in effect. What cannot be armed is noted on its rule.
    pub fn arm(&self, env: Env, runtime: &Runtime, class: &GlobalClass, mut armings: Vec<Arming>) {
        let mut register = || {
            let class = class.get(env);
            let armed = self.register(&class)?;
            JvmResult::Ok((armed, proxy::plan_entries(&class, &mut armings)?, mockito::has_mocked(&class)?, class))
        };
        match register() {
            Ok((armed, proxy_entries, is_mocked, class)) => {
                if is_mocked {
                    mockito::change_classes_after_it(env);
                }
                armed.arm(self, runtime, &class, armings);
                armed.start_entries(env, &proxy_entries);
                if is_mocked {
                    armed.note_mocked(env);
                }
            }
            Err(error) => armings.iter().for_each(|arming| arming.subject.note_unarmed(&error.clone().into())),
        }
    }

    /// Gives the methods of every rule that has ended their own code and speed back, and hot methods their prologues.
    pub fn catch_up(&self, env: Env) {
        let Some(runtime) = self.runtime.get() else { return };
        self.classes_with_rules().iter().for_each(|armed| armed.review(self, runtime, env));
    }

    /// Has the sites of the rules that depend on the switch read it, or stop reading it once it is settled.
    pub fn republish(&self, env: Env, switch: &Arc<Switch>) {
        let Some(runtime) = self.runtime.get() else { return };
        self.classes_with_rules().iter().for_each(|armed| armed.republish(self, runtime, env, switch));
    }

    fn classes_with_rules(&self) -> Vec<Arc<ArmedClass>> {
        let needs_review = |armed: &&Arc<ArmedClass>| armed.needs_review.load(SeqCst);
        self.classes.locked().values().flatten().filter(needs_review).cloned().collect()
    }

    /// Any agent is retransforming or redefining the class. Gives its new bytes.
    pub fn class_changing(&self, class: &Class, bytes: &[u8]) -> Option<Vec<u8>> {
        let (env, armed) = (class.env(), self.armed_class(class));
        if let Some(armed) = armed.as_ref().filter(|_| mockito::is_retransforming(env) == Ok(true)) {
            if mockito::change_classes_after_it(env) {
                // The class comes here again, with Mockito's code.
                return None;
            }
            armed.note_mocked(env);
        }
        self.clock.class_changing(class, bytes, |bytes| armed?.rewritten(self, self.runtime.get()?, class, bytes))
    }

    fn armed_class(&self, class: &Class) -> Option<Arc<ArmedClass>> {
        let name = class.name().ok()?;
        let copies = self.classes.locked().get(&name)?.clone();
        copies.into_iter().find(|armed| armed.class.is(class))
    }

    fn register(&self, class: &Class) -> JvmResult<Arc<ArmedClass>> {
        // Only when needed: the event slows the loading of archived classes, and at load it costs the AOT cache.
        if self.watches_changes.get().is_none() {
            class.env().vm().set_event(Event::ClassFileLoad, true, None)?;
            self.watches_changes.get_or_init(|| ());
        }
        let (name, new) = (class.name()?, Arc::new(ArmedClass::new(class)?));
        let is_loaded = |armed: &Arc<ArmedClass>| !armed.forget_if_unloaded(self, class.env());
        let mut classes = self.classes.locked();
        if classes.len() == classes.capacity() {
            classes.retain(|_, copies| {
                copies.retain(is_loaded);
                !copies.is_empty()
            });
            // Room for as many again, so that these sweeps add up to linear time.
            let kept = classes.len();
            classes.reserve(kept);
        }
        let copies = classes.entry(name).or_default();
        copies.retain(is_loaded);
        if let Some(known) = copies.iter().find(|armed| armed.class.is(class)) {
            return Ok(known.clone());
        }
        copies.push(new.clone());
        Ok(new)
    }
}
