//! A rule at one place in a method, from checked to compiled.

use std::sync::Arc;

use super::obstacle::{self, Obstacle};
use super::place::SeenCall;
use super::runtime::{CompiledRule, Runtime, StubSite, Target};
use super::{Ending, Engine, RuleState};
use crate::check::{Checked, Effect, Statement};
use crate::classfile::{Place, Reference};
use crate::compile::{Coverage, Reads, Source};
use crate::jvm::{Class, Env, Global, JvmResult, Method, OpenJ9Limit, Value, Weak, WeakClass};
use crate::options::EngineChoice;

/// A checked rule that is to be armed on a method.
pub struct Arming {
    pub subject: Subject,
    /// The one whose code changes, which under `in` is the caller.
    pub method: Method,
    pub place: Place,
    /// False where the method has only references to the callee.
    pub is_direct: bool,
    pub reference: Option<Reference>,
    pub checked: Checked,
    /// An override, a proxy or a spy could reach the method with a call that the rule has judged already.
    pub may_be_handed_on: bool,
}

/// Which rule and which method.
#[derive(Clone)]
pub struct Subject {
    pub rule: Arc<RuleState>,
    /// The method as the report names it.
    pub label: String,
    /// The rule names this very method, so it is rejected if the method cannot be armed.
    pub is_required: bool,
    /// Set where the method is inherited from outside the class that the rule names.
    pub only_receivers: Option<Arc<WeakClass>>,
}

/// It holds nothing that would keep a class loader alive.
pub(super) struct Plan {
    pub subject: Subject,
    /// The compiled rule. Once published, its method's class keeps it alive.
    pub object: Weak,
    /// What its object is, if not the compiled rule itself.
    pub holder: Option<Holder>,
    pub reads: Reads,
    pub assigns: bool,
    pub continues: bool,
    pub against_breakpoint: Option<Obstacle>,
    pub against_prologue: Option<Obstacle>,
}

/// The hook's classes that stand for a compiled rule at its site.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Stub,
    Watcher,
    Timer,
}

impl Plan {
    /// A watch is spent as its last call begins. To retransform the class then would cost that call its line numbers.
    pub(super) fn is_finished(&self) -> bool {
        let rule = &self.subject.rule;
        rule.ending().is_some_and(|ending| {
            !(self.holder == Some(Holder::Watcher) && ending == Ending::Spent) || rule.is_removed()
        })
    }

    /// Calls a method of the hook's `Rule` on the compiled rule, unless that has been collected.
    pub(super) fn tell_rule(&self, env: Env, method: &str, descriptor: &str, arguments: &[Value]) -> JvmResult<()> {
        let Some(mut rule) = self.object.upgrade(env) else { return Ok(()) };
        if self.holder.is_some() {
            rule = rule.class().read_named("rule", &rule)?.non_null()?;
        }
        rule.class().method(method, descriptor, false)?.call_on(&rule, arguments).map(drop)
    }
}

impl Subject {
    /// The engine could not take the method, or has lost it.
    pub(super) fn note_unarmed(&self, reason: &Obstacle) {
        match self.rule.ending() {
            // It was merely overtaken by its rule's end.
            Some(_) => {}
            None if self.is_required => self.rule.note_lost(&self.label, reason),
            None => self.rule.note_skipped(self.label.clone(), reason),
        }
    }

    /// Whether this has all of the other's receivers. A class can be met twice, by a sweep and by its event.
    pub(super) fn includes(&self, other: &Self, env: Env) -> bool {
        match (&self.only_receivers, &other.only_receivers) {
            (None, _) => true,
            (Some(own), Some(other)) => other.upgrade(env).is_ok_and(|other| own.is(&other)),
            (Some(_), None) => false,
        }
    }
}

