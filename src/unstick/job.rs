//! One unstick in progress: what the stuck thread and its watcher share.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::Instant;

use super::catches::Catches;
use super::error::{Failure, NotFreed};
use super::find::StuckCall;
use super::invocation::Invocation;
use super::plan::Plan;
use super::safe_point::Search;
use super::value::Held;
use super::{Order, Unsticker};
use crate::control::message::ThreadName;
use crate::jvm::{Env, Event, Global, JdkMethod, JvmError, JvmResult, Location, MethodId, Object, Thread, Value};
use crate::log;
use crate::stack::Codes;
use crate::sync::Locking;

/// Steps come last, so that a step never finds the others off.
const EVENTS: [Event; 4] = [Event::FramePop, Event::ExceptionCatch, Event::Exception, Event::SingleStep];

pub struct Job {
    unsticker: &'static Unsticker,
    thread: Global,
    pub thread_name: ThreadName,
    pub call: Invocation,
    pub label: String,
    log_prefix: String,
    /// Until it is set, the call is only followed.
    pub plan: OnceLock<Arc<Plan>>,
    /// When the thread stops waiting for the plan.
    plan_due: Option<Instant>,
    pub value: OnceLock<Held>,
    /// The job that is still unwinding this call, and that this one is to take over from.
    predecessor: OnceLock<Arc<Job>>,
    pub closed_socket: OnceLock<String>,
    pub skip_finally: bool,
    /// What is thrown to unwind the frames.
    pub error: Global,
    /// The watcher has decided to interrupt the thread, or close its socket, and has not yet done so.
    pub is_interrupting: AtomicBool,
    /// The watcher has left.
    pub is_abandoned: AtomicBool,
    /// Never held while Java runs.
    pub progress: Mutex<Progress>,
}

#[derive(Default)]
pub struct Progress {
    pub stage: Stage,
    pub catches: Option<Catches>,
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
    /// By its steps, for as long as it is not disturbed.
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
    pub fn is_over(&self) -> bool {
        matches!(self, Self::Over(_))
    }

    /// A catch block that waits before it tries again may be interrupted. Clean-up may not.
    pub fn allows_waking(&self) -> bool {
        matches!(self, Self::Searching | Self::Handling { is_clean_up: false, .. })
    }
}

impl Unsticker {
    pub(super) fn job_of(&self, thread: &Object) -> Option<Arc<Job>> {
        // A JNI call can stop for a debugger, so none is made under the lock.
        let jobs = self.jobs.locked().clone();
        jobs.into_iter().find(|job| job.is_for(thread))
    }

    /// As [`Self::job_of`] for the current thread, which asks at every step, however many jobs there are.
    pub(super) fn own_job(&self, thread: &Object) -> Option<Arc<Job>> {
        thread_local!(static LAST: RefCell<Weak<Job>> = const { RefCell::new(Weak::new()) });
        let last = LAST.try_with(|last| last.borrow().upgrade()).ok().flatten();
        last.filter(|job| job.is_for(thread) && !job.progress.locked().stage.is_over()).or_else(|| {
            self.job_of(thread).inspect(|job| drop(LAST.try_with(|last| last.replace(Arc::downgrade(job)))))
        })
    }
}

impl Job {
    pub fn new(unsticker: &'static Unsticker, call: &StuckCall, order: &Order) -> JvmResult<Arc<Self>> {
        static NEW_ERROR: JdkMethod = JdkMethod::constructor("java.lang.Error", "(Ljava/lang/String;)V");
        let member = &call.covered.member;
        let (env, label) = (member.owner.class.env(), member.target());
        let message = env.string(&error_message(&label))?;
        Ok(Arc::new(Self {
            thread: call.thread.object(env).to_global()?,
            thread_name: call.thread_name.clone(),
            call: Invocation::new(member, call.height)?,
            log_prefix: order.log_prefix.to_owned(),
            plan: OnceLock::new(),
            plan_due: Instant::now().checked_add(order.timeout.max(super::watch::GRACE)),
            value: OnceLock::new(),
            predecessor: OnceLock::new(),
            closed_socket: OnceLock::new(),
            skip_finally: order.skip_finally,
            error: NEW_ERROR.call(env, &[Value::Object(message)])?.non_null()?.to_global()?,
            is_interrupting: false.into(),
            is_abandoned: false.into(),
            progress: Mutex::default(),
            label,
            unsticker,
        }))
    }

    pub fn thread<'a>(&'a self, env: Env<'a>) -> Thread<'a> {
        Thread::new(self.thread.object(env))
    }

    fn is_for(&self, thread: &Object) -> bool {
        self.thread.object(thread.env()).is(thread)
    }

