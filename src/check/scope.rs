//! The method that a rule is checked against, and the types that its signature gives.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::generics::{Bindings, generic_signature, has_variables};
use super::languages::source_return_type;
use super::surroundings::Surroundings;
use super::types::Type;
use super::{Catalog, Entry, Member, Mismatch, TypedExpr};
use crate::jvm::{Class, WeakClass};
use crate::rule::{Target, binary_name_candidates};
use crate::signature::{GenericType, JavaType, OBJECT, Primitive, declared_variables};

pub(super) struct Scope<'a, 'e> {
    pub catalog: &'a Catalog<'e>,
    pub member: &'a Member<'e>,
    /// The method that the rule names, which `member` is or overrides. Its parameter names are the ones that count.
    pub named: &'a Member<'e>,
    pub surroundings: &'a Surroundings<'e>,
    /// There a null on the way makes a comparison false.
    pub is_in_condition: Cell<bool>,
    /// In these two, text may stand for what JSON has no literal for.
    pub is_in_braces: Cell<bool>,
    pub is_in_list: Cell<bool>,
    /// See [`Self::preferring_erased`].
    pub is_erased: Cell<bool>,
    has_followed_generics: Cell<bool>,
    target: Option<&'a Target>,
    parameter_names: OnceCell<Vec<Option<String>>>,
    bindings: OnceCell<Bindings<'e>>,
}

pub(super) struct Variable<'e> {
    pub value: TypedExpr,
    pub variable_type: Type<'e>,
}

/// Does the work with one of the scope's flags set.
pub(super) fn with_flag<T>(flag: &Cell<bool>, work: impl FnOnce() -> T) -> T {
    let (before, result) = (flag.replace(true), work());
    flag.set(before);
    result
}

impl<'a, 'e> Scope<'a, 'e> {
    pub fn new(
        catalog: &'a Catalog<'e>,
        member: &'a Member<'e>,
        named: &'a Member<'e>,
        surroundings: &'a Surroundings<'e>,
    ) -> Self {
        let [is_in_condition, is_in_braces, is_in_list, is_erased, has_followed_generics] = Default::default();
        let (target, parameter_names, bindings) = Default::default();
        Self {
            catalog,
            member,
            named,
            surroundings,
            is_in_condition,
            is_in_braces,
            is_in_list,
            is_erased,
            has_followed_generics,
            target,
            parameter_names,
            bindings,
        }
    }

    /// If the target's class inherits the method, it may bind the method's type variables.
    pub fn named_by(self, target: &'a Target) -> Self {
        Self { target: Some(target), ..self }
    }

    /// An expression of only names, static calls, lists and comparisons means what it does with the erased types of
    /// its fields and calls, if it fits with those. Rules that older versions accepted rely on that.
    pub fn preferring_erased<T>(&self, check: impl Fn() -> Result<T, Mismatch>) -> Result<T, Mismatch> {
        let generic = check();
        if self.has_followed_generics.take() { with_flag(&self.is_erased, check).or(generic) } else { generic }
    }

    /// To be asked where a generic signature would say more than the erased type does.
    pub fn follows_generics(&self) -> bool {
        self.has_followed_generics.set(!self.is_erased.get());
        !self.is_erased.get()
    }

