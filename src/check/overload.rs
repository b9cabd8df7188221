//! Java's choice among overloads (JLS 15.12.2), with one more, lenient, round for literals.

use super::conversion::{Conversion, fit_literal};
use super::expression::{Node, Shape, collection_for};
use super::scope::{Scope, generic_signature};
use super::types::Type;
use super::{Member, Mismatch, literal};
use crate::jvm::Modifiers;
use crate::rule::Literal;
use crate::signature::{GenericType, JavaType};

#[derive(Clone, Copy, PartialEq)]
enum Passing {
    Subtyping,
    Boxing,
    /// A literal also suits any type that its value fits, as there is no cast to write `(byte) 1` with.
    Lenient,
}

/// How arguments may pass, and whether trailing ones go into an array.
const ROUNDS: [(Passing, bool); 5] = [
    (Passing::Subtyping, false),
    (Passing::Boxing, false),
    (Passing::Boxing, true),
    (Passing::Lenient, false),
    (Passing::Lenient, true),
];

pub(super) struct Choice<'e> {
    pub member: Member<'e>,
    pub spreads: bool,
}

/// The type that the argument at `index` must have.
fn parameter<'e>(member: &Member<'e>, index: usize, spreads: bool) -> Type<'e> {
    let parameters = &member.method.descriptor.parameters;
    let declared = Type::erased(parameters[index.min(parameters.len() - 1)].clone(), &member.owner.class);
    if spreads && index + 1 >= parameters.len() { declared.element() } else { declared }
}

impl<'e> Scope<'_, 'e> {
    pub(super) fn choose(&self, candidates: &[Member<'e>], arguments: &[Node<'_, 'e>]) -> Result<Choice<'e>, Mismatch> {
        // A private overload is within reach, but must not win over the one that Java source would get.
        let is_visible = |member: &&Member| member.has(Modifiers::PUBLIC) || member.owner.class.is(self.class());
        for pool in [candidates.iter().filter(is_visible).collect::<Vec<_>>(), candidates.iter().collect()] {
            for (passing, spreads) in ROUNDS {
                let applicable: Vec<_> =
                    pool.iter().copied().filter(|each| self.takes(each, arguments, passing, spreads)).collect();
                if !applicable.is_empty() {
                    let member = most_specific(&applicable, arguments.len() + usize::from(spreads), spreads)?;
                    return Ok(Choice { member: member.clone(), spreads });
                }
            }
        }
        let arguments: Vec<_> = arguments.iter().map(Node::type_name).collect();
        Err(Mismatch::NoOverload {
            arguments: arguments.join(", "),
            candidates: candidates.iter().map(Member::target).collect(),
        })
    }

    fn takes(&self, member: &Member<'e>, arguments: &[Node<'_, 'e>], passing: Passing, spreads: bool) -> bool {
        let count = member.method.descriptor.parameters.len();
        let arity_fits = if spreads {
            member.has(Modifiers::VARARGS) && (1..=arguments.len() + 1).contains(&count)
        } else {
            count == arguments.len()
        };
        // An overload that names a missing class is one that cannot be meant.
        let passes =
            |(index, argument)| self.passes(argument, &parameter(member, index, spreads), passing).unwrap_or(false);
        arity_fits && arguments.iter().enumerate().all(passes)
    }

    fn passes(&self, argument: &Node<'_, 'e>, parameter: &Type<'e>, passing: Passing) -> Result<bool, Mismatch> {
        let argument_type = match &argument.shape {
            Shape::Default => return Ok(true),
            Shape::Literal(Literal::Null) => return Ok(parameter.erased.is_reference()),
            Shape::Literal(value) if passing == Passing::Lenient && fit_literal(value, parameter)?.is_some() => {
                return Ok(true);
            }
            Shape::Literal(value) => parameter.sibling(literal::natural_type(value).unwrap_or(JavaType::Void)),
            Shape::List(elements) => {
                let holds_elements =
                    matches!(parameter.erased, JavaType::Array(_)) || collection_for(&parameter.erased).is_some();
                let passes = |element| self.passes(element, &parameter.element(), passing).unwrap_or(false);
                return Ok(holds_elements && elements.iter().all(passes));
            }
            Shape::Name(path) => self.variable(path, Some(parameter))?.variable_type,
            Shape::Typed(_, known) => known.clone(),
            Shape::Call(choice, _) => {
                let is_inferred = matches!(generic_signature(&choice.member).returns, GenericType::Variable(_));
                if is_inferred && passing == Passing::Lenient {
                    return Ok(parameter.erased.is_reference());
                }
                choice.result()?
            }
        };
        match passing {
            Passing::Subtyping => argument_type.is_subtype_of(parameter),
            _ => Ok(Conversion::find(&argument_type, parameter)?.is_some()),
        }
    }
}

fn most_specific<'m, 'e>(
    applicable: &[&'m Member<'e>],
    compared: usize,
    spreads: bool,
) -> Result<&'m Member<'e>, Mismatch> {
    let is_as_specific = |one: &Member<'e>, other: &Member<'e>| {
        (0..compared).all(|index| {
            parameter(one, index, spreads).is_subtype_of(&parameter(other, index, spreads)).unwrap_or(false)
        })
    };
    let best = applicable.iter().find(|one| applicable.iter().all(|other| is_as_specific(one, other)));
    best.copied().ok_or_else(|| Mismatch::Ambiguous(applicable.iter().map(|each| each.target()).collect()))
}

impl<'e> Choice<'e> {
    pub fn is_constructor(&self) -> bool {
        !self.member.method.is_static()
    }

    pub fn result(&self) -> Result<Type<'e>, Mismatch> {
        let class = &self.member.owner.class;
        Ok(if self.is_constructor() {
            Type::of(class)?
        } else {
            Type::erased(self.member.method.descriptor.returns.clone(), class)
        })
    }
}
