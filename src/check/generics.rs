//! What type variables stand for, where that is known.

use super::scope::Variable;
use super::types::Type;
use super::{Member, Mismatch, TypedExpr};
use crate::jvm::{Class, WeakClass};
use crate::signature::{GenericClass, GenericMethod, GenericType, JavaType};

/// Each call in a chain can double a type. One with more parts than this counts as raw.
const MAX_TYPE_PARTS: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Bindings<'e> {
    /// The first for a name counts.
    pub types: Vec<(String, GenericType)>,
    /// The classes whose loaders may know the names in those types.
    pub seen_from: Vec<Class<'e>>,
}

/// The method's types with their type arguments, where its generic signature agrees with its descriptor.
pub(super) fn generic_signature(member: &Member) -> GenericMethod {
    let descriptor = &member.method.descriptor;
    let parsed = GenericMethod::parse(&member.method.generic_signature);
    parsed.filter(|generic| generic.parameters.len() == descriptor.parameters.len()).unwrap_or_else(|| GenericMethod {
        parameters: descriptor.parameters.iter().cloned().map(GenericType::Erased).collect(),
        returns: GenericType::Erased(descriptor.returns.clone()),
    })
}

pub(super) fn has_variables(generic: &GenericType) -> bool {
    generic.parts().iter().any(|part| matches!(part, GenericType::Variable(_)))
}

impl<'e> Bindings<'e> {
    /// What the variables of `owner` stand for in `subtype`, in the order in which `owner` declares them.
    pub fn of(owner: &Class<'e>, subtype: &Type<'e>) -> Result<Self, Mismatch> {
        if !owner.generic_signature()?.starts_with('<') || !matches!(subtype.erased, JavaType::Class(_)) {
            return Ok(Self::default());
        }
        let class = subtype.class()?;
        class.link()?;
        let mut known = vec![(class.name()?, subtype.generic.arguments().to_vec())];
        // Each of these comes after one that extends it.
        for each in class.supertypes()? {
            let GenericClass { variables, supertypes } =
                GenericClass::parse(&each.generic_signature()?).unwrap_or_default();
            let name = each.name()?;
            let arguments = known.iter().find(|known| known.0 == name && known.1.len() == variables.len());
            let types = variables.into_iter().zip(arguments.map(|known| known.1.clone()).unwrap_or_default()).collect();
            let bindings = Self { types, seen_from: vec![subtype.seen_from.clone(), class.clone()] };
            if each.is(owner) {
                return Ok(bindings);
            }
            for above in supertypes {
                known.push((above.erasure().to_string(), bindings.substitute(&above).arguments().to_vec()));
            }
        }
        Ok(Self::default())
    }

    fn get(&self, variable: &str) -> Option<GenericType> {
        self.types.iter().find(|(name, _)| name == variable).map(|(_, bound)| bound.clone())
    }

    /// A variable that is not bound becomes `Object`.
    fn substitute(&self, generic: &GenericType) -> GenericType {
        let result = generic.substitute(&|variable| self.get(variable).or(Some(GenericType::object())));
        if result.parts().len() > MAX_TYPE_PARTS { GenericType::Erased(result.erasure()) } else { result }
    }

    /// The type that a signature gives, as long as it agrees with the descriptor's, which the JVM enforces.
    pub fn apply(&self, generic: &GenericType, declared: &Type<'e>) -> Type<'e> {
        let bound = self.substitute(generic);
        let agrees =
            |candidate: &Type| candidate.class().is_ok() && matches!(candidate.is_subtype_of(declared), Ok(true));
        let viewers = self.seen_from.iter().filter(|_| has_variables(generic));
        let refined = viewers.map(|viewer| Type::new(bound.clone(), viewer)).find(agrees);
        refined.unwrap_or_else(|| Type::new(bound.or_erased(&declared.erased), &declared.seen_from))
    }

    /// A value that the JVM knows to be of the declared type, with a cast where the signature says more.
    pub fn read(&self, value: TypedExpr, generic: &GenericType, declared: Type<'e>) -> Result<Variable<'e>, Mismatch> {
        let bound = self.apply(generic, &declared);
        if bound.is_lower_bound || !declared.erased.is_reference() {
            return Ok(Variable { value, variable_type: declared });
        }
        let value = if declared.is_subtype_of(&bound)? {
            value
        } else {
            TypedExpr::ImpliedCast(value.into(), WeakClass::new(&bound.class()?)?)
        };
        Ok(Variable { value, variable_type: bound })
    }

    /// Binds those of `variables` that a parameter's type has to what stands there in the argument's type.
    pub fn infer(&mut self, variables: &[String], parameter: &GenericType, argument: &Type<'e>) -> Option<()> {
        match parameter {
            GenericType::Variable(name) if variables.contains(name) => {
                let argument = argument.boxed();
                let earlier = self.get(name).map(|earlier| Type::new(earlier, &argument.seen_from));
                let common = earlier.map_or(Some(argument.clone()), |earlier| earlier.common_supertype(&argument).ok());
                let common = common.filter(|_| !argument.is_lower_bound);
                self.types.insert(0, (name.clone(), common.map_or_else(GenericType::object, |common| common.generic)));
                self.seen_from.push(argument.seen_from);
            }
            GenericType::Array(element) if matches!(argument.erased, JavaType::Array(_)) => {
                self.infer(variables, element, &argument.element());
            }
            GenericType::Parameterized(class, wanted) if has_variables(parameter) => {
                let given = Self::of(&argument.sibling(JavaType::class(class)).class().ok()?, argument).ok()?;
                for (wanted, (_, given)) in wanted.iter().zip(given.types) {
                    self.infer(variables, wanted, &Type::new(given, &argument.seen_from));
                }
            }
            _ => {}
        }
        Some(())
    }
}
