//! A rule's action against a method.

use super::expression::Shape;
use super::languages::source_action;
use super::scope::Scope;
use super::types::Type;
use super::{Effect, Given, Mismatch, Statement, TypedExpr};
use crate::rule::{Action, Expression, Rule};
use crate::signature::JavaType;

/// Also gives a checked exception that the rule throws and the method does not declare.
pub(super) fn fit_action(
    scope: &Scope,
    rule: &Rule,
    given: Option<&Given>,
) -> Result<(Effect, Option<String>), Mismatch> {
    let (returns, mut undeclared) = (scope.return_type(), None);
    rule.capitalised.iter().try_for_each(|word| refuse_if_constant(scope, word))?;
    let in_source = source_action(scope.member, &rule.action);
    let effect = match (given.filter(|given| !given.values.is_empty()), in_source.as_ref().unwrap_or(&rule.action)) {
        (Some(given), Action::Throw(_)) => {
            let (typed, classes) = given.exceptions(scope)?;
            for thrown in classes {
                undeclared = undeclared.or((!may_throw(scope, &thrown)?).then(|| thrown.to_string()));
            }
            Effect::Throw(typed)
        }
        (Some(given), _) => Effect::Return(given.fit_results(scope)?),
        (_, Action::Proceed) => Effect::Proceed,
        (_, Action::Continue) => Effect::Continue,
        (_, Action::Void | Action::Return(Expression::Default)) if returns.erased == JavaType::Void => Effect::Void,
        (_, Action::Void) if given.is_some() => return Err(Mismatch::ObjectNeeded(returns.erased)),
        (_, Action::Void) => return Err(Mismatch::ValueNeeded(returns.erased)),
        (_, Action::Return(value)) => Effect::Return(
            scope.preferring_erased(|| fit_result(scope, value, &returns)).map_err(|it| it.shown_in(value))?,
        ),
        (_, Action::Throw(value)) => {
            let (typed, thrown) =
                scope.preferring_erased(|| fit_throwable(scope, value)).map_err(|it| it.shown_in(value))?;
            undeclared = (!may_throw(scope, &thrown)?).then(|| thrown.to_string());
            Effect::Throw(typed)
        }
    };
    Ok((effect, undeclared))
}

fn fit_result<'e>(scope: &Scope<'_, 'e>, value: &Expression, returns: &Type<'e>) -> Result<TypedExpr, Mismatch> {
    let node = scope.resolve(value)?;
    match node.shape {
        Shape::Call(call) if returns.erased == JavaType::Void && call.result().erased == JavaType::Void => {
            Ok(TypedExpr::NullAfter(scope.call_value(call)?.value.into()))
        }
        _ => scope.fit(node, returns),
    }
}

pub(super) fn fit_statement(scope: &Scope, source: &Expression) -> Result<Statement, Mismatch> {
    let statement = || match source {
        Expression::Assign(target, operator, value) => scope.assignment(source, (target, *operator, value)),
        _ => Ok(Statement::Evaluate(
            scope.own_type(scope.resolve(source)?, None)?.map_or(TypedExpr::Null, |it| it.value.without_implied_cast()),
        )),
    };
    statement().map_err(|mismatch| mismatch.shown_in(source))
}

/// Keywords may be in any letter case, so `DEFAULT` is ambiguous where the method has a constant of that name in reach.
fn refuse_if_constant(scope: &Scope, word: &str) -> Result<(), Mismatch> {
    let returns = scope.return_type();
    let parameters = scope.member.method.descriptor.parameters.iter().map(|each| scope.erased(each.clone()));
    let mut types = parameters.chain([returns.element(), returns]);
    let is_constant = types.any(|expected| scope.variable(&[word], Some(&expected)).is_ok());
    if is_constant { Err(Mismatch::KeywordOrConstant(word.to_owned())) } else { Ok(()) }
}

fn fit_throwable<'e>(scope: &Scope<'_, 'e>, value: &Expression) -> Result<(TypedExpr, Type<'e>), Mismatch> {
    let node = scope.resolve(value)?;
    let untyped = scope.type_name(&node);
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
