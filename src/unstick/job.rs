//! One unstick in progress: what the stuck thread and its watcher share.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::catches::Catches;
use super::error::Failure;
use super::find::StuckCall;
use super::safe_point::Search;
use super::value::{Held, ValueBuilder};
use super::{Order, UnstickError, Unsticker};
use crate::check::Effect;
use crate::engine::Runtime;
use crate::jvm::{
    Env, Event, Global, JdkMethod, JvmError, JvmResult, Location, Method, MethodId, Object, Thread, Value,
};
use crate::log;
use crate::rule::Action;
use crate::stack::Codes;
use crate::sync::Locking;

/// Steps come last, so that a step never finds the others off.
const EVENTS: [Event; 4] = [Event::FramePop, Event::ExceptionCatch, Event::Exception, Event::SingleStep];

pub struct Job {
    unsticker: &'static Unsticker,
    thread: Global,
    pub thread_name: String,
    pub method: Method,
    pub label: String,
    /// Keeps the method's ID valid.
    _class: Global,
    pub catches: Catches,
    pub builder: ValueBuilder,
    pub value: OnceLock<Held>,
    pub throws: bool,
    /// The exception is the rule's own, so its stack trace may be rewritten.
    pub throws_new: bool,
    pub skip_finally: bool,
    /// What is thrown to unwind the frames.
    pub error: Global,
    /// The watcher has decided to interrupt the thread and has not yet done so.
    pub is_interrupting: AtomicBool,
    /// The watcher has left.
    pub is_abandoned: AtomicBool,
    /// Never held while Java runs.
    pub progress: Mutex<Progress>,
}

/// Heights count frames from the bottom of the stack, so they stay the same while a frame lives.
#[derive(Default)]
pub struct Progress {
    pub stage: Stage,
    /// Of the stuck call, from the thread's first event on.
    pub height: Option<usize>,
    pub guard: Guard,
    pub search: Search,
    pub codes: Codes,
    pub events: u64,
    pub last_step: Option<Location>,
    pub loop_height: Option<usize>,
    /// The call can no longer end as it would have.
    pub is_disturbed: bool,
    /// Something of ours is travelling through the thread, and would reach the caller if nobody stopped it.
    pub in_flight: bool,
    pub was_interrupted: bool,
    /// It has been interrupted since it last ran the program's own code.
    pub is_waking: bool,
    pub swallowed_by: Option<MethodId>,
    /// A safe point was passed over, because this method was in a `finally` block.
    pub seen_in_finally: Option<MethodId>,
}

/// How the end of the stuck call will be noticed.
#[derive(Default, PartialEq, Eq)]
pub enum Guard {
    #[default]
    None,
    /// It cannot end within this many method exits.
    AfterExits(usize),
    Marked,
}

#[derive(Default)]
pub enum Stage {
    #[default]
    Searching,
    /// A handler is running, and is left to finish.
    Handling {
        method: MethodId,
        height: usize,
        is_clean_up: bool,
    },
    /// The stuck call has entered a catch block, which it leaves at its first step.
    SkippingCatch,
    /// Frames return at their first step, and this many more are to.
    Popping {
        left: usize,
    },
    /// The value has been forced or the rule's exception thrown. The next event confirms it.
    Leaving,
    /// The stuck call has caught the rule's exception.
    Rethrowing,
    Over(Result<(), Failure>),
}

impl Stage {
    /// A catch block that waits before it tries again may be interrupted. Clean-up may not.
    pub fn allows_waking(&self) -> bool {
        matches!(self, Self::Searching | Self::Handling { is_clean_up: false, .. })
    }
}

impl Unsticker {
    pub(super) fn job_of(&self, thread: &Object) -> Option<Arc<Job>> {
        // A JNI call can stop for a debugger, so none is made under the lock.
        let jobs = self.jobs.locked().clone();
        jobs.into_iter().find(|job| job.thread.object(thread.env()).is(thread))
    }
}

impl Job {
    pub fn start(
        unsticker: &'static Unsticker,
        runtime: &'static Runtime,
        call: StuckCall,
        order: &Order,
    ) -> Result<Arc<Self>, UnstickError> {
        static NEW_ERROR: JdkMethod = JdkMethod::constructor("java.lang.Error", "(Ljava/lang/String;)V");
        let StuckCall { thread, thread_name, member, effect } = call;
        let (env, label) = (member.owner.class.env(), member.target());
        let (builder, throws) = (ValueBuilder::new(runtime, &member, &effect)?, matches!(effect, Effect::Throw(_)));
        let progress = Progress::default();
        let message = env.string(&error_message(&label))?;
        let job = Arc::new(Self {
            _class: member.owner.class.object().to_global()?,
            catches: Catches::of(&member, &*progress.codes.of(env, member.method.id)?),
            method: member.method,
            value: OnceLock::new(),
            throws_new: matches!(&order.rule.action, Action::Throw(thrown) if thrown.looks_like_construction()),
            skip_finally: order.skip_finally,
            error: NEW_ERROR.call(env, &[Value::Object(message)])?.non_null()?.to_global()?,
            is_interrupting: false.into(),
            is_abandoned: false.into(),
            progress: Mutex::new(progress),
            thread,
            thread_name,
            label,
            unsticker,
            builder,
            throws,
        });
        job.arm(env).map_err(|failure| job.not_freed(failure, false))?;
        Ok(job)
    }

