//! What dotted names mean: variables, constants, fields and getters.

use super::generics::Bindings;
use super::scope::{Scope, Variable};
use super::types::Type;
use super::{DidYouMean, Mismatch, TypedExpr};
use crate::jvm::{Class, Field, Modifiers, WeakClass};
use crate::rule::Place;
use crate::signature::{GenericType, JavaType, Primitive, STRING};

/// A field, and the class that declares it.
pub(super) type Declared<'e> = (Class<'e>, Field);

/// The static or the instance fields of a class, its own first.
pub(super) fn fields<'e>(class: &Class<'e>, statics: bool) -> Result<Vec<Declared<'e>>, Mismatch> {
    class.link()?;
    let mut found = Vec::new();
    for owner in class.supertypes()? {
        let fields = owner.fields()?.into_iter().filter(|field| field.modifiers.has(Modifiers::STATIC) == statics);
        found.extend(fields.map(|field| (owner.clone(), field)));
    }
    Ok(found)
}

/// A field's type as its signature has it, and as the JVM enforces it.
pub(super) fn types_of<'e>((owner, field): &Declared<'e>) -> (GenericType, Type<'e>) {
    let erased = || GenericType::Erased(field.field_type.clone());
    (GenericType::parse(&field.generic_signature).unwrap_or_else(erased), Type::erased(field.field_type.clone(), owner))
}

pub(super) fn field_names(fields: &[Declared]) -> Vec<String> {
    fields.iter().map(|(_, field)| field.name.clone()).collect()
}

pub(super) fn no_member(owner: String, kind: &'static str, name: &str, known: &[String]) -> Mismatch {
    let nearest = DidYouMean::among(name, known);
    Mismatch::NoMember { owner, kind, name: name.to_owned(), nearest }.at(Place::name(name))
}

