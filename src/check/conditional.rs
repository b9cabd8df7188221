//! `test ? one : other`, typed as in Java (JLS 15.25).

use super::conversion::Conversion;
use super::expression::{Node, Shape};
use super::operand::promoted;
use super::scope::Scope;
use super::types::Type;
use super::{Mismatch, TypedExpr, literal};
use crate::rule::{Expression, Literal};
use crate::signature::Primitive;

pub(super) struct Conditional<'r, 'e> {
    test: TypedExpr,
    pub branches: [Node<'r, 'e>; 2],
    /// The type that it has by itself, if either branch has one.
    pub natural: Option<Type<'e>>,
}

impl<'e> Conditional<'_, 'e> {
    /// Numbers are promoted to one type whatever is expected. Objects each take the expected type.
    pub fn promoted_type(&self) -> Option<&Type<'e>> {
        self.natural.as_ref().filter(|natural| natural.erased.primitive().is_some())
    }
}

impl<'e> Scope<'_, 'e> {
    pub fn conditional<'r>(&self, parts: &'r [Expression; 3]) -> Result<Box<Conditional<'r, 'e>>, Mismatch> {
        let (test, branches) = (self.test(&parts[0])?, [self.resolve(&parts[1])?, self.resolve(&parts[2])?]);
        Ok(Box::new(Conditional { test, natural: self.common_type(&branches)?, branches }))
    }

    #[inline(never)]
    fn common_type(&self, branches: &[Node<'_, 'e>; 2]) -> Result<Option<Type<'e>>, Mismatch> {
        let (one, other) = match branches.each_ref().map(|branch| self.type_of(branch)) {
            [Some(one), Some(other)] => (one, other),
            [one, other] => return Ok(one.or(other).as_ref().map(Type::boxed)),
        };
        let is_boolean = |primitive| primitive == Primitive::Boolean;
        Ok(Some(match (one.primitive_inside(), other.primitive_inside()) {
            (Some(_), Some(_)) if one.erased == other.erased => one,
            (Some(first), Some(second)) if is_boolean(first) == is_boolean(second) => {
                let takes = |narrow: Primitive, of: Primitive, branch: &Node| match &branch.shape {
                    Shape::Literal(value) if matches!(**value, Literal::Integer { .. }) => {
                        of == Primitive::Int && literal::fit(value, narrow).is_some()
                    }
                    _ => of == narrow || (of, narrow) == (Primitive::Byte, Primitive::Short),
                };
                self.primitive(if takes(first, second, &branches[1]) {
                    first
                } else if takes(second, first, &branches[0]) {
                    second
                } else {
                    promoted(first, second)
                })
            }
            _ => one.boxed().common_supertype(&other.boxed())?,
        }))
    }

    pub fn fit_conditional(
        &self,
        conditional: Conditional<'_, 'e>,
        expected: &Type<'e>,
    ) -> Result<TypedExpr, Mismatch> {
        let promoted = conditional.promoted_type().cloned();
        let conversion = promoted.as_ref().map(|promoted| Conversion::find(promoted, expected)).transpose()?.flatten();
        let each = promoted.as_ref().filter(|_| conversion.is_some()).unwrap_or(expected);
        let Conditional { test, branches: [one, other], .. } = conditional;
        let value =
            TypedExpr::Conditional([test, self.fit_argument(one, each)?, self.fit_argument(other, each)?].into());
        Ok(conversion.unwrap_or(Conversion::Identity).apply(value))
    }
}