    pub fn thread<'a>(&'a self, env: Env<'a>) -> Thread<'a> {
        Thread::new(self.thread.object(env))
    }

    fn arm(self: &Arc<Self>, env: Env) -> Result<(), Failure> {
        if !self.builder.needs_frame() {
            let value = self.builder.build(&env.current_thread(), 0, &self.method).map_err(Failure::Value)?;
            self.value.get_or_init(|| value);
        }
        let _one_at_a_time = self.unsticker.starting.locked();
        let mut progress = self.progress.locked();
        let earlier = self.unsticker.job_of(&self.thread.object(env));
        // The earlier job stays locked until this one has its place, so that no event falls between the two.
        let mut left_off = earlier.as_ref().map(|earlier| earlier.progress.locked());
        if let (Some(earlier), Some(left_off)) = (&earlier, &mut left_off) {
            self.take_over(&mut progress, earlier, left_off)?;
        }
        let mut jobs = self.unsticker.jobs.locked();
        jobs.retain(|job| earlier.as_ref().is_none_or(|earlier| !Arc::ptr_eq(job, earlier)));
        jobs.push(self.clone());
        drop((jobs, left_off));
        let armed = EVENTS.into_iter().try_for_each(|event| self.set_event(env, event, true));
        armed.map_err(Failure::from).inspect_err(|failure| self.finish(env, &mut progress, Err(failure.clone())))
    }

    fn take_over(&self, progress: &mut Progress, earlier: &Self, left_off: &mut Progress) -> Result<(), Failure> {
        match left_off.stage {
            Stage::Over(_) => return Ok(()),
            Stage::Searching | Stage::Handling { .. } if earlier.is_abandoned() => {}
            _ => return Err(Failure::Busy),
        }
        if !self.skip_finally || self.method.id != earlier.method.id {
            return Err(Failure::Unwinding(earlier.label.clone()));
        }
        (progress.is_disturbed, progress.in_flight) = (left_off.is_disturbed, left_off.in_flight);
        progress.was_interrupted = left_off.was_interrupted;
        left_off.stage = Stage::Over(Err(Failure::Busy));
        Ok(())
    }

    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Ordering::Acquire)
    }

    /// Whether a call into the JVM failed only because [`Self::error`] arrived during it.
    pub fn is_own_error(&self, failure: &Failure) -> bool {
        let (Failure::Jvm(error) | Failure::Value(error)) = failure else { return false };
        matches!(error, JvmError::Thrown { message: Some(message), .. } if *message == error_message(&self.label))
    }

    pub fn set_event(&self, env: Env, event: Event, enabled: bool) -> JvmResult<()> {
        env.vm().set_event(event, enabled, Some(&self.thread(env)))
    }

    /// JDK 8 sometimes loses steps until they are turned on a second time.
    pub fn restart_steps(&self, env: Env) -> JvmResult<()> {
        self.set_event(env, Event::SingleStep, false)?;
        self.set_event(env, Event::SingleStep, true)
    }

    pub fn finish(&self, env: Env, progress: &mut Progress, result: Result<(), Failure>) {
        for event in EVENTS.into_iter().rev().chain([Event::MethodExit]) {
            // This fails only for a thread that has died, and its events with it.
            let _ = self.set_event(env, event, false);
        }
        self.unsticker.jobs.locked().retain(|job| !std::ptr::eq(&**job, self));
        log::debug(format_args!("unsticking \"{}\" took {} events", self.thread_name, progress.events));
        if result.is_ok() {
            let freed = format!("freed thread \"{}\" from {}", self.thread_name, self.label);
            // Nobody is waiting to be told of a late one.
            if self.is_abandoned() { log::changes([freed]) } else { log::info(freed) }
        }
        progress.stage = Stage::Over(result);
    }

    /// Disarms, unless something is in flight. Then only the end of the call is watched, to keep that from the caller.
    pub fn let_go(&self, env: Env, progress: &mut Progress, failure: Failure) {
        if !progress.in_flight {
            self.finish(env, progress, Err(failure));
        } else if matches!(progress.stage, Stage::Searching | Stage::Handling { .. }) {
            // Stepping one thread slows the interpreter for all. This fails only for a thread that has died.
            let _ = self.set_event(env, Event::SingleStep, false);
        }
    }

    pub fn not_freed(&self, failure: Failure, under_way: bool) -> UnstickError {
        UnstickError::NotFreed { thread: self.thread_name.clone(), method: self.label.clone(), failure, under_way }
    }
}

fn error_message(label: &str) -> String {
    format!("earlyret is unsticking {label}")
}
