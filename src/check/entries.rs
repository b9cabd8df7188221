//! `{name: value}` as a map, a record or another object.

use std::borrow::Cow;

use super::call::Callee;
use super::expression::{Node, Shape, default_of};
use super::generics::Bindings;
use super::names::{Declared, field_names, fields, no_member, types_of};
use super::overload::Passing;
use super::scope::{Scope, with_flag};
use super::types::Type;
use super::{Member, Mismatch, TypedExpr};
use crate::compile::MapKind;
use crate::jvm::{Modifiers, WeakClass};
use crate::rule::{Expression, Key, Literal, Place, parse_literal};
use crate::signature::{JavaType, STRING};

/// A constructor's parameter or a field, as the rule names it.
struct Named<'r> {
    name: String,
    place: Place,
    value: &'r Expression,
}

pub(super) fn map_for(expected: &JavaType) -> Option<MapKind> {
    let JavaType::Class(name) = expected else { return None };
    match name.strip_prefix("java.util.").or(name.strip_prefix("java.lang."))? {
        "Map" | "HashMap" | "LinkedHashMap" | "SequencedMap" | "Object" => Some(MapKind::InOrderWritten),
        "SortedMap" | "NavigableMap" | "TreeMap" => Some(MapKind::Sorted),
        "concurrent.ConcurrentMap" | "concurrent.ConcurrentHashMap" => Some(MapKind::Concurrent),
        "Properties" | "Hashtable" => Some(MapKind::Properties),
        _ => None,
    }
}

/// The JDK's objects rely on their constructors, and the JVM on some of their fields.
pub(super) fn takes_entries(expected: &JavaType) -> bool {
    map_for(expected).is_some() || matches!(expected, JavaType::Class(name) if !name.starts_with("java."))
}

fn place_of(key: &Key) -> Place {
    match key {
        Key::Name(name) => Place::name(name),
        Key::Value(value) => Place::start(value),
    }
}

/// Bare or in quotes.
fn text_of(key: &Key) -> Option<String> {
    match key {
        Key::Name(name) => Some(name.clone()),
        Key::Value(Expression::Literal(Literal::Text(text))) => Some(String::from_utf16_lossy(text)),
        Key::Value(_) => None,
    }
}

fn named(entries: &[(Key, Expression)]) -> Result<Vec<Named<'_>>, Mismatch> {
    let mut seen = std::collections::HashSet::new();
    let one = |(key, value)| {
        let place = place_of(key);
        match text_of(key) {
            Some(name) if seen.insert(name.clone()) => Ok(Named { name, place, value }),
            Some(name) => Err(Mismatch::RepeatedName(name).at(place)),
            None => Err(Mismatch::NotAName.at(place)),
        }
    };
    entries.iter().map(|(key, value)| (key, value)).map(one).collect()
}

