//! Retransforms a class until its code has the hooks that its sites need, and no others.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, PoisonError};
use std::thread;
use std::time::Duration;

use super::class::{ArmedClass, ArmedSite, State};
use super::obstacle::Obstacle;
use super::runtime::Runtime;
use super::{Engine, parameters};
use crate::classfile::{self, ClassFile, Hook, Patch, Place};
use crate::compile::HookClass;
use crate::jvm::{Class, JvmError, Method, catch_panic};
use crate::report::Placement;
use crate::sync::Locking;

/// How long to wait for another thread's retransformation. Another agent's transformer may be waiting for a lock of
/// this thread's, and then that thread must be left to catch up afterwards.
const PATIENCE: Duration = Duration::from_secs(10);

const NO_SITE: i64 = -1;

impl ArmedClass {
    /// Returns once the code is as wanted, whether this thread or another has made it so.
    pub fn catch_up(&self, engine: &Engine, runtime: &Runtime, class: &Class) {
        let this_thread = thread::current().id();
        loop {
            let state = self.state.locked();
            if !state.is_behind && state.rewriter.is_none() {
                return;
            }
            drop(state);
            // Before claiming the class, since the loader's lock may be with a thread that is about to wait for it.
            let prepared = self.prepare(runtime, class);
            let is_elsewhere = |state: &mut State| state.rewriter.is_some_and(|rewriter| rewriter != this_thread);
            let waited = self.rewritten.wait_timeout_while(self.state.locked(), PATIENCE, is_elsewhere);
            let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
            // Another agent's transformer may have led back here. The outer call will go round again.
            if state.rewriter.is_some() || !state.is_behind {
                return;
            }
            (state.rewriter, state.is_behind) = (Some(this_thread), false);
            let awaiting: HashSet<_> =
                state.armed.values().filter(|it| !it.is_spliced).map(ArmedSite::number).collect();
            let leaving = std::mem::take(&mut state.leaving);
            drop(state);

            let retransform = || prepared.and_then(|()| class.retransform().map_err(Obstacle::of_retransforming));
            let outcome = catch_panic(retransform).unwrap_or(Err(JvmError::Unexpected("a retransformation").into()));
            self.gate.open_after_change(class.env());

            let mut state = self.state.locked();
            state.rewriter = None;
            self.rewritten.notify_all();
            match outcome {
                Ok(()) => state.note_rewritten(&awaiting),
                Err(obstacle) if state.has_prologues => {
                    leaving.iter().for_each(|rule| rule.note_not_disarmed(&obstacle));
                    state.give_up(class.env(), |armed, _| awaiting.contains(&armed.number()).then(|| obstacle.clone()));
                }
                // The class is as it was, so breakpoints may still do.
                Err(obstacle) => {
                    (state.uses_prologues, state.is_behind, state.against_prologues) = (false, false, Some(obstacle));
                    state.place(engine, class);
                }
            }
            drop(state);
            self.publish_changes(engine, runtime, class);
        }
    }

    fn prepare(&self, runtime: &Runtime, class: &Class) -> Result<(), Obstacle> {
        // A loader that served the hook when it loaded the class is not asked again, so its lock is not needed.
        runtime.preload_hook(class)?;
        if self.state.locked().parameters.is_none() {
            let saved = Arc::new(parameters::save(class)?);
            // Another thread may have been quicker, and have had the class retransformed since.
            self.state.locked().parameters.get_or_insert(saved);
        }
        Ok(())
    }

    /// The class file for a retransformation or a redefinition, by any agent. `None` leaves it as it is.
    ///
    /// Either clears the class's breakpoints, and no event says when to set them again. So whichever agent is at work,
    /// the class comes out with prologues.
    pub fn rewritten(&self, engine: &Engine, runtime: &Runtime, class: &Class, bytes: &[u8]) -> Option<Vec<u8>> {
        let (env, mut state) = (class.env(), self.state.locked());
        let is_own = state.rewriter == Some(thread::current().id());
        state.was_retransformed |= !is_own;
        if !is_own && !state.armed.is_empty() {
            drop(state);
            let preloaded = runtime.preload_hook(class);
            state = self.state.locked();
            if let Err(error) = preloaded {
                state.against_prologues = Some(error.into());
            }
            state.uses_prologues = true;
            let was_behind = state.is_behind;
            state.place(engine, class);
            state.is_behind = was_behind;
        }

        let saved = state.parameters.as_ref().filter(|saved| !saved.is_empty());
        let restored = saved.map(|saved| classfile::restore_parameters(bytes, saved)).transpose();
        let (restored, mut refused) = match restored {
            Ok(restored) => (restored, HashMap::new()),
            Err(error) => (None, state.armed.values().map(|it| (it.number(), error.clone().into())).collect()),
        };
        let spliced = state.splice(runtime, restored.as_deref().unwrap_or(bytes), &mut refused);
        state.give_up(env, |armed, _| refused.get(&armed.number()).cloned());
        state.armed.retain(|_, armed| !refused.contains_key(&armed.number()));

        let methods = state.armed.values();
        let with_breakpoints: Vec<_> = methods.filter(|it| it.breakpoint.is_some()).map(|it| it.method.id).collect();
        if !is_own {
            // Whether that agent succeeds, nothing tells. If it does not, the breakpoints are still there.
            state.has_prologues |= spliced.is_some();
            state.armed.values_mut().for_each(ArmedSite::note_patched);
        }
        drop(state);
        if is_own && !with_breakpoints.is_empty() {
            self.gate.close(env, &with_breakpoints);
        }
        spliced.or(restored)
    }
}

