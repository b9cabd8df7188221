//! Java's assignment conversions: subtyping, widening, boxing and unboxing.

use super::types::Type;
use super::{Mismatch, TypedExpr, literal};
use crate::rule::Literal;
use crate::signature::{JavaType, Primitive};

pub(super) enum Conversion {
    Identity,
    Widen(Primitive),
    Box,
    /// From the first's box, to the second.
    Unbox(Primitive, Primitive),
}

impl Conversion {
    pub fn find(from: &Type, to: &Type) -> Result<Option<Self>, Mismatch> {
        Ok(match (from.erased.primitive(), to.erased.primitive()) {
            (Some(narrow), Some(wide)) => narrow.widens_to(wide).then_some(Self::Widen(wide)),
            (Some(primitive), None) => box_fits(primitive, to)?.then_some(Self::Box),
            (None, Some(wide)) => {
                from.erased.unboxed().filter(|inner| inner.widens_to(wide)).map(|inner| Self::Unbox(inner, wide))
            }
            (None, None) => from.is_subtype_of(to)?.then_some(Self::Identity),
        })
    }

    pub fn apply(self, typed: TypedExpr) -> TypedExpr {
        match self {
            Self::Identity => typed,
            Self::Widen(wide) => TypedExpr::Widen(Box::new(typed), wide),
            Self::Box => TypedExpr::Box(Box::new(typed)),
            Self::Unbox(inner, wide) => TypedExpr::Widen(Box::new(TypedExpr::Unbox(Box::new(typed), inner)), wide),
        }
    }
}

fn box_fits(primitive: Primitive, expected: &Type) -> Result<bool, Mismatch> {
    expected.sibling(JavaType::class(primitive.box_class())).is_subtype_of(expected)
}

/// A literal takes the type that is expected if its value fits, so `7` suits a `Long` and a `byte`.
pub(super) fn fit_literal(value: &Literal, expected: &Type) -> Result<Option<TypedExpr>, Mismatch> {
    if let Some(primitive) = expected.erased.primitive() {
        return Ok(literal::fit(value, primitive).map(TypedExpr::Scalar));
    }
    let boxed = TypedExpr::BoxedScalar;
    Ok(match (value, expected.erased.unboxed(), literal::natural_scalar(value)) {
        (Literal::Null, ..) => expected.erased.is_reference().then_some(TypedExpr::Null),
        (_, Some(primitive), _) => literal::fit(value, primitive).map(boxed),
        (_, _, Some(scalar)) => box_fits(scalar.primitive(), expected)?.then(|| boxed(scalar)),
        (Literal::Text(text), ..) => {
            let string = expected.sibling(JavaType::class(crate::signature::STRING));
            string.is_subtype_of(expected)?.then(|| TypedExpr::Text(text.clone()))
        }
        _ => None,
    })
}
