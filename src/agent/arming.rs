//! From classes to armings: checks each rule against the classes that it names, then covers their subtypes.
//!
//! Checking loads and links other classes, whose events come back here on the same thread. So no lock is held while
//! checking, and doing any step twice is harmless.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::Agent;
use super::registry::{Entry, Examined, RuleRegistry};
use crate::check::{self, Catalog, Checked, CheckedCalls, Checker, Given, Member, Rejection};
use crate::classfile::Place;
use crate::compile::is_exempt_class;
use crate::engine::{Arming, RuleState, Subject, Warning, is_bridge_class, place_of};
use crate::jvm::{Class, Env, GlobalClass, JvmResult, MethodId, Modifiers, WeakClass};
use crate::rule::{Moment, Target};
use crate::stack::Home;
use crate::sync::Locking;

type Listed<'e> = Rc<check::Entry<'e>>;

/// Gathers armings, so that each class is changed once however many rules it has.
pub(super) struct Armer<'a, 'e> {
    agent: &'a Agent,
    registry: &'a RuleRegistry,
    catalog: Catalog<'e>,
    /// By the address of the class's entry in the catalog.
    gathered: HashMap<*const check::Entry<'e>, (Listed<'e>, Vec<Arming>)>,
}

impl<'a, 'e> Armer<'a, 'e> {
    pub fn new(agent: &'a Agent) -> Self {
        Self { agent, registry: &agent.registry, catalog: Catalog::default(), gathered: HashMap::new() }
    }

    /// Notes on the rules what a [`Self::sweep`] would, and arms nothing. They are in a registry of their own.
    pub fn dry_run(agent: &'a Agent, env: Env<'e>, registry: &'a RuleRegistry, rules: &[Arc<Entry>]) -> JvmResult<()> {
        let mut armer = Self { registry, ..Self::new(agent) };
        armer.cover_loaded(env, rules)?;
        for (owner, armings) in armer.gathered.values() {
            agent.engine.dry_run(agent.runtime(env)?, &owner.class, armings);
        }
        Ok(())
    }

    /// Arms a class that has just been linked. Returns the rules that concern it.
    pub fn arm_class(mut self, class: &Class<'e>) -> JvmResult<Vec<Arc<Entry>>> {
        let concerned = self.cover(class, |_| true)?;
        self.commit(class.env())?;
        Ok(concerned)
    }

    /// Arms new rules on the classes that are loaded already.
    pub fn sweep(mut self, env: Env<'e>, entries: &[Arc<Entry>]) -> JvmResult<()> {
        self.cover_loaded(env, entries)?;
        self.commit(env)
    }

    fn cover_loaded(&mut self, env: Env<'e>, entries: &[Arc<Entry>]) -> JvmResult<()> {
        let ids: HashSet<_> = entries.iter().map(|entry| entry.state.id).collect();
        let is_new = |entry: &Entry| ids.contains(&entry.state.id);
        let (index, indexed_names) = (&self.agent.class_index, names_to_look_up(entries));
        let loaded =
            indexed_names.as_ref().map_or_else(|| env.loaded_classes(), |names| index.candidates(env, names))?;
        let mut supertypes: Vec<&Class> = Vec::new();
        for class in &loaded {
            let name = class.name()?;
            let mut has_overridable = false;
            for entry in self.registry.naming(&name).iter().filter(|entry| is_new(entry)) {
                // Whoever adds a rule by hand is told at once if it does not fit, even if the class is not linked yet.
                let is_awaited = !entry.state.origin.at_start && !entry.has_class_wildcard();
                if is_awaited || class.is_prepared() {
                    // Another thread may have examined it and not yet armed it, and the rule opens after this sweep.
                    has_overridable |= !self.examine_anew(entry, class, &name)?.is_empty();
                }
            }
            supertypes.extend(has_overridable.then_some(class));
        }
        let searched = match supertypes[..] {
            [] => return Ok(()),
            _ if indexed_names.is_some() => &index.possible_subtypes(env, &supertypes)?,
            _ => &loaded,
        };
        let is_below = |class: &Class| supertypes.iter().any(|above| class.is_subtype_of(above) && !class.is(above));
        for class in searched.iter().filter(|class| is_below(class) && class.is_prepared()) {
            self.cover(class, is_new)?;
        }
        Ok(())
    }

