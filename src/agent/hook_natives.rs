//! The native methods that compiled rules call: see `Earlyret0Natives.java`.

use std::sync::{Arc, Once};

use super::clock_api::current_time_millis;
use super::deadlines::{await_release, late, look_soon, may_end_here, scan_soon};
use super::stub_natives::{answer_failed, inherits, rebox};
use super::watch_natives::{field_value, fields_of, has_plain_to_string, offer_line};
use super::{AGENT, Agent};
use crate::engine::{CallStack, FIRST_WITH_VIRTUAL_THREADS, ProxyBelow, RuleState, Runtime, as_agent};
use crate::jvm::{Env, Handle, JvmResult, NativeMethod, call_packed, catch_panic};
use crate::log;
use crate::signature::JavaType;

impl Agent {
    /// Defines the hook's classes on first use.
    pub(super) fn runtime(&self, env: Env) -> JvmResult<&Runtime> {
        // SAFETY: the function has the descriptor's signature.
        self.engine.define_runtime(env, unsafe { NativeMethod::new("register", "(Ljava/lang/Class;)Z", register as _) })
    }
}

extern "system" fn register<'e>(env: Env<'e>, _binder: Handle, natives: Handle<'e>) -> bool {
    let bind = || {
        let class = natives.class(env.with_room(0))?;
        if class.name()? == "java.lang.System" {
            // SAFETY: the function has the descriptor's signature.
            let clock = unsafe { NativeMethod::new("currentTimeMillis", "()J", current_time_millis as _) };
            return class.register_natives(&[clock]);
        }
        let lane = JavaType::class(&class.name()?.replace("Natives", "Lane")).descriptor();
        const INVOKE: &str = "(Ljava/lang/Class;Ljava/lang/Object;JC[J[Ljava/lang/Object;Z)Ljava/lang/Object;";
        const READ: &str = "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/Object;";
        // SAFETY: each function has its descriptor's signature.
        class.register_natives(&unsafe {
            [
                NativeMethod::new("fieldOffset", "(Ljava/lang/Class;Ljava/lang/String;)J", field_offset as _),
                NativeMethod::new("hasVirtualThreads", "()Z", has_virtual_threads as _),
                NativeMethod::new("lane", format!("(){lane}"), claim_lane as _),
                NativeMethod::new("hasExpired", "(J)Z", has_expired as _),
                NativeMethod::new("spent", "(J)V", spent as _),
                NativeMethod::new("conditionFailed", "(JLjava/lang/Throwable;)V", condition_failed as _),
                NativeMethod::new("valueFailed", "(JLjava/lang/Throwable;)V", value_failed as _),
                NativeMethod::new("answerFailed", "(JLjava/lang/Object;Ljava/lang/Class;Z)V", answer_failed as _),
                NativeMethod::new("rebox", "(Ljava/lang/Object;Ljava/lang/Class;)Ljava/lang/Object;", rebox as _),
                NativeMethod::new("inherits", "(Ljava/lang/Class;J)Z", inherits as _),
                NativeMethod::new("hasCaller", "(J)Z", has_caller as _),
                NativeMethod::new("isOutermost", "(J)Z", is_outermost as _),
                NativeMethod::new("isUnwinding", "(Ljava/lang/Object;)Z", is_unwinding as _),
                NativeMethod::new("isSuperCall", "(JLjava/lang/Object;)Z", is_super_call as _),
                NativeMethod::new("proxyBelow", "(J)I", proxy_below as _),
                NativeMethod::new("isRealCallOfMock", "(J)Z", is_real_call_of_mock as _),
                NativeMethod::new("anchor", "(I)[Ljava/lang/Object;", anchor as _),
                NativeMethod::new("scanSoon", "()V", scan_soon as _),
                NativeMethod::new("late", "(Ljava/lang/Object;JJJLjava/lang/Thread;Ljava/lang/Error;)V", late as _),
                NativeMethod::new("lookSoon", "(J)V", look_soon as _),
                NativeMethod::new("mayEndHere", "(JZI)Z", may_end_here as _),
                NativeMethod::new("awaitRelease", "(Z)V", await_release as _),
                NativeMethod::new("offerLine", "(JLjava/lang/String;)Z", offer_line as _),
                NativeMethod::new("fieldsOf", "(Ljava/lang/Class;)[Ljava/lang/Object;", fields_of as _),
                NativeMethod::new("fieldValue", "(Ljava/lang/Object;JC)Ljava/lang/Object;", field_value as _),
                NativeMethod::new("hasPlainToString", "(Ljava/lang/Class;)Z", has_plain_to_string as _),
                NativeMethod::new("read", READ, read as _),
                NativeMethod::new("invoke", INVOKE, invoke as _),
            ]
        })
    };
    catch_panic(bind).is_some_and(|bound| bound.is_ok())
}

