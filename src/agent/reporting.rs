//! The report, with an explanation for each rule that is still waiting for its class.

use std::cell::{Cell, OnceCell};
use std::process;
use std::sync::Arc;

use super::Agent;
use super::shadows::{Shadow, Shadowers};
use crate::check::{self, DidYouMean, Rejection};
use crate::engine::RuleState;
use crate::jvm::{Class, Env};
use crate::report::{Report, RuleReport};
use crate::rule::Target;

/// Each explanation looks at every loaded class, which for 100,000 rules would hold up the JVM's exit.
const MAX_EXPLAINED: usize = 200;

impl Agent {
    pub(super) fn report(&self, env: Env) -> Report {
        self.report_with(|rules| self.rule_reports(env, rules))
    }

    pub(super) fn status(&self, env: Env) -> Report {
        self.report_with(|rules| self.live_reports(env, rules))
    }

    fn report_with(&self, describe: impl FnOnce(&[Arc<RuleState>]) -> Vec<RuleReport>) -> Report {
        let mut rules = self.registry.rules();
        rules.retain(|rule| !rule.is_pending());
        Report::new(process::id(), self.engine.kind(), describe(&rules), self.engine.clock.report())
    }

    /// With what shadows each rule, for someone who can still act on that.
    pub(super) fn live_reports(&self, env: Env, states: &[Arc<RuleState>]) -> Vec<RuleReport> {
        self.reports_among(env, states, &self.registry.rules())
    }

    /// With those of `all` that shadow each rule.
    pub(super) fn reports_among(&self, env: Env, states: &[Arc<RuleState>], all: &[Arc<RuleState>]) -> Vec<RuleReport> {
        let (shadowers, mut reports) = (Shadowers::among(all), self.rule_reports(env, states));
        for (state, report) in states.iter().zip(&mut reports) {
            if report.state.is_in_force() && !state.is_stub && state.origin.watch.is_none() {
                for Shadow { by, warning } in shadowers.of(state, &report.methods) {
                    report.shadowed_by.push(by);
                    report.warnings.push(warning);
                }
            }
        }
        reports
    }

    pub(super) fn rule_report(&self, env: Env, state: &RuleState) -> RuleReport {
        state.report(env, self.engine.runtime(), || why_waiting(&state.rule.target, &Loaded::list(env)))
    }

    pub(super) fn rule_reports(&self, env: Env, states: &[Arc<RuleState>]) -> Vec<RuleReport> {
        let (loaded, explained) = (OnceCell::new(), Cell::new(0));
        let explain = |target| {
            if explained.replace(explained.get() + 1) < MAX_EXPLAINED {
                why_waiting(target, loaded.get_or_init(|| Loaded::list(env)))
            } else {
                why_waiting(target, &Loaded::default())
            }
        };
        states.iter().map(|state| state.report(env, self.engine.runtime(), || explain(&state.rule.target))).collect()
    }
}

#[derive(Default)]
struct Loaded<'e> {
    names: Vec<String>,
    /// In the same order.
    classes: Vec<Class<'e>>,
}

impl<'e> Loaded<'e> {
    fn list(env: Env<'e>) -> Self {
        let classes = env.loaded_classes().unwrap_or_default().into_iter();
        let (names, classes) = classes.filter_map(|class| Some((class.name().ok()?, class))).unzip();
        Self { names, classes }
    }

    fn matching(&self, target: &Target) -> Vec<(&String, &Class<'e>)> {
        self.names.iter().zip(&self.classes).filter(|(name, _)| target.matches_class(name)).collect()
    }
}

pub(super) fn loaded_names(env: Env) -> Vec<String> {
    Loaded::list(env).names
}

pub(super) fn why_no_method(env: Env, target: &Target) -> String {
    why_waiting(target, &Loaded::list(env))
}

fn why_waiting(target: &Target, loaded: &Loaded) -> String {
    let (class, matching) = (&target.class, loaded.matching(target));
    let is_part_in_use =
        |&(name, each): &(&String, &Class)| target.source_class_of(name).is_some() && each.is_prepared();
    match (target.class_is_wildcard(), matching.is_empty()) {
        (true, false) => format!("no such method in the classes that match {class} and were used"),
        (true, true) => format!("a class that matches {class} was never loaded"),
        (false, false) if matching.iter().any(is_part_in_use) => {
            format!("no such method in the parts of {class} that were used")
        }
        (false, false) => match matching.iter().find_map(|(_, each)| check::inherited_static(target, each).ok()?) {
            Some(rejection) => rejection.to_string(),
            None => format!("the method was never called: {class} was loaded, but never used"),
        },
        (false, true) => why_never_loaded(target, loaded),
    }
}

fn why_never_loaded(target: &Target, loaded: &Loaded) -> String {
    let class = &target.class;
    match target.as_class() {
        Some(whole) if !loaded.matching(&whole).is_empty() => Rejection::OnlyClass(whole.class).to_string(),
        Some(whole) if check::lacks_method(target) => {
            format!("the class {class} was never loaded; if {} is the class, add a method", whole.class)
        }
        _ => format!("the class {class} was never loaded{}", DidYouMean::among(class, &loaded.names)),
    }
}