    fn cover(&mut self, class: &Class<'e>, is_wanted: impl Fn(&Entry) -> bool) -> JvmResult<Vec<Arc<Entry>>> {
        let mut concerned = Vec::new();
        for (distance, named) in class.supertypes()?.iter().enumerate() {
            let name = named.name()?;
            // A caller's subclasses have code of their own.
            let concerns = |entry: &Arc<Entry>| is_wanted(entry) && (distance == 0 || entry.callers.is_empty());
            for entry in self.registry.naming(&name).into_iter().filter(concerns) {
                let overridable = self.examine(&entry, named, &name)?;
                if distance > 0 && entry.state.given().is_none_or(|given| given.may_cover(class)) {
                    let cover = |method| self.cover_override(&entry, class, named, method);
                    if let Err(error) = overridable.into_iter().try_for_each(cover) {
                        entry.state.note_skipped(class.name()?, error);
                    }
                }
                concerned.push(entry);
            }
        }
        Ok(concerned)
    }

    /// Checks a rule against a class that it names, once. Returns the methods whose overrides it covers.
    fn examine(&mut self, entry: &Entry, class: &Class<'e>, name: &str) -> JvmResult<Vec<MethodId>> {
        let earlier = |copies: &Vec<Examined>| {
            copies.iter().find(|each| each.class.is(class)).map(|each| each.overridable.clone())
        };
        let known = entry.examined.locked().get(name).and_then(earlier);
        known.map_or_else(|| self.examine_anew(entry, class, name), Ok)
    }

    fn examine_anew(&mut self, entry: &Entry, class: &Class<'e>, name: &str) -> JvmResult<Vec<MethodId>> {
        let state = &entry.state;
        // A lambda's class is named after the class that holds it, which is not what a wildcard means.
        let (is_wildcard, has_callers) = (entry.has_class_wildcard(), !entry.callers.is_empty());
        let is_generated = || JvmResult::Ok(class.is_hidden()? || is_exempt_class(name) || is_bridge_class(name));
        if state.ending().is_some() || (is_wildcard || has_callers) && is_generated()? {
            return Ok(Vec::new());
        }
        let judged = if has_callers {
            self.judge_calls(entry, class, name).map(|matched| (matched, Vec::new()))
        } else {
            self.judge(entry, class, name)
        };
        let (matched, overridable) = judged.unwrap_or_else(|rejection| {
            match rejection {
                Rejection::TooMany => entry.withdraw(rejection),
                Rejection::Unreadable { .. } if is_wildcard => state.note_skipped(name.to_owned(), rejection),
                _ if is_wildcard && !has_callers => state.note_skipped(name.to_owned(), rejection),
                _ => state.note_rejected(rejection),
            }
            (0, Vec::new())
        });
        // A wildcard meets any number of classes that it has no method in, and each loader's copy counts once.
        if matched > 0 || !is_wildcard {
            let examined = Examined { class: WeakClass::new(class)?, overridable: overridable.clone() };
            let mut all = entry.examined.locked();
            if !all.contains_key(name) {
                entry.matched.fetch_add(matched, Relaxed);
            }
            let copies = all.entry(name.to_owned()).or_default();
            copies.retain(|each| each.class.upgrade(class.env()).is_ok_and(|copy| !copy.is(class)));
            copies.push(examined);
        }
        Ok(overridable)
    }

