//! Checks an expression against a type, and makes its typed tree.
//!
//! It takes two passes, as in Java: overloads are chosen from the inside out, then the expected type flows from the
//! outside in, so that the `7` of `Optional.of(7)` is a `Long` where the method returns `Optional<Long>`.

use std::borrow::Cow;

use super::call::Call;
use super::conditional::Conditional;
use super::container::wrapper_for;
use super::conversion::{Conversion, fit_literal};
use super::overload::Passing;
use super::scope::{Scope, Variable, with_flag};
use super::types::Type;
use super::{Mismatch, TypedExpr, literal};
use crate::jvm::WeakClass;
use crate::os;
use crate::rule::{Expression, Key, Literal, Place};
use crate::signature::{GenericType, JavaType, OBJECT, Primitive, Scalar};

/// An expression whose classes and overloads are known.
pub(super) struct Node<'r, 'e> {
    pub source: &'r Expression,
    pub shape: Shape<'r, 'e>,
}

pub(super) enum Shape<'r, 'e> {
    Literal(Cow<'r, Literal>),
    Default,
    /// A bare name, which may be a constant of whichever type is expected.
    Name(&'r str),
    Typed(Box<Variable<'e>>),
    Call(Box<Call<'r, 'e>>),
    List(Vec<Node<'r, 'e>>),
    /// They are resolved once the expected type is known.
    Entries(&'r [(Key, Expression)]),
    Conditional(Box<Conditional<'r, 'e>>),
}

impl<'e> From<Variable<'e>> for Shape<'_, 'e> {
    fn from(variable: Variable<'e>) -> Self {
        Self::Typed(Box::new(variable))
    }
}

pub(super) fn require_stack() -> Result<(), Mismatch> {
    if os::is_stack_too_full_for_jvm() { Err(Mismatch::StackFull) } else { Ok(()) }
}

impl<'e> Scope<'_, 'e> {
    pub fn resolve<'r>(&self, source: &'r Expression) -> Result<Node<'r, 'e>, Mismatch> {
        require_stack()?;
        match self.shape(source) {
            Ok(shape) => Ok(Node { source, shape }),
            Err(mismatch) => Err(mismatch.at(Place::start(source))),
        }
    }

    fn resolve_all<'r>(&self, sources: &'r [Expression]) -> Result<Vec<Node<'r, 'e>>, Mismatch> {
        sources.iter().map(|each| self.resolve(each)).collect()
    }

    fn shape<'r>(&self, source: &'r Expression) -> Result<Shape<'r, 'e>, Mismatch> {
        use Expression::*;
        match source {
            Entries(_) | Invoke(..) | Member(..) | Index(..) | Unary(..) | Binary(..) | Cast(..) | Conditional(_)
                if self.is_erased.get() =>
            {
                Err(Mismatch::NeedsGenerics)
            }
            Literal(value) | Number(_, value) => Ok(Shape::Literal(Cow::Borrowed(value))),
            Default => Ok(Shape::Default),
            Entries(entries) => Ok(Shape::Entries(entries)),
            List(elements) => self.resolve_all(elements).map(Shape::List),
            Path(path) if path.len() == 1 => Ok(Shape::Name(&path[0])),
            Path(path) => self.variable(&Vec::from_iter(path.iter().map(String::as_str)), None).map(Shape::from),
            Class(named) => self.class_literal(named).map(Shape::from).map_err(Mismatch::unplaced),
            New { class, arguments } => {
                self.construction(&self.require_class(class)?, self.resolve_all(arguments)?).map(Shape::Call)
            }
            Call { class: Some(owner), method, arguments } => {
                self.qualified_call(owner, method, self.resolve_all(arguments)?).map(Shape::Call)
            }
            Call { method, arguments, .. } => self.bare_call(method, self.resolve_all(arguments)?).map(Shape::Call),
            Invoke(receiver, method, arguments) => {
                self.instance_call(self.typed(receiver)?, method, self.resolve_all(arguments)?).map(Shape::Call)
            }
            Member(holder, name) => self.member_of(self.typed(holder)?, name).map(Shape::from),
            Index(array, index) => self.indexed(array, index).map(Shape::from),
            Unary(prefix, operand) => self.unary(*prefix, operand),
            Binary(left, operator, right) => self.binary(source, left, *operator, right),
            Cast(class, operand) => self.cast(class, operand).map(Shape::from),
            Conditional(parts) => self.conditional(parts).map(Shape::Conditional),
            Assign(..) => Err(Mismatch::NotAssignable(source.to_string())),
            Any(_) | All(_) | Not(_) | Compare(..) | Contains(..) | Matches(..) | InstanceOf(..) => {
                Ok(Variable { value: self.test(source)?, variable_type: self.primitive(Primitive::Boolean) }.into())
            }
        }
    }

