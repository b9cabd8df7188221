//! The objects that Java code hands over with a rule, against a method.

use super::container::wrapper_for;
use super::conversion::fit_literal;
use super::scope::Scope;
use super::types::Type;
use super::{Mismatch, TypedExpr, literal};
use crate::compile::Compared;
use crate::jvm::{Class, Global, JvmResult, Object, WeakClass};
use crate::rule::{Comparison, Literal};
use crate::signature::{JavaType, Primitive, Scalar};

#[derive(Default)]
pub struct Given {
    /// If there are any, the rule returns or throws them in turn, in place of its own value.
    pub values: Vec<Option<Global>>,
    /// The only receiver whose calls the rule covers.
    pub instance: Option<Global>,
    /// Where a stub made by `EarlyReturn.on` records its calls.
    pub recorder: Option<Global>,
    /// The target's class, where that was given as more than a name.
    pub only_copy: Option<WeakClass>,
}

impl Given {
    /// What a [`TypedExpr::Given`] stands for. The instance comes after the values.
    pub fn object(&self, index: usize) -> Option<&Global> {
        self.values.get(index).unwrap_or(&self.instance).as_ref()
    }

    /// False if the rule is for one instance, and that is not of this class.
    pub fn may_cover(&self, class: &Class) -> bool {
        self.instance.as_ref().is_none_or(|instance| class.is_instance(&instance.object(class.env())))
    }

    /// Whether this is another loader's class of the same name as the one that was given.
    pub(super) fn is_other_copy(&self, class: &Class) -> bool {
        let is_namesake = |own: &WeakClass| own.upgrade(class.env()).is_ok_and(|own| own.name() == class.name());
        self.only_copy.as_ref().is_some_and(|own| !own.is(class) && is_namesake(own))
    }

    pub(super) fn fit_results(&self, scope: &Scope) -> Result<TypedExpr, Mismatch> {
        let returns = scope.return_type();
        let fit = |(index, value): (usize, &Option<Global>)| {
            let value = value.as_ref().map(|value| value.local(scope.class().env())).transpose()?;
            fit_result(scope, index, value.as_ref(), &returns)
        };
        self.values.iter().enumerate().map(fit).collect::<Result<_, _>>().map(in_turn)
    }

    /// With the class of each. The API takes only exceptions for them.
    pub(super) fn exceptions<'e>(&self, scope: &Scope<'_, 'e>) -> Result<(TypedExpr, Vec<Type<'e>>), Mismatch> {
        let (env, mut classes) = (scope.class().env(), Vec::<Class>::new());
        for value in self.values.iter().flatten() {
            let class = value.local(env)?.class();
            if !classes.iter().any(|known| known.is(&class)) {
                classes.push(class);
            }
        }
        let types = classes.iter().map(Type::of).collect::<JvmResult<_>>()?;
        Ok((in_turn((0..self.values.len()).map(TypedExpr::Given).collect()), types))
    }

    /// A condition that holds for the calls on the instance.
    pub(super) fn is_instance(&self, scope: &Scope) -> Result<Option<TypedExpr>, Mismatch> {
        let Some(instance) = &self.instance else { return Ok(None) };
        let (receiver, named) = (scope.receiver()?.value, &scope.named.owner);
        if !self.may_cover(&named.class) {
            let found = instance.object(named.class.env()).class().java_type()?;
            return Err(Mismatch::OtherInstance { found, expected: named.name.clone() });
        }
        let operands = [receiver, TypedExpr::Given(self.values.len())];
        Ok(Some(TypedExpr::Compare(operands.into(), Comparison::Equal, Compared::Identity)))
    }
}

fn in_turn(values: Vec<TypedExpr>) -> TypedExpr {
    <[_; 1]>::try_from(values).map_or_else(TypedExpr::InTurn, |[only]| only)
}

/// An instance of the type is returned itself. Any other box counts as the literal that it holds.
fn fit_result<'e>(
    scope: &Scope<'_, 'e>,
    index: usize,
    value: Option<&Object>,
    expected: &Type<'e>,
) -> Result<TypedExpr, Mismatch> {
    if let Some(value) = value
        && expected.erased.is_reference()
        && expected.class()?.is_instance(value)
    {
        return Ok(TypedExpr::Given(index));
    }
    if let Some(typed) = as_literal(value)?.map(|literal| fit_literal(&literal, expected)).transpose()?.flatten() {
        return Ok(typed);
    }
    let Some(wrapper) = wrapper_for(&expected.erased) else { return Err(misfit(value, expected.erased.clone())?) };
    let plain = fit_result(scope, index, value, &expected.element());
    scope.jdk_call(wrapper, plain.map_err(|cause| cause.inside("the value", expected))?)
}

/// The value of a box as another primitive, if its literal would fit that.
pub fn convert_box(value: &Object, to: Primitive) -> JvmResult<Option<Scalar>> {
    Ok(as_literal(Some(value))?.and_then(|literal| literal::fit(&literal, to)))
}

pub fn misfit(value: Option<&Object>, expected: JavaType) -> JvmResult<Mismatch> {
    let value = match (value, as_literal(value)?) {
        (None, _) => "null".to_owned(),
        (Some(object), None) => format!("the given {}", object.class().java_type()?),
        (Some(object), Some(literal)) => format!("{literal} ({})", object.class().java_type()?),
    };
    Ok(Mismatch::Object { value, expected })
}

fn as_literal(value: Option<&Object>) -> JvmResult<Option<Literal>> {
    let Some(object) = value else { return Ok(Some(Literal::Null)) };
    Ok(object.unboxed()?.map(|scalar| match scalar {
        Scalar::Boolean(value) => Literal::Boolean(value),
        Scalar::Char(value) => Literal::Char(value),
        Scalar::Float(value) => Literal::Decimal { value: value.into(), suffix: Some(Primitive::Float) },
        Scalar::Double(value) => Literal::Decimal { value, suffix: None },
        integer => Literal::Integer { value: integer.bits(), long: integer.primitive() == Primitive::Long },
    }))
}
