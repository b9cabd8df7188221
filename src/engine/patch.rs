//! The patch engine's side of a call: the natives that a prologue reaches through the hook class.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::as_agent;
use super::dispatch::{Cached, claim_lane, with_site};
use super::hook::Hook;
use super::shortcut::{self, Shortcut};
use super::site::Site;
use crate::classfile::DIRECT_SLOTS;
use crate::jvm::{Env, Handle, JvmError, JvmResult, NativeMethod, Scalar, Value, guard};
use crate::plan::{Call, Candidate, Effect, Outcome, choose};
use crate::sync::Locking;

/// The calls that are waiting out a `delay`: by ticket, the site and the index of the plan that fired.
static PAUSED: Mutex<BTreeMap<i64, (Arc<Site>, usize)>> = Mutex::new(BTreeMap::new());
static PAUSED_COUNT: AtomicUsize = AtomicUsize::new(0);
static NEXT_TICKET: AtomicI64 = AtomicI64::new(0);

/// Making a shortcut costs as much as some hundred native calls.
const CALLS_BEFORE_SHORTCUT: u32 = 4096;

pub(super) fn natives() -> [NativeMethod; 5] {
    const DIRECT: &str =
        "(JJJJJLjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";
    const WIDE: &str = "(J[J[Ljava/lang/Object;)Ljava/lang/Object;";
    [
        NativeMethod { name: "decide", descriptor: DIRECT, function: decide as _ },
        NativeMethod { name: "decideWide", descriptor: WIDE, function: decide_wide as _ },
        NativeMethod { name: "resume", descriptor: WIDE, function: resume as _ },
        NativeMethod { name: "isRemoved", descriptor: "(J)Z", function: is_removed as _ },
        NativeMethod { name: "discard", descriptor: "(J)V", function: discard as _ },
    ]
}

/// A method's arguments as its prologue passes them.
trait Arguments<'e> {
    const ARE_DIRECT: bool;

    fn primitive(&self, env: Env<'e>, place: usize) -> JvmResult<i64>;
    fn reference(&self, env: Env<'e>, place: usize) -> JvmResult<Value<'e>>;
}

struct Direct<'e>([i64; DIRECT_SLOTS], [Handle<'e>; DIRECT_SLOTS]);

struct InArrays<'e>(Handle<'e>, Handle<'e>);

impl<'e> Arguments<'e> for Direct<'e> {
    const ARE_DIRECT: bool = true;

    #[inline]
    fn primitive(&self, _: Env<'e>, place: usize) -> JvmResult<i64> {
        Ok(self.0[place])
    }

    #[inline]
    fn reference(&self, env: Env<'e>, place: usize) -> JvmResult<Value<'e>> {
        Ok(self.1[place].object(env).into())
    }
}

impl<'e> Arguments<'e> for InArrays<'e> {
    const ARE_DIRECT: bool = false;

    fn primitive(&self, env: Env<'e>, place: usize) -> JvmResult<i64> {
        Ok(self.0.object(env).ok_or(JvmError::Unexpected("an array"))?.longs()?[place])
    }

    fn reference(&self, env: Env<'e>, place: usize) -> JvmResult<Value<'e>> {
        self.1.object(env).ok_or(JvmError::Unexpected("an array"))?.element(place)
    }
}

struct Hooked<'a, 'e, A> {
    env: Env<'e>,
    site: &'a Site,
    arguments: &'a A,
}

impl<'e, A: Arguments<'e>> Call<'e> for Hooked<'_, 'e, A> {
    fn env(&self) -> Env<'e> {
        self.env
    }

    fn receiver(&self) -> JvmResult<Value<'e>> {
        self.arguments.reference(self.env, 0)
    }

    fn argument(&self, index: usize) -> JvmResult<Value<'e>> {
        match self.site.method.descriptor.parameters[index].primitive() {
            Some(primitive) => Ok(Value::Scalar(Scalar::from_bits(primitive, self.integer(index)?))),
            None => self.arguments.reference(self.env, self.site.places[index]),
        }
    }

    #[inline]
    fn integer(&self, index: usize) -> JvmResult<i64> {
        self.arguments.primitive(self.env, self.site.places[index])
    }
}

extern "system" fn decide<'e>(
    env: Env<'e>,
    _class: Handle,
    site: i64,
    a: i64,
    b: i64,
    c: i64,
    d: i64,
    p: Handle<'e>,
    q: Handle<'e>,
    r: Handle<'e>,
    s: Handle<'e>,
) -> Handle<'e> {
    on_entry(env, site, &Direct([a, b, c, d], [p, q, r, s]))
}

extern "system" fn decide_wide<'e>(
    env: Env<'e>,
    _class: Handle,
    site: i64,
    primitives: Handle<'e>,
    references: Handle<'e>,
) -> Handle<'e> {
    on_entry(env, site, &InArrays(primitives, references))
}