    pub fn class(&self) -> &Class<'e> {
        &self.member.owner.class
    }

    /// The class whose loader resolves the names in the rule.
    pub fn home(&self) -> &Class<'e> {
        self.surroundings.caller.as_ref().map_or(self.class(), |caller| &caller.class)
    }

    /// The classes whose static members and neighbours need no class or package before them.
    pub fn owners(&self) -> impl Iterator<Item = &Rc<Entry<'e>>> {
        [&self.named.owner].into_iter().chain(&self.surroundings.caller)
    }

    pub fn erased(&self, erased: JavaType) -> Type<'e> {
        Type::erased(erased, self.class())
    }

    pub fn primitive(&self, primitive: Primitive) -> Type<'e> {
        self.erased(JavaType::Primitive(primitive))
    }

    fn is_constructor(&self) -> bool {
        self.member.method.name == "<init>"
    }

    pub fn return_type(&self) -> Type<'e> {
        if self.is_constructor() {
            return self.erased(JavaType::class(&self.member.owner.name));
        }
        let declared = self.erased(self.member.method.descriptor.returns.clone());
        match source_return_type(self.member) {
            Some(source) => self.bound(&source, &Type::new(source.clone(), self.class()).boxed()),
            None => self.bound(&generic_signature(self.member).returns, &declared),
        }
    }

    /// The type that a value must have for one of the method's own types.
    fn bound(&self, generic: &GenericType, declared: &Type<'e>) -> Type<'e> {
        self.bindings_for(generic).apply(generic, declared)
    }

    /// Empty if the type has no use for any.
    fn bindings_for(&self, generic: &GenericType) -> Bindings<'e> {
        if !has_variables(generic) {
            return Bindings::default();
        }
        let (mut bindings, own) =
            (self.class_bindings().clone(), declared_variables(&self.member.method.generic_signature));
        bindings.types.retain(|(name, _)| !own.contains(name));
        bindings
    }

    fn class_bindings(&self) -> &Bindings<'e> {
        let find = || {
            let names = binary_name_candidates(&self.target?.class);
            let mut known = names.iter().flat_map(|name| self.catalog.entries_named(name));
            let named = known.find(|named| named.class.is_subtype_of(self.class()) && !named.class.is(self.class()))?;
            Bindings::of(self.class(), &Type::of(&named.class).ok()?).ok()
        };
        self.bindings.get_or_init(|| find().unwrap_or_default())
    }

    pub fn parameter_names(&self) -> &[Option<String>] {
        self.parameter_names.get_or_init(|| self.named.parameter_names())
    }

    pub fn receiver(&self) -> Result<Variable<'e>, Mismatch> {
        if self.member.method.is_static() || self.is_constructor() {
            return Err(Mismatch::NoReceiver(if self.is_constructor() { "a constructor" } else { "static" }));
        }
        let Bindings { types, seen_from } = self.class_bindings();
        let arguments = types.iter().map(|(_, bound)| bound.clone()).collect();
        let generic = GenericType::Parameterized(self.member.owner.name.clone(), arguments);
        let variable_type = match seen_from.first().map(|named| Type::new(generic, named)) {
            Some(bound) if bound.class().is_ok_and(|class| class.is(self.class())) => bound,
            _ => Type::of(self.class())?,
        };
        Ok(Variable { value: TypedExpr::Receiver, variable_type })
    }

    pub fn argument(&self, index: usize, name: &str) -> Result<Variable<'e>, Mismatch> {
        let parameters = &self.member.method.descriptor.parameters;
        let missing = || Mismatch::NoArgument { name: name.to_owned(), count: parameters.len() };
        let declared = self.erased(parameters.get(index).ok_or_else(missing)?.clone());
        let generic = generic_signature(self.member).parameters.swap_remove(index);
        let bindings = Some(self.bindings_for(&generic)).filter(|it| !it.types.is_empty() && self.follows_generics());
        bindings.unwrap_or_default().read(TypedExpr::Argument(index), &generic, declared)
    }

    /// One of the variables that the rule's place adds.
    pub fn added_variable(&self, name: &str) -> Result<Option<Variable<'e>>, Mismatch> {
        let (variables, descriptor) = (&self.surroundings.variables, &self.member.method.descriptor);
        let Some(index) = variables.iter().position(|(known, _)| known == name) else { return Ok(None) };
        let (generic, mut value) = (&variables[index].1, TypedExpr::Argument(descriptor.parameters.len() + index));
        let mut variable_type = self.bound(generic, &self.erased(generic.erasure()));
        let is_returned = self.surroundings.has_ended && variable_type.erased == descriptor.returns;
        // Nothing else has checked that the object is what a signature or a table of variables says.
        if variable_type.erased.is_reference() && !variable_type.erased.is_class(OBJECT) && !is_returned {
            if variable_type.class().is_err() {
                variable_type = Type::new(variable_type.generic, self.home());
            }
            value = TypedExpr::ImpliedCast(value.into(), WeakClass::new(&variable_type.class()?)?);
        }
        Ok(Some(Variable { value, variable_type }))
    }
}