impl ArmedSite {
    pub fn number(&self) -> i64 {
        self.site.number.into()
    }

    fn hooks(&self, place: &Place) -> impl Iterator<Item = Hook> {
        let reference = match (place, &self.bridge) {
            (Place::Call(callee, _), Some(bridge)) => {
                Some(Place::Reference { callee: callee.clone(), bridge: bridge.clone() })
            }
            _ => None,
        };
        let places = self.is_direct.then(|| place.clone()).into_iter().chain(reference);
        places.map(|place| Hook { place, site: self.number(), assigns: self.assigns })
    }

    fn note_patched(&mut self) {
        if !std::mem::replace(&mut self.is_spliced, true) {
            self.note_armed(Placement::Bytecode);
        }
    }
}

impl State {
    pub fn splice(&self, runtime: &Runtime, bytes: &[u8], refused: &mut HashMap<i64, Obstacle>) -> Option<Vec<u8>> {
        let patch = |method: &Method, hooks| Patch {
            name: method.name.clone(),
            descriptor: method.descriptor.to_string(),
            hooks,
        };
        let checkpoints = || vec![Hook { place: Place::Checkpoints, site: NO_SITE, assigns: false }];
        let mut patches: HashMap<_, _> =
            self.checkpoints.iter().map(|(&id, method)| (id, patch(method, checkpoints()))).collect();
        for (key, armed) in self.armed.iter().filter(|(_, armed)| !refused.contains_key(&armed.number())) {
            let Patch { hooks, .. } = patches.entry(key.method).or_insert_with(|| patch(&armed.method, Vec::new()));
            for hook in armed.hooks(&key.place) {
                // The sites before and after a call share their bridge.
                if !hooks.iter().any(|known| known.place == hook.place) {
                    hooks.push(hook);
                }
            }
        }
        if patches.is_empty() {
            return None;
        }
        let mut patches = Vec::from_iter(patches.into_values());
        // From outside, an error gets past such a loop only by chance. Here checkpoints cost no retransformation.
        if self.armed.keys().any(|key| matches!(key.place, Place::Deadline { .. })) {
            for (name, descriptor) in ClassFile::parse(bytes).map(|file| file.retrying_methods()).unwrap_or_default() {
                match patches.iter_mut().find(|known| known.name == name && known.descriptor == descriptor) {
                    Some(known) if known.hooks.contains(&checkpoints()[0]) => {}
                    Some(known) => known.hooks.extend(checkpoints()),
                    None => patches.push(Patch { name, descriptor, hooks: checkpoints() }),
                }
            }
        }
        let hook_class = runtime.names.name(HookClass::Hook).replace('.', "/");
        match classfile::splice(bytes, &hook_class, &patches) {
            Ok(spliced) => {
                refused.extend(spliced.refused.into_iter().map(|(site, refusal)| (site, refusal.into())));
                Some(spliced.bytes)
            }
            Err(damage) => {
                refused.extend(self.armed.values().map(|armed| (armed.number(), damage.clone().into())));
                None
            }
        }
    }

    fn note_rewritten(&mut self, awaiting: &HashSet<i64>) {
        self.armed.values_mut().filter(|armed| awaiting.contains(&armed.number())).for_each(ArmedSite::note_patched);
        // The JVM has cleared them.
        self.armed.values_mut().for_each(|armed| armed.breakpoint = None);
        let is_in_use = !self.armed.is_empty() || !self.checkpoints.is_empty() || self.is_behind;
        (self.was_retransformed, self.has_prologues, self.uses_prologues) = (true, is_in_use, is_in_use);
    }
}
