//! `earlyret unstick` and `EarlyReturn.unstick`.

use std::time::Duration;

use super::Agent;
use super::java_api::with_agent;
use crate::control::message::{Freed, UnstickRequest};
use crate::control::server::Client;
use crate::jvm::{Env, Handle, JvmError, Thread};
use crate::log;
use crate::rule::{Glob, SyntaxError, parse_rule};
use crate::sync::Locking;
use crate::unstick::{Order, ThreadSelector, UnstickError};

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

/// How hard, and for how long, to try.
struct Terms<'a> {
    skip_finally: bool,
    timeout_ms: u64,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl Agent {
    pub(super) fn unstick_named(
        &'static self,
        env: Env,
        request: &UnstickRequest,
        client: &Client,
    ) -> Result<Freed, RequestError> {
        let &UnstickRequest { skip_finally, timeout_ms, .. } = request;
        let terms = Terms { skip_finally, timeout_ms, is_cancelled: &|| client.has_left() };
        self.unstick(env, ThreadSelector::Named(request.thread.as_deref().map(Glob::new)), &request.rule, terms)
    }

    fn unstick<'e>(
        &'static self,
        env: Env<'e>,
        selector: ThreadSelector<'_, 'e>,
        rule: &str,
        terms: Terms,
    ) -> Result<Freed, RequestError> {
        if !self.options.locked().unstick {
            return Err(RequestError::NoOption);
        }
        let (typed, Terms { skip_finally, timeout_ms, is_cancelled }) = (parse_rule(rule)?, terms);
        let order = Order {
            rule: &typed.rule,
            selector,
            skip_finally,
            timeout: Duration::from_millis(timeout_ms),
            is_cancelled,
        };
        let log_failure = |error: &UnstickError| match error {
            UnstickError::NotFreed { under_way: true, .. } => log::changes([format!("`{}`: {error}", typed.text)]),
            _ => log::info(format_args!("refused to unstick `{}`: {error}", typed.text)),
        };
        let runtime = self.runtime(env).map_err(UnstickError::from)?;
        Ok(self.unsticker.unstick(env, runtime, &order).inspect_err(log_failure)?)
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
        let rule = rule.text(env)?;
        let terms = Terms { skip_finally: skip_finally != 0, timeout_ms, is_cancelled: &|| false };
        agent.unstick(env, ThreadSelector::Thread(&thread), &rule, terms)?;
        Ok(())
    });
}