    fn class_literal(&self, named: &JavaType) -> Result<Variable<'e>, Mismatch> {
        let wrapper = match named {
            JavaType::Void => "java.lang.Void",
            JavaType::Primitive(primitive) => primitive.box_class(),
            _ => {
                let class = self.written_type(&GenericType::Erased(named.clone()))?;
                let value = TypedExpr::Class(WeakClass::new(&class.class()?)?);
                let generic = GenericType::Parameterized("java.lang.Class".to_owned(), vec![class.generic]);
                return Ok(Variable { value, variable_type: Type::new(generic, self.home()) });
            }
        };
        self.variable(&[wrapper, "TYPE"], None)
    }

    /// The type that it has by itself, if it has one.
    pub fn type_of(&self, node: &Node<'_, 'e>) -> Option<Type<'e>> {
        match &node.shape {
            Shape::Literal(value) => literal::natural_type(value).map(|natural| self.erased(natural)),
            Shape::Default => None,
            Shape::Name(name) => self.variable(&[name], None).ok().map(|variable| variable.variable_type),
            Shape::Typed(known) => Some(known.variable_type.clone()),
            Shape::Call(call) => Some(call.result()),
            Shape::List(_) => Some(self.erased(JavaType::class("java.util.List"))),
            Shape::Entries(_) => Some(self.erased(JavaType::class("java.util.Map"))),
            Shape::Conditional(conditional) => conditional.natural.clone(),
        }
    }

    pub fn type_name(&self, node: &Node<'_, 'e>) -> String {
        match &node.shape {
            Shape::List(_) => "a list".to_owned(),
            Shape::Entries(_) => "a map or an object".to_owned(),
            _ => self.type_of(node).map_or_else(|| node.source.to_string(), |known| known.to_string()),
        }
    }

    /// The expression with the type that it has by itself. A bare name may be a constant of `hint`.
    pub fn own_type(&self, node: Node<'_, 'e>, hint: Option<&Type<'e>>) -> Result<Option<Variable<'e>>, Mismatch> {
        let place = Place::start(node.source);
        let variable = match node.shape {
            Shape::Name(name) => self.variable(&[name], hint),
            Shape::Typed(variable) => Ok(*variable),
            Shape::Call(call) => self.call_value(call),
            _ => {
                let hint = hint.filter(|_| matches!(node.shape, Shape::Conditional(_)));
                let Some(variable_type) = self.type_of(&node).or(hint.cloned()) else { return Ok(None) };
                self.fit(node, &variable_type).map(|value| Variable { value, variable_type })
            }
        };
        variable.map(Some).map_err(|mismatch| mismatch.at(place))
    }

    /// For what has to have a type of its own, as the receiver of a call does.
    pub fn typed(&self, source: &Expression) -> Result<Variable<'e>, Mismatch> {
        self.operand(source, None)?.into_variable()
    }

    pub fn fit(&self, node: Node<'_, 'e>, expected: &Type<'e>) -> Result<TypedExpr, Mismatch> {
        require_stack()?;
        let place = Place::start(node.source);
        let is_plain = |node: &Node<'_, 'e>| match &node.shape {
            Shape::Conditional(_) => false,
            Shape::Call(call) if call.is_inferred() => call.is_never(expected),
            _ => !self.passes(node, expected, Passing::Lenient).unwrap_or(false),
        };
        let fitted = match self.fit_json(&node, expected) {
            Some(fitted) => fitted,
            None if wrapper_for(&expected.erased).is_some() && is_plain(&node) => self.fit_wrapped(node, expected),
            None => self.fit_as_it_is(node, expected),
        };
        fitted.map_err(|mismatch| mismatch.at(place))
    }

    fn fit_as_it_is(&self, Node { source, shape }: Node<'_, 'e>, expected: &Type<'e>) -> Result<TypedExpr, Mismatch> {
        let mismatch = |found: &str| Mismatch::unfit(source, found.to_owned(), expected);
        let actual = match shape {
            Shape::Literal(value) => {
                let natural = || literal::natural_type(&value).map_or("null".to_owned(), |natural| natural.to_string());
                return fit_literal(&value, expected)?.ok_or_else(|| mismatch(&natural()));
            }
            Shape::Default => return Ok(default_of(&expected.erased)),
            Shape::List(elements) => {
                let fitted = with_flag(&self.is_in_list, || self.fit_elements(elements, expected));
                return fitted?.ok_or_else(|| mismatch("a list"));
            }
            Shape::Entries(entries) => {
                return self.fit_entries(entries, expected)?.ok_or_else(|| mismatch("a map or an object"));
            }
            Shape::Conditional(conditional) => return self.fit_conditional(*conditional, expected),
            Shape::Name(name) => self.variable(&[name], Some(expected))?,
            Shape::Typed(variable) => *variable,
            Shape::Call(call) => self.call_as(call, expected)?,
        };
        convert(source, actual, expected)
    }
}

pub(super) fn convert(source: &Expression, actual: Variable, expected: &Type) -> Result<TypedExpr, Mismatch> {
    let Variable { value, variable_type: found } = actual;
    match Conversion::find(&found, expected)? {
        Some(conversion) if expected.erased.is_class(OBJECT) => Ok(conversion.apply(value.without_implied_cast())),
        Some(conversion) => Ok(conversion.apply(value)),
        None if found.erased == expected.erased && found.erased.is_reference() => {
            Err(Mismatch::unfit(source, format!("{found} of another class loader"), expected))
        }
        None => {
            let (value, numbers) = (source.to_string(), [&found, expected].map(Type::primitive_inside));
            let (is_void, found) = (found.erased == JavaType::Void, found.to_string());
            Err(match numbers {
                _ if is_void => Mismatch::VoidCall { value, expected: expected.erased.clone() },
                [Some(from), Some(to)] if ![from, to].contains(&Primitive::Boolean) => {
                    Mismatch::NeedsCast { value, found, expected: expected.erased.clone(), cast: to.keyword() }
                }
                _ => Mismatch::unfit(source, found, expected),
            })
        }
    }
}

pub(super) fn default_of(erased: &JavaType) -> TypedExpr {
    erased.primitive().map_or(TypedExpr::Null, |primitive| TypedExpr::Scalar(Scalar::from_bits(primitive, 0)))
}