    /// How many methods the target matches in the class, and which of those that it takes can be overridden.
    fn judge(&mut self, entry: &Entry, class: &Class<'e>, name: &str) -> Result<(usize, Vec<MethodId>), Rejection> {
        let (state, unreadable) = (&entry.state, |cause| Rejection::Unreadable { class: name.to_owned(), cause });
        let given = state.given();
        let checker = self.checker(entry, given.as_deref());
        let members = checker.named_methods(&self.catalog.entry(class).map_err(unreadable)?)?;
        let (matched, is_wildcard) = (members.len(), state.rule.target.is_wildcard());
        if is_wildcard {
            entry.make_room(name, matched)?;
        }
        let verdict = checker.judge(members)?;
        verdict.skipped.iter().for_each(|(member, mismatch)| state.note_skipped(member.label(), mismatch));
        let mut overridable = Vec::new();
        for (member, checked) in verdict.accepted {
            note_accepted(state, &checked);
            if !state.rule.clauses.exact
                && checked.line.is_none()
                && member.is_inheritable()
                && !member.has(Modifiers::FINAL)
            {
                overridable.push(member.method.id);
            }
            self.gather(entry, member, checked, class, !is_wildcard).map_err(unreadable)?;
        }
        Ok((matched, overridable))
    }

    /// How many of the class's calls a rule with `in` takes.
    fn judge_calls(&mut self, entry: &Entry, class: &Class<'e>, name: &str) -> Result<usize, Rejection> {
        let (state, unreadable) = (&entry.state, |cause| Rejection::Unreadable { class: name.to_owned(), cause });
        let (given, is_wildcard) = (state.given(), entry.has_class_wildcard());
        let checker = self.checker(entry, given.as_deref());
        if !entry.is_target_checked.swap(true, Relaxed) {
            match checker.require_target(class) {
                // Another of the callers may have a loader that finds it.
                Err(Rejection::NoClass { .. }) if is_wildcard => {}
                outcome => outcome?,
            }
        }
        if !is_wildcard {
            class.link().map_err(unreadable)?;
            checker.require_caller(class)?;
        }
        if !check::may_call(class, &state.rule.target).map_err(unreadable)? {
            return Ok(0);
        }
        let verdict = checker.judge_calls(&self.catalog.entry(class).map_err(unreadable)?, &entry.callers)?;
        let matched = verdict.accepted.len();
        entry.make_room(name, matched)?;
        verdict.skipped.into_iter().for_each(|(label, mismatch)| state.note_skipped(label, mismatch));
        if let Some(warning) = check::nested_call_warning(&state.rule, &verdict.accepted) {
            state.warn(Warning::Nesting, warning);
        }
        for CheckedCalls { mut calls, label, only_receivers, checked } in verdict.accepted {
            note_accepted(state, &checked);
            let only_receivers = only_receivers.as_ref().map(WeakClass::new).transpose().map_err(unreadable)?;
            let is_required = !is_wildcard && !state.rule.target.is_wildcard();
            let arming = Arming {
                subject: Subject {
                    rule: state.clone(),
                    label,
                    is_required,
                    only_receivers: only_receivers.map(Arc::new),
                },
                method: calls.holder.method,
                place: place_of(&state.rule.clauses.moment, Some(calls.callee), None),
                is_direct: calls.is_direct,
                reference: calls.references.pop(),
                checked,
                may_be_handed_on: false,
            };
            self.keep(calls.holder.owner, arming);
        }
        Ok(matched)
    }

    /// Covers what runs when `method`, which the rule names in `named`, is called on an instance of `class`.
    fn cover_override(
        &mut self,
        entry: &Entry,
        class: &Class<'e>,
        named: &Class<'e>,
        method: MethodId,
    ) -> JvmResult<()> {
        let env = class.env();
        let owner = self.catalog.entry(&method.declaring_class(env)?)?;
        let declared = Member { owner, method: method.describe(env)? };
        let member = check::implementation(&self.catalog, &self.catalog.entry(class)?, &declared)?;
        // One that a class in between declares has been covered with that class.
        let is_own = member.owner.class.is(class) || !member.owner.class.is_subtype_of(named);
        if member.method.id == method || !is_own || is_exempt_class(&member.owner.name) {
            return Ok(());
        }
        match self.checker(entry, entry.state.given().as_deref()).check(&member, &declared) {
            Ok(checked) => self.gather(entry, member, checked, named, false)?,
            Err(_) if member.has(Modifiers::ABSTRACT) => {}
            Err(mismatch) => entry.state.note_skipped(member.label(), mismatch),
        }
        Ok(())
    }

