//! Tells a compiled rule what has been learnt of its method since it was compiled.

use super::plan::Plan;
use crate::jvm::{Env, JvmResult, Value};

impl Plan {
    /// Calls a method of the hook's `Rule` on the compiled rule, unless that has been collected.
    pub(super) fn tell_rule(&self, env: Env, method: &str, descriptor: &str, arguments: &[Value]) -> JvmResult<()> {
        let Some(mut rule) = self.object.upgrade(env) else { return Ok(()) };
        if self.is_stub {
            rule = rule.class().read_named("rule", &rule)?.non_null()?;
        }
        rule.class().method(method, descriptor, false)?.call_on(&rule, arguments).map(drop)
    }
}
