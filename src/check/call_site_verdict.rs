//! A rule with `in` against a class that may hold calls of its target.

use std::rc::Rc;

use super::call_sites::{self, Calls, Covered};
use super::coverage::{fills_in_defaults, named_methods, names_code, why_none};
use super::marks::looks_at_caller;
use super::refusal::{refusal_of_callee, refusal_of_caller};
use super::{Checked, Checker, Entry, Member, Mismatch, Refusal, Rejection, load_named, why_no_class};
use crate::classfile::{Callee, Reference};
use crate::jvm::{Class, JvmResult, Modifiers, WeakClass};
use crate::rule::{Caller, Target};
use crate::signature::JavaType;

/// Calls that a rule fits. There is a reference among them only if it can be covered.
pub struct CheckedCalls<'e> {
    pub calls: Calls<'e>,
    /// As the report has it: `a.B.m(I)J in c.D.run()V`.
    pub label: String,
    pub only_receivers: Option<Class<'e>>,
    pub checked: Checked,
}

#[derive(Default)]
pub struct CallVerdict<'e> {
    pub accepted: Vec<CheckedCalls<'e>>,
    pub skipped: Vec<(String, Mismatch)>,
}

impl<'e> Checker<'_, 'e> {
    /// Turns down a target that this caller could not call, so that a misspelt one does not just go unmet.
    pub fn require_target(&self, caller: &Class<'e>) -> Result<(), Rejection> {
        let target = &self.rule.target;
        if target.class_is_wildcard() {
            return Ok(());
        }
        let unreadable = |cause| Rejection::Unreadable { class: target.class.clone(), cause };
        let (env, loader) = (caller.env(), caller.loader().map_err(unreadable)?);
        let class = load_named(env, &target.class, loader.as_ref())?;
        let missing = || why_no_class(env, target, loader.as_ref(), || &[]);
        let members = self.named_methods(&self.catalog.entry(&class.ok_or_else(missing)?).map_err(unreadable)?)?;
        let refusals = members.iter().map(|member| Some((member, refusal_of_callee(member)?)));
        match refusals.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().next()) {
            Some((member, refusal)) => Err(unfit(member.target(), refusal.into())),
            None => Ok(()),
        }
    }

    /// Turns down a rule that fits none of its target's overloads in this class, whoever may come to call them.
    pub fn require_fitting_callee(&self, class: &Class<'e>) -> Result<(), Rejection> {
        let unreadable = |cause| Rejection::Unreadable { class: self.rule.target.class.clone(), cause };
        let class = self.catalog.entry(class).map_err(unreadable)?;
        let fits = |member: Member<'e>| {
            self.check_from(Some(&class), &member, &member).map(drop).map_err(|it| unfit(member.target(), it))
        };
        self.named_methods(&class)?.into_iter().map(fits).reduce(|first, other| other.or(first)).unwrap_or(Ok(()))
    }

    /// Turns down a caller that names a method which its class lacks.
    pub fn require_caller(&self, class: &Class<'e>) -> Result<(), Rejection> {
        let Some(Caller::Target(caller)) = &self.rule.clauses.caller else { return Ok(()) };
        let unreadable = |cause| Rejection::Unreadable { class: caller.class.clone(), cause };
        let name = class.name().map_err(unreadable)?;
        if caller.is_wildcard() || !caller.matches_class(&name) || caller.source_class_of(&name).is_some() {
            return Ok(());
        }
        let entry = self.catalog.entry(class).map_err(unreadable)?;
        if !named_methods(self.catalog, caller, &entry).map_err(unreadable)?.is_empty() {
            return Ok(());
        }
        let loader = class.loader().map_err(unreadable)?;
        match caller.as_class() {
            Some(nested) if load_named(class.env(), &nested.class, loader.as_ref())?.is_some() => Ok(()),
            _ => Err(why_none(self.catalog, caller, &entry).map_err(unreadable)?),
        }
    }

    /// Only the overloads that are called must fit.
    pub fn judge_calls(&self, class: &Rc<Entry<'e>>, callers: &[Target]) -> Result<CallVerdict<'e>, Rejection> {
        let (target, unreadable) =
            (&self.rule.target, |cause| Rejection::Unreadable { class: class.name.clone(), cause });
        let found = call_sites::find(class, callers, target).map_err(unreadable)?;
        let mut verdict = CallVerdict::default();
        verdict.skipped.extend(
            found
                .unfollowed
                .iter()
                .map(|holder| (format!("lambdas in {}", holder.label()), Refusal::NoClassFile.into())),
        );
        for mut calls in found.calls {
            let callee = &calls.callee;
            let label = format!("{}.{}{} in {}", callee.class, callee.name, callee.descriptor, calls.holder.label());
            let Covered { member, named, only_receivers } =
                match call_sites::cover(self.catalog, target, &class.class, callee) {
                    Ok(Some(it)) if self.given.is_some_and(|given| given.is_other_copy(&it.named.owner.class)) => {
                        continue;
                    }
                    Ok(Some(covered)) => covered,
                    Ok(None) => continue,
                    // Such as a class of an optional library, in code that may never run.
                    Err(cause) => {
                        verdict.skipped.push((label, Mismatch::Unloadable { name: callee.class.clone(), cause }));
                        continue;
                    }
                };
            if fills_in_defaults(&member, &named) {
                // If that method is a caller too, the rule acts at its call.
                if !callers.iter().any(|caller| names_code(class.class.env(), caller, &member.method) == Ok(true)) {
                    verdict.skipped.push((label, Refusal::DefaultArguments.into()));
                }
                continue;
            }
            if let Some(refusal) = refusal_of_caller(&calls.holder).map_err(unreadable)? {
                verdict.skipped.push((label, refusal.into()));
                continue;
            }
            let mut checked = match self.check_from(Some(class), &member, &named) {
                Ok(checked) => checked,
                Err(mismatch) if target.is_wildcard() => {
                    verdict.skipped.push((label, mismatch));
                    continue;
                }
                Err(mismatch) => return Err(unfit(member.target(), mismatch)),
            };
            checked.only_arguments.extend(narrowed_arguments(callee, &member).map_err(unreadable)?);
            if let Some(real) = checked.real.as_mut().filter(|_| member.is_inheritable()) {
                let (with_super, without) = call_sites::count_super_calls(&calls.holder, callee).map_err(unreadable)?;
                real.must_not_dispatch = with_super > 0;
                if with_super > 0 && without + calls.references.len() > 0 {
                    verdict.skipped.push((label, Refusal::MixedSuperCalls.into()));
                    continue;
                }
            }
            let looks_at_caller = !calls.references.is_empty() && looks_at_caller(&member).map_err(unreadable)?;
            let refusal = |reference: &Reference| match reference {
                Reference { is_serializable: true, .. } => Some(Refusal::SerializableReference),
                _ if reference.is_special || member.has(Modifiers::PRIVATE) => Some(Refusal::PrivateReference),
                _ => looks_at_caller.then_some(Refusal::CallerSensitiveReference),
            };
            if let Some(refusal) = calls.references.iter().find_map(refusal) {
                verdict.skipped.push((format!("a reference to {label}"), refusal.into()));
            }
            calls.references.retain(|reference| refusal(reference).is_none());
            if calls.is_direct || !calls.references.is_empty() {
                verdict.accepted.push(CheckedCalls { calls, label, only_receivers, checked });
            }
        }
        Ok(verdict)
    }
}

/// A call of a generic method may pass what the override that the rule names would turn away.
fn narrowed_arguments(callee: &Callee, member: &Member) -> JvmResult<Vec<(usize, WeakClass)>> {
    let (class, pairs) =
        (&member.owner.class, member.method.descriptor.parameters.iter().zip(&callee.descriptor.parameters));
    let narrowed = pairs.enumerate().filter(|(_, (taken, passed))| taken != passed && taken.is_reference());
    let load =
        |taken: &JavaType| WeakClass::new(&class.env().load_class(&taken.runtime_name(), class.loader()?.as_ref())?);
    narrowed.map(|(index, (taken, _))| Ok((index, load(taken)?))).collect()
}

fn unfit(method: String, mismatch: Mismatch) -> Rejection {
    Rejection::Unfit { method, mismatch: Box::new(mismatch), overloads: Vec::new() }
}