    fn checker<'c>(&'c self, entry: &'c Entry, given: Option<&'c Given>) -> Checker<'c, 'e> {
        Checker { catalog: &self.catalog, rule: &entry.state.rule, given }
    }

    fn gather(
        &mut self,
        entry: &Entry,
        member: Member<'e>,
        checked: Checked,
        named: &Class<'e>,
        is_required: bool,
    ) -> JvmResult<()> {
        if member.has(Modifiers::ABSTRACT)
            || entry.state.rule.clauses.moment == Moment::Return && !member.can_return()?
        {
            return Ok(());
        }
        let (owner, handed_to) = (&member.owner.class, check::super_calls(&member)?);
        if !handed_to.is_empty() {
            entry.state.super_callers.add(owner, member.method.id, handed_to)?;
        }
        if let Some(warning) = check::nesting_warning(&self.catalog, &entry.state.rule, &member, named)? {
            entry.state.warn(Warning::Nesting, warning);
        }
        let receivers = check::only_receivers(&self.catalog, named, &member)?;
        let subject = Subject {
            rule: entry.state.clone(),
            label: member.label(),
            is_required,
            only_receivers: receivers.as_ref().map(WeakClass::new).transpose()?.map(Arc::new),
        };
        let place = place_of(&entry.state.rule.clauses.moment, None, checked.line.clone());
        // A line belongs to one method, so no override has counted the call. Mockito hands on static calls too.
        let may_be_handed_on = (member.is_inheritable() || member.method.is_static()) && checked.line.is_none();
        let Member { owner, method } = member;
        self.keep(
            owner,
            Arming { subject, method, place, is_direct: true, reference: None, checked, may_be_handed_on },
        );
        Ok(())
    }

    fn keep(&mut self, owner: Listed<'e>, mut arming: Arming) {
        if arming.subject.rule.origin.watch.is_some() {
            arming.place = arming.place.watching();
        } else if arming.subject.rule.rule.clauses.timeout.is_some() {
            // The JDK's locks and queues mend themselves in their catch blocks.
            arming.place = Place::Deadline { skips_catches: Home::of(&owner.name) != Home::Delicate };
        }
        arming.subject.rule.note_holder(arming.method.id, &arming.place);
        self.gathered.entry(Rc::as_ptr(&owner)).or_insert_with(|| (owner, Vec::new())).1.push(arming);
    }

    fn commit(self, env: Env) -> JvmResult<()> {
        let Self { agent, catalog, gathered, .. } = self;
        let to_global = |(owner, armings): (Listed, _)| Ok((GlobalClass::new(&owner.class)?, armings));
        let gathered = gathered.into_values().map(to_global).collect::<JvmResult<Vec<_>>>()?;
        // Under -Xcheck:jni, our local references would count against the agents that a retransformation calls.
        drop(catalog);
        for (class, armings) in gathered {
            agent.engine.arm(env, agent.runtime(env)?, &class, armings);
        }
        Ok(())
    }
}

/// Only tests add rules often enough to be worth the index's memory.
fn names_to_look_up(entries: &[Arc<Entry>]) -> Option<Vec<&str>> {
    let [entry] = entries else { return None };
    let name = |target| (entry.state.origin.from_java && !Target::class_is_wildcard(target)).then_some(&*target.class);
    entry.targets().iter().map(name).collect()
}

fn note_accepted(state: &RuleState, checked: &Checked) {
    state.note_accepted();
    if let Some(warning) = &checked.warning {
        state.warn(Warning::Undeclared, warning.clone());
    }
}
