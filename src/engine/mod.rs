//! How a plan takes hold of a call: by a breakpoint and ForceEarlyReturn, or by a prologue spliced into the method.
//!
//! Each class uses one of the two. The force engine hands a class to the prologue where a breakpoint would be wrong
//! or one too many: see [`force::suits`], [`force::Breakpoint::are_plenty`] and [`Engine::class_changing`].

mod capabilities;
mod class;
mod dispatch;
mod force;
mod hook;
mod obstacle;
mod patch;
mod shortcut;
mod site;
pub mod unstick;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

pub use capabilities::{CapabilityError, reserve_at_load, reserve_for_unstick};
use class::ArmedClass;
pub use class::Arming;
pub use dispatch::{as_agent, is_in_agent};
pub use force::{HOT_CALLS, on_breakpoint};

use crate::jvm::{Class, Env, Event, Global, JvmResult, Vm, WeakClass};
use crate::options::EngineChoice;
use crate::report::EngineKind;
use crate::sync::Locking;

pub struct Engine {
    pub kind: EngineKind,
    /// Every class that has been armed and may still be loaded, by name.
    classes: Mutex<HashMap<String, Vec<Arc<ArmedClass>>>>,
    watches_changes: AtomicBool,
}

impl Engine {
    /// For the live phase. `force` needs [`reserve_at_load`] to have run.
    pub fn start(vm: Vm, choice: EngineChoice) -> Result<Self, CapabilityError> {
        let kind = capabilities::claim(vm, choice)?;
        Ok(Self { kind, classes: Mutex::default(), watches_changes: false.into() })
    }

    /// A class that has just been loaded will probably be patched. What its loader has to do for that is best done
    /// now: later a lock on the class is held, and the loader's own lock may be with a thread that waits for it.
    pub fn expect(&self, class: &Class) {
        // The boot loader has no lock, and the hook's own classes are among its. A failure shows again in arming.
        if matches!(class.loader(), Ok(Some(_))) {
            let _ = hook::Hook::visible_to(class);
        }
    }

    /// Returns once the plans are in effect. What cannot be armed is noted on its rule.
    pub fn arm(&self, env: Env, class: &Global, armings: Vec<Arming>) {
        let register = || {
            // Not before it is needed: the event slows the loading of archived classes, and at load it costs the AOT cache.
            if !self.watches_changes.load(Ordering::Acquire) {
                env.vm().set_event(Event::ClassFileLoad, true, None)?;
                self.watches_changes.store(true, Ordering::Release);
            }
            let class = class.object(env).into_class()?;
            let name = class.name()?;
            shortcut::before_arming(&name);
            JvmResult::Ok((self.register(&class, name)?, class))
        };
        match register() {
            Ok((armed, class)) => armed.arm(&class, armings),
            Err(error) => armings.iter().for_each(|arming| arming.plan.note_unarmed(&arming.label, &error)),
        }
    }

    /// Gives the methods of every rule that has ended their own code and speed back.
    pub fn disarm_ended(&self, env: Env) {
        let classes: Vec<_> = self.classes.locked().values().flatten().cloned().collect();
        classes.iter().for_each(|armed| armed.disarm_ended(env));
    }

    /// Retransforming or redefining a class clears its breakpoints, and no event says when to set them again. So
    /// whichever agent does it, the class comes out with prologues.
    pub fn class_changing(&self, class: &Class, bytes: &[u8]) -> Option<Vec<u8>> {
        let name = class.name().ok()?;
        let copies = self.classes.locked().get(&name)?.clone();
        copies.iter().find(|armed| armed.class.is(class))?.patched(class, bytes)
    }

    fn register(&self, class: &Class, name: String) -> JvmResult<Arc<ArmedClass>> {
        let weak = WeakClass::new(class)?;
        let mut classes = self.classes.locked();
        if classes.len() == classes.capacity() {
            classes.retain(|_, copies| {
                copies.retain(|armed| !armed.forget_if_unloaded(class.env()));
                !copies.is_empty()
            });
            // Room for as many again, so that these sweeps add up to linear time.
            let kept = classes.len();
            classes.reserve(kept);
        }
        let copies = classes.entry(name).or_default();
        copies.retain(|armed| !armed.forget_if_unloaded(class.env()));
        if let Some(known) = copies.iter().find(|armed| armed.class.is(class)) {
            return Ok(known.clone());
        }
        let armed = Arc::new(ArmedClass::new(weak, self.kind));
        copies.push(armed.clone());
        Ok(armed)
    }
}
