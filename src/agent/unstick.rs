//! `earlyret unstick` and `EarlyReturn.unstick`.

use std::fmt::Display;
use std::time::Duration;

use super::Agent;
use super::change::Command;
use super::java_api::with_agent;
use crate::control::message::{Attempt, Freed, Reply, UnstickEachRequest, UnstickRequest};
use crate::control::server::Handled;
use crate::jvm::{Env, Handle, JvmError, OpenJ9Limit, Thread};
use crate::log;
use crate::rule::{SyntaxError, parse_rule};
use crate::sync::Locking;
use crate::unstick::{Order, Outcome, ThreadSelector, UnstickError};

#[derive(Debug, thiserror::Error)]
pub(super) enum RequestError {
    #[error(
        "this JVM cannot unstick: the agent's `unstick` option must be given at start, \
         as in -agentpath:LIBRARY=unstick or `earlyret run --unstick`"
    )]
    NoOption,
    #[error(transparent)]
    OpenJ9(#[from] OpenJ9Limit),
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error(transparent)]
    Unstick(#[from] UnstickError),
}

impl Command<'_> {
    pub(super) fn unstick_one(self, unstick: UnstickRequest) -> Handled {
        let outcome = self.unstick(&UnstickEachRequest { unstick, all: false, close_socket: false })?.pop();
        let Outcome { thread, method, result, .. } = outcome.ok_or(JvmError::Unexpected("a thread"))?;
        result?;
        Ok(Some(Reply::Freed(Freed { thread: thread.name, method })))
    }

    pub(super) fn unstick_each(self, request: &UnstickEachRequest) -> Handled {
        let attempt = |Outcome { thread, method, closed_socket, result }| {
            let error = result.err().map(|not_freed| not_freed.to_string());
            Attempt { thread: thread.name, id: thread.id, method, closed_socket, error }
        };
        Ok(Some(Reply::Attempts(self.unstick(request)?.into_iter().map(attempt).collect())))
    }

    fn unstick(self, request: &UnstickEachRequest) -> Result<Vec<Outcome>, RequestError> {
        let UnstickEachRequest { unstick, all, close_socket } = request;
        self.agent.require_unstick()?;
        let (parsed, log_prefix) = (parse_rule(&unstick.rule)?, self.log_line(None, false, None, String::new()));
        let order = Order {
            rule: &parsed.rule,
            selector: ThreadSelector::Matching(unstick.thread.as_deref()),
            all: *all,
            skip_finally: unstick.skip_finally,
            close_socket: *close_socket,
            timeout: Duration::from_millis(unstick.timeout_ms),
            is_cancelled: &|| self.client.has_left(),
            log_prefix: &log_prefix,
        };
        let outcomes = self.agent.unstick(self.env, &order, &parsed.text)?;
        let line = |Outcome { thread, closed_socket, .. }: &Outcome| {
            let closed = closed_socket.as_ref().map(|socket| format!("closed {socket} and ")).unwrap_or_default();
            format!("{log_prefix}{closed}ended a call on thread \"{}\" with `{}`", thread.name, unstick.rule)
        };
        log::changes(outcomes.iter().filter(|outcome| outcome.result.is_ok()).map(line));
        Ok(outcomes)
    }
}

impl Agent {
    fn require_unstick(&self) -> Result<(), RequestError> {
        self.vm.kind().rule_out(OpenJ9Limit::Unstick)?;
        if self.options.locked().unstick { Ok(()) } else { Err(RequestError::NoOption) }
    }

    /// Logs what has failed.
    fn unstick<'e>(
        &'static self,
        env: Env<'e>,
        order: &Order<'_, 'e>,
        text: &str,
    ) -> Result<Vec<Outcome>, UnstickError> {
        let log_refusal = |why: &dyn Display| log::info(format_args!("refused to unstick `{text}`: {why}"));
        let outcomes =
            self.unsticker.unstick(env, self.runtime(env)?, order).inspect_err(|error| log_refusal(error))?;
        let failures = outcomes.iter().filter_map(|outcome| outcome.result.as_ref().err());
        let (changed, untouched): (Vec<_>, Vec<_>) =
            failures.partition(|it| it.under_way || it.closed_socket.is_some());
        untouched.into_iter().for_each(|failure| log_refusal(failure));
        if !changed.is_empty() {
            log::changes(changed.into_iter().map(|failure| format!("{}`{text}`: {failure}", order.log_prefix)));
        }
        Ok(outcomes)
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
        agent.require_unstick()?;
        let parsed = parse_rule(&rule.text(env)?)?;
        let order = Order {
            rule: &parsed.rule,
            selector: ThreadSelector::Thread(&thread),
            all: false,
            skip_finally: skip_finally != 0,
            close_socket: false,
            timeout: Duration::from_millis(timeout_ms),
            is_cancelled: &|| false,
            log_prefix: "",
        };
        Ok(agent.unstick(env, &order, &parsed.text)?.into_iter().try_for_each(|outcome| outcome.result)?)
    });
}
