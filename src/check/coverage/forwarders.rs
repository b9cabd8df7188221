//! The methods that Kotlin and Scala generate for Java's sake, which only call the one that has the code.

use std::collections::HashSet;
use std::rc::Rc;

use super::calls::{Call, calls};
use super::{Language, companions, implementation};
use crate::check::{Catalog, Member};
use crate::classfile::bytecode::INVOKESTATIC;
use crate::jvm::{JvmResult, Modifiers};
use crate::rule::Target;

/// Puts the method that has the code in the place of each forwarder, so that every call is seen, and seen once.
pub(super) fn follow<'e>(catalog: &Catalog<'e>, members: Vec<Member<'e>>) -> JvmResult<Vec<Member<'e>>> {
    let (mut followed, mut seen) = (Vec::new(), HashSet::new());
    for member in &members {
        let member = match final_call(member)? {
            Some(call) if leaves_out_defaults(member, &call, &members)? => continue,
            Some(call) if is_forwarded(member, &call)? => callee(catalog, member, &call)?.unwrap_or(member.clone()),
            _ => member.clone(),
        };
        if seen.insert(member.method.id) {
            followed.push(member);
        }
    }
    Ok(followed)
}

/// Whether a call of the method stands for a call of `named`, which it does no more than hand on.
pub fn forwards_to<'e>(
    catalog: &Catalog<'e>,
    target: &Target,
    member: &Member<'e>,
    named: &Member<'e>,
) -> JvmResult<bool> {
    let Some(call) = final_call(member)? else { return Ok(false) };
    if is_forwarded(member, &call)? {
        return Ok(callee(catalog, member, &call)?.is_some_and(|callee| callee.method.id == named.method.id));
    }
    Ok(target.matches_descriptor(&member.method.descriptor)
        && Rc::ptr_eq(&member.owner, &named.owner)
        && leaves_out_defaults(member, &call, std::slice::from_ref(named))?)
}

pub fn is_forwarder(member: &Member) -> JvmResult<bool> {
    final_call(member)?.map_or(Ok(false), |call| is_forwarded(member, &call))
}

/// Whether it is the `m$default` that Kotlin calls in place of `named` when arguments are left out.
pub fn fills_in_defaults(member: &Member, named: &Member) -> bool {
    let passed = member.method.descriptor.parameters.get(usize::from(!named.method.is_static())..).unwrap_or_default();
    member.method.name.strip_suffix("$default") == Some(&named.method.name)
        && passed.starts_with(&named.method.descriptor.parameters)
}

fn final_call(member: &Member) -> JvmResult<Option<Call>> {
    if member.owner.language()? == Language::Java || member.has(Modifiers::NATIVE) {
        return Ok(None);
    }
    Ok(calls(member, |_| true)?.pop().filter(|call| call.ends_method))
}

fn is_forwarded(member: &Member, call: &Call) -> JvmResult<bool> {
    match call.name.strip_prefix(&member.method.name) {
        Some("") if member.method.is_static() => companions::includes(&member.owner, &call.class),
        // A value class's method takes the bare value, and its box calls that.
        Some("-impl") => Ok(!member.method.is_static() && call.class == member.owner.name),
        Some("$extension") => companions::includes(&member.owner, &call.class),
        _ => Ok(false),
    }
}

/// Whether `@JvmOverloads` made it, and the overload with all the parameters is among the others.
fn leaves_out_defaults(member: &Member, call: &Call, others: &[Member]) -> JvmResult<bool> {
    if call.opcode != INVOKESTATIC || call.name.strip_suffix("$default") != Some(&member.method.name) {
        return Ok(false);
    }
    let passed = call.descriptor.parameters.get(usize::from(!member.method.is_static())..).unwrap_or_default();
    let is_full = |other: &Member| {
        let parameters = &other.method.descriptor.parameters;
        other.method.name == member.method.name
            && parameters.len() > member.method.descriptor.parameters.len()
            && passed.starts_with(parameters)
    };
    let is_annotation = |(_, text): (u16, &[u8])| text == b"Lkotlin/jvm/JvmOverloads;";
    Ok(others.iter().any(is_full) && member.owner.pool()?.is_some_and(|(_, pool)| pool.texts().any(is_annotation)))
}

fn callee<'e>(catalog: &Catalog<'e>, caller: &Member<'e>, call: &Call) -> JvmResult<Option<Member<'e>>> {
    let Some(class) = companions::beside(&caller.owner.class, &call.class)? else { return Ok(None) };
    let class = catalog.entry(&class)?;
    let mut namesakes = catalog.hierarchy(&class)?.into_iter().flat_map(|each| each.members_named(&call.name));
    let declared = namesakes.find(|member| member.method.descriptor == call.descriptor);
    declared.map(|declared| implementation(catalog, &class, &declared)).transpose()
}
