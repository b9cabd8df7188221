//! Checks an expression against a type, and makes its typed tree.
//!
//! It takes two passes, as in Java: overloads are chosen from the inside out, then the expected type flows from the
//! outside in, so that the `7` of `Optional.of(7)` is a `Long` where the method returns `Optional<Long>`.

use super::conversion::{Conversion, fit_literal};
use super::overload::Choice;
use super::scope::{Scope, Variable, generic_signature};
use super::types::Type;
use super::{DidYouMean, Member, Mismatch, TypedExpr, literal};
use crate::compile::{CollectionKind, Element};
use crate::jvm::{Class, Modifiers, WeakClass};
use crate::rule::{Expression, Literal};
use crate::signature::{GenericType, JavaType, Primitive, Scalar};

/// An expression whose classes and overloads are known.
pub(super) struct Node<'r, 'e> {
    pub source: &'r Expression,
    pub shape: Shape<'r, 'e>,
}

pub(super) enum Shape<'r, 'e> {
    Literal(&'r Literal),
    Default,
    /// A bare name, which may be a constant of whichever type is expected.
    Name(&'r [String]),
    Typed(TypedExpr, Type<'e>),
    Call(Choice<'e>, Vec<Node<'r, 'e>>),
    List(Vec<Node<'r, 'e>>),
}

/// What `[...]` makes where this type is expected.
pub(super) fn collection_for(expected: &JavaType) -> Option<CollectionKind> {
    let JavaType::Class(name) = expected else { return None };
    match name.strip_prefix("java.util.").or(name.strip_prefix("java.lang."))? {
        "List" | "ArrayList" | "Collection" | "SequencedCollection" | "Iterable" | "Object" => {
            Some(CollectionKind::List)
        }
        "Set" | "HashSet" | "LinkedHashSet" | "SequencedSet" => Some(CollectionKind::Set),
        "Queue" | "Deque" | "LinkedList" => Some(CollectionKind::Queue),
        _ => None,
    }
}

impl Node<'_, '_> {
    pub fn type_name(&self) -> String {
        match &self.shape {
            Shape::Literal(value) => {
                literal::natural_type(value).map_or("null".to_owned(), |natural| natural.to_string())
            }
            Shape::Default | Shape::Name(_) => self.source.to_string(),
            Shape::Typed(_, known) => known.to_string(),
            Shape::Call(choice, _) if choice.is_constructor() => choice.member.owner.name.clone(),
            Shape::Call(choice, _) => choice.member.method.descriptor.returns.to_string(),
            Shape::List(_) => "a list".to_owned(),
        }
    }
}

impl<'e> Scope<'_, 'e> {
    pub fn resolve<'r>(&self, source: &'r Expression) -> Result<Node<'r, 'e>, Mismatch> {
        let all =
            |sources: &'r [Expression]| sources.iter().map(|each| self.resolve(each)).collect::<Result<Vec<_>, _>>();
        let call = |candidates: Vec<Member<'e>>, arguments: &'r [Expression]| {
            let arguments = all(arguments)?;
            Ok::<_, Mismatch>(Shape::Call(self.choose(&candidates, &arguments)?, arguments))
        };
        let shape = match source {
            Expression::Literal(value) => Shape::Literal(value),
            Expression::Default => Shape::Default,
            Expression::List(elements) => Shape::List(all(elements)?),
            Expression::Path(path) if path.len() == 1 => Shape::Name(path),
            Expression::Path(path) => {
                let variable = self.variable(path, None)?;
                Shape::Typed(variable.value, variable.variable_type)
            }
            Expression::Class(named) => {
                Shape::Typed(self.class_literal(named)?, self.erased(JavaType::class("java.lang.Class")))
            }
            Expression::New { class, arguments } => call(self.constructors(&self.require_class(class)?)?, arguments)?,
            Expression::Call { class, method, arguments } => {
                call(self.static_methods(class.as_deref(), method)?, arguments)?
            }
            Expression::Any(_)
            | Expression::All(_)
            | Expression::Not(_)
            | Expression::Compare(..)
            | Expression::Contains(..)
            | Expression::Matches(..) => {
                Shape::Typed(self.condition(source)?, self.erased(JavaType::Primitive(Primitive::Boolean)))
            }
        };
        Ok(Node { source, shape })
    }

    fn class_literal(&self, named: &JavaType) -> Result<TypedExpr, Mismatch> {
        let wrapper = match named {
            JavaType::Void => "java.lang.Void",
            JavaType::Primitive(primitive) => primitive.box_class(),
            _ => return Ok(TypedExpr::Class(WeakClass::new(&self.erased(self.qualified(named)?).class()?)?)),
        };
        Ok(self.variable(&[wrapper.to_owned(), "TYPE".to_owned()], None)?.value)
    }

    fn qualified(&self, named: &JavaType) -> Result<JavaType, Mismatch> {
        Ok(match named {
            JavaType::Class(dotted) => self.require_class(dotted)?.java_type()?,
            JavaType::Array(element) => JavaType::array_of(self.qualified(element)?),
            other => other.clone(),
        })
    }

    fn constructors(&self, class: &Class<'e>) -> Result<Vec<Member<'e>>, Mismatch> {
        let (entry, modifiers) = (self.catalog.entry(class)?, class.modifiers()?);
        if modifiers.has(Modifiers::ENUM) {
            return Err(Mismatch::NewEnum(entry.name.clone()));
        }
        if modifiers.has(Modifiers::ABSTRACT) {
            return Err(Mismatch::Abstract(entry.name.clone()));
        }
        Ok(entry.members_named("<init>").into_iter().filter(|member| !member.has(Modifiers::SYNTHETIC)).collect())
    }

    /// Without a class, those of the return type or else of the method's own class.
    fn static_methods(&self, class: Option<&str>, name: &str) -> Result<Vec<Member<'e>>, Mismatch> {
        let returns = self.return_type();
        let classes = match class {
            Some(owner) => match self.require_class(owner) {
                Err(_) if self.variable(&owner.split('.').map(str::to_owned).collect::<Vec<_>>(), None).is_ok() => {
                    return Err(Mismatch::InstanceCall(format!("{owner}.{name}")));
                }
                class => vec![class?],
            },
            None if matches!(returns.erased, JavaType::Class(_)) => vec![returns.class()?, self.class().clone()],
            None => vec![self.class().clone()],
        };
        let mut other_names = Vec::new();
        for class in &classes {
            let mut found = Vec::new();
            for owner in class.lineage() {
                let statics =
                    self.catalog.entry(&owner)?.members().filter(|each| each.method.is_static()).collect::<Vec<_>>();
                other_names.extend(statics.iter().map(|each| each.method.name.clone()));
                found.extend(statics.into_iter().filter(|each| each.method.name == name));
            }
            if !found.is_empty() {
                return Ok(found);
            }
        }
        let nearest = DidYouMean::among(name, &other_names);
        Err(Mismatch::NoMember { owner: classes[0].name()?, kind: "static method", name: name.to_owned(), nearest })
    }

    /// The expression with the type that it has by itself. A bare name may be a constant of `hint`.
    pub fn own_type(&self, node: Node<'_, 'e>, hint: Option<&Type<'e>>) -> Result<Option<Variable<'e>>, Mismatch> {
        Ok(Some(match node.shape {
            Shape::Name(path) => self.variable(path, hint)?,
            Shape::Typed(value, variable_type) => Variable { value, variable_type },
            Shape::Call(choice, arguments) => {
                let variable_type = choice.result()?;
                Variable { value: self.fit_call(choice, arguments, &variable_type)?, variable_type }
            }
            Shape::Literal(_) | Shape::Default | Shape::List(_) => return Ok(None),
        }))
    }

    pub fn fit(&self, node: Node<'_, 'e>, expected: &Type<'e>) -> Result<TypedExpr, Mismatch> {
        let (source, found) = (node.source, node.type_name());
        let mismatch =
            |found: String| Mismatch::Type { value: source.to_string(), found, expected: expected.erased.clone() };
        let convert = |typed, actual: Type<'e>| match Conversion::find(&actual, expected)? {
            Some(conversion) => Ok(conversion.apply(typed)),
            None if actual.erased == expected.erased => Err(mismatch(format!("{actual} of another class loader"))),
            None => Err(mismatch(actual.to_string())),
        };
        match node.shape {
            Shape::Literal(value) => fit_literal(value, expected)?.ok_or_else(|| mismatch(found)),
            Shape::Default => Ok(match expected.erased {
                JavaType::Primitive(primitive) => TypedExpr::Scalar(Scalar::from_bits(primitive, 0)),
                _ => TypedExpr::Null,
            }),
            Shape::Name(path) => {
                let variable = self.variable(path, Some(expected))?;
                convert(variable.value, variable.variable_type)
            }
            Shape::Typed(typed, actual) => convert(typed, actual),
            Shape::List(elements) => self.fit_elements(elements, expected)?.ok_or_else(|| mismatch(found)),
            Shape::Call(choice, arguments) => {
                let result = choice.result()?;
                let is_inferred = matches!(generic_signature(&choice.member).returns, GenericType::Variable(_));
                let call = self.fit_call(choice, arguments, expected)?;
                if is_inferred && expected.is_subtype_of(&result)? {
                    return Ok(TypedExpr::Cast(Box::new(call), WeakClass::new(&expected.class()?)?));
                }
                convert(call, result)
            }
        }
    }

    /// `None` if the type holds no elements.
    fn fit_elements(&self, elements: Vec<Node<'_, 'e>>, expected: &Type<'e>) -> Result<Option<TypedExpr>, Mismatch> {
        let (is_array, collection) = (matches!(expected.erased, JavaType::Array(_)), collection_for(&expected.erased));
        if !is_array && collection.is_none() {
            return Ok(None);
        }
        let element = expected.element();
        let values = elements.into_iter().map(|each| self.fit(each, &element)).collect::<Result<_, _>>();
        let values = values.map_err(|cause| Mismatch::Element { of: expected.erased.clone(), cause: cause.into() })?;
        Ok(Some(match (collection, element.erased.primitive()) {
            (Some(kind), _) => TypedExpr::Collection(kind, values),
            (None, Some(primitive)) => TypedExpr::Array(Element::Primitive(primitive), values),
            (None, None) => TypedExpr::Array(Element::Class(WeakClass::new(&element.class()?)?), values),
        }))
    }

    fn fit_call(
        &self,
        choice: Choice<'e>,
        mut arguments: Vec<Node<'_, 'e>>,
        expected: &Type<'e>,
    ) -> Result<TypedExpr, Mismatch> {
        let parameters = self.inferred_parameters(&choice.member, expected)?;
        let spread = choice.spreads.then(|| arguments.split_off(parameters.len() - 1));
        let mut values = Vec::new();
        for (argument, parameter) in arguments.into_iter().zip(&parameters) {
            values.push(self.fit_argument(argument, parameter)?);
        }
        if let (Some(elements), Some(array)) = (spread, parameters.last()) {
            values.extend(self.fit_elements(elements, array)?);
        }
        let Member { owner, method } = choice.member;
        Ok(TypedExpr::Call((WeakClass::new(&owner.class)?, method), values))
    }

    /// As an argument, though not as a result, `'x'` passes for an int.
    fn fit_argument(&self, argument: Node<'_, 'e>, parameter: &Type<'e>) -> Result<TypedExpr, Mismatch> {
        if let (Shape::Literal(value), Some(wide)) = (&argument.shape, parameter.erased.primitive())
            && let Some(scalar) = literal::natural_scalar(value).filter(|scalar| scalar.primitive().widens_to(wide))
        {
            return Ok(TypedExpr::Scalar(scalar.widen(wide)));
        }
        self.fit(argument, parameter)
    }

    /// A generic method's parameter types, given the type arguments that its result is expected to have.
    fn inferred_parameters(&self, member: &Member<'e>, expected: &Type<'e>) -> Result<Vec<Type<'e>>, Mismatch> {
        let signature = generic_signature(member);
        let binding = |variable: &str| {
            let is_it = |each: &GenericType| matches!(each, GenericType::Variable(name) if name == variable);
            if is_it(&signature.returns) {
                return expected.erased.is_reference().then(|| expected.generic.clone());
            }
            let (declared, wanted) = (signature.returns.arguments(), expected.generic.arguments());
            wanted.get(declared.iter().position(is_it)?).filter(|_| declared.len() == wanted.len()).cloned()
        };
        let mut parameters = Vec::new();
        for (generic, erased) in signature.parameters.iter().zip(&member.method.descriptor.parameters) {
            let declared = Type::erased(erased.clone(), &member.owner.class);
            let inferred = Type::new(generic.substitute(&binding), self.class());
            parameters.push(if inferred.is_subtype_of(&declared).unwrap_or(false) { inferred } else { declared });
        }
        Ok(parameters)
    }
}
