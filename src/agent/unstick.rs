//! `earlyret unstick` and `EarlyReturn.unstick`.

use std::time::Duration;

use super::Agent;
use super::java_api::with_agent;
use crate::control::message::{Freed, UnstickRequest};
use crate::engine::unstick::{self, Order, UnstickError, Whom};
use crate::jvm::{Env, Handle, JvmError, Thread};
use crate::log;
use crate::rule::{Glob, SyntaxError, parse_rule};
use crate::sync::Locking;

#[derive(Debug, thiserror::Error)]
pub(super) enum RequestError {
    #[error(
        "this JVM cannot unstick: the agent's `unstick` option must be given at start, \
         as in -agentpath:/path/to/libearlyret.so=unstick or `earlyret run --unstick`"
    )]
    NoOption,
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error(transparent)]
    Unstick(#[from] UnstickError),
}

impl Agent {
    pub(super) fn unstick_named(&self, env: Env, request: &UnstickRequest) -> Result<Freed, RequestError> {
        let whom = Whom::Named(request.thread.as_deref().map(Glob::new));
        self.unstick(env, whom, &request.rule, request.skip_finally, request.timeout_ms)
    }

    fn unstick<'e>(
        &self,
        env: Env<'e>,
        whom: Whom<'_, 'e>,
        rule: &str,
        skip_finally: bool,
        timeout_ms: u64,
    ) -> Result<Freed, RequestError> {
        if !self.options.locked().unstick {
            return Err(RequestError::NoOption);
        }
        let typed = parse_rule(rule)?;
        let order = Order { rule: &typed.rule, whom, skip_finally, timeout: Duration::from_millis(timeout_ms) };
        let refused = |error: &UnstickError| log::info(format_args!("refused to unstick `{}`: {error}", typed.text));
        Ok(unstick::unstick(env, &order).inspect_err(refused)?)
    }
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_unstick<'e>(
    env: Env<'e>,
    class: Handle<'e>,
    thread: Handle<'e>,
    rule: Handle<'e>,
    skip_finally: u8,
    timeout_ms: u64,
) {
    with_agent(env, class, |agent| {
        let thread = Thread::new(thread.object(env).ok_or(JvmError::Unexpected("a thread"))?);
        let rule = rule.object(env).ok_or(JvmError::Unexpected("a rule"))?.text()?;
        agent.unstick(env, Whom::Thread(&thread), &rule, skip_finally != 0, timeout_ms)?;
        Ok(())
    });
}
