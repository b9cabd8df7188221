//! Why a target names no method of a class.

use std::rc::Rc;

use super::{Language, Reading, companions, declared_matches, namesakes};
use crate::check::{Catalog, DidYouMean, Entry, Member, Rejection};
use crate::jvm::{Class, JvmResult, Modifiers};
use crate::rule::Target;

/// False where another class that the target matches may have the method.
pub fn must_have_method(target: &Target, class: &Entry) -> JvmResult<bool> {
    let is_lone_object =
        || Ok(class.language()? == Language::Scala && companions::named_host(target, class)?.is_none());
    match target.source_class_of(&class.name) {
        _ if target.class_is_wildcard() => Ok(false),
        Some(_) => is_lone_object(),
        None => Ok(true),
    }
}

pub fn why_none<'e>(catalog: &Catalog<'e>, target: &Target, class: &Rc<Entry<'e>>) -> JvmResult<Rejection> {
    let mut holders = companions::of(catalog, class)?;
    let searched = [catalog.hierarchy(class)?, holders.clone()].concat();
    holders.push(class.clone());
    let found = searched.iter().map(|each| namesakes(each, &target.method)).collect::<JvmResult<Vec<_>>>()?;
    let is_own = |member: &Member<'e>| holders.iter().any(|holder| Rc::ptr_eq(&member.owner, holder));
    let (own, others): (Vec<_>, Vec<_>) =
        found.into_iter().flatten().partition(|member| is_own(member) || member.is_inheritable());
    Ok(if !own.is_empty() {
        Rejection::NoOverload(own.iter().filter(|member| !member.has(Modifiers::BRIDGE)).map(Member::target).collect())
    } else if let Some(member) = others.first() {
        Rejection::NotInherited { class: class.name.clone(), method: member.target() }
    } else if target.method == "new" || class.name.rsplit(['.', '$']).next() == Some(&target.method) {
        Rejection::MisspeltConstructor(class.name.clone())
    } else if let Some(nested) = nested_class(target, class) {
        Rejection::OnlyClass(nested)
    } else {
        let mut names = Vec::new();
        for each in &searched {
            let language = each.language()?;
            names.extend(each.methods.iter().map(|method| language.source_name(&method.name).unwrap_or(&method.name)));
        }
        let nearest = DidYouMean::among(&target.method, &names);
        Rejection::NoMethod { class: class.name.clone(), name: target.method.clone(), nearest }
    })
}

fn nested_class(target: &Target, outer: &Entry) -> Option<String> {
    let whole = target.as_class().filter(|_| target.method.starts_with(char::is_uppercase))?;
    let name = format!("{}${}", outer.name.trim_end_matches('$'), target.method);
    let exists = |name: &String| matches!(companions::beside(&outer.class, name), Ok(Some(_)));
    [format!("{name}$"), name].iter().any(exists).then_some(whole.class)
}

/// A call of a static method through a subclass leaves that class unlinked, so no rule is ever checked against it.
pub fn inherited_static(target: &Target, unlinked: &Class) -> JvmResult<Option<Rejection>> {
    let catalog = Catalog::default();
    for superclass in unlinked.lineage().skip(1).filter(Class::is_prepared) {
        let members = declared_matches(target, &catalog.entry(&superclass)?, Reading::Plain)?;
        if let Some(member) = members.iter().find(|member| member.method.is_static() && !target.is_wildcard()) {
            return Ok(Some(Rejection::NotInherited { class: unlinked.name()?, method: member.target() }));
        }
    }
    Ok(None)
}
