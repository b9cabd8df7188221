//! The questions that a rule asks of the calling thread's stack.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::Call;
use crate::jvm::{Class, Env, JvmResult, MethodId, Modifiers, WeakClass};
use crate::rule::Target;
use crate::signature::MethodDescriptor;
use crate::sync::Locking;

/// Enough for the hook's frames, the method's own, and the bridges on the way to it.
const NEAR_FRAMES: usize = 10;
const MAX_REMEMBERED_METHODS: usize = 1 << 16;

/// The methods above the innermost call of `method`.
fn callers(env: Env, method: MethodId, most: usize) -> JvmResult<Vec<MethodId>> {
    let frames = env.current_thread().frames(most)?.into_iter().map(|frame| frame.method);
    Ok(frames.skip_while(|&frame| frame != method).skip(1).collect())
}

/// A `from` clause, with its answer for each method that it has met.
#[derive(Default)]
pub struct FromClause(Mutex<HashMap<MethodId, bool>>);

impl FromClause {
    pub fn holds(&self, env: Env, target: &Target, method: MethodId) -> JvmResult<bool> {
        let mut unknown = Vec::new();
        let stack = callers(env, method, usize::MAX)?;
        let known = self.0.locked();
        for caller in stack {
            match known.get(&caller) {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => unknown.push(caller),
            }
        }
        drop(known);
        for caller in unknown {
            let described = caller.describe(env)?;
            let matches = target.matches_name(&described.name)
                && target.matches_descriptor(&described.descriptor)
                && target.matches_class(&caller.declaring_class(env)?.name()?);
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

    #[inline]
    pub fn exist(&self) -> bool {
        self.any.load(Ordering::Acquire)
    }

    /// Whether this call of `method`, which `class` declares, is an override handing its own call on.
    pub fn made_call<'e, C: Call<'e>>(&self, class: &Class, method: MethodId, call: &C) -> JvmResult<bool> {
        let (env, receiver) = (call.env(), || call.receiver()?.non_null());
        if C::READS_ARE_CHEAP && receiver()?.class().is(class) {
            return Ok(false);
        }
        let mut called = method;
        for caller in callers(env, method, NEAR_FRAMES)? {
            let known = self.methods.locked().get(&caller).cloned();
            if let Some(known) = known {
                let (subclass, called) = (known.class.upgrade(env)?, called.describe(env)?);
                return Ok(!class.is_subtype_of(&subclass)
                    && known.calls.contains(&called.descriptor)
                    && caller.name(env)? == called.name
                    && subclass.is_instance(&receiver()?));
            }
            if !caller.describe(env)?.modifiers.has(Modifiers::BRIDGE) {
                break;
            }
            called = caller;
        }
        Ok(false)
    }
}
