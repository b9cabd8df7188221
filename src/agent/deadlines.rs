//! Starts what ends late calls, and has the native methods by which the hook reaches it.

use std::time::Duration;

use super::hook_natives::with_rule;
use super::{AGENT, Agent};
use crate::deadline::{Deadlines, LateCall};
use crate::engine::{as_agent, is_in_agent};
use crate::jvm::{Capability, Env, Handle, JvmError, JvmResult, catch_panic};

/// A record is held for about as long as it takes to suspend its thread.
const WHILE_HELD: Duration = Duration::from_micros(50);

impl Agent {
    /// For a rule with a `timeout` that is about to be armed.
    pub(super) fn prepare_deadlines(&'static self, env: Env) -> JvmResult<()> {
        let runtime = self.runtime(env)?;
        self.vm.add_capabilities(&[Capability::SignalThread])?;
        self.deadlines.get_or_init(|| Deadlines::new(self.vm, &self.engine, runtime)).set_has_rules(true);
        Ok(())
    }

    pub(super) fn update_deadlines(&'static self) {
        if let Some(deadlines) = self.deadlines.get() {
            let rules = self.registry.rules();
            deadlines.set_has_rules(rules.iter().any(|it| it.rule.clauses.timeout.is_some() && it.ending().is_none()));
        }
    }
}

fn with_deadlines<T>(work: impl FnOnce(&'static Deadlines) -> T) -> Option<T> {
    catch_panic(|| AGENT.get()?.deadlines.get().map(work)).flatten()
}

pub(super) extern "system" fn scan_soon(_: Env, _: Handle) {
    with_deadlines(Deadlines::scan_soon);
}

pub(super) extern "system" fn late<'e>(
    env: Env<'e>,
    _: Handle,
    record: Handle<'e>,
    id: i64,
    rule: u64,
    method: i64,
    thread: Handle<'e>,
    error: Handle<'e>,
) {
    with_rule(rule, |agent, rule| {
        let enter = |deadlines: &'static Deadlines| {
            let [record, thread, error] =
                [record, thread, error].map(|each| each.object(env).ok_or(JvmError::Unexpected("a late call")));
            let record = deadlines.runtime.timed_call(&record?, id)?;
            LateCall::new(id, rule.clone(), record, method, [thread?, error?]).map(|call| deadlines.enter(call))
        };
        if let Some(Err(error)) = agent.deadlines.get().map(enter) {
            rule.note_error("could not end a late call", error);
        }
    });
}

pub(super) extern "system" fn look_soon(_: Env, _: Handle, id: i64) {
    with_deadlines(|deadlines| deadlines.look_soon(id));
}

/// A failure here is met by the next look too, which reports it.
pub(super) extern "system" fn may_end_here(env: Env, _: Handle, id: i64, is_at_entry: u8, visits: u32) -> bool {
    let ask = |deadlines: &Deadlines| deadlines.may_end_at_checkpoint(env.with_room(0), id, is_at_entry != 0, visits);
    !is_in_agent() && with_deadlines(|deadlines| as_agent(|| ask(deadlines))) == Some(Ok(true))
}

pub(super) extern "system" fn await_release(_: Env, _: Handle, is_held: u8) {
    if is_held != 0 {
        std::thread::sleep(WHILE_HELD);
    }
}
