//! A whole rule against a method, and against a class that its target names.

use std::rc::Rc;

use super::catalog::Entry;
use super::coverage::{must_have_method, named_methods, why_none};
use super::effect::fit_action;
use super::scope::Scope;
use super::surroundings::Surroundings;
use super::{Catalog, Effect, Member, Mismatch, Rejection, TypedExpr, refusal};
use crate::jvm::Global;
use crate::rule::Rule;

/// Each armed method stays interpreted or is recompiled, so a wildcard past this would stall the JVM.
pub const MAX_WILDCARD_METHODS: usize = 2000;

pub struct Checker<'a, 'e> {
    pub catalog: &'a Catalog<'e>,
    pub rule: &'a Rule,
    /// Given through the Java API, it takes the place of the rule's value.
    pub given: Option<&'a Global>,
}

/// A rule that fits one method.
pub struct Checked {
    pub effect: Effect,
    pub condition: Option<TypedExpr>,
    /// A checked exception that the rule throws and the method does not declare.
    undeclared: Option<String>,
}

/// What a rule makes of a class that it names.
#[derive(Default)]
pub struct Verdict<'e> {
    pub accepted: Vec<(Member<'e>, Checked)>,
    /// Only under a wildcard.
    pub skipped: Vec<(Member<'e>, Mismatch)>,
}

impl Checked {
    pub fn warning(&self, member: &Member) -> Option<String> {
        let exception = self.undeclared.as_ref()?;
        Some(format!("{} does not declare {exception}, so its callers may not be ready for it", member.target()))
    }
}

impl<'e> Checker<'_, 'e> {
    pub fn named_methods(&self, class: &Rc<Entry<'e>>) -> Result<Vec<Member<'e>>, Rejection> {
        let (target, unreadable) =
            (&self.rule.target, |cause| Rejection::Unreadable { class: class.name.clone(), cause });
        let members = named_methods(self.catalog, target, class).map_err(unreadable)?;
        if members.is_empty() && must_have_method(target, class).map_err(unreadable)? {
            return Err(why_none(self.catalog, target, class).map_err(unreadable)?);
        }
        Ok(members)
    }

    /// Judges the [`Self::named_methods`] of one class. Without a wildcard, all of them must fit.
    pub fn judge(&self, members: Vec<Member<'e>>) -> Result<Verdict<'e>, Rejection> {
        let mut verdict = Verdict::default();
        for member in &members {
            match self.check(member, member) {
                Ok(checked) => verdict.accepted.push((member.clone(), checked)),
                Err(mismatch) if self.rule.target.is_wildcard() => verdict.skipped.push((member.clone(), mismatch)),
                Err(mismatch) => {
                    let is_alternative = |each: &&Member| members.len() > 1 && refusal(each) == Ok(None);
                    let overloads = members.iter().filter(is_alternative).map(Member::target).collect();
                    return Err(Rejection::Unfit { method: member.target(), mismatch: Box::new(mismatch), overloads });
                }
            }
        }
        Ok(verdict)
    }

    /// `named` is the method that the target names: `member` itself, or one that it overrides.
    pub fn check(&self, member: &Member<'e>, named: &Member<'e>) -> Result<Checked, Mismatch> {
        if let Some(refusal) = refusal(member)? {
            return Err(refusal.into());
        }
        let surroundings = Surroundings::default();
        let scope = Scope::new(self.catalog, member, named, &surroundings).named_by(&self.rule.target);
        let (effect, undeclared) = fit_action(&scope, self.rule, self.given)?;
        let condition = self.rule.clauses.when.as_ref().map(|condition| scope.condition(condition)).transpose()?;
        Ok(Checked { effect, condition, undeclared })
    }
}
