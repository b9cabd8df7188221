//! What the names in a rule mean inside one method.

use std::cell::OnceCell;

use super::surroundings::Surroundings;
use super::types::{Type, find_class};
use super::{Catalog, DidYouMean, Member, Mismatch, TypedExpr};
use crate::jvm::{Class, Field, Modifiers, WeakClass};
use crate::rule::binary_name_candidates;
use crate::signature::{GenericMethod, GenericType, JavaType, Primitive, STRING};

pub(super) struct Scope<'a, 'e> {
    pub catalog: &'a Catalog<'e>,
    pub member: &'a Member<'e>,
    /// The method that the rule names, which `member` is or overrides. Its parameter names are the ones that count.
    named: &'a Member<'e>,
    pub surroundings: &'a Surroundings<'e>,
    parameter_names: OnceCell<Vec<Option<String>>>,
}

pub(super) struct Variable<'e> {
    pub value: TypedExpr,
    pub variable_type: Type<'e>,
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

impl<'a, 'e> Scope<'a, 'e> {
    pub fn new(
        catalog: &'a Catalog<'e>,
        member: &'a Member<'e>,
        named: &'a Member<'e>,
        surroundings: &'a Surroundings<'e>,
    ) -> Self {
        Self { catalog, member, named, surroundings, parameter_names: OnceCell::new() }
    }

