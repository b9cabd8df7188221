//! A whole rule against a method, and against a class that its target names.

use std::rc::Rc;

use super::catalog::Entry;
use super::coverage::{must_have_method, named_methods, why_none};
use super::effect::{fit_action, fit_statement};
use super::languages::resumption;
use super::moment::{MomentFacts, line_facts};
use super::refusal::refusal_of_callee;
use super::scope::Scope;
use super::surroundings::Surroundings;
use super::{Catalog, Effect, Given, Member, Mismatch, RealCall, Refusal, Rejection, Statement, TypedExpr, refusal};
use crate::classfile::Line;
use crate::jvm::{OpenJ9Limit, WeakClass};
use crate::rule::{Expression, Moment, Rule};

/// Each armed method stays interpreted or is recompiled, so a wildcard past this would stall the JVM.
pub const MAX_WILDCARD_METHODS: usize = 2000;

pub struct Checker<'a, 'e> {
    pub catalog: &'a Catalog<'e>,
    pub rule: &'a Rule,
    pub given: Option<&'a Given>,
}

/// A rule that fits one method.
pub struct Checked {
    pub effect: Effect,
    pub condition: Option<TypedExpr>,
    pub statements: Vec<Statement>,
    /// Holds where the method is entered only to go on with an earlier call.
    pub resumption: Option<TypedExpr>,
    /// The rule covers only calls whose arguments at these indexes are null or of these classes.
    pub only_arguments: Vec<(usize, WeakClass)>,
    /// Holds for the calls on the one object that the rule is for.
    pub is_instance: Option<TypedExpr>,
    pub real: Option<RealCall>,
    pub line: Option<Line>,
    pub warning: Option<String>,
}

/// What a rule makes of a class that it names.
#[derive(Default)]
pub struct Verdict<'e> {
    pub accepted: Vec<(Member<'e>, Checked)>,
    /// Only under a wildcard.
    pub skipped: Vec<(Member<'e>, Mismatch)>,
}

impl<'e> Checker<'_, 'e> {
    pub fn named_methods(&self, class: &Rc<Entry<'e>>) -> Result<Vec<Member<'e>>, Rejection> {
        let (target, unreadable) =
            (&self.rule.target, |cause| Rejection::Unreadable { class: class.name.clone(), cause });
        if self.given.is_some_and(|given| given.is_other_copy(&class.class)) {
            return Ok(Vec::new());
        }
        let members = named_methods(self.catalog, target, class).map_err(unreadable)?;
        if members.is_empty() && must_have_method(target, class).map_err(unreadable)? {
            return Err(why_none(self.catalog, target, class).map_err(unreadable)?);
        }
        let Moment::Line(line) = self.rule.clauses.moment else { return Ok(members) };
        // The line picks among the overloads. If none has it, each is to say so.
        let with_line: Vec<_> = members.iter().filter(|member| line_facts(member, line).is_ok()).cloned().collect();
        Ok(if with_line.is_empty() && !target.is_wildcard() { members } else { with_line })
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
        self.check_from(None, member, named)
    }

    /// With a caller, the rule is to act in that class's code.
    pub(super) fn check_from(
        &self,
        caller: Option<&Rc<Entry<'e>>>,
        member: &Member<'e>,
        named: &Member<'e>,
    ) -> Result<Checked, Mismatch> {
        if let Some(refusal) = if caller.is_some() { refusal_of_callee(member) } else { refusal(member)? } {
            return Err(refusal.into());
        }
        let clauses = &self.rule.clauses;
        if clauses.timeout.is_some() {
            member.owner.class.env().vm().kind().rule_out(OpenJ9Limit::Timeout).map_err(Refusal::from)?;
        }
        let has_ended = clauses.timeout.is_some() || matches!(clauses.moment, Moment::Return | Moment::Throw(_));
        let mut surroundings = Surroundings { caller: caller.cloned(), variables: Vec::new(), has_ended };
        let mut facts = MomentFacts::of(
            clauses,
            &Scope::new(self.catalog, member, named, &surroundings).named_by(&self.rule.target),
        )?;
        surroundings.variables = std::mem::take(&mut facts.variables);
        let scope = Scope::new(self.catalog, member, named, &surroundings).named_by(&self.rule.target);

        let (effect, undeclared) = fit_action(&scope, self.rule, self.given)?;
        facts.allow(&effect)?;
        let condition = |source: Option<&Expression>| source.map(|source| scope.condition(source)).transpose();
        let stub = self.given.filter(|given| given.recorder.is_some());
        Ok(Checked {
            is_instance: stub.map_or(Ok(None), |given| given.is_instance(&scope))?,
            real: stub.map_or(Ok(None), |_| RealCall::of(&scope, &effect))?,
            effect,
            condition: condition(clauses.when.as_ref())?,
            statements: clauses.statements.iter().map(|each| fit_statement(&scope, each)).collect::<Result<_, _>>()?,
            resumption: condition(resumption(member).as_ref())?,
            only_arguments: Vec::from_iter(
                facts.only_thrown.map(|class| (member.method.descriptor.parameters.len(), class)),
            ),
            line: facts.line.map(|facts| facts.line),
            warning: undeclared.map(|exception| {
                format!("{} does not declare {exception}, so its callers may not be ready for it", member.target())
            }),
        })
    }
}
