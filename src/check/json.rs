//! Inside braces or brackets, a literal may stand for what JSON has no literal for.

use super::container::wrapper_for;
use super::expression::{Node, Shape};
use super::names::{field_names, fields, no_member};
use super::scope::Scope;
use super::types::Type;
use super::{Mismatch, TypedExpr, literal};
use crate::jvm::{Modifiers, WeakClass};
use crate::rule::{Expression, Literal};
use crate::signature::{JavaType, OBJECT, Primitive, STRING, Scalar};

const PARSED_TIMES: [&str; 8] =
    ["Duration", "Instant", "LocalDate", "LocalDateTime", "LocalTime", "OffsetDateTime", "Period", "ZonedDateTime"];

/// The class, name and parameter of the method that makes this class of text.
fn parser_for(class: &str) -> Option<[&str; 3]> {
    match class {
        "java.math.BigDecimal" | "java.math.BigInteger" => Some([class, "<init>", STRING]),
        "java.util.UUID" => Some([class, "fromString", STRING]),
        "java.net.URI" => Some([class, "create", STRING]),
        _ => PARSED_TIMES.contains(&class.strip_prefix("java.time.")?).then_some([
            class,
            "parse",
            "java.lang.CharSequence",
        ]),
    }
}

impl<'e> Scope<'_, 'e> {
    /// `None` for any other value, which has to fit as it would anywhere.
    #[inline(never)]
    pub fn fit_json(&self, node: &Node<'_, 'e>, expected: &Type<'e>) -> Option<Result<TypedExpr, Mismatch>> {
        let (Shape::Literal(value), true) = (&node.shape, self.is_in_braces.get() || self.is_in_list.get()) else {
            return None;
        };
        if let (Literal::Text(text), Some(Primitive::Char)) = (&**value, expected.primitive_inside()) {
            let scalar = Scalar::Char(*text.first().filter(|_| text.len() == 1)?);
            let is_box = expected.erased.is_reference();
            return Some(Ok(if is_box { TypedExpr::BoxedScalar(scalar) } else { TypedExpr::Scalar(scalar) }));
        }
        let JavaType::Class(class) = &expected.erased else { return None };
        let parse =
            |text: &str| Some(self.jdk_call(parser_for(class)?, TypedExpr::Text(text.encode_utf16().collect())));
        if let Expression::Number(digits, _) = node.source {
            let is_whole = !digits.contains(['.', 'e', 'E']);
            let text = TypedExpr::Text(digits.encode_utf16().collect());
            if class == "java.math.BigDecimal" {
                return parse(digits);
            } else if is_whole && ["java.math.BigInteger", "java.lang.Number", OBJECT].contains(&class.as_str()) {
                return Some(self.jdk_call(parser_for("java.math.BigInteger")?, text));
            }
        }
        match &**value {
            Literal::Null if class == "java.util.Optional" && self.is_in_braces.get() => {
                Some(self.jdk_call(wrapper_for(&expected.erased)?, TypedExpr::Null))
            }
            Literal::Integer { value, .. } if class.starts_with("java.math.") => parse(&value.to_string()),
            Literal::Decimal { value, .. } if class == "java.math.BigDecimal" && value.is_finite() => {
                parse(&format!("{value:?}"))
            }
            Literal::Text(text) if literal::natural_type(value).as_ref() != Some(&expected.erased) => {
                let text = String::from_utf16_lossy(text);
                parse(&text).or_else(|| enum_constant(&text, expected).transpose())
            }
            _ => None,
        }
    }
}

/// `None` if the type is no enum.
fn enum_constant(name: &str, expected: &Type) -> Result<Option<TypedExpr>, Mismatch> {
    let class = expected.class()?;
    if !class.modifiers()?.has(Modifiers::ENUM) {
        return Ok(None);
    }
    let mut constants = fields(&class, true)?;
    constants.retain(|(_, field)| field.modifiers.has(Modifiers::ENUM));
    match constants.iter().find(|(_, field)| field.name == name) {
        Some((owner, field)) => Ok(Some(TypedExpr::Static((WeakClass::new(owner)?, field.clone())))),
        None => Err(no_member(expected.to_string(), "constant", name, &field_names(&constants)).unplaced()),
    }
}
