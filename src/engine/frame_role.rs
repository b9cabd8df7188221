//! What the frames under a call mean to a rule that must tell a new call from one that is being handed on.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::{CallStack, Engine, RuleState, mockito, proxy};
use crate::jvm::{Class, JvmResult, MethodId};
use crate::sync::Locking;

/// The stack is read so many frames at a time, since each costs about half a microsecond, and no further.
const STEPS: [usize; 5] = [6, 10, 16, 32, 64];
/// The native method, the hook's two that lead to it, and the compiled `decide`.
const HOOK_FRAMES: usize = 4;
pub(super) const MAX_REMEMBERED_FRAMES: usize = 1 << 16;

#[derive(Clone)]
pub(super) enum FrameRole {
    /// The agent's, in which a rule is at work on a call.
    Hook,
    /// A method that has the rule.
    Covered(Arc<CoveredMethod>),
    /// Where Mockito calls a real method.
    RealCallOfMock,
    /// On the way from there to that method.
    Reflection,
    Other,
}

pub(super) struct CoveredMethod {
    name: String,
    parameter_count: usize,
    pub is_of_proxy: bool,
}

impl CoveredMethod {
    /// Their types may differ, with a bridge method between them.
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        self.name == other.name && self.parameter_count == other.parameter_count
    }
}

/// For one rule, the role of each method that it has met on a stack.
#[derive(Default)]
pub(super) struct FrameRoles(Mutex<HashMap<MethodId, FrameRole>>);

impl FrameRoles {
    pub fn forget(&self) {
        self.0.locked().clear();
    }
}

impl Engine {
    /// Shows `settle` the role of the method that is asking its rules and that of each caller, until it has an answer.
    pub(super) fn search_callers<T>(
        &self,
        rule: &RuleState,
        stack: CallStack,
        mut settle: impl FnMut(&FrameRole, &FrameRole) -> Option<T>,
    ) -> JvmResult<Option<T>> {
        let (mut depth, mut called) = (HOOK_FRAMES, None);
        for step in STEPS {
            // From the last frame that is known to be there.
            let frames = stack.env.current_thread().frames_from(depth - 1, step + 1)?;
            for frame in frames.iter().skip(1) {
                match (self.role(rule, stack, frame.method)?, &called) {
                    (FrameRole::Hook, None) => {}
                    (role, None) => called = Some(role),
                    (caller, Some(called)) => {
                        if let Some(answer) = settle(called, &caller) {
                            return Ok(Some(answer));
                        }
                    }
                }
            }
            if frames.len() <= step {
                break;
            }
            depth += step;
        }
        Ok(None)
    }

    fn role(&self, rule: &RuleState, stack: CallStack, method: MethodId) -> JvmResult<FrameRole> {
        let roles = &rule.frame_roles().0;
        if let Some(known) = roles.locked().get(&method) {
            return Ok(known.clone());
        }
        let role = self.find_role(rule, stack, method)?;
        let mut known = roles.locked();
        if known.len() >= MAX_REMEMBERED_FRAMES {
            known.clear();
        }
        known.insert(method, role.clone());
        Ok(role)
    }

    fn find_role(&self, rule: &RuleState, stack: CallStack, method: MethodId) -> JvmResult<FrameRole> {
        let env = stack.env;
        if stack.runtime.is_hook_method(env, method)? {
            return Ok(FrameRole::Hook);
        }
        let (class, method) = (method.declaring_class(env)?, method.current_version(env)?.describe(env)?);
        if self.has_rule_on(rule, &class, method.id) {
            return Ok(FrameRole::Covered(Arc::new(CoveredMethod {
                parameter_count: method.descriptor.parameters.len(),
                name: method.name,
                is_of_proxy: proxy::is_proxy(&class)?,
            })));
        }
        Ok(mockito::role_of(&class.name()?, &method.name))
    }

    fn has_rule_on(&self, rule: &RuleState, class: &Class, method: MethodId) -> bool {
        self.armed_class(class).is_some_and(|armed| {
            let state = armed.state.locked();
            let sites = state.armed.values().filter(|site| site.method.id == method);
            sites.flat_map(|site| &site.plans).any(|plan| plan.subject.rule.id == rule.id)
        })
    }
}