impl Engine {
    /// Gives the plan, and what keeps its object alive until it is published.
    pub(super) fn plan(&self, runtime: &Runtime, class: &Class, arming: &Arming) -> Result<(Plan, Global), Obstacle> {
        let Arming { subject, method, place, checked, .. } = arming;
        let (env, rule, effect) = (class.env(), &subject.rule, &checked.effect);
        let seen = SeenCall::at(&place.judged_at(&rule.rule.clauses.moment), method);
        let assigned: Vec<_> = checked.statements.iter().filter_map(Statement::assigned).collect();
        let needs_bytecode = *place != Place::Entry || !assigned.is_empty();
        if needs_bytecode && class.is_hidden()? {
            return Err(Obstacle::HiddenBeyondEntry);
        }
        let against_throwing = obstacle::to_throwing(class, checked)?;
        // No engine would do, so no other obstacle is to suggest one.
        if let Some(limit @ OpenJ9Limit::ThrowInLambda) = against_throwing {
            return Err(limit.into());
        }
        let source = Source {
            descriptor: &seen.descriptor,
            is_static: seen.is_static,
            effect,
            condition: checked.condition.as_ref(),
            statements: &checked.statements,
            real_call: checked.real.as_ref().and_then(|real| real.call.as_ref()),
            clauses: &rule.rule.clauses,
            coverage: Coverage {
                thread_check: rule.origin.threads.check(),
                only_receivers: subject.only_receivers.as_deref(),
                is_instance: checked.is_instance.as_ref(),
                may_be_handed_on: arming.may_be_handed_on,
                needs_receiver: matches!(place, Place::Call(..)) && !seen.is_static,
                only_arguments: &checked.only_arguments,
                resumption: checked.resumption.as_ref(),
            },
        };
        let (state, counts) = (rule.shared_state(env, runtime)?, rule.counts.cells(env, runtime, &subject.label)?);
        let given = rule.given();
        let target = Target { class, given: given.as_deref(), state_and_counts: Some([state, &counts]) };
        let CompiledRule { mut object, mut reads } = runtime.compile(&source, &target)?;
        let mut holder = None;
        if let Some(recorder) = given.as_ref().and_then(|given| given.recorder.as_ref()) {
            holder = Some(Holder::Stub);
            let (descriptor, has_receiver, real) = (&seen.descriptor, !seen.is_static, checked.real.as_ref());
            let (entry, answers) = ((*place == Place::Entry).then_some(method.id), matches!(effect, Effect::Proceed));
            object = runtime.new_stub(
                env,
                &object,
                &StubSite { recorder, descriptor, has_receiver, entry, answers, real },
            )?;
            reads = Reads { receiver: has_receiver, arguments: (0..descriptor.parameters.len()).collect() };
        } else if let Some(watch) = rule.origin.watch.as_ref().filter(|_| place.is_watching()) {
            (holder, object) = (Some(Holder::Watcher), runtime.new_watcher(class, watch, &object, arming)?);
        } else if let Some(timeout) = rule.rule.clauses.timeout {
            (holder, object) =
                (Some(Holder::Timer), runtime.new_timer(env, &object, timeout, !reads.is_empty(), arming)?);
        }

        let code = method.id.bytecodes(env)?;
        let against_breakpoint = match self.choice {
            EngineChoice::Patch => None,
            _ if needs_bytecode => Some(Obstacle::BeyondEntry),
            _ if against_throwing.is_some() => against_throwing.map(Obstacle::from),
            _ => obstacle::to_breakpoint(class, method, &code, checked, &reads)?,
        };
        let against_prologue = match obstacle::to_prologue(method, &code) {
            None => obstacle::to_casts(class, &seen.descriptor, checked, &assigned)?,
            too_large => too_large,
        };
        let plan = Plan {
            subject: subject.clone(),
            object: object.object(env).to_weak()?,
            holder,
            reads,
            assigns: !assigned.is_empty(),
            continues: matches!(effect, Effect::Continue),
            against_breakpoint,
            against_prologue,
        };
        Ok((plan, object))
    }
}
