//! The report, with an explanation for each rule that is still waiting for its class.

use std::cell::{Cell, OnceCell};
use std::process;
use std::sync::Arc;

use super::Agent;
use crate::check::DidYouMean;
use crate::engine::RuleState;
use crate::jvm::Env;
use crate::report::{Report, RuleReport, VERSION};
use crate::rule::Target;

/// Each explanation looks at every loaded class, which for 100,000 rules would hold up the JVM's exit.
const MAX_EXPLAINED: usize = 200;

impl Agent {
    pub(super) fn report(&self, env: Env) -> Report {
        let rules = self.rule_reports(env, &self.registry.rules());
        Report {
            version: VERSION,
            pid: process::id(),
            engine: self.engine.kind(),
            rules,
            clock: self.engine.clock.report(),
        }
    }

    pub(super) fn rule_report(&self, env: Env, state: &RuleState) -> RuleReport {
        state.report(env, self.engine.runtime(), || why_waiting(&state.rule.target, &loaded_names(env)))
    }

    pub(super) fn rule_reports(&self, env: Env, states: &[Arc<RuleState>]) -> Vec<RuleReport> {
        let (loaded, explained) = (OnceCell::new(), Cell::new(0));
        let explain = |target| {
            let is_within_limit = explained.replace(explained.get() + 1) < MAX_EXPLAINED;
            why_waiting(target, if is_within_limit { loaded.get_or_init(|| loaded_names(env)) } else { &[] })
        };
        states.iter().map(|state| state.report(env, self.engine.runtime(), || explain(&state.rule.target))).collect()
    }
}

pub(super) fn loaded_names(env: Env) -> Vec<String> {
    env.loaded_classes().unwrap_or_default().iter().filter_map(|class| class.name().ok()).collect()
}

fn why_waiting(target: &Target, loaded: &[String]) -> String {
    let class = &target.class;
    match (target.class_is_wildcard(), loaded.iter().any(|name| target.matches_class(name))) {
        (true, true) => format!("no such method in the classes that match {class} and were used"),
        (true, false) => format!("a class that matches {class} was never loaded"),
        (false, true) => format!("the method was never called: {class} was loaded, but never used"),
        (false, false) => format!("the class {class} was never loaded{}", DidYouMean::among(class, loaded)),
    }
}