/// `None` after a panic, or for a rule that was removed long ago.
pub(super) fn with_rule<T>(id: u64, work: impl FnOnce(&'static Agent, Arc<RuleState>) -> T) -> Option<T> {
    catch_panic(|| AGENT.get().and_then(|agent| Some(work(agent, agent.registry.rule(id)?)))).flatten()
}

/// Asks a question of the thread's stack. If that fails, the rule lets the call go.
fn decide<T: Copy>(env: Env, id: u64, if_unknown: T, ask: impl FnOnce(&RuleState, CallStack) -> JvmResult<T>) -> T {
    let answer = |agent: &Agent, rule: Arc<RuleState>| {
        let Some(runtime) = agent.engine.runtime() else { return if_unknown };
        ask(&rule, CallStack::new(env, runtime)).unwrap_or_else(|error| {
            error.halt_if_vm_is_dead();
            rule.note_error(NOT_EVALUATED, error);
            if_unknown
        })
    };
    with_rule(id, answer).unwrap_or(if_unknown)
}

const NOT_EVALUATED: &str = "could not be evaluated, so the real method ran";

/// It runs as the hook's classes are initialised, and an exception makes that fail.
extern "system" fn field_offset<'e>(env: Env<'e>, _: Handle, owner: Handle<'e>, name: Handle<'e>) -> i64 {
    let find = || {
        let [Some(owner), Some(name)] = [owner, name].map(|each| each.object(env.with_room(0))) else { return None };
        let (owner, name) = (owner.into_class().ok()?, name.text().ok()?);
        Some(owner.field_offset(owner.fields_named(&name).ok()?.first()?).ok()?.1)
    };
    catch_panic(find).flatten().unwrap_or_else(|| {
        env.throw_error("a field that the hook needs is missing from this JDK");
        0
    })
}

extern "system" fn has_virtual_threads(env: Env, _: Handle) -> bool {
    env.vm().jdk_version() >= FIRST_WITH_VIRTUAL_THREADS
}

extern "system" fn claim_lane<'e>(env: Env<'e>, _: Handle) -> Handle<'e> {
    static LOGGED: Once = Once::new();
    let claim = || {
        let engine = &AGENT.get()?.engine;
        let lane = engine.lanes.claim(env, engine.runtime()?).inspect_err(|error| {
            LOGGED.call_once(|| log::error(format_args!("a thread's first call went past its rules: {error}")));
        });
        Some(lane.ok()??.into_result(env))
    };
    catch_panic(claim).flatten().unwrap_or_default()
}

extern "system" fn has_expired(_: Env, _: Handle, id: u64) -> bool {
    with_rule(id, |_, rule| rule.has_expired()).unwrap_or(true)
}

extern "system" fn spent(_: Env, _: Handle, id: u64) {
    with_rule(id, |agent, rule| {
        rule.end(crate::engine::Ending::Spent);
        agent.wake_disarmer();
    });
}

fn note_thrown(env: Env, id: u64, what_happened: &str, cause: Handle) {
    with_rule(id, |_, rule| {
        // A hot method could fail a million times a second.
        if let Some(cause) = cause.object(env.with_room(0)).filter(|_| !rule.has_error()) {
            as_agent(|| rule.note_thrown(what_happened, &cause));
        }
    });
}