impl<'e> Scope<'_, 'e> {
    /// `None` if braces cannot make that type.
    pub fn fit_entries(
        &self,
        entries: &[(Key, Expression)],
        expected: &Type<'e>,
    ) -> Result<Option<TypedExpr>, Mismatch> {
        let fit = || match map_for(&expected.erased) {
            Some(kind) => self.fit_map(kind, entries, expected),
            None => self.fit_object(&named(entries)?, expected),
        };
        takes_entries(&expected.erased).then(|| with_flag(&self.is_in_braces, fit)).transpose()
    }

    fn fit_map(&self, kind: MapKind, entries: &[(Key, Expression)], map: &Type<'e>) -> Result<TypedExpr, Mismatch> {
        let [key_type, value_type] = match map.generic.arguments() {
            [key, value] => [key, value].map(|argument| Type::new(argument.clone(), &map.seen_from)),
            _ => [map.element(), map.element()],
        };
        let mut items = Vec::new();
        for (key, value) in entries {
            items.push(self.fit_key(key, &key_type).map_err(|cause| cause.inside("a key", map))?);
            let value = self.resolve(value).and_then(|value| self.fit(value, &value_type));
            items.push(value.map_err(|cause| cause.inside("a value", map))?);
        }
        Ok(TypedExpr::Map(kind, items))
    }

    /// JSON quotes every key, so `"1"` may be a number.
    #[inline(never)]
    fn fit_key(&self, key: &Key, expected: &Type<'e>) -> Result<TypedExpr, Mismatch> {
        let takes_text = self.erased(JavaType::class(STRING)).is_subtype_of(expected)?;
        let literal = text_of(key).filter(|_| expected.erased.unboxed().is_some()).and_then(|it| parse_literal(&it));
        let literal = literal.filter(|_| expected.erased.unboxed() != Some(crate::signature::Primitive::Char));
        let source = match (key, literal) {
            (_, Some(literal)) => Cow::Owned(Expression::Literal(literal)),
            (Key::Value(value), _) => {
                let is_bare =
                    |it: &Mismatch| takes_text && it.is_unknown_name() && matches!(value, Expression::Path(_));
                let unquoted = || Mismatch::UnquotedKey(value.to_string()).at(place_of(key));
                let fitted = self.resolve(value).and_then(|node| self.fit(node, expected));
                return fitted.map_err(|mismatch| if is_bare(&mismatch) { unquoted() } else { mismatch });
            }
            (Key::Name(name), _) if takes_text => return Ok(TypedExpr::Text(name.encode_utf16().collect())),
            (Key::Name(name), _) => Cow::<Expression>::Owned(Expression::Path(vec![name.clone()])),
        };
        self.fit(self.resolve(&source)?, expected).map_err(|mismatch| mismatch.unplaced().at(place_of(key)))
    }

    fn fit_object(&self, given: &[Named], expected: &Type<'e>) -> Result<TypedExpr, Mismatch> {
        let class = expected.class()?;
        let (constructors, mut fields) = (self.constructors(&class)?, fields(&class, false)?);
        fields.retain(|(owner, field)| {
            !field.modifiers.has(Modifiers::SYNTHETIC) && owner.name().is_ok_and(|name| !name.starts_with("java."))
        });
        let is_record = class.superclass().is_some_and(|above| above.name().is_ok_and(|it| it == "java.lang.Record"));
        let (mut known, mut matching) = (field_names(&fields), Vec::new());
        for constructor in &constructors {
            let types = fields.iter().map(|(_, field)| &field.field_type);
            let is_canonical = is_record && types.eq(&constructor.method.descriptor.parameters);
            let names = if is_canonical {
                Some(field_names(&fields))
            } else {
                constructor.parameter_names().into_iter().collect()
            };
            let Some(names) = names else { continue };
            // A record has no other way to leave a component out.
            if (is_canonical || names.len() == given.len()) && given.iter().all(|each| names.contains(&each.name)) {
                matching.push((constructor, names.clone()));
            }
            known.extend(names);
        }
        let takes = |(constructor, names): &&(&Member<'e>, Vec<String>)| self.takes_named(constructor, names, given);
        let chosen = matching.iter().filter(|_| matching.len() > 1).find(takes).or(matching.first());
        if let Some((constructor, names)) = chosen {
            return self.construct(constructor, names, given, expected);
        }
        let empty =
            constructors.iter().find(|each| each.method.descriptor.parameters.is_empty()).filter(|_| !is_record);
        match (given.iter().find(|each| !known.contains(&each.name)), empty) {
            (Some(unknown), _) => Err(no_field(unknown, expected, &known)),
            (None, Some(empty)) => self.populate(empty, &fields, given, expected),
            (None, None) => Err(Mismatch::NoConstructor {
                class: expected.to_string(),
                constructors: constructors.iter().map(described).collect(),
            }),
        }
    }

    fn takes_named(&self, constructor: &Member<'e>, names: &[String], given: &[Named]) -> bool {
        names.iter().zip(&constructor.method.descriptor.parameters).all(|(name, parameter)| {
            let parameter = Type::erased(parameter.clone(), &constructor.owner.class);
            let passes = |each: &Named| self.passes(&self.resolve(each.value)?, &parameter, Passing::Lenient);
            given.iter().filter(|each| each.name == *name).all(|each| passes(each).unwrap_or(false))
        })
    }

    fn construct(
        &self,
        constructor: &Member<'e>,
        names: &[String],
        given: &[Named],
        made: &Type<'e>,
    ) -> Result<TypedExpr, Mismatch> {
        let callee = Callee::new(constructor.clone(), Some(made))?;
        let argument = |(name, parameter): (&String, &Type<'e>)| match given.iter().find(|each| each.name == *name) {
            Some(each) => self.fit(self.resolve(each.value)?, parameter),
            None => {
                let null = Expression::Literal(Literal::Null);
                let absent = Node { source: &null, shape: Shape::Literal(Cow::Owned(Literal::Null)) };
                self.fit_json(&absent, parameter).unwrap_or_else(|| Ok(default_of(&parameter.erased)))
            }
        };
        callee.call(names.iter().zip(&callee.parameters).map(argument).collect::<Result<_, _>>()?)
    }

    fn populate(
        &self,
        empty: &Member<'e>,
        fields: &[Declared<'e>],
        given: &[Named],
        made: &Type<'e>,
    ) -> Result<TypedExpr, Mismatch> {
        let (mut written, mut values) = (Vec::new(), vec![Callee::new(empty.clone(), None)?.call(Vec::new())?]);
        for each in given {
            let declared = fields.iter().find(|(_, field)| field.name == each.name);
            let declared = declared.ok_or_else(|| no_field(each, made, &field_names(fields)))?;
            let (generic, erased) = types_of(declared);
            erased.require_present()?;
            let field_type = Bindings::of(&declared.0, made)?.apply(&generic, &erased);
            values.push(self.fit(self.resolve(each.value)?, &field_type)?);
            written.push((WeakClass::new(&declared.0)?, declared.1.clone()));
        }
        Ok(TypedExpr::Populate(written, values))
    }
}

fn no_field(unknown: &Named, owner: &Type, known: &[String]) -> Mismatch {
    no_member(owner.to_string(), "field", &unknown.name, known).unplaced().at(unknown.place)
}

/// By the names of its parameters, where the class records them.
fn described(constructor: &Member) -> String {
    let names: Option<Vec<_>> = constructor.parameter_names().into_iter().collect();
    names.map_or_else(|| constructor.target(), |names| format!("{{{}}}", names.join(", ")))
}