    /// From here on the end of the call is seen, so that a later call cannot be taken for it.
    pub fn follow(self: &Arc<Self>, env: Env) {
        let _one_at_a_time = self.unsticker.starting.locked();
        let mut progress = self.progress.locked();
        let earlier = self.unsticker.job_of(&self.thread.object(env));
        match earlier.filter(|earlier| !earlier.progress.locked().stage.is_over()) {
            Some(earlier) => match self.may_take_over(env, &earlier, &earlier.progress.locked()) {
                Ok(()) => drop(self.predecessor.set(earlier.clone())),
                Err(failure) => progress.stage = Stage::Over(Err(failure)),
            },
            None => {
                self.unsticker.jobs.locked().push(self.clone());
                self.turn_on_events(env, &mut progress);
            }
        }
    }

    /// Lets the call be ended.
    pub fn start(self: &Arc<Self>, env: Env, call: &StuckCall, plan: Arc<Plan>) -> Result<(), Failure> {
        if self.progress.locked().stage.is_over() {
            return Ok(());
        } else if !call.has_its_receiver(env)? {
            return Err(Failure::Ended);
        }
        if !plan.builder.needs_frame() {
            let value = plan.builder.build(&env.current_thread(), 0, &self.call.method).map_err(Failure::Value)?;
            self.value.get_or_init(|| value);
        }
        self.plan.get_or_init(|| plan);
        self.predecessor.get().map_or(Ok(()), |earlier| self.take_over(env, earlier))
    }

    /// Ends a job that has done nothing to its thread.
    pub fn fail(&self, env: Env, failure: Failure) {
        let mut progress = self.progress.locked();
        match progress.stage {
            Stage::Over(_) => {}
            // The thread's events are not this job's to turn off.
            _ if self.predecessor.get().is_some() => progress.stage = Stage::Over(Err(failure)),
            _ => self.finish(env, &mut progress, Err(failure)),
        }
    }

    fn turn_on_events(&self, env: Env, progress: &mut Progress) {
        if let Err(error) = EVENTS.into_iter().try_for_each(|event| self.set_event(env, event, true)) {
            self.finish(env, progress, Err(error.into()));
        }
    }

    fn may_take_over(&self, env: Env, earlier: &Self, left_off: &Progress) -> Result<(), Failure> {
        match left_off.stage {
            Stage::Over(_) => return Err(Failure::Ended),
            Stage::Searching | Stage::Handling { .. } if earlier.is_abandoned() => {}
            _ => return Err(Failure::Busy),
        }
        let is_same = self.call.height == earlier.call.height && earlier.call.is_of(env, self.call.method.id)?;
        if self.skip_finally && is_same { Ok(()) } else { Err(Failure::Unwinding(earlier.label.clone())) }
    }

    fn take_over(self: &Arc<Self>, env: Env, earlier: &Arc<Self>) -> Result<(), Failure> {
        let _one_at_a_time = self.unsticker.starting.locked();
        // The earlier job stays locked until this one has its place, so that no event falls between the two.
        let (mut progress, mut left_off) = (self.progress.locked(), earlier.progress.locked());
        self.may_take_over(env, earlier, &left_off)?;
        (progress.is_disturbed, progress.in_flight) = (left_off.is_disturbed, left_off.in_flight);
        progress.was_interrupted = left_off.was_interrupted;
        left_off.stage = Stage::Over(Err(Failure::Busy));
        let mut jobs = self.unsticker.jobs.locked();
        jobs.retain(|job| !Arc::ptr_eq(job, earlier));
        jobs.push(self.clone());
        drop((jobs, left_off));
        self.turn_on_events(env, &mut progress);
        Ok(())
    }

    pub fn is_plan_late(&self) -> bool {
        self.plan_due.is_some_and(|due| Instant::now() > due)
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
        log::debug(format_args!("unsticking {} took {} events", self.thread_name, progress.events));
        if result.is_ok() {
            let freed = format!("freed thread \"{}\" from {}", self.thread_name.name, self.label);
            // Nobody is waiting to be told of a late one.
            if self.is_abandoned() { log::changes([format!("{}{freed}", self.log_prefix)]) } else { log::info(freed) }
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

    pub fn not_freed(&self, failure: Failure, under_way: bool) -> Box<NotFreed> {
        let (thread, method) = (self.thread_name.name.clone(), self.label.clone());
        Box::new(NotFreed { thread, method, failure, closed_socket: self.closed_socket.get().cloned(), under_way })
    }
}

fn error_message(label: &str) -> String {
    format!("earlyret is unsticking {label}")
}
