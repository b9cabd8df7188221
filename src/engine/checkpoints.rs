//! Gives methods checkpoints, at which a late call can be ended, and takes them out again.

use std::collections::HashMap;

use super::class::ArmedClass;
use super::runtime::Runtime;
use super::{Engine, obstacle};
use crate::jvm::{Class, Env, JvmResult, Method, MethodId};
use crate::sync::Locking;

impl Engine {
    /// Calls that are under way keep their old code, and run interpreted from now on.
    pub fn add_checkpoints(&self, runtime: &Runtime, class: &Class, methods: Vec<Method>) -> JvmResult<()> {
        if obstacle::to_patching(class)?.is_none() {
            let added = methods.into_iter().map(|method| (method.id, method));
            self.register(class)?.change_checkpoints(self, runtime, class, |all| all.extend(added));
        }
        Ok(())
    }

    pub fn remove_checkpoints(&self, env: Env, runtime: &Runtime) {
        let classes: Vec<_> = self.classes.locked().values().flatten().cloned().collect();
        for armed in classes.iter().filter(|armed| !armed.state.locked().checkpoints.is_empty()) {
            if let Ok(class) = armed.class.upgrade(env) {
                armed.change_checkpoints(self, runtime, &class, HashMap::clear);
            }
        }
    }
}

impl ArmedClass {
    fn change_checkpoints(
        &self,
        engine: &Engine,
        runtime: &Runtime,
        class: &Class,
        change: impl FnOnce(&mut HashMap<MethodId, Method>),
    ) {
        let mut state = self.state.locked();
        // A retransformation clears the class's breakpoints, and no rule may be lost to that.
        let mut plans = state.armed.values().flat_map(|armed| &armed.plans);
        if state.against_prologues.is_some() || plans.any(|plan| plan.against_prologue.is_some()) {
            return;
        }
        change(&mut state.checkpoints);
        (state.uses_prologues, state.is_behind) = (true, true);
        drop(state);
        self.catch_up(engine, runtime, class);
    }
}
