//! Type-checks the operators that give a boolean, and settles how each compares its operands.

use super::expression::require_stack;
use super::operand::{Operand, promoted};
use super::scope::{Scope, with_flag};
use super::{Mismatch, TypedExpr};
use crate::compile::Compared;
use crate::jvm::WeakClass;
use crate::rule::{Comparison, Expression, Glob, Place};
use crate::signature::{GenericType, JavaType, Primitive, STRING, Scalar};

impl<'e> Scope<'_, 'e> {
    /// Checks a whole condition.
    pub fn condition(&self, source: &Expression) -> Result<TypedExpr, Mismatch> {
        let test = with_flag(&self.is_in_condition, || self.preferring_erased(|| self.test(source)));
        test.map(|test| guarded(test, true)).map_err(|mismatch| mismatch.shown_in(source))
    }

    /// Checks what has to be true or false.
    pub fn test(&self, source: &Expression) -> Result<TypedExpr, Mismatch> {
        require_stack()?;
        let all = |operands: &[Expression]| operands.iter().map(|each| self.test(each)).collect::<Result<_, _>>();
        let test = match source {
            Expression::Any(operands) => return all(operands).map(TypedExpr::Any),
            Expression::All(operands) => return all(operands).map(TypedExpr::All),
            Expression::Not(operand) => return self.test(operand).map(|operand| TypedExpr::Not(operand.into())),
            Expression::Compare(left, comparison, right) => self.comparison(left, *comparison, right),
            Expression::Contains(whole, part) => self.containment(whole, part),
            Expression::Matches(text, glob) => self.glob_match(text, glob),
            Expression::InstanceOf(..) if self.is_erased.get() => Err(Mismatch::NeedsGenerics),
            Expression::InstanceOf(value, class) => self.instance_test(value, class),
            _ => self.truth(source),
        };
        let test = test.map_err(|mismatch| mismatch.at(Place::operator(source)))?;
        Ok(if self.is_in_condition.get() { TypedExpr::UnlessNull(test.into()) } else { test })
    }

    /// A null box is false.
    fn truth(&self, source: &Expression) -> Result<TypedExpr, Mismatch> {
        let operand = self.operand(source, None)?;
        if operand.primitive() != Some(Primitive::Boolean) {
            return Err(operand.needs("a boolean"));
        }
        if operand.unboxed().is_none() {
            return Ok(operand.value);
        }
        let how = Compared::Primitives { promoted: Primitive::Int, boxes: [operand.unboxed(), None] };
        Ok(TypedExpr::Compare([operand.value, TypedExpr::Scalar(Scalar::Boolean(true))].into(), Comparison::Equal, how))
    }

    fn instance_test(&self, value: &Expression, class: &GenericType) -> Result<TypedExpr, Mismatch> {
        let (value, class) = (self.operand(value, None)?, self.written_type(class)?);
        let Some(known) = value.operand_type.as_ref().filter(|known| known.erased.is_reference()) else {
            return Err(value.needs("an object"));
        };
        if !class.erased.is_reference() || !known.overlaps(&class)? {
            let (value, found) = value.described();
            return Err(Mismatch::Cast { value, found, to: class.erased });
        }
        Ok(TypedExpr::InstanceOf(value.value.without_implied_cast().into(), WeakClass::new(&class.class()?)?))
    }

    fn glob_match(&self, text: &Expression, glob: &Glob) -> Result<TypedExpr, Mismatch> {
        let text = self.operand(text, None)?;
        if !text.may_be(STRING)? {
            return Err(text.needs("a String"));
        }
        Ok(TypedExpr::Matches(text.value.into(), glob.clone()))
    }

    fn comparison(&self, left: &Expression, comparison: Comparison, right: &Expression) -> Result<TypedExpr, Mismatch> {
        // Either operand may be a bare constant of the other's type.
        let (left, right) = match self.operand(left, None) {
            Ok(left) => {
                let right = self.operand(right, left.operand_type.as_ref())?;
                (left, right)
            }
            Err(error) if !matches!(left, Expression::Path(_)) => return Err(error),
            Err(error) => {
                let right = self.operand(right, None).map_err(|_| error)?;
                (self.operand(left, right.operand_type.as_ref())?, right)
            }
        };
        compare(*left, comparison, *right)
    }

    fn containment(&self, whole: &Expression, part: &Expression) -> Result<TypedExpr, Mismatch> {
        const NEEDED: &str = "a String, an array or a Collection";
        let whole = self.operand(whole, None)?;
        let Some(whole_type) = whole.operand_type.clone() else { return Err(whole.needs(NEEDED)) };
        let collection = self.erased(JavaType::class("java.util.Collection"));
        if matches!(whole_type.erased, JavaType::Array(_)) || whole_type.is_subtype_of(&collection)? {
            let element_type = whole_type.element();
            let mut part = self.operand(part, Some(&element_type))?;
            let element = Operand {
                source: whole.source,
                operand_type: Some(element_type),
                value: TypedExpr::Null,
                is_literal: false,
            };
            if !are_comparable(&element, &part, false)? {
                let (whole, element_type) = element.described();
                let operands = Box::new([(format!("an element of {whole}"), element_type), part.described()]);
                return Err(Mismatch::Operands { operator: "contains", verb: "compare", operands });
            }
            if part.is_enum_constant() {
                return Ok(TypedExpr::HasConstant(whole.value.into(), part.into_constant()));
            }
            part.suit(element.primitive());
            return Ok(TypedExpr::HasElement([whole.value, part.value].into()));
        }
        let part = self.operand(part, None)?;
        if !whole.may_be(STRING)? {
            return Err(whole.needs(NEEDED));
        }
        if !part.may_be(STRING)? && part.primitive() != Some(Primitive::Char) {
            return Err(part.needs("a String or a char"));
        }
        Ok(TypedExpr::HasText([whole.value, part.value].into()))
    }
}