extern "system" fn resume<'e>(
    env: Env<'e>,
    _class: Handle,
    ticket: i64,
    primitives: Handle<'e>,
    references: Handle<'e>,
) -> Handle<'e> {
    let finish = || {
        let (site, fired) = PAUSED.locked().get(&ticket)?.clone();
        let call = Hooked { env, site: &site, arguments: &InArrays(primitives, references) };
        as_agent(|| act(&call, fired)).inspect_err(|error| site.plans[fired].fail(error)).ok()
    };
    guard(finish).flatten().unwrap_or_default()
}

extern "system" fn is_removed(_: Env, _class: Handle, ticket: i64) -> bool {
    guard(|| PAUSED.locked().get(&ticket).is_none_or(|(site, fired)| site.plans[*fired].tracker.is_removed()))
        != Some(false)
}

extern "system" fn discard(_: Env, _class: Handle, ticket: i64) {
    guard(|| end_pause(ticket));
}

#[inline(always)]
fn on_entry<'e, A: Arguments<'e>>(env: Env<'e>, key: i64, arguments: &A) -> Handle<'e> {
    let answer = || {
        with_site(key, |Cached { site, candidates, calls, .. }| {
            if site.is_in_boot_loader && PAUSED_COUNT.load(Relaxed) > 0 && Hook::get().ok()?.is_pausing(env) {
                return None;
            }
            *calls = calls.wrapping_add(1);
            if A::ARE_DIRECT && calls.is_multiple_of(CALLS_BEFORE_SHORTCUT) {
                offer_shortcut(env, site, candidates);
            }
            let call = Hooked { env, site, arguments };
            let fired = choose(candidates, &call)?;
            match site.answers[fired].get() {
                // SAFETY: the site owns the reference, and this thread's cache holds the site until its next call.
                Some(answer) => Some(unsafe { answer.as_result() }),
                None => pause_or_act(&call, site, fired),
            }
        })
    };
    guard(answer).flatten().unwrap_or_default()
}

/// Whatever stands in the way, calls simply go on coming here.
#[cold]
fn offer_shortcut(env: Env, site: &Site, candidates: &[Candidate]) -> Option<()> {
    let epoch = shortcut::epoch();
    let [candidate] = candidates else { return None };
    // A pause runs JDK code outside the agent, and only this path can tell.
    if site.is_stale() || (site.is_in_boot_loader && NEXT_TICKET.load(Relaxed) > 0) {
        return None;
    }
    let (mut foregone, plan) = (candidate.foregone()?, &*candidate.plan);
    let answer = site.answers[0].get().map(|answer| answer.object(env));
    foregone.always_fires &= answer.is_some() || matches!(plan.effect, Effect::Proceed);
    let shortcuts = &Hook::get().ok().filter(|_| shortcut::can_decide(&foregone))?.shortcuts;
    claim_lane(shortcuts.thread_id(env)?).then_some(())?;
    let place = foregone.test.as_ref().map_or(0, |test| site.places[test.argument]);
    shortcuts.install(env, Shortcut { epoch, plan, foregone, place, answer }).ok()
}

#[inline(never)]
fn pause_or_act<'e, A: Arguments<'e>>(call: &Hooked<'_, 'e, A>, site: &Arc<Site>, fired: usize) -> Option<Handle<'e>> {
    let plan = &site.plans[fired];
    let answer = match plan.tracker.rule.clauses.delay {
        Some(delay) => begin_pause(call.env, delay, site, fired),
        None => act(call, fired),
    };
    answer.inspect_err(|error| plan.fail(error)).ok()
}

fn act<'e, A: Arguments<'e>>(call: &Hooked<'_, 'e, A>, fired: usize) -> JvmResult<Handle<'e>> {
    let (env, hook, plan) = (call.env, Hook::get()?, &call.site.plans[fired]);
    match plan.outcome(call)? {
        Outcome::Proceed => Ok(Handle::NULL),
        Outcome::Return(value) => {
            let answer = hook.answer(env, value)?;
            let is_constant = matches!(&plan.effect, Effect::Return(recipe) if recipe.is_constant());
            if is_constant && plan.tracker.rule.clauses.delay.is_none() {
                // Another thread may have been quicker.
                let _ = call.site.answers[fired].set(answer.to_global()?);
            }
            Ok(answer.into_result(env))
        }
        Outcome::Throw(throwable) => {
            hook.hide_frames(&throwable)?;
            env.throw(&throwable).map(|()| Handle::NULL)
        }
    }
}

fn begin_pause<'e>(env: Env<'e>, delay: Duration, site: &Arc<Site>, fired: usize) -> JvmResult<Handle<'e>> {
    let ticket = NEXT_TICKET.fetch_add(1, Relaxed);
    if ticket == 0 {
        shortcut::start_epoch();
    }
    let pause = Hook::get()?.pause(env, delay, ticket)?;
    PAUSED.locked().insert(ticket, (site.clone(), fired));
    PAUSED_COUNT.fetch_add(1, Relaxed);
    Ok(pause.into_result(env))
}

fn end_pause(ticket: i64) {
    let ended = PAUSED.locked().remove(&ticket);
    if ended.is_some() {
        PAUSED_COUNT.fetch_sub(1, Relaxed);
    }
}
