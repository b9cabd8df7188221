//! The other classes that hold code which the source puts under one class's name: a Kotlin companion object, the
//! parts of a Kotlin multi-file class, and a Scala object.

use std::rc::Rc;

use super::Language;
use crate::check::{Catalog, Entry, Member};
use crate::jvm::{Class, JvmResult, Modifiers};
use crate::rule::Target;
use crate::signature::JavaType;

/// Whether a class of this name would be one of them.
pub(super) fn includes(host: &Entry, name: &str) -> JvmResult<bool> {
    Ok(match (host.language()?, name.strip_prefix(&host.name)) {
        (Language::Scala, Some(suffix)) => suffix == "$",
        (Language::Kotlin, Some(suffix)) => {
            suffix.starts_with("__") || kotlin_companion(&host.class)?.is_some_and(|companion| companion == name)
        }
        _ => false,
    })
}

/// Loads and links them.
pub(super) fn of<'e>(catalog: &Catalog<'e>, host: &Rc<Entry<'e>>) -> JvmResult<Vec<Rc<Entry<'e>>>> {
    let mut names = match host.language()? {
        Language::Java => return Ok(Vec::new()),
        Language::Scala => vec![format!("{}$", host.name)],
        Language::Kotlin => kotlin_companion(&host.class)?.into_iter().chain(parts(catalog, host)?).collect(),
    };
    names.sort();
    names.dedup();
    let classes = names.iter().filter_map(|name| beside(&host.class, name).transpose());
    classes.map(|class| catalog.entry(&class?)).collect()
}

/// A multi-file class either calls its parts or extends them.
fn parts<'e>(catalog: &Catalog<'e>, host: &Rc<Entry<'e>>) -> JvmResult<Vec<String>> {
    let mut names: Vec<_> = catalog.hierarchy(host)?.iter().map(|each| each.name.clone()).collect();
    if let Some((count, pool)) = host.pool()? {
        let named = (1..count).filter_map(|index| cesu8::from_java_cesu8(pool.class_name(index)?).ok());
        names.extend(named.map(|name| name.replace('/', ".")));
    }
    names.retain(|name| name.strip_prefix(&host.name).is_some_and(|suffix| suffix.starts_with("__")));
    Ok(names)
}

/// Its one instance is in a static field that has its name, which need not be `Companion`.
fn kotlin_companion(host: &Class) -> JvmResult<Option<String>> {
    let host_name = host.name()?;
    let mut fields = host.fields()?.into_iter().filter(|field| field.modifiers.has(Modifiers::STATIC));
    Ok(fields.find_map(|field| {
        let name = format!("{host_name}${}", field.name);
        (field.field_type == JavaType::class(&name)).then_some(name)
    }))
}

pub(super) fn beside<'e>(class: &Class<'e>, name: &str) -> JvmResult<Option<Class<'e>>> {
    class.env().load_if_present(name, class.loader()?.as_ref())
}

/// The class `Cfg`, where the target names that, and this is the Scala object `Cfg$`. A nested object may have none.
pub(super) fn named_host<'e>(target: &Target, class: &Entry<'e>) -> JvmResult<Option<Class<'e>>> {
    match target.source_class_of(&class.name) {
        Some(host) if !target.class_is_wildcard() && class.language()? == Language::Scala => beside(&class.class, host),
        _ => Ok(None),
    }
}

/// The class whose Kotlin companion object this is. It links nothing.
pub fn companion_host<'e>(class: &Class<'e>) -> JvmResult<Option<Class<'e>>> {
    let name = class.name()?;
    let Some((outer, _)) = name.rsplit_once('$') else { return Ok(None) };
    if Language::of_class(class)? != Language::Kotlin {
        return Ok(None);
    }
    let Some(host) = beside(class, outer)?.filter(Class::is_prepared) else { return Ok(None) };
    Ok((kotlin_companion(&host)? == Some(name)).then_some(host))
}

/// The class whose instances alone a rule on `named` covers, where the method's owner has other instances too.
pub fn only_receivers<'e>(catalog: &Catalog<'e>, named: &Class<'e>, member: &Member) -> JvmResult<Option<Class<'e>>> {
    let owner = &member.owner.class;
    if member.method.is_static() || owner.is_subtype_of(named) {
        return Ok(None);
    }
    let companions = if named.is_subtype_of(owner) { Vec::new() } else { of(catalog, &catalog.entry(named)?)? };
    Ok(match companions.iter().find(|companion| companion.class.is_subtype_of(owner)) {
        Some(companion) => (!companion.class.is(owner)).then(|| companion.class.clone()),
        None => Some(named.clone()),
    })
}