/// Where a false test makes the whole condition false, the handler round the whole condition is enough.
fn guarded(test: TypedExpr, decides: bool) -> TypedExpr {
    let all = |operands: Vec<TypedExpr>, decides| operands.into_iter().map(|each| guarded(each, decides)).collect();
    match test {
        TypedExpr::Any(operands) => TypedExpr::Any(all(operands, false)),
        TypedExpr::All(operands) => TypedExpr::All(all(operands, decides)),
        TypedExpr::Not(operand) => TypedExpr::Not(guarded(*operand, false).into()),
        _ if !decides && test.may_throw() => TypedExpr::UnlessThrown(test.into()),
        _ => test,
    }
}

#[inline(never)]
fn compare<'e>(
    mut left: Operand<'_, 'e>,
    comparison: Comparison,
    mut right: Operand<'_, 'e>,
) -> Result<TypedExpr, Mismatch> {
    let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
    if !are_comparable(&left, &right, is_ordering)? {
        let operands = Box::new([left.described(), right.described()]);
        return Err(Mismatch::Operands { operator: comparison.symbol(), verb: "compare", operands });
    }
    let (left_primitive, right_primitive) = (left.primitive(), right.primitive());
    left.suit(right_primitive);
    right.suit(left_primitive);
    let (how, operands) = match (left.primitive(), right.primitive(), [left.unboxed(), right.unboxed()]) {
        (Some(one), Some(other), boxes) if boxes.contains(&None) => {
            (Compared::Primitives { promoted: promoted(one, other), boxes }, [left.value, right.value])
        }
        _ if right.is_enum_constant() => {
            return Ok(TypedExpr::CompareWithConstant(left.value.into(), comparison, right.into_constant()));
        }
        _ if left.is_enum_constant() => {
            return Ok(TypedExpr::CompareWithConstant(right.value.into(), comparison, left.into_constant()));
        }
        _ if left.operand_type.is_none() || right.operand_type.is_none() => {
            (Compared::Identity, [left.value, right.value])
        }
        _ if matches!(right.value, TypedExpr::Text(_)) => (Compared::Text, [right.value, left.value]),
        _ if left.is_string() => (Compared::Text, [left.value, right.value]),
        _ => (Compared::Objects, [left.value, right.value]),
    };
    let takes_any_object = matches!(how, Compared::Identity | Compared::Objects);
    let operands = if takes_any_object { operands.map(TypedExpr::without_implied_cast) } else { operands };
    Ok(TypedExpr::Compare(operands.into(), comparison, how))
}

fn are_comparable<'e>(left: &Operand<'_, 'e>, right: &Operand<'_, 'e>, is_ordering: bool) -> Result<bool, Mismatch> {
    let is_number = |operand: &Operand| operand.number().is_some();
    if is_number(left) && is_number(right) {
        return Ok(true);
    }
    if is_ordering {
        let may_be_number =
            |operand: &Operand| Ok::<_, Mismatch>(is_number(operand) || operand.may_be(Primitive::Long.box_class())?);
        return Ok(may_be_number(left)? && may_be_number(right)?);
    }
    let (Some(left_type), Some(right_type)) = (left.boxed_type(), right.boxed_type()) else {
        return Ok([left, right]
            .iter()
            .all(|operand| operand.operand_type.as_ref().is_none_or(|known| known.erased.is_reference())));
    };
    left_type.overlaps(&right_type)
}
