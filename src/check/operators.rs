//! Arithmetic, shifts, bits, `+` on strings, casts and indices.

use std::borrow::Cow;

use super::expression::Shape;
use super::operand::{Operand, promoted};
use super::scope::{Scope, Variable};
use super::types::Type;
use super::{Mismatch, TypedExpr};
use crate::jvm::WeakClass;
use crate::rule::{Expression, Literal, Operator, Place, Prefix};
use crate::signature::{GenericType, JavaType, OBJECT, Primitive, STRING, Scalar};

impl<'e> Scope<'_, 'e> {
    pub fn unary<'r>(&self, prefix: Prefix, operand: &Expression) -> Result<Shape<'r, 'e>, Mismatch> {
        let operand = self.operand(operand, None)?;
        let of = match prefix {
            Prefix::Complement => operand.integer().ok_or_else(|| operand.needs("a whole number"))?,
            _ => operand.number().ok_or_else(|| operand.needs("a number"))?,
        };
        let of = promoted(of, of);
        if let Some(value) = constant(&operand) {
            return Ok(whole_number(
                of,
                match prefix {
                    Prefix::Plus => value,
                    Prefix::Minus => value.wrapping_neg(),
                    Prefix::Complement => !value,
                },
            ));
        }
        let (operand, ones) = (operand.into_primitive(of), TypedExpr::Scalar(Scalar::from_bits(of, -1)));
        let value = match prefix {
            Prefix::Plus => operand,
            Prefix::Minus => TypedExpr::Negate(operand.into(), of),
            Prefix::Complement => TypedExpr::Arithmetic([operand, ones].into(), Operator::Xor, of),
        };
        Ok(Variable { value, variable_type: self.primitive(of) }.into())
    }

    pub fn binary<'r>(
        &self,
        whole: &Expression,
        left: &Expression,
        operator: Operator,
        right: &Expression,
    ) -> Result<Shape<'r, 'e>, Mismatch> {
        let (left, right) = (self.operand(left, None)?, self.operand(right, None)?);
        self.operation(left, operator, right).map_err(|mismatch| mismatch.at(Place::operator(whole)))
    }

    /// Apart from [`Self::binary`], so that its variables are not on the stack for each link of a chain.
    #[inline(never)]
    fn operation<'r>(
        &self,
        left: Box<Operand<'_, 'e>>,
        operator: Operator,
        right: Box<Operand<'_, 'e>>,
    ) -> Result<Shape<'r, 'e>, Mismatch> {
        if operator == Operator::Add && (left.is_string() || right.is_string()) {
            let mut parts = match left.value {
                TypedExpr::Concatenate(parts) => parts,
                first => vec![first.without_implied_cast()],
            };
            parts.push(right.value.without_implied_cast());
            let (value, variable_type) = (TypedExpr::Concatenate(parts), self.erased(JavaType::class(STRING)));
            return Ok(Variable { value, variable_type }.into());
        }
        let Some(of) = result_of(&left, operator, &right) else {
            let operands = Box::new([left.described(), right.described()]);
            return Err(Mismatch::Operands { operator: operator.symbol(), verb: "combine", operands });
        };
        if let Some(value) =
            constant(&left).zip(constant(&right)).and_then(|(one, other)| fold(one, operator, other, of))
        {
            return Ok(whole_number(of, value));
        }
        let operands =
            [left.into_primitive(of), right.into_primitive(if operator.is_shift() { Primitive::Int } else { of })];
        Ok(Variable { value: TypedExpr::Arithmetic(operands.into(), operator, of), variable_type: self.primitive(of) }
            .into())
    }

    pub fn cast(&self, class: &GenericType, operand: &Expression) -> Result<Variable<'e>, Mismatch> {
        let (variable_type, node) = (self.written_type(class)?, self.resolve(operand)?);
        let takes_type = match node.shape {
            Shape::Literal(_) => variable_type.erased.is_reference(),
            Shape::Default | Shape::List(_) | Shape::Entries(_) => true,
            _ => false,
        };
        let value = if takes_type {
            self.fit(node, &variable_type)?
        } else {
            cast(*self.operand_of(node, Some(&variable_type))?, &variable_type)?
        };
        Ok(Variable { value, variable_type })
    }

    pub fn indexed(&self, array: &Expression, index: &Expression) -> Result<Variable<'e>, Mismatch> {
        let (array, index) = (self.operand(array, None)?, self.operand(index, None)?);
        let Some(array_type) = array.operand_type.as_ref().filter(|it| matches!(it.erased, JavaType::Array(_))) else {
            return Err(array.needs("an array; a List or a Map has `.get(...)`"));
        };
        if !index.integer().is_some_and(|primitive| primitive.widens_to(Primitive::Int)) {
            return Err(index.needs("an int"));
        }
        let variable_type = array_type.element();
        let operands = [array.value, index.into_primitive(Primitive::Int)];
        Ok(Variable { value: TypedExpr::Index(operands.into(), variable_type.erased.primitive()), variable_type })
    }
}

