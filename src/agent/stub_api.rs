//! The native methods behind `EarlyReturn.on` and `earlyret.Stubbing`.

use std::sync::Arc;

use super::RuleError;
use super::java_api::{require_class, threads_of, with_agent};
use crate::check::{self, Catalog, Checker, Given, Rejection};
use crate::engine::Origin;
use crate::jvm::{Env, Handle, JvmError, JvmResult, Object, WeakClass};
use crate::rule::{
    Action, Clauses, Expression, Literal, Moment, ParsedRule, Rule, Target, parse_caller, parse_condition,
    parse_target_and_clauses,
};

#[derive(Debug, thiserror::Error)]
#[error(
    "a stub acts as the method is called, so it takes no `on`, `at`, `do` or `timeout`; \
    use answers(...) with call.proceed(), or EarlyReturn.force"
)]
struct BeyondEntry;

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_addStub<'e>(
    env: Env<'e>,
    class: Handle<'e>,
    target: Handle<'e>,
    conditions: Handle<'e>,
    times: u64,
    caller: Handle<'e>,
    action: i32,
    values: Handle<'e>,
    instance: Handle<'e>,
    only_thread: Handle<'e>,
    recorder: Handle<'e>,
    loader: Handle<'e>,
    is_for_one_loader: u8,
) -> u64 {
    with_agent(env, class, |agent| {
        let (target, mut clauses) = parse_target_and_clauses(&target.text(env)?)?;
        if clauses.moment != Moment::Entry || !clauses.statements.is_empty() || clauses.timeout.is_some() {
            return Err(BeyondEntry.into());
        }
        let mut all = Vec::from_iter(clauses.when.take());
        for text in read_array(env, conditions, |text| text.map(|text| text.text()).transpose())?.iter().flatten() {
            all.push(parse_condition(text)?);
        }
        clauses.when = if all.len() > 1 { Some(Expression::All(all)) } else { all.pop() };
        clauses.times = Some(times).filter(|&times| times > 0).or(clauses.times);
        if let Some(caller) = caller.object(env) {
            clauses.caller = Some(parse_caller(&caller.text()?)?);
        }

        let keep = |object: Option<Object>| object.map(|object| object.to_global()).transpose();
        let [instance, recorder] = [keep(instance.object(env))?, keep(recorder.object(env))?];
        let loader = loader.object(env);
        let only_copy = (is_for_one_loader != 0).then(|| check::load_named(env, &target.class, loader.as_ref()));
        let only_copy = only_copy.transpose()?.flatten().as_ref().map(WeakClass::new).transpose()?;
        let given = Given { values: read_array(env, values, keep)?, instance, recorder, only_copy };
        let rule = Rule { target, action: action_of(action, &given)?, clauses, capitalised: Vec::new() };
        let text = rule.without_action();
        if let Err(rejection) = check_before_callers(env, &rule, &given, loader.as_ref()) {
            return Err(RuleError::Rejected { rule: text, reason: rejection.to_string() }.into());
        }
        let (given, threads) = (Some(Arc::new(given)).into(), threads_of(env, only_thread)?);
        Ok(agent.add_from_java(
            env,
            ParsedRule { text, rule },
            Origin { given, threads, ..Origin::default() },
            loader,
        )?)
    })
}

/// As `Stubbing` numbers them. The given values take the place of this null, and an answer runs after its `proceed`.
fn action_of(number: i32, given: &Given) -> JvmResult<Action> {
    let null = Expression::Literal(Literal::Null);
    match number {
        0 if given.values.is_empty() => Ok(Action::Void),
        0 => Ok(Action::Return(null)),
        1 => Ok(Action::Throw(null)),
        2 => Ok(Action::Proceed),
        3 => Ok(Action::Continue),
        _ => Err(JvmError::Unexpected("a stub's action")),
    }
}

/// A rule with `in` is checked as its callers are linked, but a test wants to hear of a mistake at its own line.
fn check_before_callers(env: Env, rule: &Rule, given: &Given, loader: Option<&Object>) -> Result<(), Rejection> {
    let Some(caller) = &rule.clauses.caller else { return Ok(()) };
    let readings = Vec::from_iter(caller.targets().into_iter().filter(|reading| !reading.class_is_wildcard()));
    let is_found = |reading: &Target| matches!(check::load_named(env, &reading.class, loader), Ok(Some(_)));
    if !caller.is_wildcard() && !readings.iter().any(is_found) {
        let among_loaded = readings.iter().map(|reading| require_class(env, reading, loader));
        among_loaded.reduce(|first, other| other.or(first)).unwrap_or(Ok(()))?;
    }
    if rule.target.is_wildcard() {
        return Ok(());
    }
    let Some(class) = check::load_named(env, &rule.target.class, loader)? else { return Ok(()) };
    // A condition may use names that only a caller has in reach.
    let rule = Rule { clauses: Clauses::default(), ..rule.clone() };
    Checker { catalog: &Catalog::default(), rule: &rule, given: Some(given) }.require_fitting_callee(&class)
}

fn read_array<'e, T>(
    env: Env<'e>,
    array: Handle<'e>,
    read: impl Fn(Option<Object<'e>>) -> JvmResult<T>,
) -> JvmResult<Vec<T>> {
    let array = array.object(env).ok_or(JvmError::Unexpected("an array"))?;
    (0..array.array_length()?.unwrap_or(0)).map(|index| read(array.element(index)?.into_object())).collect()
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_targetIn<'e>(
    env: Env<'e>,
    class: Handle<'e>,
    owner: Handle<'e>,
    method: Handle<'e>,
    parameters: Handle<'e>,
) -> Handle<'e> {
    with_agent(env, class, |_| {
        let type_of = |each: Option<Object>| each.ok_or(JvmError::Unexpected("a class"))?.into_class()?.java_type();
        let parameters = read_array(env, parameters, type_of)?;
        let target = check::target_in(&owner.class(env)?, method.text(env)?, parameters)?;
        Ok(env.string(&target.to_string())?.into_result(env))
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_targetOfSample<'e>(
    env: Env<'e>,
    class: Handle<'e>,
    sample: Handle<'e>,
) -> Handle<'e> {
    with_agent(env, class, |_| {
        let target = check::target_of_sample(&sample.class(env)?)?;
        Ok(env.string(&target.to_string())?.into_result(env))
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_text<'e>(env: Env<'e>, class: Handle<'e>, id: u64) -> Handle<'e> {
    with_agent(env, class, |agent| Ok(env.string(&agent.rule(id)?.text)?.into_result(env)))
}
