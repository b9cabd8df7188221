//! Beside Mockito's inline mock maker, which also puts code at the start of methods.
//!
//! A breakpoint comes before that code, so a prologue must too, and the agent that changes a class last has its code
//! run first. Mockito runs a real method by calling it a second time, which is no new call.

use super::class::ArmedClass;
use super::frame_role::FrameRole;
use super::{CallStack, Engine, RuleState};
use crate::classfile::ConstantPool;
use crate::jvm::{Class, Env, JvmResult};
use crate::log;
use crate::sync::Locking;

const PACKAGE: &str = "org.mockito.";
/// What the code that Mockito adds to a method calls.
const DISPATCHER: &[u8] = b"org/mockito/internal/creation/bytebuddy/inject/MockMethodDispatcher";
const REAL_CALL: (&str, &str) = ("org.mockito.internal.creation.bytebuddy.MockMethodAdvice", "tryInvoke");
const REFLECTION: [&str; 5] =
    [PACKAGE, "java.lang.invoke.", "java.lang.reflect.", "jdk.internal.reflect.", "sun.reflect."];
/// Enough for the frames of `Instrumentation`, and that of its caller.
const RETRANSFORMING_FRAMES: usize = 4;

pub(super) fn has_mocked(class: &Class) -> JvmResult<bool> {
    let (count, bytes) = class.constant_pool()?;
    Ok(ConstantPool::parse(count, &bytes).is_ok_and(|pool| pool.texts().any(|(_, text)| text == DISPATCHER)))
}

/// Whether it is Mockito that has asked for the retransformation on this thread.
pub(super) fn is_retransforming(env: Env) -> JvmResult<bool> {
    for frame in env.current_thread().frames(RETRANSFORMING_FRAMES)? {
        if frame.method.declaring_class(env)?.name()?.starts_with(PACKAGE) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// For when Mockito's agent is known to be there. Gives true if this call has changed the order.
pub(super) fn change_classes_after_it(env: Env) -> bool {
    env.vm().change_classes_last().unwrap_or_else(|error| {
        log::warning(format_args!("Mockito's mocks may answer calls before the rules do: {error}"));
        false
    })
}

/// Of a method that has no rule.
pub(super) fn role_of(class: &str, method: &str) -> FrameRole {
    match () {
        () if (class, method) == REAL_CALL => FrameRole::RealCallOfMock,
        () if REFLECTION.iter().any(|package| class.starts_with(package)) => FrameRole::Reflection,
        () => FrameRole::Other,
    }
}

impl ArmedClass {
    /// Has the class's rules ask, of each call, whether it is Mockito's.
    pub(super) fn note_mocked(&self, env: Env) {
        let plans: Vec<_> = self.state.locked().armed.values().flat_map(|site| site.plans.clone()).collect();
        for plan in plans {
            if let Err(error) = plan.tell_rule(env, "noteMocked", "()V", &[]) {
                plan.subject.rule.note_error("may count a call of a spy twice", error);
            }
        }
    }
}

impl Engine {
    /// For compiled code that is deciding a call: whether Mockito has entered the method again to run its real code.
    pub fn is_real_call_of_mock(&self, rule: &RuleState, stack: CallStack) -> JvmResult<bool> {
        let found = self.search_callers(rule, stack, |_, caller| match caller {
            FrameRole::Reflection => None,
            other => Some(matches!(other, FrameRole::RealCallOfMock)),
        })?;
        Ok(found.unwrap_or(false))
    }
}
