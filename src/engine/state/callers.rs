//! The questions that a rule asks of the calling thread's stack.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use crate::check::{is_trait_entry, names_code};
use crate::engine::Runtime;
use crate::jvm::{Class, Env, JvmResult, MethodId, Modifiers, Object, WeakClass};
use crate::rule::Target;
use crate::signature::MethodDescriptor;
use crate::sync::Locking;

/// The native method, the hook's method that calls it, and the compiled `decide` and `call`.
const HOOK_FRAMES: usize = 4;
/// Enough for the method's own frame, and the bridges on the way to it.
const NEAR_FRAMES: usize = 8;
const MAX_REMEMBERED_METHODS: usize = 1 << 16;

/// The stack of a thread that has come from a compiled rule.
#[derive(Clone, Copy)]
pub struct CallStack<'e> {
    env: Env<'e>,
    /// One more frame of the hook's, which only some breakpoints have.
    entry: MethodId,
}

impl<'e> CallStack<'e> {
    pub fn new(env: Env<'e>, runtime: &Runtime) -> Self {
        Self { env, entry: runtime.narrow_entry() }
    }

    /// The armed method whose rule is asking, then its callers, each with its depth.
    fn methods(self, most: usize) -> JvmResult<impl Iterator<Item = (usize, MethodId)>> {
        let frames = self.env.current_thread().frames_from(HOOK_FRAMES, most)?.into_iter();
        Ok((HOOK_FRAMES..).zip(frames.map(|frame| frame.method)).skip_while(move |&(_, method)| method == self.entry))
    }
}

/// A `from` clause, with its answer for each method that it has met.
#[derive(Default)]
pub struct FromClause(Mutex<HashMap<MethodId, bool>>);

impl FromClause {
    pub fn holds(&self, stack: CallStack, target: &Target) -> JvmResult<bool> {
        let (env, mut unknown) = (stack.env, Vec::new());
        let callers = stack.methods(usize::MAX)?.skip(1);
        let known = self.0.locked();
        for (_, caller) in callers {
            match known.get(&caller) {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => unknown.push(caller),
            }
        }
        drop(known);
        for caller in unknown {
            let matches = names_code(env, target, &caller.describe(env)?)?;
            let mut known = self.0.locked();
            if known.len() >= MAX_REMEMBERED_METHODS {
                known.clear();
            }
            known.insert(caller, matches);
            if matches {
                return Ok(true);
            }
        }
        Ok(false)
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
        let (env, mut methods) = (stack.env, stack.methods(NEAR_FRAMES)?);
        let Some((depth, method)) = methods.next() else { return Ok(false) };
        let mut called = method;
        for (_, caller) in methods {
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