    pub fn class(&self) -> &Class<'e> {
        &self.member.owner.class
    }

    pub fn erased(&self, erased: JavaType) -> Type<'e> {
        Type::erased(erased, self.class())
    }

    pub fn return_type(&self) -> Type<'e> {
        Type::new(
            generic_signature(self.member).returns.or_erased(&self.member.method.descriptor.returns),
            self.class(),
        )
    }

    /// A class by its full name, or by a name that the named method's own source could use without an import.
    pub fn find_class(&self, dotted: &str) -> Result<Option<Class<'e>>, Mismatch> {
        let mut candidates = binary_name_candidates(dotted);
        if dotted.starts_with(char::is_uppercase) {
            let (owner, nested) = (&self.named.owner, dotted.replace('.', "$"));
            let outer_classes = owner.name.match_indices('$').map(|(end, _)| &owner.name[..end]);
            candidates.extend(
                [owner.name.as_str()].into_iter().chain(outer_classes).map(|outer| format!("{outer}${nested}")),
            );
            candidates.extend([owner.package(), "java.lang"].map(|package| format!("{package}.{nested}")));
        }
        candidates.iter().find_map(|name| find_class(name, self.class()).transpose()).transpose()
    }

    pub fn require_class(&self, dotted: &str) -> Result<Class<'e>, Mismatch> {
        self.find_class(dotted)?.ok_or_else(|| Mismatch::NoClass(dotted.to_owned()))
    }

    /// Resolves dotted names. A bare one may be a constant of `expected`.
    pub fn variable(&self, path: &[String], expected: Option<&Type<'e>>) -> Result<Variable<'e>, Mismatch> {
        let (mut variable, used) = self.first_variable(path, expected)?;
        for name in &path[used..] {
            variable = self.field_of(variable, name)?;
        }
        Ok(variable)
    }

    /// The variable that the path starts with, and how many of its names that took.
    fn first_variable(&self, path: &[String], expected: Option<&Type<'e>>) -> Result<(Variable<'e>, usize), Mismatch> {
        let name = path[0].as_str();
        if name == "this" {
            if self.member.method.is_static() {
                return Err(Mismatch::NoReceiver);
            }
            return Ok((Variable { value: TypedExpr::Receiver, variable_type: Type::of(self.class())? }, 1));
        }
        if let Some(index) = name.strip_prefix("arg").and_then(|digits| digits.parse().ok()) {
            return Ok((self.argument(index, name)?, 1));
        }

        let mut constants = Vec::new();
        if let Some(expected) = expected.filter(|expected| matches!(expected.erased, JavaType::Class(_))) {
            constants = self.fields(&expected.class()?, true)?;
        }
        let is_enum_constant = |(_, field): &(Class, Field)| field.name == name && field.modifiers.has(Modifiers::ENUM);
        // Tried before the parameters, whose names cost a read of the class file.
        if !constants.iter().any(is_enum_constant) {
            if let Some(index) = self.parameter_names().iter().position(|known| known.as_deref() == Some(name)) {
                return Ok((self.argument(index, name)?, 1));
            }
            constants.extend(self.fields(&self.named.owner.class, true)?);
        }
        if let Some((owner, field)) = constants.iter().find(|(_, field)| field.name == name) {
            return Ok((static_field(owner, field)?, 1));
        }

        for used in (1..path.len()).rev() {
            if let Some(class) = self.find_class(&path[..used].join("."))? {
                let fields = self.fields(&class, true)?;
                let (owner, field) = pick(&fields, &path[used], &class.name()?, "static field")?;
                return Ok((static_field(owner, field)?, used + 1));
            }
        }
        let parameters = self.parameter_names();
        let known: Vec<_> = parameters.iter().flatten().chain(constants.iter().map(|(_, field)| &field.name)).collect();
        Err(Mismatch::UnknownName {
            name: path.join("."),
            nearest: DidYouMean::among(name, &known),
            names_recorded: parameters.iter().all(Option::is_some),
        })
    }

    fn parameter_names(&self) -> &[Option<String>] {
        self.parameter_names.get_or_init(|| self.named.parameter_names())
    }

    fn argument(&self, index: usize, name: &str) -> Result<Variable<'e>, Mismatch> {
        let parameters = &self.member.method.descriptor.parameters;
        let missing = || Mismatch::NoArgument { name: name.to_owned(), count: parameters.len() };
        let erased = parameters.get(index).ok_or_else(missing)?;
        let generic = generic_signature(self.member).parameters.swap_remove(index).or_erased(erased);
        Ok(Variable { value: TypedExpr::Argument(index), variable_type: Type::new(generic, self.class()) })
    }

    fn field_of(&self, variable: Variable<'e>, name: &str) -> Result<Variable<'e>, Mismatch> {
        let Variable { value, variable_type: holder } = variable;
        let length = |value| Ok(Variable { value, variable_type: self.erased(JavaType::Primitive(Primitive::Int)) });
        match &holder.erased {
            JavaType::Array(element) if name == "length" => {
                return length(TypedExpr::ArrayLength(value.into(), element.primitive()));
            }
            string if name == "length" && string.is_class(STRING) => {
                return length(TypedExpr::StringLength(value.into()));
            }
            _ => {}
        }
        let fields = if matches!(holder.erased, JavaType::Class(_)) {
            self.fields(&holder.class()?, false)?
        } else {
            Vec::new()
        };
        let (owner, field) = pick(&fields, name, &holder.to_string(), "field")?;
        let value = TypedExpr::Field(value.into(), (WeakClass::new(owner)?, field.clone()));
        Ok(Variable { value, variable_type: Type::erased(field.field_type.clone(), owner) })
    }

    /// The static or the instance fields of a class, its own first, each with the class that declares it.
    fn fields(&self, class: &Class<'e>, statics: bool) -> Result<Vec<(Class<'e>, Field)>, Mismatch> {
        class.link()?;
        let mut found = Vec::new();
        for owner in class.supertypes()? {
            let fields = owner.fields()?.into_iter().filter(|field| field.modifiers.has(Modifiers::STATIC) == statics);
            found.extend(fields.map(|field| (owner.clone(), field)));
        }
        Ok(found)
    }
}

fn pick<'f, 'e>(
    fields: &'f [(Class<'e>, Field)],
    name: &str,
    owner: &str,
    kind: &'static str,
) -> Result<&'f (Class<'e>, Field), Mismatch> {
    fields.iter().find(|(_, field)| field.name == name).ok_or_else(|| {
        let nearest = DidYouMean::among(name, &fields.iter().map(|(_, field)| &field.name).collect::<Vec<_>>());
        Mismatch::NoMember { owner: owner.to_owned(), kind, name: name.to_owned(), nearest }
    })
}

fn static_field<'e>(owner: &Class<'e>, field: &Field) -> Result<Variable<'e>, Mismatch> {
    let value = TypedExpr::Static((WeakClass::new(owner)?, field.clone()));
    Ok(Variable { value, variable_type: Type::erased(field.field_type.clone(), owner) })
}
