//! Which methods a target names in a class, and which method runs for one of them in a subclass.

use std::rc::Rc;

use super::catalog::Entry;
use super::{Catalog, DidYouMean, Member, Rejection};
use crate::classfile::bytecode::{self, INVOKESPECIAL};
use crate::jvm::{JvmResult, Modifiers};
use crate::rule::Target;
use crate::signature::MethodDescriptor;

/// A bridge leads to at most one more for each superclass; a longer chain is a cycle.
const MAX_BRIDGES: usize = 16;

/// The methods that the class declares and the target matches, whether or not a rule would take them.
fn declared_matches<'e>(target: &Target, class: &Rc<Entry<'e>>) -> Vec<Member<'e>> {
    let mut members = if target.method.contains('*') {
        class.members().filter(|member| target.matches_name(&member.method.name)).collect()
    } else {
        class.members_named(&target.method)
    };
    members.retain(|member| target.matches_descriptor(&member.method.descriptor));
    members
}

/// The methods that a rule with this target is about. A wildcard takes only what the class itself declares.
pub(super) fn named_methods<'e>(
    catalog: &Catalog<'e>,
    target: &Target,
    class: &Rc<Entry<'e>>,
) -> JvmResult<Vec<Member<'e>>> {
    let mut declared = declared_matches(target, class);
    if target.is_wildcard() {
        let is_implicit = |member: &Member| member.has(Modifiers::SYNTHETIC) || member.method.name.starts_with('<');
        let name_is_spelt_out = target.method.contains('$') || !target.method.contains('*');
        declared.retain(|member| !member.has(Modifiers::BRIDGE) && (name_is_spelt_out || !is_implicit(member)));
        return Ok(declared);
    }
    let supertypes = catalog.hierarchy(class)?.into_iter().skip(1);
    let inherited = supertypes.flat_map(|each| declared_matches(target, &each)).filter(Member::is_inheritable);
    let mut named: Vec<Member<'e>> = Vec::new();
    for candidate in declared.into_iter().chain(inherited) {
        let member = implementation(catalog, class, &candidate)?;
        let is_overridden_by = |known: &Member<'e>| {
            known.method.descriptor.parameters == member.method.descriptor.parameters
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
    let unreadable = |cause| Rejection::Unreadable { class: class.name.clone(), cause };
    let mut members = declared_matches(target, class);
    let named = named_methods(catalog, target, class).map_err(unreadable)?;
    members.extend(named.into_iter().filter(|member| !Rc::ptr_eq(&member.owner, class)));
    if members.is_empty() && !target.class_is_wildcard() {
        return Err(why_none(catalog, target, class).map_err(unreadable)?);
    }
    Ok(members)
}

pub(super) fn why_none<'e>(catalog: &Catalog<'e>, target: &Target, class: &Rc<Entry<'e>>) -> JvmResult<Rejection> {
    let hierarchy = catalog.hierarchy(class)?;
    let (own, others): (Vec<_>, Vec<_>) = (hierarchy.iter().flat_map(|each| each.members_named(&target.method)))
        .partition(|member| Rc::ptr_eq(&member.owner, class) || member.is_inheritable());
    Ok(if !own.is_empty() {
        Rejection::NoOverload(own.iter().filter(|member| !member.has(Modifiers::BRIDGE)).map(Member::target).collect())
    } else if let Some(member) = others.first() {
        Rejection::NotInherited { class: class.name.clone(), method: member.target() }
    } else {
        let names: Vec<_> = hierarchy.iter().flat_map(|each| &each.methods).map(|method| &method.name).collect();
        let nearest = DidYouMean::among(&target.method, &names);
        Rejection::NoMethod { class: class.name.clone(), name: target.method.clone(), nearest }
    })
}

/// The method that runs when `declared` is called on an instance of `class`, beyond any bridge. It may be abstract.
pub fn implementation<'e>(
    catalog: &Catalog<'e>,
    class: &Rc<Entry<'e>>,
    declared: &Member<'e>,
) -> JvmResult<Member<'e>> {
    if !declared.is_inheritable() {
        return Ok(declared.clone());
    }
    let mut member = select(catalog, class, declared, &declared.method.descriptor)?.unwrap_or_else(|| declared.clone());
    for _ in 0..MAX_BRIDGES {
        // A lambda's bridge goes straight to its body, under another name, and so has to be armed itself.
        let call = if member.has(Modifiers::BRIDGE) { namesake_calls(&member)?.pop() } else { None };
        let Some((opcode, descriptor)) = call else { break };
        let start = match member.owner.class.superclass() {
            Some(superclass) if opcode == INVOKESPECIAL => catalog.entry(&superclass)?,
            _ => class.clone(),
        };
        let Some(next) = select(catalog, &start, declared, &descriptor)? else { break };
        member = next;
    }
    Ok(member)
}

/// The JVM's method selection (JVMS 5.4.6): the nearest class, else the most specific interface.
fn select<'e>(
    catalog: &Catalog<'e>,
    class: &Rc<Entry<'e>>,
    declared: &Member<'e>,
    descriptor: &MethodDescriptor,
) -> JvmResult<Option<Member<'e>>> {
    let is_open = declared.has(Modifiers::PUBLIC) || declared.has(Modifiers::PROTECTED);
    let mut selected: Option<Member> = None;
    for owner in catalog.hierarchy(class)? {
        let mut namesakes = owner.members_named(&declared.method.name).into_iter();
        let Some(member) = namesakes.find(|each| each.method.descriptor == *descriptor && each.is_inheritable()) else {
            continue;
        };
        if !owner.is_interface()? {
            if is_open || owner.package() == declared.owner.package() {
                return Ok(Some(member));
            }
        } else if selected.as_ref().is_none_or(|best| owner.class.is_subtype_of(&best.owner.class)) {
            selected = Some(member);
        }
    }
    Ok(selected)
}

/// The descriptors of the methods that this one hands its call on to, with `super.sameName(...)`.
pub fn super_calls(member: &Member) -> JvmResult<Vec<MethodDescriptor>> {
    let calls = if member.is_inheritable() { namesake_calls(member)? } else { Vec::new() };
    Ok(calls.into_iter().filter(|(opcode, _)| *opcode == INVOKESPECIAL).map(|(_, descriptor)| descriptor).collect())
}

/// The opcode and descriptor of each call in the method to one of the same name.
fn namesake_calls(member: &Member) -> JvmResult<Vec<(u8, MethodDescriptor)>> {
    let code = member.method.id.bytecodes(member.owner.class.env())?;
    let calls: Vec<_> = bytecode::instructions(&code)
        .filter(|instruction| instruction.opcode == INVOKESPECIAL || member.has(Modifiers::BRIDGE))
        .filter_map(|instruction| Some((instruction.opcode, instruction.pool_index()?)))
        .collect();
    let pool = if calls.is_empty() { None } else { member.owner.pool()? };
    let Some((_, pool)) = pool else { return Ok(Vec::new()) };
    let name = cesu8::to_java_cesu8(&member.method.name);
    let namesake = |(opcode, index)| {
        let called = pool.member(index).filter(|called| called.name == &*name)?;
        Some((opcode, cesu8::from_java_cesu8(called.descriptor).ok()?.parse().ok()?))
    };
    Ok(calls.into_iter().filter_map(namesake).collect())
}
