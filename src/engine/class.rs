//! One class's armed methods, and keeping its breakpoints or prologues in step with them.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::force::{self, Breakpoint};
use super::hook::Hook;
use super::obstacle::{self, Obstacle};
use super::site::Site;
use crate::classfile::{self, Patch};
use crate::jvm::{Class, Env, JvmError, JvmResult, Method, MethodId, WeakClass, guard};
use crate::log;
use crate::plan::Plan;
use crate::report::EngineKind;
use crate::sync::Locking;

pub struct Arming {
    pub method: Method,
    /// The method as the report names it.
    pub label: String,
    pub plan: Plan,
}

/// How long to wait for another thread's retransformation. Another agent's transformer may be waiting for a lock of
/// this thread's, and then that thread must be left to catch up afterwards.
const REWRITE_PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct ArmedClass {
    pub class: WeakClass,
    engine: EngineKind,
    /// Held across JVMTI calls that run no Java code, and never across a retransformation.
    state: Mutex<State>,
    rewritten: Condvar,
}

#[derive(Default)]
struct State {
    methods: HashMap<MethodId, ArmedMethod>,
    /// Otherwise breakpoints.
    uses_prologues: bool,
    /// The class's code does not match `methods`.
    is_behind: bool,
    /// JDK 8 does not keep two retransformations of a class apart, so this does.
    rewriter: Option<ThreadId>,
}

struct ArmedMethod {
    method: Method,
    label: String,
    plans: Vec<Arc<Plan>>,
    is_in_boot_loader: bool,
    breakpoint: Option<Breakpoint>,
    awaits_prologue: bool,
}

impl ArmedMethod {
    fn publish(&self) {
        Site::publish(&self.method, self.plans.clone(), self.is_in_boot_loader);
    }
}

impl State {
    fn is_settled(&self) -> bool {
        !self.is_behind && self.rewriter.is_none()
    }

    fn add(&mut self, class: &Class, method: Method, label: &str, plan: &Arc<Plan>) -> JvmResult<()> {
        let (env, id) = (class.env(), method.id);
        if !self.methods.contains_key(&id) {
            let is_in_boot_loader = class.loader()?.is_none();
            let breakpoint = (!self.uses_prologues).then(|| Breakpoint::set(env, id)).transpose()?;
            self.is_behind |= self.uses_prologues;
            let (label, awaits_prologue) = (label.to_owned(), self.uses_prologues);
            self.methods.insert(
                id,
                ArmedMethod { method, label, plans: Vec::new(), is_in_boot_loader, breakpoint, awaits_prologue },
            );
        }
        if let Some(armed) = self.methods.get_mut(&id)
            && !armed.plans.iter().any(|known| known.repeats(plan, env))
        {
            armed.plans.retain(|known| known.only_receivers.as_ref().is_none_or(|class| class.upgrade(env).is_ok()));
            armed.plans.insert(armed.plans.partition_point(|known| known.tracker.id <= plan.tracker.id), plan.clone());
            armed.publish();
            plan.tracker.note_armed(label.to_owned());
        }
        Ok(())
    }

    fn give_up(&mut self, method: MethodId, obstacle: &Obstacle) {
        Site::withdraw(method);
        if let Some(lost) = self.methods.remove(&method) {
            lost.plans.iter().for_each(|plan| plan.note_unarmed(&lost.label, obstacle));
        }
    }
}

impl ArmedClass {
    pub fn new(class: WeakClass, engine: EngineKind) -> Self {
        Self { class, engine, state: Mutex::default(), rewritten: Condvar::new() }
    }

    pub fn arm(&self, class: &Class, armings: Vec<Arming>) {
        // Before the lock, since this runs Java.
        let ways: Vec<_> = armings.iter().map(|arming| self.needs_prologue(class, arming)).collect();
        let mut state = self.state.locked();
        for (Arming { method, label, plan }, needs_prologue) in armings.into_iter().zip(ways) {
            // Under the lock, so that a rule that ends now is either seen here or finds its plans to disarm.
            if plan.tracker.ending().is_some() {
                continue;
            }
            if matches!(needs_prologue, Ok(true)) && !state.uses_prologues {
                (state.uses_prologues, state.is_behind) = (true, true);
            }
            let plan = Arc::new(plan);
            if let Err(obstacle) = needs_prologue.and_then(|_| Ok(state.add(class, method, &label, &plan)?)) {
                plan.note_unarmed(&label, &obstacle);
            }
        }
        drop(state);
        self.catch_up(class);
    }