/// Java's casting conversions (JLS 5.5).
pub(super) fn cast<'e>(operand: Operand<'_, 'e>, to: &Type<'e>) -> Result<TypedExpr, Mismatch> {
    let (value, found) = (operand.source, operand.operand_type.clone());
    let impossible = || {
        let found = found.as_ref().map_or("null".to_owned(), Type::to_string);
        Mismatch::Cast { value: value.to_string(), found, to: to.erased.clone() }
    };
    let Some(from) = &found else { return Err(impossible()) };
    let checked = |value: TypedExpr, to: &Type| {
        Ok::<_, Mismatch>(TypedExpr::Cast(value.without_implied_cast().into(), WeakClass::new(&to.class()?)?))
    };
    match (operand.primitive(), to.erased.primitive()) {
        (Some(from), Some(to)) if (from == Primitive::Boolean) == (to == Primitive::Boolean) => {
            Ok(operand.into_primitive(to))
        }
        (None, Some(inner)) if to.boxed().is_subtype_of(from)? => {
            Ok(TypedExpr::Unbox(checked(operand.value, &to.boxed())?.into(), inner))
        }
        (_, None) if from.erased.is_reference() && to.erased.is_class(OBJECT) => {
            Ok(operand.value.without_implied_cast())
        }
        (_, None) if from.boxed().is_subtype_of(to)? => {
            Ok(if from.erased.is_reference() { operand.value } else { TypedExpr::Box(operand.value.into()) })
        }
        (None, None) if from.overlaps(to)? => checked(operand.value, to),
        _ => Err(impossible()),
    }
}

/// `None` if the operator does not take such operands.
fn result_of(left: &Operand, operator: Operator, right: &Operand) -> Option<Primitive> {
    let are_booleans = [left, right].iter().all(|each| each.primitive() == Some(Primitive::Boolean));
    if operator.is_shift() {
        right.integer().and(left.integer()).map(|of| promoted(of, of))
    } else if operator.is_bitwise() {
        if are_booleans { left.primitive() } else { Some(promoted(left.integer()?, right.integer()?)) }
    } else {
        Some(promoted(left.number()?, right.number()?))
    }
}

fn constant(operand: &Operand) -> Option<i64> {
    match operand.value {
        TypedExpr::Scalar(scalar) if operand.is_literal && operand.integer().is_some() => Some(scalar.bits()),
        _ => None,
    }
}

/// Arithmetic on literals gives a literal, so that `2 * 8` fits a byte and a Long as `16` does.
fn whole_number<'r, 'e>(of: Primitive, bits: i64) -> Shape<'r, 'e> {
    let value = Scalar::from_bits(of, bits).bits();
    Shape::Literal(Cow::Owned(Literal::Integer { value, long: of == Primitive::Long }))
}

/// `None` for a division by zero, which is left to fail as it runs.
fn fold(left: i64, operator: Operator, right: i64, of: Primitive) -> Option<i64> {
    let (bits, distance) = if of == Primitive::Long { (u64::MAX, right & 63) } else { (u32::MAX.into(), right & 31) };
    Some(match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::Multiply => left.wrapping_mul(right),
        Operator::Divide | Operator::Remainder if right == 0 => return None,
        Operator::Divide => left.wrapping_div(right),
        Operator::Remainder => left.wrapping_rem(right),
        Operator::ShiftLeft => left << distance,
        Operator::ShiftRight => left >> distance,
        Operator::ShiftRightUnsigned => ((left as u64 & bits) >> distance) as i64,
        Operator::And => left & right,
        Operator::Or => left | right,
        Operator::Xor => left ^ right,
    })
}
