//! The questions that a rule asks of the calling thread's stack.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::jvm::{Class, Env, JvmResult, MethodId, Modifiers, Object};
use crate::rule::Target;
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
    methods: Mutex<Vec<MethodId>>,
}

impl SuperCallers {
    pub fn add(&self, method: MethodId) {
        self.methods.locked().push(method);
        self.any.store(true, Ordering::Release);
    }

    #[inline]
    pub fn exist(&self) -> bool {
        self.any.load(Ordering::Acquire)
    }

    /// Whether this call of `method`, which `class` declares, is an override handing its own call on.
    pub fn made_call(&self, class: &Class, method: MethodId, receiver: &Object) -> JvmResult<bool> {
        let env = class.env();
        if receiver.class().is(class) {
            return Ok(false);
        }
        for caller in callers(env, method, NEAR_FRAMES)? {
            if self.methods.locked().contains(&caller) {
                let subclass = caller.declaring_class(env)?;
                return Ok(!class.is_subtype_of(&subclass)
                    && subclass.is_instance(receiver)
                    && caller.name(env)? == method.name(env)?);
            }
            if !caller.describe(env)?.modifiers.has(Modifiers::BRIDGE) {
                break;
            }
        }
        Ok(false)
    }
}
