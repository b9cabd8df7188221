//! Which primitive types a literal fits. Nothing is ever truncated.

use crate::rule::Literal;
use crate::signature::{JavaType, Primitive, STRING, Scalar};

/// The value that Java would give the literal, but that a big integer needs no `L`.
pub(super) fn natural_scalar(literal: &Literal) -> Option<Scalar> {
    Some(match *literal {
        Literal::Null | Literal::Text(_) => return None,
        Literal::Boolean(value) => Scalar::Boolean(value),
        Literal::Char(value) => Scalar::Char(value),
        Literal::Integer { value, long } => {
            i32::try_from(value).ok().filter(|_| !long).map_or(Scalar::Long(value), Scalar::Int)
        }
        Literal::Decimal { value, suffix: Some(Primitive::Float) } => Scalar::Float(value as f32),
        Literal::Decimal { value, .. } => Scalar::Double(value),
    })
}

/// `None` for `null`.
pub(super) fn natural_type(literal: &Literal) -> Option<JavaType> {
    match literal {
        Literal::Text(_) => Some(JavaType::class(STRING)),
        _ => natural_scalar(literal).map(|scalar| JavaType::Primitive(scalar.primitive())),
    }
}

/// The integer as a value of an integral type, if it is in range.
pub fn fit_integer(value: i64, primitive: Primitive) -> Option<Scalar> {
    primitive.range().filter(|range| range.contains(&value)).map(|_| Scalar::from_bits(primitive, value))
}

pub(super) fn fit(literal: &Literal, primitive: Primitive) -> Option<Scalar> {
    match (literal, primitive) {
        (&Literal::Boolean(value), Primitive::Boolean) => Some(Scalar::Boolean(value)),
        (&Literal::Char(value), Primitive::Char) => Some(Scalar::Char(value)),
        (&Literal::Integer { value, .. }, Primitive::Long | Primitive::Float | Primitive::Double) => {
            Some(Scalar::Long(value).widen(primitive))
        }
        (&Literal::Integer { value, long: false }, _) => fit_integer(value, primitive),
        (&Literal::Decimal { value, .. }, Primitive::Double) => Some(Scalar::Double(value)),
        (&Literal::Decimal { value, suffix: None | Some(Primitive::Float) }, Primitive::Float) => {
            let rounded = value as f32;
            let in_range = rounded.is_finite() == value.is_finite() && (rounded == 0.0) == (value == 0.0);
            in_range.then_some(Scalar::Float(rounded))
        }
        _ => None,
    }
}
