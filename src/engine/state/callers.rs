//! The questions that a rule asks of the calling thread's stack.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::{RuleState, Warning};
use crate::check::{callee_at, is_trait_entry, names_code};
use crate::classfile::{Callee, Place};
use crate::engine::frame_role::{FrameRoles, MAX_REMEMBERED_FRAMES};
use crate::engine::{Runtime, is_bridge_class};
use crate::jvm::{Class, Env, JvmResult, Location, MethodId, Modifiers, Object, WeakClass};
use crate::rule::Moment;
use crate::signature::MethodDescriptor;
use crate::sync::Locking;

/// The fewest there can be: the native method, the hook's method that calls it, and the compiled `decide` and `call`.
const HOOK_FRAMES: usize = 4;
/// Enough for the rest of the hook's frames, the method's own, and the bridges on the way to it.
const NEAR_FRAMES: usize = 11;

/// The stack of a thread that has come from a compiled rule.
#[derive(Clone, Copy)]
pub struct CallStack<'a, 'e> {
    pub(in crate::engine) env: Env<'e>,
    pub(in crate::engine) runtime: &'a Runtime,
}

impl<'a, 'e> CallStack<'a, 'e> {
    pub fn new(env: Env<'e>, runtime: &'a Runtime) -> Self {
        Self { env, runtime }
    }

    /// The depth of the method whose code is asking its rules, then its frame and those of its callers.
    fn frames(self, most: usize) -> JvmResult<(usize, Vec<Location>)> {
        let mut frames = self.env.current_thread().frames_from(HOOK_FRAMES, most)?;
        let mut skipped = 0;
        while skipped < frames.len() && self.runtime.is_hook_method(self.env, frames[skipped].method)? {
            skipped += 1;
        }
        Ok((HOOK_FRAMES + skipped, frames.split_off(skipped)))
    }
}

/// A question about frames, with its answer for each that it has met.
#[derive(Default)]
struct Remembered(Mutex<HashMap<Location, bool>>);

