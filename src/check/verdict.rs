//! A whole rule against a method, and against a class that its target names.

use std::rc::Rc;
use std::slice;

use super::catalog::Entry;
use super::conversion::fit_literal;
use super::coverage::{named_methods, why_none};
use super::scope::Scope;
use super::types::Type;
use super::{Catalog, Effect, Member, Mismatch, Rejection, TypedExpr, refusal};
use crate::jvm::{Global, Object};
use crate::rule::{Action, Expression, Literal, Rule};
use crate::signature::{JavaType, Primitive, Scalar};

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
        if members.is_empty() && !target.class_is_wildcard() {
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
        let scope = Scope::new(self.catalog, member, named);
        let (returns, mut undeclared) = (scope.return_type(), None);
        self.rule.capitalised.iter().try_for_each(|word| refuse_if_constant(&scope, word))?;
        let effect = match (self.given, &self.rule.action) {
            (Some(given), _) => Effect::Return(fit_given(given, &scope, &returns)?),
            (_, Action::Proceed) => Effect::Proceed,
            (_, Action::Void | Action::Return(Expression::Default)) if returns.erased == JavaType::Void => Effect::Void,
            (_, Action::Void) => return Err(Mismatch::ValueNeeded(returns.erased)),
            (_, Action::Return(value)) => Effect::Return(scope.fit(scope.resolve(value)?, &returns)?),
            (_, Action::Throw(value)) => {
                let (typed, thrown) = fit_throwable(&scope, value)?;
                undeclared = (!may_throw(&scope, &thrown)?).then(|| thrown.to_string());
                Effect::Throw(typed)
            }
        };
        let condition = self.rule.clauses.when.as_ref().map(|condition| scope.condition(condition)).transpose()?;
        Ok(Checked { effect, condition, undeclared })
    }
}

/// Keywords may be in any letter case, so `DEFAULT` is ambiguous where the method has a constant of that name in reach.
fn refuse_if_constant(scope: &Scope, word: &String) -> Result<(), Mismatch> {
    let returns = scope.return_type();
    let parameters = scope.member.method.descriptor.parameters.iter().map(|each| scope.erased(each.clone()));
    let mut types = parameters.chain([returns.element(), returns]);
    let is_constant = types.any(|expected| scope.variable(slice::from_ref(word), Some(&expected)).is_ok());
    if is_constant { Err(Mismatch::KeywordOrConstant(word.clone())) } else { Ok(()) }
}

fn fit_throwable<'e>(scope: &Scope<'_, 'e>, value: &Expression) -> Result<(TypedExpr, Type<'e>), Mismatch> {
    let node = scope.resolve(value)?;
    let untyped = node.type_name();
    let found = match scope.own_type(node, None)? {
        Some(thrown)
            if thrown.variable_type.is_subtype_of(&scope.erased(JavaType::class("java.lang.Throwable")))? =>
        {
            return Ok((thrown.value, thrown.variable_type));
        }
        other => other.map_or(untyped, |other| other.variable_type.to_string()),
    };
    Err(Mismatch::NotThrowable { value: value.to_string(), found })
}

fn may_throw<'e>(scope: &Scope<'_, 'e>, thrown: &Type<'e>) -> Result<bool, Mismatch> {
    for unchecked in ["java.lang.RuntimeException", "java.lang.Error"] {
        if thrown.is_subtype_of(&scope.erased(JavaType::class(unchecked)))? {
            return Ok(true);
        }
    }
    let class = thrown.class()?;
    // A signature that names a missing class cannot be reflected on, and that must not cost the rule.
    let declared = scope.class().declared_exceptions(&scope.member.method);
    Ok(declared.map_or(true, |declared| declared.iter().any(|each| class.is_subtype_of(each))))
}

/// An instance of the return type is returned itself. Any other box counts as the literal that it holds.
fn fit_given<'e>(given: &Global, scope: &Scope<'_, 'e>, returns: &Type<'e>) -> Result<TypedExpr, Mismatch> {
    let object = given.local(scope.class().env())?;
    if returns.erased.is_reference() && returns.class()?.is_instance(&object) {
        return Ok(TypedExpr::Given);
    }
    let value = boxed_literal(&object)?;
    let typed = value.as_ref().map(|value| fit_literal(value, returns)).transpose()?.flatten();
    let found = object.class().java_type()?.to_string();
    let value = value.map_or("the given object".to_owned(), |value| value.to_string());
    typed.ok_or_else(|| Mismatch::Type { value, found, expected: returns.erased.clone() })
}

fn boxed_literal(object: &Object) -> Result<Option<Literal>, Mismatch> {
    Ok(object.unboxed()?.map(|scalar| match scalar {
        Scalar::Boolean(value) => Literal::Boolean(value),
        Scalar::Char(value) => Literal::Char(value),
        Scalar::Float(value) => Literal::Decimal { value: value.into(), suffix: Some(Primitive::Float) },
        Scalar::Double(value) => Literal::Decimal { value, suffix: None },
        integer => Literal::Integer { value: integer.bits(), long: integer.primitive() == Primitive::Long },
    }))
}
