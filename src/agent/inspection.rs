//! Looking before acting: `methods --pid` and `--dry-run`. Classes are loaded and linked for it, but none of the
//! program's is initialised or changed.

use std::collections::HashSet;

use super::arming::Armer;
use super::reporting::why_no_method;
use super::{Agent, RuleError, states_of};
use crate::check::{Catalog, Rejection};
use crate::compile::is_own_class;
use crate::control::message::DryRun;
use crate::engine::{Ending, Origin, is_bridge_class};
use crate::inspect::Listing;
use crate::jvm::{Class, Env, JvmError, JvmResult};
use crate::report::MethodListing;
use crate::rule::{ParsedRule, Target};

#[derive(Debug, thiserror::Error)]
pub(super) enum ListingError {
    #[error(transparent)]
    Rejected(#[from] Rejection),
    #[error("{0}")]
    Nothing(String),
    #[error(transparent)]
    Jvm(#[from] JvmError),
}

impl Agent {
    /// With a tag, the rules are to take the place of those that have it.
    pub(super) fn dry_run(&self, env: Env, rules: Vec<ParsedRule>, tag: Option<String>) -> Result<DryRun, RuleError> {
        self.require_room(rules.len())?;
        let registry = self.registry.for_dry_run();
        let origin = || Origin { is_dry_run: true, tag: tag.clone(), ..Origin::default() };
        let entries: Vec<_> = rules.into_iter().map(|rule| registry.enter(rule, origin(), None)).collect();
        Armer::dry_run(self, env, &registry, &entries)?;
        let new = states_of(&entries);
        for state in &new {
            state.warn_of_running_frames(env)?;
            if state.rejection().is_some() {
                state.end(Ending::Withdrawn);
            }
            state.open();
        }
        let replaced = tag.map(|tag| self.tagged(&tag)).unwrap_or_default();
        let leaving: HashSet<_> = replaced.iter().map(|rule| rule.id).collect();
        let mut all = self.registry.rules();
        all.retain(|rule| !leaving.contains(&rule.id));
        all.extend(new.iter().cloned());
        Ok(DryRun { rules: self.reports_among(env, &new, &all), replaced: self.rule_reports(env, &replaced) })
    }
}

/// From the classes that a rule with this target would be checked against now.
pub(super) fn methods(env: Env, target: &Target) -> Result<Vec<MethodListing>, ListingError> {
    let loaded = env.loaded_classes()?;
    let lines = match (list(&loaded, target), target.as_class()) {
        (Err(ListingError::Rejected(Rejection::OnlyClass(_))), Some(class)) => list(&loaded, &class),
        (Ok(lines), Some(class)) if lines.is_empty() => list(&loaded, &class),
        (listed, _) => listed,
    }?;
    if lines.is_empty() { Err(ListingError::Nothing(why_no_method(env, target))) } else { Ok(lines) }
}

fn list(loaded: &[Class], target: &Target) -> Result<Vec<MethodListing>, ListingError> {
    let (catalog, mut listing, mut first_rejection) = (Catalog::default(), Listing::new(target), None);
    for class in loaded {
        let name = class.name()?;
        let is_generated = || JvmResult::Ok(class.is_hidden()? || is_own_class(&name) || is_bridge_class(&name));
        if !target.matches_class(&name) || target.class_is_wildcard() && (!class.is_prepared() || is_generated()?) {
            continue;
        }
        let entry = catalog.entry(class).map_err(|cause| Rejection::Unreadable { class: name, cause });
        match entry.and_then(|entry| listing.add(&catalog, &entry)) {
            Err(Rejection::TooMany) => return Err(Rejection::TooMany.into()),
            // Another loader's copy may have the method.
            outcome => first_rejection = first_rejection.or(outcome.err()),
        }
    }
    let lines = listing.lines()?;
    first_rejection.filter(|_| lines.is_empty()).map_or(Ok(lines), |rejection| Err(rejection.into()))
}
