//! Which methods a call may mean, and the types of its arguments and result.

use super::expression::{Node, Shape};
use super::generics::{Bindings, generic_signature, has_variables};
use super::names::no_member;
use super::scope::{Scope, Variable};
use super::types::Type;
use super::{Member, Mismatch, TypedExpr, literal};
use crate::jvm::{Class, Modifiers, WeakClass};
use crate::rule::Place;
use crate::signature::{GenericMethod, GenericType, JavaType, OBJECT, declared_variables};

/// A method or a constructor, as it is for one receiver.
pub(super) struct Callee<'e> {
    pub member: Member<'e>,
    /// With the variables of its class bound, and its own unknown.
    pub parameters: Vec<Type<'e>>,
    signature: GenericMethod,
    own_variables: Vec<String>,
    bindings: Bindings<'e>,
}

pub(super) struct Call<'r, 'e> {
    callee: Callee<'e>,
    receiver: Option<TypedExpr>,
    arguments: Vec<Node<'r, 'e>>,
    /// Whether the last arguments go into an array.
    spreads: bool,
    /// The callee's bindings, and what the arguments say of its own variables.
    inferred: Bindings<'e>,
}

impl<'e> Callee<'e> {
    pub fn new(member: Member<'e>, receiver: Option<&Type<'e>>) -> Result<Self, Mismatch> {
        let (signature, owner) = (generic_signature(&member), &member.owner.class);
        let own_variables = declared_variables(&member.method.generic_signature);
        let is_generic = signature.parameters.iter().chain([&signature.returns]).any(has_variables);
        let bindings = receiver.filter(|_| is_generic).map(|receiver| Bindings::of(owner, receiver)).transpose()?;
        let mut bindings = bindings.unwrap_or_default();
        bindings.types.retain(|(name, _)| !own_variables.contains(name));
        let mut callee = Self { member, parameters: Vec::new(), signature, own_variables, bindings };
        callee.parameters = callee.parameters_under(&callee.bindings);
        Ok(callee)
    }

    fn parameters_under(&self, bindings: &Bindings<'e>) -> Vec<Type<'e>> {
        let declared = self.member.method.descriptor.parameters.iter();
        let declared = declared.map(|erased| Type::erased(erased.clone(), &self.member.owner.class));
        self.signature.parameters.iter().zip(declared).map(|(generic, it)| bindings.apply(generic, &it)).collect()
    }

    /// What the JVM enforces.
    fn declared_result(&self) -> Type<'e> {
        let Member { owner, method } = &self.member;
        let returns =
            if method.name == "<init>" { JavaType::class(&owner.name) } else { method.descriptor.returns.clone() };
        Type::erased(returns, &owner.class)
    }

    fn result_under(&self, bindings: &Bindings<'e>) -> Type<'e> {
        let result = bindings.apply(&self.signature.returns, &self.declared_result());
        if result.is_lower_bound { self.declared_result() } else { result }
    }

    /// Binds its own variables so that its result has the type arguments that are expected.
    fn bindings_for(&self, expected: &Type<'e>) -> Bindings<'e> {
        let (returns, mut bindings) = (&self.signature.returns, self.bindings.clone());
        let (declared, wanted) = (returns.arguments(), expected.generic.arguments());
        let whole = expected.erased.is_reference().then_some((returns, &expected.generic));
        for (part, bound) in
            whole.into_iter().chain(declared.iter().zip(wanted).filter(|_| declared.len() == wanted.len()))
        {
            if let GenericType::Variable(name) = part
                && self.own_variables.contains(name)
            {
                bindings.types.push((name.clone(), bound.clone()));
            }
        }
        bindings.seen_from.insert(0, expected.seen_from.clone());
        bindings
    }

    pub fn call(&self, operands: Vec<TypedExpr>) -> Result<TypedExpr, Mismatch> {
        Ok(TypedExpr::Call((WeakClass::new(&self.member.owner.class)?, self.member.method.clone()), operands))
    }
}

impl<'e> Call<'_, 'e> {
    pub fn result(&self) -> Type<'e> {
        self.callee.result_under(&self.inferred)
    }

