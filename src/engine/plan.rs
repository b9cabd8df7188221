//! A rule on one method, from checked to compiled.

use std::sync::Arc;

use super::obstacle::{self, Obstacle};
use super::runtime::{Runtime, Target};
use super::{Engine, RuleState};
use crate::check::Checked;
use crate::compile::{Coverage, Reads, Source};
use crate::jvm::{Class, Env, Global, Method, Weak, WeakClass};
use crate::options::EngineChoice;

/// A checked rule that is to be armed on a method.
pub struct Arming {
    pub subject: Subject,
    pub method: Method,
    pub checked: Checked,
    /// An override could reach the method with `super`.
    pub is_overridable: bool,
}

/// Which rule and which method.
pub struct Subject {
    pub rule: Arc<RuleState>,
    /// The method as the report names it.
    pub label: String,
    /// The rule names this very method, so it is rejected if the method cannot be armed.
    pub is_required: bool,
    /// Set where the method is inherited from outside the class that the rule names.
    pub only_receivers: Option<WeakClass>,
}

/// It holds nothing that would keep a class loader alive.
pub(super) struct Plan {
    pub subject: Subject,
    /// The compiled rule. Once published, its method's class keeps it alive.
    pub object: Weak,
    pub reads: Reads,
    pub against_breakpoint: Option<Obstacle>,
    pub against_prologue: Option<Obstacle>,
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
    /// Gives the method, the plan, and what keeps its object alive until it is published. The rule notes a failure.
    pub(super) fn plan(&self, runtime: &Runtime, class: &Class, arming: Arming) -> Option<(Method, Plan, Global)> {
        let Arming { subject, method, checked, is_overridable } = arming;
        let (env, rule, effect) = (class.env(), &subject.rule, &checked.effect);
        let prepare = || {
            let source = Source {
                descriptor: &method.descriptor,
                is_static: method.is_static(),
                effect,
                condition: checked.condition.as_ref(),
                clauses: &rule.rule.clauses,
                coverage: Coverage {
                    is_for_one_thread: rule.origin.only_thread.is_some(),
                    only_receivers: subject.only_receivers.as_ref(),
                    is_overridable,
                },
            };
            let (state, counts) = (rule.shared_state(env, runtime)?, rule.counts.cells(env, runtime, &subject.label)?);
            let given = rule.given();
            let target = Target { class, given: given.as_deref(), state_and_counts: Some([state, &counts]) };
            let compiled = runtime.compile(&source, &target)?;

            let code = method.id.bytecodes(env)?;
            let against_breakpoint = match self.choice {
                EngineChoice::Patch => None,
                _ => obstacle::to_breakpoint(class, &method, &code, effect, &compiled.reads)?,
            };
            let against_prologue = obstacle::to_prologue(class, &method, &code, effect)?;
            let object = compiled.object.object(env).to_weak()?;
            Ok((object, compiled, against_breakpoint, against_prologue))
        };
        let (object, compiled, against_breakpoint, against_prologue) =
            prepare().inspect_err(|obstacle| subject.note_unarmed(obstacle)).ok()?;
        let plan = Plan { subject, object, reads: compiled.reads, against_breakpoint, against_prologue };
        Some((method, plan, compiled.object))
    }
}
