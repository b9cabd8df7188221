//! Java's assignment conversions: subtyping, widening, boxing and unboxing.

use super::types::Type;
use super::{Mismatch, literal};
use crate::jvm::Scalar;
use crate::plan::Recipe;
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

    pub fn apply(self, recipe: Recipe) -> Recipe {
        match self {
            Self::Identity => recipe,
            Self::Widen(wide) => Recipe::Widen(Box::new(recipe), wide),
            Self::Box => Recipe::Box(Box::new(recipe)),
            Self::Unbox(inner, wide) => Recipe::Widen(Box::new(Recipe::Unbox(Box::new(recipe), inner)), wide),
        }
    }
}

fn box_fits(primitive: Primitive, expected: &Type) -> Result<bool, Mismatch> {
    expected.sibling(JavaType::class(primitive.box_class())).is_subtype_of(expected)
}

/// A literal takes the type that is expected if its value fits, so `7` suits a `Long` and a `byte`.
pub(super) fn fit_literal(value: &Literal, expected: &Type) -> Result<Option<Recipe>, Mismatch> {
    if let Some(primitive) = expected.erased.primitive() {
        return Ok(literal::fit(value, primitive).map(Recipe::Scalar));
    }
    let boxed = |scalar: Scalar| Recipe::shared(Recipe::Box(Box::new(Recipe::Scalar(scalar))));
    Ok(match (value, expected.erased.unboxed(), literal::natural_scalar(value)) {
        (Literal::Null, ..) => expected.erased.is_reference().then_some(Recipe::Null),
        (_, Some(primitive), _) => literal::fit(value, primitive).map(boxed),
        (_, _, Some(scalar)) => box_fits(scalar.primitive(), expected)?.then(|| boxed(scalar)),
        (Literal::Text(text), ..) => {
            let string = expected.sibling(JavaType::class(crate::signature::STRING));
            string.is_subtype_of(expected)?.then(|| Recipe::shared(Recipe::Text(text.clone())))
        }
        _ => None,
    })
}
