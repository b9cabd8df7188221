//! What an operator needs to know of each of its operands.

use super::expression::{Node, Shape};
use super::scope::{Scope, Variable};
use super::types::Type;
use super::{Loaded, Mismatch, TypedExpr, literal};
use crate::compile::EnumConstant;
use crate::jvm::Modifiers;
use crate::rule::{Expression, Literal, Place};
use crate::signature::{JavaType, Primitive, STRING};

pub(super) struct Operand<'r, 'e> {
    pub source: &'r Expression,
    /// `None` for `null`.
    pub operand_type: Option<Type<'e>>,
    pub value: TypedExpr,
    pub is_literal: bool,
}

/// Java's binary numeric promotion (JLS 5.6). Booleans count as ints.
pub(super) fn promoted(one: Primitive, other: Primitive) -> Primitive {
    let widest_first = [Primitive::Double, Primitive::Float, Primitive::Long];
    widest_first.into_iter().find(|wide| [one, other].contains(wide)).unwrap_or(Primitive::Int)
}

impl<'e> Scope<'_, 'e> {
    /// A bare name may be a constant of the other operand's type.
    pub fn operand<'r>(
        &self,
        source: &'r Expression,
        other: Option<&Type<'e>>,
    ) -> Result<Box<Operand<'r, 'e>>, Mismatch> {
        self.operand_of(self.resolve(source)?, other)
    }

    pub fn operand_of<'r>(
        &self,
        node: Node<'r, 'e>,
        other: Option<&Type<'e>>,
    ) -> Result<Box<Operand<'r, 'e>>, Mismatch> {
        let (source, is_literal) = (node.source, matches!(node.shape, Shape::Literal(_)));
        if matches!(&node.shape, Shape::Literal(value) if **value == Literal::Null) {
            return Ok(Box::new(Operand { source, operand_type: None, value: TypedExpr::Null, is_literal }));
        }
        let found = match self.own_type(node, other)? {
            Some(Variable { value, variable_type }) if variable_type.erased != JavaType::Void => {
                return Ok(Box::new(Operand { source, operand_type: Some(variable_type), value, is_literal }));
            }
            Some(_) => "void",
            None => "of no type",
        };
        let (value, found) = (source.to_string(), found.to_owned());
        Err(Mismatch::Operand { value, found, needed: "a value with a type" }.at(Place::start(source)))
    }
}

impl<'e> Operand<'_, 'e> {
    pub fn described(&self) -> (String, String) {
        (self.source.to_string(), self.operand_type.as_ref().map_or("null".to_owned(), Type::to_string))
    }

    pub fn needs(&self, needed: &'static str) -> Mismatch {
        let (value, found) = self.described();
        Mismatch::Operand { value, found, needed }.at(Place::start(self.source))
    }

    pub fn into_variable(self) -> Result<Variable<'e>, Mismatch> {
        match self.operand_type {
            Some(variable_type) => Ok(Variable { value: self.value, variable_type }),
            None => Err(self.needs("a value with a type")),
        }
    }

    /// The primitive inside, if it is a box.
    pub fn unboxed(&self) -> Option<Primitive> {
        self.operand_type.as_ref()?.erased.unboxed()
    }

    /// Its primitive type, boxed or not.
    pub fn primitive(&self) -> Option<Primitive> {
        self.operand_type.as_ref()?.primitive_inside()
    }

    pub fn number(&self) -> Option<Primitive> {
        self.primitive().filter(|&primitive| primitive != Primitive::Boolean)
    }

    pub fn integer(&self) -> Option<Primitive> {
        self.primitive().filter(|primitive| primitive.range().is_some())
    }

    /// Unboxes it and casts it. Only for one that has a [`Self::primitive`].
    pub fn into_primitive(self, to: Primitive) -> TypedExpr {
        let from = self.primitive();
        let plain = match self.unboxed() {
            Some(inner) => TypedExpr::Unbox(self.value.into(), inner),
            None => self.value,
        };
        match from {
            Some(from) if from == to => plain,
            Some(from) if from.widens_to(to) => TypedExpr::Widen(plain.into(), to),
            _ => TypedExpr::Narrow(plain.into(), to),
        }
    }

    pub fn boxed_type(&self) -> Option<Type<'e>> {
        self.operand_type.as_ref().map(Type::boxed)
    }

    /// Whether its value could be of that class of the JDK.
    pub fn may_be(&self, class: &str) -> Result<bool, Mismatch> {
        self.boxed_type().map_or(Ok(false), |known| known.sibling(JavaType::class(class)).is_subtype_of(&known))
    }

    pub fn is_string(&self) -> bool {
        self.operand_type.as_ref().is_some_and(|known| known.erased.is_class(STRING))
    }

    pub fn is_enum_constant(&self) -> bool {
        matches!(&self.value, TypedExpr::Static((_, field)) if field.modifiers.has(Modifiers::ENUM))
    }

    /// Only for one that [`Self::is_enum_constant`].
    pub fn into_constant(self) -> EnumConstant<Loaded> {
        let TypedExpr::Static((class, field)) = self.value else { unreachable!("an enum constant is a static field") };
        EnumConstant { class, name: field.name.encode_utf16().collect() }
    }

    /// Java would widen the float, and then `price == 0.1` would never be true.
    pub fn suit(&mut self, other: Option<Primitive>) {
        if let (Expression::Literal(value), Some(Primitive::Float)) = (self.source, other)
            && let Some(float) = literal::fit(value, Primitive::Float)
        {
            self.value = TypedExpr::Scalar(float);
            self.operand_type = self.operand_type.take().map(|it| it.sibling(JavaType::Primitive(Primitive::Float)));
        }
    }
}
