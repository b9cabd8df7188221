//! Java's choice among overloads (JLS 15.12.2), with one more, lenient, round for literals.

use super::call::Callee;
use super::container::collection_for;
use super::conversion::{Conversion, fit_literal};
use super::entries::takes_entries;
use super::expression::{Node, Shape, require_stack};
use super::scope::Scope;
use super::types::Type;
use super::{Member, Mismatch, literal};
use crate::jvm::Modifiers;
use crate::rule::Literal;
use crate::signature::JavaType;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passing {
    Subtyping,
    Boxing,
    /// A literal also suits any type that its value fits, so that `1` needs no cast to be a byte.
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

/// The type that the argument at `index` must have.
fn parameter<'e>(Callee { parameters, .. }: &Callee<'e>, index: usize, spreads: bool) -> Type<'e> {
    let declared = &parameters[index.min(parameters.len() - 1)];
    if spreads && index + 1 >= parameters.len() { declared.element() } else { declared.clone() }
}

impl<'e> Scope<'_, 'e> {
    /// The index of the candidate, and whether the last arguments go into an array.
    pub fn choose(&self, candidates: &[Callee<'e>], arguments: &[Node<'_, 'e>]) -> Result<(usize, bool), Mismatch> {
        // A private overload is within reach, but must not win over the one that Java source would get.
        let is_visible = |callee: &Callee| self.is_visible(&callee.member).unwrap_or(false);
        for takes_private in [false, true] {
            for (passing, spreads) in ROUNDS {
                let applies =
                    |each| (takes_private || is_visible(each)) && self.takes(each, arguments, passing, spreads);
                let applicable: Vec<_> = candidates.iter().enumerate().filter(|(_, each)| applies(each)).collect();
                if !applicable.is_empty() {
                    return Ok((most_specific(&applicable, arguments.len() + usize::from(spreads), spreads)?, spreads));
                }
            }
        }
        // A name that means nothing is the mistake, not the call.
        for argument in arguments {
            if let Shape::Name(name) = argument.shape {
                let hints = candidates.iter().flat_map(|each| &each.parameters);
                let mut readings = hints.map(Some).chain([None]).map(|hint| self.variable(&[name], hint));
                if let Some(Err(unknown)) = readings.next().filter(|_| readings.all(|each| each.is_err())) {
                    return Err(unknown);
                }
            }
        }
        let arguments: Vec<_> = arguments.iter().map(|argument| self.type_name(argument)).collect();
        Err(Mismatch::NoOverload { arguments: arguments.join(", "), candidates: distinct(candidates.iter()) })
    }

    fn is_visible(&self, member: &Member) -> Result<bool, Mismatch> {
        let (owner, home) = (&member.owner.class, self.home());
        if member.has(Modifiers::PUBLIC) || owner.is(home) {
            return Ok(true);
        }
        // Rules rely on a public static method or constructor being chosen over any other.
        Ok(member.is_inheritable()
            && (member.has(Modifiers::PROTECTED) && home.is_subtype_of(owner) || owner.package()? == home.package()?))
    }

    fn takes(&self, callee: &Callee<'e>, arguments: &[Node<'_, 'e>], passing: Passing, spreads: bool) -> bool {
        let count = callee.parameters.len();
        let arity_fits = if spreads {
            callee.member.has(Modifiers::VARARGS) && (1..=arguments.len() + 1).contains(&count)
        } else {
            count == arguments.len()
        };
        let passes = |(index, argument)| {
            let generic = parameter(callee, index, spreads);
            let erased = generic.sibling(generic.erased.clone());
            // An overload that names a missing class is one that cannot be meant.
            let passes_as = |parameter| self.passes(argument, parameter, passing).unwrap_or(false);
            passes_as(&erased) || passing == Passing::Lenient && passes_as(&generic)
        };
        arity_fits && arguments.iter().enumerate().all(passes)
    }

    pub fn passes(&self, argument: &Node<'_, 'e>, parameter: &Type<'e>, passing: Passing) -> Result<bool, Mismatch> {
        require_stack()?;
        let is_lenient = passing == Passing::Lenient;
        let converts = |from: &Type<'e>| match passing {
            Passing::Subtyping => from.is_subtype_of(parameter),
            _ => Ok(Conversion::find(from, parameter)?.is_some()),
        };
        let all_pass = |nodes: &[Node<'_, 'e>], parameter: &Type<'e>| {
            nodes.iter().all(|each| self.passes(each, parameter, passing).unwrap_or(false))
        };
        match &argument.shape {
            Shape::Default => Ok(true),
            Shape::Literal(value) if **value == Literal::Null => Ok(parameter.erased.is_reference()),
            Shape::Literal(value) if is_lenient && fit_literal(value, parameter)?.is_some() => Ok(true),
            Shape::Literal(value) => {
                converts(&parameter.sibling(literal::natural_type(value).unwrap_or(JavaType::Void)))
            }
            Shape::List(elements) => {
                let holds_elements =
                    matches!(parameter.erased, JavaType::Array(_)) || collection_for(&parameter.erased).is_some();
                Ok(holds_elements && all_pass(elements, &parameter.element()))
            }
            Shape::Entries(_) => Ok(takes_entries(&parameter.erased)),
            Shape::Conditional(conditional) => match conditional.promoted_type() {
                Some(promoted) => Ok(converts(promoted)? || is_lenient && all_pass(&conditional.branches, parameter)),
                None => Ok(all_pass(&conditional.branches, parameter)),
            },
            Shape::Name(name) => converts(&self.variable(&[name], Some(parameter))?.variable_type),
            Shape::Typed(known) => converts(&known.variable_type),
            Shape::Call(call) => {
                let (result, plain) = (call.result(), call.plain_result());
                let known = if result.erased != plain.erased && self.follows_generics() { result } else { plain };
                Ok(converts(&known)? || is_lenient && call.is_inferred() && parameter.erased.is_reference())
            }
        }
    }
}

/// Of a method and those that it overrides, the first.
fn most_specific(applicable: &[(usize, &Callee)], compared: usize, spreads: bool) -> Result<usize, Mismatch> {
    let is_as_specific = |one: &Callee, other: &Callee| {
        (0..compared).all(|index| {
            parameter(one, index, spreads).is_subtype_of(&parameter(other, index, spreads)).unwrap_or(false)
        })
    };
    let best = applicable.iter().find(|(_, one)| applicable.iter().all(|(_, other)| is_as_specific(one, other)));
    best.map(|&(index, _)| index).ok_or_else(|| Mismatch::Ambiguous(distinct(applicable.iter().map(|&(_, each)| each))))
}

/// For a message, without the methods that others override.
fn distinct<'c, 'e: 'c>(callees: impl Iterator<Item = &'c Callee<'e>>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    let describe = |Callee { member, parameters, .. }: &Callee| {
        let parameters = parameters.iter().map(Type::to_string).collect::<Vec<_>>().join(", ");
        seen.insert(parameters.clone()).then(|| format!("{}.{}({parameters})", member.owner.name, member.method.name))
    };
    callees.filter_map(describe).collect()
}
