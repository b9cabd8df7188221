//! Which methods a target names in a class.

mod calls;
mod companions;
mod forwarders;
mod frames;
mod missing;
mod overrides;
mod source_names;
mod source_parameters;

use std::rc::Rc;

use super::catalog::Entry;
use super::{Catalog, Member, Rejection};
use crate::jvm::{JvmResult, Modifiers};
use crate::rule::{Parameters, Target};
pub use companions::{companion_host, only_receivers};
pub(super) use forwarders::{fills_in_defaults, forwards_to, is_forwarder};
pub use frames::{may_name, names_code};
pub use missing::inherited_static;
pub(super) use missing::{must_have_method, why_none};
pub use overrides::{implementation, is_trait_entry, super_calls};
pub use source_names::Language;
pub(super) use source_names::is_mangled;
pub(super) use source_parameters::is_suspend;

/// How a target may be read. Each reading is tried only if those before it find nothing.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Plain,
    /// With type variables, or with the types of Kotlin or Scala.
    SourceParameters,
    Property,
}

/// The methods that the class declares under this name, be it the JVM's or the source's.
fn namesakes<'e>(class: &Rc<Entry<'e>>, name: &str) -> JvmResult<Vec<Member<'e>>> {
    let (mut members, language) = (class.members_named(name), class.language()?);
    if language != Language::Java {
        let is_helper = |member: &Member| member.has(Modifiers::SYNTHETIC) && member.has(Modifiers::STATIC);
        let is_renamed =
            |member: &Member| language.source_name(&member.method.name) == Some(name) && !is_helper(member);
        members.extend(class.members().filter(is_renamed));
    }
    Ok(members)
}

/// The methods that the class declares and the target matches, whether or not a rule would take them.
fn declared_matches<'e>(target: &Target, class: &Rc<Entry<'e>>, reading: Reading) -> JvmResult<Vec<Member<'e>>> {
    let mut members = match reading {
        Reading::Property if class.language()? != Language::Kotlin => Vec::new(),
        Reading::Property => namesakes(class, &source_names::getter(&target.method))?,
        _ if target.method.contains('*') => {
            class.members().filter(|member| target.matches_name(&member.method.name)).collect()
        }
        _ => namesakes(class, &target.method)?,
    };
    if reading == Reading::SourceParameters && !members.is_empty() {
        let pool = class.pool()?.map(|(_, pool)| pool);
        members.retain(|member| source_parameters::matches(target, &member.method, pool.as_ref()));
    } else {
        members.retain(|member| target.matches_descriptor(&member.method.descriptor));
    }
    Ok(members)
}

/// The methods that a rule with this target is about. Another class may own them, where that has their code.
pub(super) fn named_methods<'e>(
    catalog: &Catalog<'e>,
    target: &Target,
    class: &Rc<Entry<'e>>,
) -> JvmResult<Vec<Member<'e>>> {
    if target.source_class_of(&class.name).is_some() && class.language()? == Language::Java {
        return Ok(Vec::new());
    }
    let Some(host) = companions::named_host(target, class)? else { return source_methods(catalog, target, class) };
    // A Scala class comes before its companion object, whichever of the two is linked first.
    let mut members = source_methods(catalog, target, &catalog.entry(&host)?)?;
    members.retain(|member| class.class.is_subtype_of(&member.owner.class) && !host.is_subtype_of(&member.owner.class));
    Ok(members)
}

fn source_methods<'e>(catalog: &Catalog<'e>, target: &Target, class: &Rc<Entry<'e>>) -> JvmResult<Vec<Member<'e>>> {
    let mut members = first_reading(catalog, target, std::slice::from_ref(class))?;
    if members.is_empty() && !target.is_wildcard() {
        members = first_reading(catalog, target, &companions::of(catalog, class)?)?;
    }
    Ok(members)
}

fn first_reading<'e>(catalog: &Catalog<'e>, target: &Target, classes: &[Rc<Entry<'e>>]) -> JvmResult<Vec<Member<'e>>> {
    let readings = match target.parameters {
        Parameters::Listed(_) => &[Reading::Plain, Reading::SourceParameters][..],
        Parameters::Any if !target.is_wildcard() => &[Reading::Plain, Reading::Property],
        _ => &[Reading::Plain],
    };
    for &reading in readings {
        let mut members = Vec::new();
        for class in classes {
            members.extend(reachable_matches(catalog, target, class, reading)?);
        }
        let members = forwarders::follow(catalog, members)?;
        let is_in_doubt = reading == Reading::SourceParameters && members.len() > 1 && !target.method.contains('*');
        if !members.is_empty() && !is_in_doubt {
            return Ok(members);
        }
    }
    Ok(Vec::new())
}

/// A wildcard takes only what the class itself declares.
fn reachable_matches<'e>(
    catalog: &Catalog<'e>,
    target: &Target,
    class: &Rc<Entry<'e>>,
    reading: Reading,
) -> JvmResult<Vec<Member<'e>>> {
    let mut candidates = declared_matches(target, class, reading)?;
    if target.is_wildcard() {
        let is_implicit = |member: &Member| member.has(Modifiers::SYNTHETIC) || member.method.name.starts_with('<');
        let name_is_spelt_out = target.method.contains('$') || !target.method.contains('*');
        candidates.retain(|member| !member.has(Modifiers::BRIDGE) && (name_is_spelt_out || !is_implicit(member)));
        return Ok(candidates);
    }
    for supertype in &catalog.hierarchy(class)?[1..] {
        candidates.extend(declared_matches(target, supertype, reading)?.into_iter().filter(Member::is_inheritable));
    }
    let mut named: Vec<Member<'e>> = Vec::new();
    for candidate in candidates {
        let member = implementation(catalog, class, &candidate)?;
        let is_overridden_by = |known: &Member<'e>| {
            known.method.name == member.method.name
                && known.method.descriptor.parameters == member.method.descriptor.parameters
                && !Rc::ptr_eq(&known.owner, &member.owner)
        };
        if !named.iter().any(|known| known.method.id == member.method.id || is_overridden_by(known)) {
            named.push(member);
        }
    }
    Ok(named)
}

/// For a listing: what a rule would take, and beside it the bridges, synthetic methods and constructors.
pub fn listed_methods<'e>(
    catalog: &Catalog<'e>,
    target: &Target,
    class: &Rc<Entry<'e>>,
) -> Result<Vec<Member<'e>>, Rejection> {
    let list = || {
        let mut members = declared_matches(target, class, Reading::Plain)?;
        let declared: Vec<_> = members.iter().map(|member| member.method.id).collect();
        members
            .extend(named_methods(catalog, target, class)?.into_iter().filter(|it| !declared.contains(&it.method.id)));
        if members.is_empty() && must_have_method(target, class)? {
            return why_none(catalog, target, class).map(Err);
        }
        Ok(Ok(members))
    };
    list().map_err(|cause| Rejection::Unreadable { class: class.name.clone(), cause })?
}
