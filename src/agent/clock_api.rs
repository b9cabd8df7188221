//! The native methods behind `earlyret.FakeClock`.

use super::AGENT;
use super::java_api::with_agent;
use crate::clock::{ClockSpec, Setting};
use crate::engine::resolve_clock;
use crate::jvm::{Env, Handle, catch_panic};

/// Gives 1 if it is frozen, the milliseconds and the nanoseconds.
#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_readClock<'e>(env: Env<'e>, class: Handle<'e>, spec: Handle<'e>) -> Handle<'e> {
    with_agent(env, class, |_| {
        let Setting { is_frozen, millis, nanos } = resolve_clock(env, &spec.text(env)?.parse::<ClockSpec>()?)?;
        Ok(env.long_array(&[is_frozen.into(), millis, nanos.into()])?.into_result(env))
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_overrideClock<'e>(
    env: Env<'e>,
    class: Handle<'e>,
    is_frozen: u8,
    millis: i64,
    nanos: i32,
) {
    let setting = Setting { is_frozen: is_frozen != 0, millis, nanos };
    with_agent(env, class, |agent| Ok(agent.engine.clock.override_with(env, agent.runtime(env)?, Some(setting))?));
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_restoreClock<'e>(env: Env<'e>, class: Handle<'e>) {
    with_agent(env, class, |agent| Ok(agent.engine.clock.override_with(env, agent.runtime(env)?, None)?));
}

/// The jar's own call of `currentTimeMillis` is moved like any other.
#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_realMillis(_: Env, _: Handle) -> i64 {
    Setting::REAL.now()
}

/// Stands in for the JVM's own `System.currentTimeMillis`, once a test's running frames need that.
pub(super) extern "system" fn current_time_millis(env: Env, _: Handle) -> i64 {
    let for_caller = catch_panic(|| Some(AGENT.get()?.engine.clock.millis_for_caller(env)));
    for_caller.flatten().unwrap_or_else(|| Setting::REAL.now())
}