/// `name` for `getName` or `isName`.
fn property_of(getter: &str) -> String {
    let rest = ["get", "is"].iter().find_map(|prefix| getter.strip_prefix(prefix));
    let mut letters = rest.filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(getter).chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

impl<'e> Scope<'_, 'e> {
    /// Resolves dotted names. A bare one may be a constant of `expected`.
    pub fn variable(&self, path: &[&str], expected: Option<&Type<'e>>) -> Result<Variable<'e>, Mismatch> {
        let (first, used) = self.first_variable(path, expected).map_err(|it| it.at(Place::name(path[0])))?;
        path[used..].iter().try_fold(first, |holder, name| self.member_of(holder, name))
    }

    /// The variable that the path starts with, and how many of its names that took.
    fn first_variable(&self, path: &[&str], expected: Option<&Type<'e>>) -> Result<(Variable<'e>, usize), Mismatch> {
        let name = path[0];
        if name == "this" {
            return Ok((self.receiver()?, 1));
        }
        if let Some(index) = name.strip_prefix("arg").and_then(|digits| digits.parse().ok()) {
            return Ok((self.argument(index, name)?, 1));
        }
        if let Some(added) = self.added_variable(name)? {
            return Ok((added, 1));
        }

        let mut constants = Vec::new();
        if let Some(expected) = expected.filter(|expected| matches!(expected.erased, JavaType::Class(_))) {
            constants = fields(&expected.class()?, true)?;
        }
        let is_enum_constant = |(_, field): &Declared| field.name == name && field.modifiers.has(Modifiers::ENUM);
        // Tried before the parameters, whose names cost a read of the class file.
        if !constants.iter().any(is_enum_constant) {
            if let Some(index) = self.parameter_names().iter().position(|known| known.as_deref() == Some(name)) {
                return Ok((self.argument(index, name)?, 1));
            }
            for owner in self.owners() {
                constants.extend(fields(&owner.class, true)?);
            }
        }
        if let Some(constant) = constants.iter().find(|(_, field)| field.name == name) {
            return Ok((self.static_field(constant)?, 1));
        }

        if let Some(found) = self.after_class(path, Self::find_near)? {
            return Ok(found);
        }
        let own_fields = if self.receiver().is_ok() { field_names(&fields(self.class(), false)?) } else { Vec::new() };
        if own_fields.iter().any(|known| known == name) {
            return Ok((self.member_of(self.receiver()?, name)?, 1));
        }
        for outer in self.outer_classes()? {
            constants.extend(fields(&outer, true)?);
        }
        if let Some(constant) = constants.iter().find(|(_, field)| field.name == name) {
            return Ok((self.static_field(constant)?, 1));
        }
        if let Some(found) = self.after_class(path, Self::find_far)? {
            return Ok(found);
        }
        if name == "super" {
            return Err(Mismatch::Super);
        }
        Err(self.unknown_name(path, [field_names(&constants), own_fields].concat()))
    }

    fn static_field(&self, declared: &Declared<'e>) -> Result<Variable<'e>, Mismatch> {
        let (generic, erased) = self.types_to_read(declared);
        let value = TypedExpr::Static((WeakClass::new(&declared.0)?, declared.1.clone()));
        Bindings::default().read(value, &generic, erased)
    }

    fn types_to_read(&self, declared: &Declared<'e>) -> (GenericType, Type<'e>) {
        let (generic, erased) = types_of(declared);
        let is_generic = !declared.1.generic_signature.is_empty() && self.follows_generics();
        (if is_generic { generic } else { erased.generic.clone() }, erased)
    }

    /// The static field that the path starts with, after a class that `find` knows.
    fn after_class(
        &self,
        path: &[&str],
        find: fn(&Self, &str) -> Result<Option<Class<'e>>, Mismatch>,
    ) -> Result<Option<(Variable<'e>, usize)>, Mismatch> {
        for used in (1..path.len()).rev() {
            if let Some(class) = find(self, &path[..used].join(".")).map_err(Mismatch::unplaced)? {
                let statics = fields(&class, true)?;
                return match statics.iter().find(|(_, field)| field.name == path[used]) {
                    Some(found) => Ok(Some((self.static_field(found)?, used + 1))),
                    None => Err(no_member(class.name()?, "static field", path[used], &field_names(&statics))),
                };
            }
        }
        Ok(None)
    }

    fn unknown_name(&self, path: &[&str], mut known: Vec<String>) -> Mismatch {
        let parameters = self.parameter_names();
        known.extend(parameters.iter().flatten().cloned());
        known.extend(self.surroundings.variables.iter().map(|(name, _)| name.clone()));
        if path.len() > 1 && path[0].starts_with(char::is_uppercase) {
            known.extend(self.likely_classes(path[0]));
        }
        let (nearest, names_recorded) = (DidYouMean::among(path[0], &known), parameters.iter().all(Option::is_some));
        Mismatch::UnknownName { name: path.join("."), nearest, names_recorded }
    }

    /// A field, or where there is none a getter.
    pub fn member_of(&self, holder: Variable<'e>, name: &str) -> Result<Variable<'e>, Mismatch> {
        let length = |value| Ok(Variable { value, variable_type: self.primitive(Primitive::Int) });
        let fields = match &holder.variable_type.erased {
            JavaType::Array(element) if name == "length" => {
                return length(TypedExpr::ArrayLength(holder.value.into(), element.primitive()));
            }
            JavaType::Class(class) if name == "length" && class == STRING => {
                return length(TypedExpr::StringLength(holder.value.into()));
            }
            JavaType::Class(_) => fields(&holder.variable_type.class()?, false)?,
            JavaType::Array(_) => {
                return Err(no_member(holder.variable_type.to_string(), "field", name, &["length".to_owned()]));
            }
            _ => Vec::new(),
        };
        let Some(declared) = fields.iter().find(|(_, field)| field.name == name) else {
            return self.getter(holder, name, field_names(&fields));
        };
        let (generic, erased) = self.types_to_read(declared);
        // A `T[]` inside a class is most often an `Object[]`, whatever T is.
        let is_array = matches!(generic, GenericType::Array(_));
        let bindings = if is_array { Bindings::default() } else { Bindings::of(&declared.0, &holder.variable_type)? };
        let value = TypedExpr::Field(holder.value.into(), (WeakClass::new(&declared.0)?, declared.1.clone()));
        bindings.read(value, &generic, erased)
    }

    fn getter(&self, holder: Variable<'e>, name: &str, mut known: Vec<String>) -> Result<Variable<'e>, Mismatch> {
        let mut getters = self.methods_of(&holder.variable_type)?;
        getters.retain(|each| {
            let descriptor = &each.method.descriptor;
            !each.method.is_static() && descriptor.parameters.is_empty() && descriptor.returns != JavaType::Void
        });
        let mut letters = name.chars();
        let capitalised: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let spellings = [format!("get{capitalised}"), format!("is{capitalised}"), name.to_owned()];
        match spellings.iter().find(|spelling| getters.iter().any(|each| each.method.name == **spelling)) {
            Some(spelling) => self.call_value(self.instance_call(holder, spelling, Vec::new())?),
            None => {
                known.extend(getters.iter().map(|each| property_of(&each.method.name)));
                Err(no_member(holder.variable_type.to_string(), "field or getter", name, &known))
            }
        }
    }
}
