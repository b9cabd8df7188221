//! The hook's objects for `timeout`.

use std::time::Duration;

use super::Runtime;
use crate::engine::Arming;
use crate::jvm::{Callable, Env, Global, GlobalClass, JdkMethod, JvmResult, Object, Thread, Value};
use crate::sync::get_or_try_init;

pub(super) struct TimerClasses {
    timer: GlobalClass,
    new_timer: Callable,
    scan: Callable,
    forced_to_return: Callable,
    clear_interrupt: Callable,
    is_late: Callable,
    forget_visits: Callable,
    error_to_throw: Callable,
    inner_calls: Callable,
    abandon: Callable,
    hold: Callable,
    disturb: Callable,
    release: Callable,
}

/// The hook's record of a late call. Once that call has ended, the record answers no more to its id.
pub struct TimedCall {
    classes: &'static TimerClasses,
    record: Global,
    id: i64,
}

/// While this lives, the call cannot end.
pub struct Held<'a, 'e>(&'a TimedCall, Env<'e>);

fn nanos(duration: Duration) -> Value<'static> {
    Value::long(duration.as_nanos().try_into().unwrap_or(i64::MAX))
}

impl Runtime {
    fn timer_classes(&self, env: Env) -> JvmResult<&TimerClasses> {
        get_or_try_init(&self.timer_classes, || {
            let timer = self.define_late(env, "Timer", class_file!("java/lang/Earlyret0Timer"))?;
            self.define_late(env, "InnerCalls", class_file!("java/lang/Earlyret0InnerCalls"))?;
            let call = self.define_late(env, "TimedCall", class_file!("java/lang/Earlyret0TimedCall"))?;
            let all = self.define_late(env, "Deadlines", class_file!("java/lang/Earlyret0Deadlines"))?;
            Ok(TimerClasses {
                new_timer: self.renaming.method(&timer, "<init>", "(L$Rule;JJJZLjava/lang/String;)V", false)?,
                timer: GlobalClass::new(&timer)?,
                scan: all.method("scan", "()J", true)?,
                forced_to_return: all.method("forcedToReturn", "(Ljava/lang/Thread;J)V", true)?,
                clear_interrupt: all.method("clearInterrupt", "(Ljava/lang/Thread;)V", true)?,
                is_late: call.method("isLate", "(J)Z", false)?,
                forget_visits: call.method("forgetVisits", "()V", false)?,
                error_to_throw: call.method("errorToThrow", "(J)Ljava/lang/Error;", false)?,
                inner_calls: call.method("innerCalls", "()I", false)?,
                abandon: call.method("abandon", "(J)V", false)?,
                hold: call.method("hold", "(J)Z", false)?,
                disturb: call.method("disturb", "(Z)Z", false)?,
                release: call.method("release", "()V", false)?,
            })
        })
    }

    /// What stands for a compiled rule with a `timeout` at its site.
    pub(in crate::engine) fn new_timer(
        &self,
        env: Env,
        rule: &Global,
        timeout: Duration,
        reads_call: bool,
        Arming { subject, method, .. }: &Arming,
    ) -> JvmResult<Global> {
        let times = subject.rule.rule.clauses.times.and_then(|times| times.try_into().ok());
        let arguments = [
            Value::Object(rule.object(env)),
            nanos(timeout),
            Value::long(times.unwrap_or(i64::MAX)),
            Value::long(method.id.key()),
            Value::boolean(reads_call),
            Value::Object(env.string(subject.label.split('(').next().unwrap_or_default())?),
        ];
        self.timer_classes(env)?.new_timer.call(env, &arguments)?.non_null()?.to_global()
    }

