//! Which method runs for a named one in a subclass, and which overrides hand their call on.

use std::rc::Rc;

use super::calls::{Call, calls};
use super::source_names::Language;
use crate::check::{Catalog, Entry, Member};
use crate::classfile::bytecode::{INVOKESPECIAL, INVOKESTATIC};
use crate::jvm::{JvmResult, Modifiers};
use crate::signature::MethodDescriptor;

/// A bridge leads to at most one more for each superclass; a longer chain is a cycle.
const MAX_BRIDGES: usize = 16;

/// The method that runs when `declared` is called on an instance of `class`, beyond any bridge. It may be abstract.
pub fn implementation<'e>(
    catalog: &Catalog<'e>,
    class: &Rc<Entry<'e>>,
    declared: &Member<'e>,
) -> JvmResult<Member<'e>> {
    if !declared.is_inheritable() || !class.class.is_subtype_of(&declared.owner.class) {
        return Ok(declared.clone());
    }
    let mut member = select(catalog, class, declared, &declared.method.descriptor)?.unwrap_or_else(|| declared.clone());
    for _ in 0..MAX_BRIDGES {
        // A lambda's bridge goes straight to its body, under another name, and so has to be armed itself.
        let calls = if member.has(Modifiers::BRIDGE) { calls(&member, |_| true)? } else { Vec::new() };
        let call = calls.into_iter().rfind(|call| call.name == member.method.name);
        let Some(Call { opcode, descriptor, .. }) = call else { break };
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
    if !member.is_inheritable() {
        return Ok(Vec::new());
    }
    let (name, is_scala) = (&member.method.name, member.owner.language()? == Language::Scala);
    let calls = calls(member, |opcode| opcode == INVOKESPECIAL || (is_scala && opcode == INVOKESTATIC))?;
    let called = |Call { opcode, name: called, mut descriptor, .. }| {
        if opcode == INVOKESPECIAL {
            return (called == *name).then_some(descriptor);
        }
        (is_trait_entry(&called, name) && !descriptor.parameters.is_empty()).then(|| {
            let _receiver = descriptor.parameters.remove(0);
            descriptor
        })
    };
    Ok(calls.into_iter().filter_map(called).collect())
}

/// Scala calls the method `m` of a trait through the static `m$`, from `super` and from each class that mixes it in.
pub fn is_trait_entry(name: &str, method: &str) -> bool {
    name.strip_suffix('$') == Some(method)
}
