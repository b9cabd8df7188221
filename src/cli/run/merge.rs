//! One report out of those of several JVMs.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::{mem, process};

use earlyret::options::EngineChoice;
use earlyret::report::{ClockReport, EngineKind, Report, RuleReport, SiteReport, State};

/// The given rules come first, then any that a JVM gained while it ran. The pid and the engine are the first JVM's.
pub fn merge(given: &[String], reports: Vec<Report>, engine: EngineChoice) -> Report {
    let asked_for = if engine == EngineChoice::Patch { EngineKind::Patch } else { EngineKind::Force };
    let (pid, engine) = reports.first().map_or((process::id(), asked_for), |first| (first.pid, first.engine));
    let clocks = reports.iter().filter_map(|report| report.clock.clone());
    let clock = clocks.reduce(|first, next| ClockReport { uncovered: union(first.uncovered, next.uncovered), ..first });

    // Ids may differ between JVMs, so a rule is known by its text and by how many equal ones precede it.
    let mut keys = keys_of(given);
    let mut known: HashSet<Key> = keys.iter().cloned().collect();
    let mut accounts: HashMap<Key, Vec<RuleReport>> = HashMap::new();
    for report in reports {
        for (key, rule) in keys_of(report.rules.iter().map(|rule| &rule.rule)).into_iter().zip(report.rules) {
            if known.insert(key.clone()) {
                keys.push(key.clone());
            }
            accounts.entry(key).or_default().push(rule);
        }
    }

    let rules = (1..).zip(keys).map(|(id, key)| {
        let combined = accounts.remove(&key).into_iter().flatten().reduce(combine);
        RuleReport { id, ..combined.unwrap_or_else(|| unreported(key.0)) }
    });
    Report::new(pid, engine, rules.collect(), clock)
}

type Key = (String, usize);

fn keys_of<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<Key> {
    let mut seen: HashMap<&String, usize> = HashMap::new();
    texts
        .into_iter()
        .map(|text| (text.clone(), *seen.entry(text).and_modify(|count| *count += 1).or_default()))
        .collect()
}

fn combine(mut best: RuleReport, mut other: RuleReport) -> RuleReport {
    if progress(&other) > progress(&best) {
        mem::swap(&mut best, &mut other);
    }
    let fired = best.fired.saturating_add(other.fired);
    RuleReport {
        state: std::cmp::max_by_key(best.state, other.state, |&state| weight(state)),
        methods: union(best.methods, other.methods),
        skipped: union(best.skipped, other.skipped),
        warnings: union(best.warnings, other.warnings),
        calls: best.calls.saturating_add(other.calls),
        fired,
        error: best.error.or(other.error),
        why_never_fired: best.why_never_fired.filter(|_| fired == 0),
        sites: Some(sum_sites([best.sites, other.sites].into_iter().flatten().flatten())),
        ..best
    }
}

/// A method counts as served by bytecode if it was in any JVM.
fn sum_sites(sites: impl Iterator<Item = SiteReport>) -> Vec<SiteReport> {
    let mut by_method = BTreeMap::<String, SiteReport>::new();
    for site in sites {
        let sum = by_method.entry(site.method.clone()).or_insert(SiteReport { calls: 0, fired: 0, ..site });
        sum.how = sum.how.max(site.how);
        sum.calls = sum.calls.saturating_add(site.calls);
        sum.fired = sum.fired.saturating_add(site.fired);
    }
    by_method.into_values().collect()
}

/// The JVM in which a rule came closest to firing says best why it did not.
fn progress(rule: &RuleReport) -> [bool; 4] {
    [rule.calls > 0, rule.error.is_some(), !rule.methods.is_empty(), !rule.skipped.is_empty()]
}

/// A rejection anywhere must show, and a JVM that never loaded the class says nothing.
fn weight(state: State) -> u8 {
    match state {
        State::Waiting => 0,
        State::Removed => 1,
        State::Expired => 2,
        State::Spent => 3,
        State::Armed => 4,
        State::Rejected => 5,
    }
}

fn union(mut all: Vec<String>, more: Vec<String>) -> Vec<String> {
    all.extend(more);
    let mut seen = HashSet::new();
    all.retain(|item| seen.insert(item.clone()));
    all
}

fn unreported(rule: String) -> RuleReport {
    let why_never_fired = Some("no JVM reported on it".into());
    RuleReport { rule, sites: Some(Vec::new()), why_never_fired, ..RuleReport::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waiting(text: &str) -> RuleReport {
        RuleReport { why_never_fired: Some("never loaded".into()), ..unreported(text.into()) }
    }

    fn armed(text: &str, methods: &[&str], calls: u64, fired: u64) -> RuleReport {
        let why_never_fired = (fired == 0).then(|| if calls == 0 { "never called" } else { "never true" }.into());
        let methods = methods.iter().map(|&method| method.into()).collect();
        RuleReport { state: State::Armed, methods, calls, fired, why_never_fired, ..waiting(text) }
    }

    fn merged(given: &[&str], jvms: Vec<Vec<RuleReport>>) -> Vec<RuleReport> {
        let given: Vec<String> = given.iter().map(|&text| text.into()).collect();
        let report = |rules| Report::new(1, EngineKind::Force, rules, None);
        merge(&given, jvms.into_iter().map(report).collect(), EngineChoice::Auto).rules
    }

    #[test]
    fn sums_counts_and_unites_methods() {
        let jvms = vec![vec![armed("r", &["m"], 1, 0)], vec![armed("r", &["n", "m"], 3, 2)], vec![waiting("r")]];
        assert_eq!(merged(&["r"], jvms), [RuleReport { id: 1, ..armed("r", &["m", "n"], 4, 2) }]);
    }

    #[test]
    fn the_closest_miss_explains_whatever_the_order() {
        let mut jvms = vec![vec![waiting("r")], vec![armed("r", &["m"], 5, 0)], vec![armed("r", &["m"], 0, 0)]];
        for _ in 0..jvms.len() {
            jvms.rotate_left(1);
            assert_eq!(merged(&["r"], jvms.clone())[0].why_never_fired.as_deref(), Some("never true"));
        }
    }

    #[test]
    fn a_rejection_shows_though_the_rule_fired_elsewhere() {
        let rejected = RuleReport { state: State::Rejected, error: Some("no".into()), ..waiting("r") };
        let rule = merged(&["r"], vec![vec![armed("r", &["m"], 1, 1)], vec![rejected]]).remove(0);
        assert_eq!((rule.state, rule.error.as_deref(), rule.why_never_fired), (State::Rejected, Some("no"), None));
    }

    #[test]
    fn equal_rules_stay_apart_and_added_ones_come_last() {
        let jvm = vec![armed("added", &[], 7, 7), armed("r", &[], 1, 1), armed("r", &[], 2, 2)];
        let rules = merged(&["r", "r", "lost"], vec![jvm.clone(), jvm]);
        let summary: Vec<_> = rules.iter().map(|rule| (rule.id, rule.rule.as_str(), rule.fired)).collect();
        assert_eq!(summary, [(1, "r", 2), (2, "r", 4), (3, "lost", 0), (4, "added", 14)]);
        assert!(rules[2].never_fired_warning().is_some());
    }
}