    /// Without what its arguments say.
    pub fn plain_result(&self) -> Type<'e> {
        self.callee.result_under(&self.callee.bindings)
    }

    /// Whether its arguments settle its result, as something that cannot be of this type.
    pub fn is_never(&self, expected: &Type<'e>) -> bool {
        !self.is_open() && expected.erased.is_reference() && matches!(self.result().overlaps(expected), Ok(false))
    }

    /// Whether an argument takes whichever type is expected of it, as `7` does.
    fn is_open(&self) -> bool {
        self.arguments.iter().any(|argument| match &argument.shape {
            Shape::Name(_) | Shape::Typed(_) => false,
            Shape::Call(call) => !call.callee.own_variables.is_empty() && call.is_open(),
            _ => true,
        })
    }

    /// Whether the method returns whichever type its caller wants.
    pub fn is_inferred(&self) -> bool {
        let Callee { signature, own_variables, .. } = &self.callee;
        matches!(&signature.returns, GenericType::Variable(name) if own_variables.contains(name))
    }
}

impl<'e> Scope<'_, 'e> {
    pub fn construction<'r>(
        &self,
        class: &Class<'e>,
        arguments: Vec<Node<'r, 'e>>,
    ) -> Result<Box<Call<'r, 'e>>, Mismatch> {
        self.chosen_call(self.constructors(class)?, None, arguments)
    }

    pub fn constructors(&self, class: &Class<'e>) -> Result<Vec<Member<'e>>, Mismatch> {
        let (entry, modifiers) = (self.catalog.entry(class)?, class.modifiers()?);
        if modifiers.has(Modifiers::ENUM) {
            return Err(Mismatch::NewEnum(entry.name.clone()));
        }
        if modifiers.has(Modifiers::ABSTRACT) {
            return Err(Mismatch::Abstract(entry.name.clone()));
        }
        Ok(entry.members_named("<init>").into_iter().filter(|member| !member.has(Modifiers::SYNTHETIC)).collect())
    }

    /// All that can be called on a value, those of its own class first.
    pub fn methods_of(&self, receiver: &Type<'e>) -> Result<Vec<Member<'e>>, Mismatch> {
        let mut owners = match receiver.erased {
            JavaType::Class(_) => self.catalog.hierarchy(&self.catalog.entry(&receiver.class()?)?)?,
            JavaType::Array(_) => Vec::new(),
            _ => return Ok(Vec::new()),
        };
        if !owners.iter().any(|owner| owner.name == OBJECT) {
            owners.push(self.catalog.entry(&self.erased(JavaType::class(OBJECT)).class()?)?);
        }
        let members = owners.iter().flat_map(|owner| owner.members());
        Ok(members.filter(|each| !each.method.name.starts_with('<') && !each.has(Modifiers::BRIDGE)).collect())
    }

    pub fn instance_call<'r>(
        &self,
        receiver: Variable<'e>,
        name: &str,
        arguments: Vec<Node<'r, 'e>>,
    ) -> Result<Box<Call<'r, 'e>>, Mismatch> {
        if self.is_erased.get() {
            return Err(Mismatch::NeedsGenerics);
        }
        let receiver_type = receiver.variable_type.clone();
        let (mut candidates, others): (Vec<_>, Vec<_>) =
            self.methods_of(&receiver_type)?.into_iter().partition(|each| each.method.name == name);
        if candidates.is_empty() {
            let known: Vec<_> = others.into_iter().map(|each| each.method.name).collect();
            return Err(no_member(receiver_type.to_string(), "method", name, &known));
        }
        // An interface's static methods are not inherited.
        if candidates.iter().any(|each| !each.method.is_static()) {
            candidates.retain(|each| !each.method.is_static() || each.owner.is_interface() == Ok(false));
        }
        let mut call =
            self.chosen_call(candidates, Some(receiver), arguments).map_err(|it| it.at(Place::name(name)))?;
        // An array's `clone` gives its own type.
        if name == "clone" && matches!(receiver_type.erased, JavaType::Array(_)) {
            let (own, Type { generic, seen_from, .. }) = ("this".to_owned(), receiver_type.clone());
            call.inferred = Bindings { types: vec![(own.clone(), generic)], seen_from: vec![seen_from] };
            (call.callee.bindings, call.callee.signature.returns) = (call.inferred.clone(), GenericType::Variable(own));
        }
        let callee = &mut call.callee.member;
        // A public class has a bridge for each method of a superclass that is not public. That needs no JNI.
        if !callee.owner.class.modifiers()?.has(Modifiers::PUBLIC) && !callee.has(Modifiers::PRIVATE) {
            let mut namesakes = self.catalog.entry(&receiver_type.class()?)?.members_named(name).into_iter();
            if let Some(bridge) = namesakes.find(|each| each.method.descriptor == callee.method.descriptor) {
                *callee = bridge;
            }
        }
        Ok(call)
    }

    pub fn chosen_call<'r>(
        &self,
        candidates: Vec<Member<'e>>,
        receiver: Option<Variable<'e>>,
        arguments: Vec<Node<'r, 'e>>,
    ) -> Result<Box<Call<'r, 'e>>, Mismatch> {
        let callee = |member| Callee::new(member, receiver.as_ref().map(|receiver| &receiver.variable_type));
        let mut candidates = candidates.into_iter().map(callee).collect::<Result<Vec<_>, _>>()?;
        let (index, spreads) = self.choose(&candidates, &arguments)?;
        let callee = candidates.swap_remove(index);
        let receiver = receiver.map(|receiver| receiver.value).filter(|_| !callee.member.method.is_static());
        let inferred = self.inferred(&callee, &arguments, spreads);
        Ok(Box::new(Call { callee, receiver, arguments, spreads, inferred }))
    }

    fn inferred(&self, callee: &Callee<'e>, arguments: &[Node<'_, 'e>], spreads: bool) -> Bindings<'e> {
        let (parameters, mut bindings) = (&callee.signature.parameters, callee.bindings.clone());
        if callee.own_variables.is_empty() {
            return bindings;
        }
        for (index, argument) in arguments.iter().enumerate() {
            let parameter = match &parameters[index.min(parameters.len() - 1)] {
                GenericType::Array(element) if spreads && index + 1 >= parameters.len() => element,
                parameter => parameter,
            };
            if let Some(known) = self.type_of(argument) {
                bindings.infer(&callee.own_variables, parameter, &known);
            }
        }
        bindings
    }

    /// The call with the type that it has by itself.
    pub fn call_value(&self, mut call: Box<Call<'_, 'e>>) -> Result<Variable<'e>, Mismatch> {
        let parameters = call.callee.parameters.clone();
        let value = self.with_arguments(&mut call, &parameters)?;
        call.inferred.read(value, &call.callee.signature.returns, call.callee.declared_result())
    }

    /// The call where this type is expected, which it may still not have.
    pub fn call_as(&self, mut call: Box<Call<'_, 'e>>, expected: &Type<'e>) -> Result<Variable<'e>, Mismatch> {
        let plain = call.plain_result();
        let goes_by_arguments = match call.is_inferred() {
            true => !expected.is_subtype_of(&plain)? || call.is_never(expected),
            false => call.result().erased != plain.erased && !plain.is_subtype_of(expected)?,
        };
        if goes_by_arguments {
            return self.call_value(call);
        }
        let parameters = call.callee.parameters_under(&call.callee.bindings_for(expected));
        let value = self.with_arguments(&mut call, &parameters)?;
        if call.is_inferred() {
            let value = TypedExpr::Cast(value.into(), WeakClass::new(&expected.class()?)?);
            return Ok(Variable { value, variable_type: expected.clone() });
        }
        call.callee.bindings.read(value, &call.callee.signature.returns, call.callee.declared_result())
    }

    fn with_arguments(&self, call: &mut Call<'_, 'e>, parameters: &[Type<'e>]) -> Result<TypedExpr, Mismatch> {
        let mut arguments = std::mem::take(&mut call.arguments);
        let spread = call.spreads.then(|| arguments.split_off(parameters.len() - 1));
        let mut values = Vec::from_iter(call.receiver.take());
        for (argument, parameter) in arguments.into_iter().zip(parameters) {
            values.push(self.fit_argument(argument, parameter)?);
        }
        if let (Some(elements), Some(array)) = (spread, parameters.last()) {
            values.extend(self.fit_elements(elements, array)?);
        }
        call.callee.call(values)
    }

    /// As an argument, though not as a result, `'x'` passes for an int.
    pub fn fit_argument(&self, argument: Node<'_, 'e>, parameter: &Type<'e>) -> Result<TypedExpr, Mismatch> {
        if let (Shape::Literal(value), Some(wide)) = (&argument.shape, parameter.erased.primitive())
            && let Some(scalar) = literal::natural_scalar(value).filter(|scalar| scalar.primitive().widens_to(wide))
        {
            return Ok(TypedExpr::Scalar(scalar.widen(wide)));
        }
        self.fit(argument, parameter)
    }

    /// Calls the JDK's static method or constructor that takes one argument of just this class.
    pub fn jdk_call(&self, [class, name, parameter]: [&str; 3], argument: TypedExpr) -> Result<TypedExpr, Mismatch> {
        let mut namesakes = self.catalog.entry(&self.erased(JavaType::class(class)).class()?)?.members_named(name);
        namesakes.retain(|each| each.method.descriptor.parameters == [JavaType::class(parameter)]);
        let member = namesakes.pop().ok_or_else(|| no_member(class.to_owned(), "method", name, &[]).unplaced())?;
        Callee::new(member, None)?.call(vec![argument])
    }
}
