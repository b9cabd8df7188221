//! Which rules keep which others from firing.
//!
//! Only what is certain counts: a rule that takes some of another's calls is how rules are meant to be combined.

use std::collections::HashMap;
use std::sync::Arc;

use crate::engine::{RuleState, Threads};
use crate::rule::{Action, Moment, Parameters, Rule};

/// Each rule is compared with at most so many on each method, so that the time stays linear.
const MAX_COMPARED: usize = 64;

/// The rules in force that could shadow others, by where they act.
pub(super) struct Shadowers(HashMap<Place, Vec<Shadower>>);

#[derive(PartialEq, Eq, Hash)]
enum Place {
    Method(String),
    /// The target's class and method, for a rule that is waiting for its class.
    Unloaded(String, String),
}

struct Shadower {
    state: Arc<RuleState>,
    has_all_receivers: bool,
}

pub(super) struct Shadow {
    pub by: u64,
    pub warning: String,
}

fn places(rule: &Rule, methods: impl Iterator<Item = String>) -> Vec<Place> {
    let methods: Vec<_> = methods.map(Place::Method).collect();
    let unloaded = || vec![Place::Unloaded(rule.target.class.clone(), rule.target.method.clone())];
    if methods.is_empty() { unloaded() } else { methods }
}

impl Shadowers {
    /// The rules come oldest first.
    pub fn among(rules: &[Arc<RuleState>]) -> Self {
        let mut by_place = HashMap::<_, Vec<_>>::new();
        for state in rules.iter().filter(|state| takes_each_selected_call(state)) {
            for place in places(&state.rule, state.methods().into_iter()) {
                let has_all_receivers = !matches!(&place, Place::Method(label) if state.has_only_some_receivers(label));
                by_place.entry(place).or_default().push(Shadower { state: state.clone(), has_all_receivers });
            }
        }
        Self(by_place)
    }

    /// What shadows a rule on these methods.
    pub fn of(&self, state: &RuleState, methods: &[String]) -> Vec<Shadow> {
        let rule = &state.rule;
        let places = places(rule, methods.iter().cloned());
        let mut found: Vec<(&Arc<RuleState>, Vec<&Place>)> = Vec::new();
        for place in &places {
            let mut candidates = self.0.get(place).into_iter().flatten().take(MAX_COMPARED);
            let Some(first) = candidates.find(|it| it.shadows(rule, state.id, place)) else { continue };
            match found.iter_mut().find(|(known, _)| known.id == first.state.id) {
                Some((_, places)) => places.push(place),
                None => found.push((&first.state, vec![place])),
            }
        }
        let shadow = |(by, on): (&Arc<RuleState>, Vec<&Place>)| {
            let extent = match on[..] {
                [Place::Method(only)] if places.len() > 1 => format!(" on {only}"),
                _ if on.len() < places.len() => format!(" on {} of its methods", on.len()),
                _ => String::new(),
            };
            Shadow { by: by.id, warning: format!("shadowed{extent} by {by}, {}", advice(by, rule)) }
        };
        found.into_iter().map(shadow).collect()
    }
}

fn advice(by: &RuleState, shadowed: &Rule) -> String {
    let (clauses, id) = (&by.rule.clauses, by.id);
    let until = if clauses.times.is_some() || clauses.lifetime.is_some() { " until it ends" } else { "" };
    let cure = match by.rule.action {
        _ if by.is_stub || clauses.moment == Moment::Entry && shadowed.clauses.moment != Moment::Entry => "",
        Action::Proceed => ", or write `continue` there in place of `proceed`, so that later rules are tried",
        _ => " (later rules are tried only after `continue`)",
    };
    format!("which fires first{until}; remove rule {id}{cure}")
}

fn takes_each_selected_call(state: &RuleState) -> bool {
    let Rule { action, clauses, .. } = &state.rule;
    let is_in_force = state.ending().is_none() && !state.is_replaced() && !state.is_pending();
    is_in_force
        && *action != Action::Continue
        && clauses.timeout.is_none()
        && matches!(state.origin.threads, Threads::All)
        && !state.is_for_one_instance
        && clauses.after.is_none_or(|skipped| skipped == 0)
        && clauses.every.is_none_or(|step| step == 1)
        && clauses.chance.is_none_or(|chance| chance >= 1.0)
}

impl Shadower {
    fn shadows(&self, other: &Rule, other_id: u64, place: &Place) -> bool {
        let own = &self.state.rule;
        let is_older = self.state.is_stub || self.state.id < other_id;
        let is_first = match (&own.clauses.moment, &other.clauses.moment) {
            (Moment::Throw(own), Moment::Throw(other)) => is_older && is_no_narrower(own, other),
            (own, other) if own == other => is_older,
            // The method's code never runs.
            (Moment::Entry, _) => own.action != Action::Proceed,
            _ => false,
        };
        let has_its_calls = match place {
            Place::Method(_) => self.has_all_receivers || own.target.class == other.target.class,
            Place::Unloaded(..) => {
                (own.target.parameters == Parameters::Any || own.target.parameters == other.target.parameters)
                    && own.clauses.caller == other.clauses.caller
                    && own.clauses.exact <= other.clauses.exact
            }
        };
        is_first && has_its_calls && other.clauses.timeout.is_none() && selects_all_of(own, other)
    }
}

fn is_no_narrower<T: PartialEq>(own: &Option<T>, other: &Option<T>) -> bool {
    own.is_none() || own == other
}

fn selects_all_of(own: &Rule, other: &Rule) -> bool {
    let (own, other) = (&own.clauses, &other.clauses);
    is_no_narrower(&own.when, &other.when)
        && is_no_narrower(&own.thread, &other.thread)
        && is_no_narrower(&own.from, &other.from)
        && own.outermost <= other.outermost
}
