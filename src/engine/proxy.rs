//! One call through generated proxies is one call, and the outermost proxy that a rule covers is where it is judged.
//!
//! A rule leaves a mark on the thread as it enters a proxy. Only a call that finds the mark looks at the stack, to see
//! whether that proxy is still handing its call on.

use std::sync::Arc;

use super::class::ArmedClass;
use super::frame_role::FrameRole;
use super::place::SiteKey;
use super::{Arming, CallStack, Engine, RuleState};
use crate::check::{Checked, Effect};
use crate::classfile::{ConstantPool, Place};
use crate::jvm::{Class, Env, JvmResult, Location, Value};
use crate::rule::Moment;
use crate::sync::Locking;

/// Parts of the names that CGLIB and Byte Buddy give to the subclasses that they generate, or to their members.
const GENERATED_NAMES: [&str; 8] = [
    "CGLIB$",
    "$ByteBuddy$",
    "$MockitoMock$",
    "$HibernateProxy",
    "$accessor$",
    "cachedValue$",
    "invocationHandler$",
    "delegate$",
];

/// Where a call stands. The hook's `Rule` has the same numbers.
#[derive(Clone, Copy)]
pub enum ProxyBelow {
    None,
    /// The call is a new one, though it may be made within a proxy's.
    Unrelated,
    HandingOn,
}

/// What a rule does as a proxy's method is entered. The hook's `Rule` has the same numbers.
#[derive(Clone, Copy)]
enum AtEntry {
    Judges = 1,
    /// Its `when` or `from` may hold only behind the proxy, so it takes the call only if they hold here.
    JudgesIfSelected,
    /// It acts at the exit, and the methods behind the proxy come to theirs first.
    Marks,
    MarksIfFromHolds,
}

pub(super) struct ProxyEntry {
    rule: u64,
    site: SiteKey,
    task: AtEntry,
}

pub(super) fn is_proxy(class: &Class) -> JvmResult<bool> {
    if class.superclass().map(|above| above.name()).transpose()?.is_some_and(|it| it == "java.lang.reflect.Proxy") {
        return Ok(true);
    }
    let (count, bytes) = class.constant_pool()?;
    let Ok(pool) = ConstantPool::parse(count, &bytes) else { return Ok(false) };
    let texts = || pool.texts().filter_map(|(_, text)| str::from_utf8(text).ok());
    let env = class.env();
    let has_lines = if env.vm().kind().keeps_original_pool() {
        texts().any(|text| text == "LineNumberTable")
    } else {
        class.methods()?.into_iter().any(|method| Location { method, offset: 0 }.line(env).is_some())
    };
    // A class that has lines was written by someone, whatever a tool has added to it.
    Ok(!has_lines && texts().any(|text| GENERATED_NAMES.iter().any(|part| text.contains(part))))
}

/// If the class is a proxy, gives what each rule is to do at its methods' entries, and adds the armings for that.
pub(super) fn plan_entries(class: &Class, armings: &mut Vec<Arming>) -> JvmResult<Vec<ProxyEntry>> {
    let may_hand_on = |arming: &Arming| arming.may_be_handed_on && !arming.method.is_static();
    if !armings.iter().any(may_hand_on) || !is_proxy(class)? {
        return Ok(Vec::new());
    }
    let (mut entries, mut markers) = (Vec::new(), Vec::new());
    for arming in armings.iter().filter(|arming| may_hand_on(arming)) {
        let rule = &arming.subject.rule;
        let tests_receiver = arming.checked.condition.as_ref().is_some_and(|condition| condition.reads_receiver());
        let is_at_entry = rule.rule.clauses.moment == Moment::Entry;
        let task = match (is_at_entry, tests_receiver, rule.rule.clauses.from.is_some()) {
            (true, false, false) => AtEntry::Judges,
            (true, ..) => AtEntry::JudgesIfSelected,
            // The methods behind the proxy cannot know whether its exit will meet the condition.
            (false, true, _) => continue,
            (false, false, false) => AtEntry::Marks,
            (false, false, true) => AtEntry::MarksIfFromHolds,
        };
        markers.extend((!is_at_entry).then(|| marker_for(arming)));
        let place = if is_at_entry { arming.place.clone() } else { Place::Entry };
        let site = SiteKey { method: arming.method.id, place };
        entries.push(ProxyEntry { rule: rule.id, site, task });
    }
    armings.append(&mut markers);
    Ok(entries)
}

fn marker_for(exit: &Arming) -> Arming {
    let checked = Checked {
        effect: Effect::Proceed,
        condition: None,
        statements: Vec::new(),
        resumption: None,
        only_arguments: Vec::new(),
        is_instance: None,
        real: None,
        line: None,
        warning: None,
    };
    let (subject, method) = (exit.subject.clone(), exit.method.clone());
    Arming { subject, method, place: Place::Entry, is_direct: true, reference: None, checked, may_be_handed_on: true }
}

impl ArmedClass {
    /// No call comes before this: either the rule is not open yet, or the class is still being linked.
    pub(super) fn start_entries(&self, env: Env, entries: &[ProxyEntry]) {
        for ProxyEntry { rule, site, task } in entries {
            let plans = self.state.locked().armed.get(site).map(|armed| armed.plans.clone()).unwrap_or_default();
            for plan in plans.iter().filter(|plan| plan.subject.rule.id == *rule) {
                if let Err(error) = plan.tell_rule(env, "noteProxy", "(I)V", &[Value::int(*task as i32)]) {
                    plan.subject.rule.note_error("may count a call through a proxy twice", error);
                }
            }
        }
    }
}

impl Engine {
    /// For compiled code that is deciding a call, on a thread that has the rule's mark.
    pub fn proxy_below(&self, rule: &RuleState, stack: CallStack) -> JvmResult<ProxyBelow> {
        // A stub that proceeds calls the method from the hook, and the call began in the method's frame below that.
        let mut is_proceeding = None;
        let found = self.search_callers(rule, stack, |called, caller| {
            let is_proceeding = is_proceeding.get_or_insert(matches!(caller, FrameRole::Hook));
            match (called, caller) {
                (FrameRole::Covered(called), FrameRole::Covered(caller)) => match () {
                    () if *is_proceeding && Arc::ptr_eq(called, caller) => {
                        *is_proceeding = false;
                        None
                    }
                    () if caller.is_of_proxy && caller.is_namesake_of(called) => Some(ProxyBelow::HandingOn),
                    () if caller.is_of_proxy || caller.is_namesake_of(called) => Some(ProxyBelow::Unrelated),
                    // An interceptor that a wildcard covers.
                    () => None,
                },
                (_, FrameRole::Hook) if !*is_proceeding => Some(ProxyBelow::Unrelated),
                _ => None,
            }
        })?;
        Ok(found.unwrap_or(ProxyBelow::None))
    }
}
