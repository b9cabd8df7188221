//! The one call that is to end.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::check::Member;
use crate::jvm::{Env, GlobalClass, JvmResult, Location, Method, MethodId};
use crate::sync::Locking;

pub struct Invocation {
    pub method: Method,
    pub class: GlobalClass,
    /// Heights count frames from the bottom of the stack, so they stay the same while a frame lives.
    pub height: usize,
    is_version: Mutex<HashMap<MethodId, bool>>,
}

impl Invocation {
    pub fn new(member: &Member, height: usize) -> JvmResult<Self> {
        let class = GlobalClass::new(&member.owner.class)?;
        Ok(Self { method: member.method.clone(), class, height, is_version: Mutex::default() })
    }

    /// A running frame gets another method ID when its class is retransformed.
    pub fn is_of(&self, env: Env, method: MethodId) -> JvmResult<bool> {
        if let Some(&known) = self.is_version.locked().get(&method) {
            return Ok(known);
        }
        let is_version = method.is_version_of(&self.class.get(env), &self.method)?;
        self.is_version.locked().insert(method, is_version);
        Ok(is_version)
    }

    /// Its place in a whole stack, if it is there.
    pub fn depth_in(&self, env: Env, frames: &[Location]) -> JvmResult<Option<usize>> {
        let Some(depth) = frames.len().checked_sub(self.height) else { return Ok(None) };
        Ok(self.is_of(env, frames[depth].method)?.then_some(depth))
    }
}