extern "system" fn condition_failed<'e>(env: Env<'e>, _: Handle, id: u64, cause: Handle<'e>) {
    note_thrown(env, id, "has a comparison that could not be evaluated, and so was false", cause);
}

extern "system" fn value_failed<'e>(env: Env<'e>, _: Handle, id: u64, cause: Handle<'e>) {
    let what_happened = match with_rule(id, |_, rule| rule.rule.clauses.timeout).flatten() {
        Some(_) => "could not give its value, so the call that it had ended threw IllegalStateException",
        None => "could not give its value, so the real method ran",
    };
    note_thrown(env, id, what_happened, cause);
}

extern "system" fn has_caller(env: Env, _: Handle, id: u64) -> bool {
    decide(env, id, false, RuleState::has_caller)
}

extern "system" fn is_outermost(env: Env, _: Handle, id: u64) -> bool {
    decide(env, id, false, RuleState::is_outermost)
}

extern "system" fn is_unwinding<'e>(env: Env<'e>, _: Handle, thrown: Handle<'e>) -> bool {
    catch_panic(|| Some(AGENT.get()?.unsticker.has_thrown(&thrown.object(env)?))) == Some(Some(true))
}

extern "system" fn is_super_call<'e>(env: Env<'e>, _: Handle, id: u64, receiver: Handle<'e>) -> bool {
    decide(env, id, true, |rule, stack| rule.super_callers.made_call(stack, receiver.object(env)))
}

extern "system" fn proxy_below(env: Env, _: Handle, id: u64) -> i32 {
    let Some(agent) = AGENT.get() else { return ProxyBelow::None as i32 };
    decide(env, id, ProxyBelow::HandingOn, |rule, stack| agent.engine.proxy_below(rule, stack)) as i32
}

extern "system" fn is_real_call_of_mock(env: Env, _: Handle, id: u64) -> bool {
    AGENT.get().is_some_and(|agent| decide(env, id, true, |rule, stack| agent.engine.is_real_call_of_mock(rule, stack)))
}

extern "system" fn anchor<'e>(env: Env<'e>, _: Handle, site: i32) -> Handle<'e> {
    catch_panic(|| Some(AGENT.get()?.engine.anchor(env, site)?.into_result(env))).flatten().unwrap_or_default()
}

extern "system" fn read<'e>(
    env: Env<'e>,
    _: Handle,
    owner: Handle<'e>,
    name: Handle<'e>,
    holder: Handle<'e>,
) -> Handle<'e> {
    let find = || {
        let [Some(owner), Some(name), holder] = [owner, name, holder].map(|each| each.object(env.with_room(0))) else {
            return None;
        };
        let (owner, name) = (owner.into_class().ok()?, name.text().ok()?);
        let value = holder.map_or_else(|| owner.read_static(&name), |holder| owner.read_named(&name, &holder));
        Some(value.ok()?.into_object().map(|object| object.into_result(env)).unwrap_or_default())
    };
    catch_panic(find).flatten().unwrap_or_else(|| {
        env.throw_error("the field cannot be read");
        Handle::default()
    })
}

extern "system" fn invoke<'e>(
    env: Env<'e>,
    _: Handle,
    owner: Handle<'e>,
    receiver: Handle<'e>,
    method: i64,
    returns: u16,
    primitives: Handle<'e>,
    references: Handle<'e>,
    is_exact: u8,
) -> Handle<'e> {
    let call = || {
        let returns = Some(char::from(returns as u8)).filter(|&letter| letter != 'N').map(JavaType::of_kind_letter);
        // SAFETY: only the hook comes here, with a method and arguments that it or the checker has matched.
        unsafe { call_packed(env, [owner, receiver, primitives, references], method, returns.as_ref(), is_exact != 0) }
    };
    catch_panic(call).unwrap_or_default()
}
