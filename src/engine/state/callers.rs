//! The questions that a rule asks of the calling thread's stack.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::{RuleState, Warning};
use crate::check::{is_trait_entry, may_name, names_code};
use crate::engine::Runtime;
use crate::jvm::{Class, Env, JvmResult, MethodId, Modifiers, Object, WeakClass};
use crate::rule::Moment;
use crate::signature::MethodDescriptor;
use crate::sync::Locking;

/// The fewest there can be: the native method, the hook's method that calls it, and the compiled `decide` and `call`.
const HOOK_FRAMES: usize = 4;
/// Enough for the rest of the hook's frames, the method's own, and the bridges on the way to it.
const NEAR_FRAMES: usize = 10;
const MAX_REMEMBERED_METHODS: usize = 1 << 16;

/// The stack of a thread that has come from a compiled rule.
#[derive(Clone, Copy)]
pub struct CallStack<'a, 'e> {
    env: Env<'e>,
    runtime: &'a Runtime,
}

impl<'a, 'e> CallStack<'a, 'e> {
    pub fn new(env: Env<'e>, runtime: &'a Runtime) -> Self {
        Self { env, runtime }
    }

    /// The depth of the method whose code is asking its rules, then that method and its callers.
    fn methods(self, most: usize) -> JvmResult<(usize, Vec<MethodId>)> {
        let frames = self.env.current_thread().frames_from(HOOK_FRAMES, most)?;
        let mut skipped = 0;
        while skipped < frames.len() && self.runtime.is_hook_method(self.env, frames[skipped].method)? {
            skipped += 1;
        }
        Ok((HOOK_FRAMES + skipped, frames[skipped..].iter().map(|frame| frame.method).collect()))
    }
}

/// A question about methods, with its answer for each that it has met.
#[derive(Default)]
struct Remembered(Mutex<HashMap<MethodId, bool>>);

impl Remembered {
    fn answers(&self, methods: &[MethodId], ask: impl Fn(MethodId) -> JvmResult<bool>) -> JvmResult<Vec<bool>> {
        let known = self.0.locked();
        let answers: Vec<_> = methods.iter().map(|method| known.get(method).copied()).collect();
        drop(known);
        let learn = |method| {
            let answer = ask(method)?;
            let mut known = self.0.locked();
            if known.len() >= MAX_REMEMBERED_METHODS {
                known.clear();
            }
            known.insert(method, answer);
            Ok(answer)
        };
        answers.into_iter().zip(methods).map(|(answer, &method)| answer.map_or_else(|| learn(method), Ok)).collect()
    }
}

/// What `from` and `outermost` know of the methods that they have met.
#[derive(Default)]
pub struct Callers {
    /// The methods whose code has the rule's sites. Only a rule that needs them has any.
    holders: Mutex<HashSet<MethodId>>,
    is_holder: Remembered,
    is_from: Remembered,
    has_target_name: Remembered,
}

impl RuleState {
    pub fn note_holder(&self, method: MethodId) {
        let clauses = &self.rule.clauses;
        if clauses.outermost || self.acts_within_code() {
            self.callers.holders.locked().insert(method);
            self.callers.is_holder.0.locked().remove(&method);
        }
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
        let (_, methods) = stack.methods(usize::MAX)?;
        // At a call site, the method that asks is a caller too.
        let callers = methods.get(usize::from(self.rule.clauses.caller.is_none())..).unwrap_or_default();
        let matches = |caller: MethodId| names_code(env, target, &caller.describe(env)?);
        Ok(self.callers.is_from.answers(callers, matches)?.contains(&true))
    }

    /// For compiled code that is deciding a call.
    pub fn is_outermost(&self, stack: CallStack) -> JvmResult<bool> {
        let (env, (_, methods)) = (stack.env, stack.methods(usize::MAX)?);
        let callers = methods.get(1..).unwrap_or_default();
        let holds = self.callers.is_holder.answers(callers, |caller| self.is_holder(env, caller))?;
        if self.rule.clauses.caller.is_none() {
            return Ok(!holds.contains(&true));
        }
        let called: Vec<_> = methods.iter().zip(holds).filter(|(_, holds)| *holds).map(|(&called, _)| called).collect();
        let has_name = |method: MethodId| Ok(may_name(&self.rule.target, &method.name(env)?));
        Ok(!self.callers.has_target_name.answers(&called, has_name)?.contains(&true))
    }

    /// A frame keeps the code that it began with, so a loop that is under way never comes to the rule.
    pub fn warn_of_running_frames(&self, env: Env) -> JvmResult<()> {
        if !self.acts_within_code() || self.callers.holders.locked().is_empty() {
            return Ok(());
        }
        for thread in env.platform_threads()? {
            // It may have ended since.
            for frame in thread.frames(usize::MAX).unwrap_or_default() {
                if frame.method.current_version(env)? != frame.method && self.is_holder(env, frame.method)? {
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
        let (env, (depth, methods)) = (stack.env, stack.methods(NEAR_FRAMES)?);
        let Some((&method, callers)) = methods.split_first() else { return Ok(false) };
        let mut called = method;
        for caller in callers {
            let caller = caller.current_version(env)?;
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