    /// One object for a site's timers. `None` if there are none.
    pub fn combine_timers<'e>(&self, env: Env<'e>, timers: &[Global]) -> JvmResult<Option<Object<'e>>> {
        self.gather(env, ("Timer", &self.timer_classes(env)?.timer), class_file!("java/lang/Earlyret0Timers"), timers)
    }

    /// Looks for late calls. Gives the time until that is due again, unless a new call has to ask for it.
    pub fn scan_timed_calls(&self, env: Env) -> JvmResult<Option<Duration>> {
        let Some(classes) = self.timer_classes.get() else { return Ok(None) };
        let wait = classes.scan.call(env, &[])?.scalar()?.bits();
        Ok((wait != i64::MAX).then(|| Duration::from_nanos(wait as u64)))
    }

    /// Goes before a forced return from the thread's top frame, which may be a timed call's.
    pub fn note_forced_return(&self, thread: &Thread) -> JvmResult<()> {
        let (env, Some(classes)) = (thread.env(), self.timer_classes.get()) else { return Ok(()) };
        let method = Value::long(thread.frame(0)?.method.current_version(env)?.key());
        classes.forced_to_return.call(env, &[Value::Object(thread.object()?), method]).map(drop)
    }

    pub fn timed_call(&'static self, record: &Object, id: i64) -> JvmResult<TimedCall> {
        Ok(TimedCall { classes: self.timer_classes(record.env())?, record: record.to_global()?, id })
    }
}

impl TimedCall {
    fn ask<'e>(&'e self, env: Env<'e>, method: &Callable, arguments: &[Value]) -> JvmResult<Value<'e>> {
        method.call_on(&self.record.object(env), arguments)
    }

    /// Whether it is still to be ended.
    pub fn is_late(&self, env: Env) -> JvmResult<bool> {
        Ok(self.ask(env, &self.classes.is_late, &[Value::long(self.id)])?.is_true())
    }

    /// Has each checkpoint ask again at its next visit.
    pub fn forget_visits(&self, env: Env) -> JvmResult<()> {
        self.ask(env, &self.classes.forget_visits, &[]).map(drop)
    }

    /// For the call's own thread, which must then throw it.
    pub fn error_to_throw<'e>(&'e self, env: Env<'e>) -> JvmResult<Option<Object<'e>>> {
        self.ask(env, &self.classes.error_to_throw, &[Value::long(self.id)]).map(Value::into_object)
    }

    /// How many calls of the same method are under way within it.
    pub fn inner_calls(&self, env: Env) -> JvmResult<usize> {
        Ok(self.ask(env, &self.classes.inner_calls, &[])?.scalar()?.bits() as usize)
    }

    /// For a call that is no longer on its thread's stack.
    pub fn abandon(&self, env: Env) -> JvmResult<()> {
        self.ask(env, &self.classes.abandon, &[Value::long(self.id)]).map(drop)
    }

    /// `None` if the call has ended, or is held already.
    pub fn hold<'e>(&self, env: Env<'e>) -> JvmResult<Option<Held<'_, 'e>>> {
        Ok(self.ask(env, &self.classes.hold, &[Value::long(self.id)])?.is_true().then(|| Held(self, env)))
    }
}

impl Held<'_, '_> {
    /// From now on the call gets its rule's answer, and any interrupt is taken back as it ends. False if the rule may
    /// fire no more.
    pub fn disturb(&self, interrupts: bool) -> JvmResult<bool> {
        Ok(self.0.ask(self.1, &self.0.classes.disturb, &[Value::boolean(interrupts)])?.is_true())
    }

    /// Of a platform thread.
    pub fn clear_interrupt(&self, thread: &Object) -> JvmResult<()> {
        static CLEAR: JdkMethod = JdkMethod::of_instance("java.lang.Thread", "isInterrupted", "(Z)Z");
        if self.1.vm().jdk_version() < 14 {
            return CLEAR.call_on(thread, &[Value::boolean(true)]).map(drop);
        }
        self.0.classes.clear_interrupt.call(self.1, &[Value::Object(thread.view())]).map(drop)
    }
}

impl Drop for Held<'_, '_> {
    fn drop(&mut self) {
        // It allocates nothing, so it fails only as the JVM ends.
        let _ = self.0.ask(self.1, &self.0.classes.release, &[]);
    }
}
