//! The native methods behind `earlyret.EarlyReturn` and `earlyret.Stub`.

use std::error::Error;
use std::sync::Arc;

use super::natives::{Thrown, native};
use super::reporting::loaded_names;
use super::{Agent, RuleError, copies};
use crate::check::{self, Given, Rejection};
use crate::engine::{Origin, Threads};
use crate::jvm::{Env, Handle, JvmResult, Object};
use crate::log;
use crate::rule::{Action, Expression, Literal, ParsedRule, Rule, Target, parse_rule, parse_target_and_clauses};

/// Raised when a native method changes, so that a jar and a library of different releases say so.
const INTERFACE_VERSION: i32 = 1;
/// Raised when one is added. An older jar still works.
const INTERFACE_REVISION: i32 = 2;

pub(super) fn with_agent<'e, T: Default>(
    env: Env<'e>,
    class: Handle<'e>,
    body: impl FnOnce(&'static Agent) -> Result<T, Box<dyn Error>>,
) -> T {
    native(env, class, || Agent::running(env).map_err(Into::into).and_then(body).map_err(Thrown::Rule))
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_revision(_: Env, _: Handle) -> i32 {
    // The JVM looks in another copy than the agent only if that lacks this method, as the first release does.
    if copies::agent_elsewhere().is_some() { 1 } else { INTERFACE_REVISION }
}

/// The jar calls this first, so here it is sent to the copy of the library that is the agent.
#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_version<'e>(env: Env<'e>, class: Handle<'e>) -> i32 {
    let Some(agent) = copies::agent_elsewhere() else { return INTERFACE_VERSION };
    native(env, class, || agent.serve_jar(env, class).map_err(|error| Thrown::Rule(error.into())))
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_add<'e>(
    env: Env<'e>,
    class: Handle<'e>,
    text: Handle<'e>,
    has_value: u8,
    value: Handle<'e>,
    only_thread: Handle<'e>,
    context_loader: Handle<'e>,
) -> u64 {
    with_agent(env, class, |agent| {
        let text = text.text(env)?;
        let rule = if has_value == 0 {
            parse_rule(&text)?
        } else {
            // A live object, if there is one, takes the place of this null.
            let (target, clauses) = parse_target_and_clauses(&text)?;
            ParsedRule {
                text,
                rule: Rule {
                    target,
                    action: Action::Return(Expression::Literal(Literal::Null)),
                    clauses,
                    capitalised: Vec::new(),
                },
            }
        };
        let value = value.object(env).map(|value| value.to_global()).transpose()?;
        let given = value.map(|value| Arc::new(Given { values: vec![Some(value)], ..Given::default() }));
        let origin = Origin { given: given.into(), threads: threads_of(env, only_thread)?, ..Origin::default() };
        Ok(agent.add_from_java(env, rule, origin, context_loader.object(env))?)
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_addForTest<'e>(
    env: Env<'e>,
    class: Handle<'e>,
    text: Handle<'e>,
    test: i64,
    own_threads_only: u8,
    context_loader: Handle<'e>,
) -> u64 {
    with_agent(env, class, |agent| {
        let rule = parse_rule(&text.text(env)?)?;
        agent.runtime(env)?.test_threads(env)?;
        let threads = if own_threads_only == 0 { Threads::BesideTest(test) } else { Threads::OfTest(test) };
        Ok(agent.add_from_java(env, rule, Origin { threads, ..Origin::default() }, context_loader.object(env))?)
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_enterTest<'e>(env: Env<'e>, class: Handle<'e>, test: i64, entry: i64) {
    with_agent(env, class, |agent| Ok(agent.runtime(env)?.test_threads(env)?.enter(env, test, entry)?));
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_leaveTest<'e>(env: Env<'e>, class: Handle<'e>, entry: i64) {
    with_agent(env, class, |agent| Ok(agent.runtime(env)?.test_threads(env)?.leave(env, entry)?));
}

/// Null stands for every thread.
pub(super) fn threads_of<'e>(env: Env<'e>, only_thread: Handle<'e>) -> JvmResult<Threads> {
    only_thread.object(env).map_or(Ok(Threads::All), |thread| thread.to_weak().map(Threads::One))
}

impl Agent {
    /// Gives the rule's number.
    pub(super) fn add_from_java(
        &'static self,
        env: Env,
        rule: ParsedRule,
        origin: Origin,
        loader: Option<Object>,
    ) -> Result<u64, RuleError> {
        if let Err(rejection) = require_class(env, &rule.rule.target, loader.as_ref()) {
            return Err(RuleError::Rejected { rule: rule.text, reason: rejection.to_string() });
        }
        let state = self.add(env, rule, Origin { from_java: true, ..origin })?;
        log::info(format_args!("added {state}"));
        Ok(state.id)
    }
}

/// A test wants to hear of a misspelt class now, and not that its stub never fired.
pub(super) fn require_class(env: Env, target: &Target, loader: Option<&Object>) -> Result<(), Rejection> {
    if target.class_is_wildcard() || check::load_named(env, &target.class, loader)?.is_some() {
        return Ok(());
    }
    let loaded = loaded_names(env);
    if loaded.iter().any(|name| target.matches_class(name)) {
        return Ok(());
    }
    Err(check::why_no_class(env, target, loader, || &loaded))
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_calls<'e>(env: Env<'e>, class: Handle<'e>, id: u64) -> u64 {
    with_agent(env, class, |agent| Ok(agent.rule(id)?.totals(env, agent.engine.runtime()).calls))
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_fired<'e>(env: Env<'e>, class: Handle<'e>, id: u64) -> u64 {
    with_agent(env, class, |agent| Ok(agent.rule(id)?.totals(env, agent.engine.runtime()).fired))
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_whyNeverFired<'e>(env: Env<'e>, class: Handle<'e>, id: u64) -> Handle<'e> {
    with_agent(env, class, |agent| {
        let why = agent.rule_report(env, &*agent.rule(id)?).why_never_fired;
        Ok(why.map(|why| env.string(&why)).transpose()?.map_or(Handle::NULL, |why| why.into_result(env)))
    })
}

#[derive(Debug, thiserror::Error)]
#[error("`{rule}` failed: {reason}")]
struct Failed {
    rule: String,
    reason: String,
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_error<'e>(env: Env<'e>, class: Handle<'e>, id: u64) -> Handle<'e> {
    with_agent(env, class, |agent| {
        let state = agent.rule(id)?;
        let error = match state.error() {
            None => return Ok(Handle::NULL),
            Some((_, Some(cause))) => cause.local(env)?,
            Some((reason, None)) => {
                Thrown::Rule(Failed { rule: state.text.clone(), reason }.into()).exception(env, class)?
            }
        };
        Ok(error.into_result(env))
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_remove<'e>(env: Env<'e>, class: Handle<'e>, id: u64) {
    with_agent(env, class, |agent| {
        let state = agent.remove(env, id)?;
        log::info(format_args!("removed {state}"));
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_release<'e>(env: Env<'e>, class: Handle<'e>, id: u64) {
    with_agent(env, class, |agent| {
        agent.rule(id)?.forget_cause();
        agent.registry.archive(id);
        Ok(())
    });
}
