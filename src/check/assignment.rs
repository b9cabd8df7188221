//! An assignment at the top of a `do`.

use super::conversion::Conversion;
use super::expression::{Node, Shape, convert};
use super::operators::cast;
use super::scope::{Scope, Variable};
use super::types::Type;
use super::{Mismatch, Statement, TypedExpr};
use crate::jvm::{Field, Modifiers};
use crate::rule::{Expression, Operator, Place};

impl<'e> Scope<'_, 'e> {
    pub fn assignment(
        &self,
        whole: &Expression,
        (target, operator, value): (&Expression, Option<Operator>, &Expression),
    ) -> Result<Statement, Mismatch> {
        let Variable { value: written, variable_type } = self.typed(target)?;
        let written = written.without_implied_cast();
        self.require_assignable(target, &written)?;
        variable_type.require_present()?;
        let value = match operator {
            None => self.fit(self.resolve(value)?, &variable_type)?,
            Some(_) if !written.calls().is_empty() => return Err(Mismatch::CalledTwice(target.to_string())),
            Some(operator) => {
                let result = Node { source: whole, shape: self.binary(whole, target, operator, value)? };
                self.cast_back(result, &variable_type).map_err(|mismatch| mismatch.at(Place::operator(whole)))?
            }
        };
        Ok(Statement::Evaluate(match written {
            TypedExpr::Argument(index) => return Ok(Statement::Assign(index, value)),
            TypedExpr::Static(field) => TypedExpr::SetStatic(field, value.into()),
            TypedExpr::Field(holder, field) => TypedExpr::SetField(field, [*holder, value].into()),
            TypedExpr::Index(operands, element) => {
                let [array, index] = *operands;
                TypedExpr::SetElement([array, index, value].into(), element)
            }
            _ => return Err(Mismatch::NotAssignable(target.to_string())),
        }))
    }

    fn require_assignable(&self, target: &Expression, written: &TypedExpr) -> Result<(), Mismatch> {
        let is_final = |field: &Field| field.modifiers.has(Modifiers::FINAL);
        let is_variable = matches!(target, Expression::Path(_) | Expression::Member(..) | Expression::Index(..));
        let mismatch = match written {
            _ if !is_variable => Mismatch::NotAssignable,
            TypedExpr::Argument(_) if self.surroundings.has_ended => Mismatch::AssignedTooLate,
            TypedExpr::Static((_, field)) | TypedExpr::Field(_, (_, field)) if is_final(field) => Mismatch::Final,
            TypedExpr::Argument(_) | TypedExpr::Static(_) | TypedExpr::Field(..) | TypedExpr::Index(..) => {
                return Ok(());
            }
            _ => Mismatch::NotAssignable,
        };
        Err(mismatch(target.to_string()))
    }

    /// As in Java, `+=` and its like narrow the result to the variable's type.
    fn cast_back(&self, result: Node<'_, 'e>, to: &Type<'e>) -> Result<TypedExpr, Mismatch> {
        let (source, is_number) =
            (result.source, matches!(&result.shape, Shape::Typed(it) if it.variable_type.primitive_inside().is_some()));
        let result = self.operand_of(result, None)?;
        let Some(primitive) = to.primitive_inside().filter(|_| is_number) else {
            return convert(source, result.into_variable()?, to);
        };
        let conversion = if to.erased.is_reference() { Conversion::Box } else { Conversion::Identity };
        Ok(conversion.apply(cast(*result, &self.primitive(primitive))?))
    }
}