    fn needs_prologue(&self, class: &Class, arming: &Arming) -> Result<bool, Obstacle> {
        let state = self.state.locked();
        let (is_patched, is_new) = (self.engine == EngineKind::Patch || state.uses_prologues, state.methods.is_empty());
        drop(state);
        if !is_patched && force::suits(class.env(), &arming.plan)? {
            return Ok(is_new && Breakpoint::are_plenty() && obstacle::to_prologue(class, arming).is_ok());
        }
        obstacle::to_prologue(class, arming).map(|()| true)
    }

    pub fn disarm_ended(&self, env: Env) {
        let Ok(class) = self.class.upgrade(env) else { return };
        let mut state = self.state.locked();
        let mut freed = Vec::new();
        state.methods.retain(|&id, armed| {
            let before = armed.plans.len();
            armed.plans.retain(|plan| plan.tracker.ending().is_none());
            if armed.plans.is_empty() {
                Site::withdraw(id);
                armed.breakpoint.take().into_iter().for_each(|breakpoint| breakpoint.clear(env));
                freed.push(armed.label.clone());
            } else if armed.plans.len() < before {
                armed.publish();
            }
            !armed.plans.is_empty()
        });
        if freed.is_empty() {
            return;
        }
        state.is_behind |= state.uses_prologues;
        drop(state);
        self.catch_up(&class);
        freed.iter().for_each(|label| log::debug(format_args!("disarmed {label}")));
    }

    pub fn forget_if_unloaded(&self, env: Env) -> bool {
        let is_unloaded = self.class.upgrade(env).is_err();
        if is_unloaded {
            self.state.locked().methods.drain().for_each(|(id, _)| Site::withdraw(id));
        }
        is_unloaded
    }

    /// Retransforms the class until its code is as wanted, or waits for the thread that is doing so.
    fn catch_up(&self, class: &Class) {
        let this_thread = thread::current().id();
        loop {
            if self.state.locked().is_settled() {
                return;
            }
            // Before claiming the class, since the loader's lock may be with a thread that is about to wait for it.
            let hook = Hook::visible_to(class);
            let is_elsewhere = |state: &mut State| state.rewriter.is_some_and(|rewriter| rewriter != this_thread);
            let waited = self.rewritten.wait_timeout_while(self.state.locked(), REWRITE_PATIENCE, is_elsewhere);
            let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
            // Another agent's transformer may have led back here. The outer call will go round again.
            if state.rewriter.is_some() || !state.is_behind {
                return;
            }
            (state.rewriter, state.is_behind) = (Some(this_thread), false);
            let awaiting: Vec<_> =
                state.methods.iter().filter(|(_, armed)| armed.awaits_prologue).map(|(&id, _)| id).collect();
            drop(state);

            let rewritten = guard(|| hook.and_then(|_| class.retransform()))
                .unwrap_or(Err(JvmError::Unexpected("a retransformation")));

            let mut state = self.state.locked();
            state.rewriter = None;
            self.rewritten.notify_all();
            for id in awaiting {
                match &rewritten {
                    Ok(()) => state.methods.get_mut(&id).into_iter().for_each(|armed| armed.awaits_prologue = false),
                    Err(error) => state.give_up(id, &error.clone().into()),
                }
            }
            if rewritten.is_ok() && state.methods.is_empty() && !state.is_behind {
                state.uses_prologues = false;
            }
        }
    }

    /// The class file with a prologue in each armed method. `None` leaves it as it is.
    pub fn patched(&self, class: &Class, bytes: &[u8]) -> Option<Vec<u8>> {
        if self.state.locked().methods.is_empty() {
            return None;
        }
        let hook = Hook::visible_to(class);
        let mut state = self.state.locked();
        state.uses_prologues = true;
        let patch = |Method { id, name, descriptor, .. }: &Method| {
            (*id, Patch { name: name.clone(), descriptor: descriptor.to_string(), site: id.key() })
        };
        let (ids, patches): (Vec<_>, Vec<_>) = state.methods.values().map(|armed| patch(&armed.method)).unzip();
        let splice = || Ok::<_, Obstacle>(classfile::splice(bytes, &hook?.name.replace('.', "/"), &patches)?);
        match splice() {
            Ok(spliced) => {
                spliced.refused.into_iter().for_each(|(index, refusal)| state.give_up(ids[index], &refusal.into()));
                Some(spliced.bytes)
            }
            Err(obstacle) => {
                ids.into_iter().for_each(|id| state.give_up(id, &obstacle));
                None
            }
        }
    }
}