impl Remembered {
    fn holds_for_any(&self, frames: &[Location], ask: impl Fn(Location) -> JvmResult<bool>) -> JvmResult<bool> {
        let (known, mut unknown) = (self.0.locked(), Vec::new());
        for frame in frames {
            match known.get(frame) {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => unknown.push(*frame),
            }
        }
        drop(known);
        for frame in unknown {
            let holds = ask(frame)?;
            let mut known = self.0.locked();
            if known.len() >= MAX_REMEMBERED_FRAMES {
                known.clear();
            }
            known.insert(frame, holds);
            if holds {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// What a rule needs to know of the stack.
#[derive(Default)]
pub struct Callers {
    /// The methods whose code has the rule's sites. Only a rule that needs them has any.
    holders: Mutex<HashSet<MethodId>>,
    /// What they call at those sites.
    callees: Mutex<HashSet<Callee>>,
    is_in_covered_call: Remembered,
    is_from: Remembered,
    roles: FrameRoles,
}

impl RuleState {
    pub fn note_holder(&self, method: MethodId, place: &Place) {
        self.callers.roles.forget();
        if self.rule.clauses.outermost || self.acts_within_code() {
            self.callers.holders.locked().insert(method);
            if let Place::Call(callee, _) = place {
                self.callers.callees.locked().insert(callee.clone());
            }
            self.callers.is_in_covered_call.0.locked().clear();
        }
    }

    pub(in crate::engine) fn frame_roles(&self) -> &FrameRoles {
        &self.callers.roles
    }

    /// Whether a call that began long ago could still come to the rule's place.
    fn acts_within_code(&self) -> bool {
        self.rule.clauses.caller.is_some() || matches!(self.rule.clauses.moment, Moment::Line(_))
    }

    fn is_holder(&self, env: Env, method: MethodId) -> JvmResult<bool> {
        let current = method.current_version(env)?;
        Ok(self.callers.holders.locked().contains(&current))
    }

    /// For compiled code that is deciding a call.
    pub fn has_caller(&self, stack: CallStack) -> JvmResult<bool> {
        let (env, Some(target)) = (stack.env, &self.rule.clauses.from) else { return Ok(true) };
        let (_, frames) = stack.frames(usize::MAX)?;
        // At a call site, the method that asks is a caller too.
        let callers = frames.get(usize::from(self.rule.clauses.caller.is_none())..).unwrap_or_default();
        self.callers.is_from.holds_for_any(callers, |frame| names_code(env, target, &frame.method.describe(env)?))
    }

    /// For compiled code that is deciding a call.
    pub fn is_outermost(&self, stack: CallStack) -> JvmResult<bool> {
        let (env, (_, frames)) = (stack.env, stack.frames(usize::MAX)?);
        let is_in_covered_call = |frame: Location| {
            let is_holder = self.is_holder(env, frame.method)?;
            if self.rule.clauses.caller.is_none() {
                return Ok(is_holder);
            }
            let has_sites = is_holder || is_bridge_class(&frame.method.declaring_class(env)?.name()?);
            Ok(has_sites && callee_at(env, frame)?.is_some_and(|it| self.callers.callees.locked().contains(&it)))
        };
        let (known, callers) = (&self.callers.is_in_covered_call, frames.get(1..).unwrap_or_default());
        if !known.holds_for_any(callers, is_in_covered_call)? {
            return Ok(true);
        }
        if !stack.runtime.has_stubs() {
            return Ok(false);
        }
        // A frame that is asking its stubs is the same call as the frame that they proceed into.
        for (callee, frame) in frames.iter().zip(callers) {
            if known.holds_for_any(&[*frame], is_in_covered_call)?
                && !stack.runtime.is_hook_method(env, callee.method)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A frame keeps the code that it began with, so a loop that is under way never comes to the rule.
    pub fn warn_of_running_frames(&self, env: Env) -> JvmResult<()> {
        if !self.acts_within_code() || self.callers.holders.locked().is_empty() {
            return Ok(());
        }
        for thread in env.platform_threads()? {
            // It may have ended since.
            for frame in thread.frames(usize::MAX).unwrap_or_default() {
                let has_old_code = self.origin.is_dry_run || frame.method.current_version(env)? != frame.method;
                if has_old_code && self.is_holder(env, frame.method)? {
                    let (class, name) = (frame.method.declaring_class(env)?.name()?, frame.method.name(env)?);
                    let warning = format!(
                        "thread \"{}\" is already in {class}.{name}, and that call keeps its old code until it returns",
                        thread.name()?
                    );
                    self.warn(Warning::RunningFrame, warning);
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

/// A rule's armed methods that call `super`. Such a call has been counted once already.
#[derive(Default)]
pub struct SuperCallers {
    any: AtomicBool,
    methods: Mutex<HashMap<MethodId, Arc<SuperCaller>>>,
}

struct SuperCaller {
    class: WeakClass,
    /// The overloads that it calls with `super`.
    calls: Vec<MethodDescriptor>,
}

impl SuperCallers {
    pub fn add(&self, class: &Class, method: MethodId, calls: Vec<MethodDescriptor>) -> JvmResult<()> {
        let caller = Arc::new(SuperCaller { class: WeakClass::new(class)?, calls });
        let mut methods = self.methods.locked();
        let _replaced = methods.insert(method, caller);
        self.any.store(true, Ordering::Release);
        // Now and then, so that reloading classes for ever takes no more memory.
        let to_review = if methods.len().is_power_of_two() { methods.clone() } else { HashMap::new() };
        drop(methods);
        for (unloaded, _) in to_review.iter().filter(|(_, caller)| caller.class.upgrade(class.env()).is_err()) {
            self.methods.locked().remove(unloaded);
        }
        Ok(())
    }

    pub fn exist(&self) -> bool {
        self.any.load(Ordering::Acquire)
    }

    /// Whether the call that compiled code is deciding is an override handing its own call on. Without a receiver,
    /// the call is at a breakpoint.
    pub fn made_call(&self, stack: CallStack, receiver: Option<Object>) -> JvmResult<bool> {
        let (env, (depth, frames)) = (stack.env, stack.frames(NEAR_FRAMES)?);
        let Some((&Location { method, .. }, callers)) = frames.split_first() else { return Ok(false) };
        let mut called = method;
        for caller in callers {
            let caller = caller.method.current_version(env)?;
            let known = self.methods.locked().get(&caller).cloned();
            if let Some(known) = known {
                let (subclass, called) = (known.class.upgrade(env)?, called.describe(env)?);
                let is_on_subclass = || match &receiver {
                    Some(receiver) => Ok(subclass.is_instance(receiver)),
                    None => env.current_thread().receiver(depth)?.non_null().map(|it| subclass.is_instance(&it)),
                };
                return Ok(!method.declaring_class(env)?.is_subtype_of(&subclass)
                    && known.calls.contains(&called.descriptor)
                    && caller.name(env)? == called.name
                    && is_on_subclass()?);
            }
            let described = caller.describe(env)?;
            if described.is_static() && is_trait_entry(&described.name, &called.name(env)?) {
                continue;
            }
            if !described.modifiers.has(Modifiers::BRIDGE) {
                break;
            }
            called = caller;
        }
        Ok(false)
    }
}
