//! The calls that stand in a class's code, and which of them are to a rule's target.

use std::rc::Rc;

use super::coverage::{
    fills_in_defaults, forwards_to, implementation, is_forwarder, may_name, named_methods, names_code,
};
use super::{Catalog, Entry, Member, load_named};
use crate::classfile::bytecode::{self, INVOKEDYNAMIC, INVOKESPECIAL, INVOKESTATIC, Instruction, NEW};
use crate::classfile::{Callee, ConstantPool, Reference};
use crate::compile::is_own_class;
use crate::jvm::{Class, Env, JvmResult, Location, Modifiers};
use crate::rule::Target;
use crate::signature::OBJECT;

/// The calls of one method that stand in another.
pub struct Calls<'e> {
    pub holder: Member<'e>,
    pub callee: Callee,
    /// There is an invoke instruction for it.
    pub is_direct: bool,
    pub references: Vec<Reference>,
}

/// How a callee comes to be a rule's.
pub(super) struct Covered<'e> {
    /// What the rule is checked against.
    pub member: Member<'e>,
    pub named: Member<'e>,
    /// The call names a supertype of the target's class.
    pub only_receivers: Option<Class<'e>>,
}

pub(super) struct Found<'e> {
    pub calls: Vec<Calls<'e>>,
    /// Methods whose lambdas and method references cannot be followed, as only the class file tells of them.
    pub unfollowed: Vec<Member<'e>>,
}

/// A quick test, which most classes under a wildcard fail.
pub fn may_call(class: &Class, target: &Target) -> JvmResult<bool> {
    let (count, bytes) = class.constant_pool()?;
    let Ok(pool) = ConstantPool::parse(count, &bytes) else { return Ok(true) };
    let mut names = (1..count).filter_map(|index| cesu8::from_java_cesu8(pool.member(index)?.name).ok());
    Ok(names.any(|name| may_name(target, &name)))
}

/// The calls by the target's name in the methods that `callers` match, and in their lambdas.
pub(super) fn find<'e>(class: &Rc<Entry<'e>>, callers: &[Target], target: &Target) -> JvmResult<Found<'e>> {
    let is_caller = |member: &Member| {
        callers.iter().any(|caller| names_code(class.class.env(), caller, &member.method) == Ok(true))
            && is_forwarder(member) == Ok(false)
    };
    // A bridge only hands on a call that stands elsewhere.
    let has_own_code =
        |member: &Member| ![Modifiers::BRIDGE, Modifiers::NATIVE, Modifiers::ABSTRACT].iter().any(|&it| member.has(it));
    let (mut pending, mut others): (Vec<_>, Vec<_>) = class.members().filter(has_own_code).partition(is_caller);
    let mut found = Found { calls: Vec::new(), unfollowed: Vec::new() };
    let follows = needs_references(class, &others, target)?;
    while let Some(holder) = pending.pop() {
        let code = holder.method.id.bytecodes(class.class.env())?;
        let references = if follows { references_in(&holder, &code) } else { Some(Vec::new()) };
        let references = references.unwrap_or_else(|| {
            found.unfollowed.push(holder.clone());
            Vec::new()
        });
        let is_its_lambda = |other: &mut Member| {
            let is_body = |Reference { callee, .. }: &Reference| {
                (&callee.class, &callee.name, &callee.descriptor)
                    == (&class.name, &other.method.name, &other.method.descriptor)
            };
            may_be_lambda(other) && references.iter().any(is_body)
        };
        pending.extend(others.extract_if(.., is_its_lambda));

        let direct = invoked(&holder, &code, |name| may_name(target, name))?;
        let referred = references.iter().map(|it| &it.callee).filter(|callee| may_name(target, &callee.name));
        let first = found.calls.len();
        for callee in direct.iter().chain(referred) {
            if !found.calls[first..].iter().any(|known| known.callee == *callee) {
                let references = references.iter().filter(|it| it.callee == *callee).cloned().collect();
                let (holder, is_direct) = (holder.clone(), direct.contains(callee));
                found.calls.push(Calls { holder, callee: callee.clone(), is_direct, references });
            }
        }
    }
    Ok(found)
}

fn may_be_lambda(member: &Member) -> bool {
    member.method.name.contains('$')
}

/// Reading a class file runs the loader's code, so it is done only if the target is referred to, or is called by what
/// may be a caller's lambda.
fn needs_references(class: &Entry, others: &[Member], target: &Target) -> JvmResult<bool> {
    let Some((_, pool)) = class.pool()? else { return Ok(false) };
    let is_wanted = |name: &str| may_name(target, name);
    if pool.handled_members().any(|member| cesu8::from_java_cesu8(member.name).is_ok_and(|name| is_wanted(&name))) {
        return Ok(true);
    }
    for other in others.iter().filter(|other| may_be_lambda(other)) {
        if !invoked(other, &other.method.id.bytecodes(class.class.env())?, is_wanted)?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn references_in(holder: &Member, code: &[u8]) -> Option<Vec<Reference>> {
    if !bytecode::instructions(code).any(|instruction| instruction.opcode == INVOKEDYNAMIC) {
        return Some(Vec::new());
    }
    Some(holder.owner.class_file()?.references(&holder.method.name, &holder.method.descriptor.to_string()))
}

/// What the code invokes, other than by handing its own call on with `super` or `this`.
pub(super) fn invoked(holder: &Member, code: &[u8], is_wanted: impl Fn(&str) -> bool) -> JvmResult<Vec<Callee>> {
    let Some((_, pool)) = holder.owner.pool()? else { return Ok(Vec::new()) };
    let made: Vec<_> = (bytecode::instructions(code).filter(|instruction| instruction.opcode == NEW))
        .filter_map(|new| pool.class_name(u16::from_be_bytes(*code[new.offset + 1..].first_chunk()?)))
        .collect();
    let callee = |instruction: Instruction| {
        let called = pool.member(instruction.pool_index()?)?;
        cesu8::from_java_cesu8(called.name).ok().filter(|name| is_wanted(name))?;
        let (callee, own) = (callee_of(&instruction, &pool)?, &holder.method);
        let hands_on = match callee.name.as_str() {
            "<init>" => !made.contains(&called.class),
            name => {
                instruction.opcode == INVOKESPECIAL
                    && (name == own.name && callee.class != holder.owner.name)
                    && callee.descriptor.parameters.len() == own.descriptor.parameters.len()
            }
        };
        (!hands_on).then_some(callee)
    };
    Ok(bytecode::instructions(code).filter_map(callee).collect())
}

/// How many of the holder's calls of the callee are made with `super`, and how many without.
pub(super) fn count_super_calls(holder: &Member, callee: &Callee) -> JvmResult<(usize, usize)> {
    let Some((_, pool)) = holder.owner.pool()? else { return Ok((0, 0)) };
    let code = holder.method.id.bytecodes(holder.owner.class.env())?;
    let calls = bytecode::instructions(&code).filter(|it| callee_of(it, &pool).as_ref() == Some(callee));
    let (with, without): (Vec<_>, Vec<_>) = calls.partition(|instruction| instruction.opcode == INVOKESPECIAL);
    Ok((with.len(), without.len()))
}

/// What a frame is calling.
pub fn callee_at(env: Env, frame: Location) -> JvmResult<Option<Callee>> {
    let (code, (count, pool)) = (frame.method.bytecodes(env)?, frame.method.declaring_class(env)?.constant_pool()?);
    let instruction = usize::try_from(frame.offset).ok().and_then(|offset| Instruction::decode(&code, offset));
    Ok(instruction.and_then(|instruction| callee_of(&instruction, &ConstantPool::parse(count, &pool).ok()?)))
}

pub(super) fn callee_of(instruction: &Instruction, pool: &ConstantPool) -> Option<Callee> {
    let (called, text) = (pool.member(instruction.pool_index()?)?, |bytes| cesu8::from_java_cesu8(bytes).ok());
    let name = text(called.name)?.into_owned();
    let class = match text(called.class)?.replace('/', ".") {
        // A moved clock has taken the call over.
        own if is_own_class(&own) => match name.as_str() {
            "currentTimeMillis" => "java.lang.System".to_owned(),
            "parkUntil" => "java.util.concurrent.locks.LockSupport".to_owned(),
            _ => return None,
        },
        class => class,
    };
    let descriptor = text(called.descriptor)?.parse().ok()?;
    Some(Callee { class, name, descriptor, is_static: instruction.opcode == INVOKESTATIC })
}

/// `None` if the callee is another method of the same name, or one that the caller could not reach either.
pub(super) fn cover<'e>(
    catalog: &Catalog<'e>,
    target: &Target,
    caller: &Class<'e>,
    callee: &Callee,
) -> JvmResult<Option<Covered<'e>>> {
    let (env, loader) = (caller.env(), caller.loader()?);
    // An array has just the methods of Object.
    let class = if callee.class.starts_with('[') { OBJECT } else { &callee.class };
    let Ok(Some(called)) = env.load_if_present(class, loader.as_ref()) else { return Ok(None) };
    let mut targets = Vec::new();
    if target.class_is_wildcard() {
        called.link()?;
        targets = called.supertypes()?;
        targets.retain(|class| class.name().is_ok_and(|name| target.matches_class(&name)));
    } else if let Ok(Some(class)) = load_named(env, &target.class, loader.as_ref())
        && (called.is_subtype_of(&class) || class.is_subtype_of(&called) || callee.class.starts_with(&class.name()?))
    {
        targets.push(class);
    }
    if targets.is_empty() {
        return Ok(None);
    }
    let called = catalog.entry(&called)?;
    let Some(resolved) = resolve(catalog, &called, callee)? else { return Ok(None) };
    let member = implementation(catalog, &called, &resolved)?;
    for class in targets {
        let class = catalog.entry(&class)?;
        let is_above = class.class.is_subtype_of(&called.class) && !class.class.is(&called.class);
        for named in named_methods(catalog, target, &class)? {
            if !is_above && implementation(catalog, &called, &named)?.method.id == member.method.id {
                return Ok(Some(Covered { member, named, only_receivers: None }));
            }
            if forwards_to(catalog, target, &member, &named)? {
                return Ok(Some(Covered { named: member.clone(), member, only_receivers: None }));
            }
            if fills_in_defaults(&member, &named) {
                return Ok(Some(Covered { member, named, only_receivers: None }));
            }
            if is_above && implementation(catalog, &class, &resolved)?.method.id == named.method.id {
                let only_receivers = (!callee.is_static).then(|| class.class.clone());
                return Ok(Some(Covered { member: named.clone(), named, only_receivers }));
            }
        }
    }
    Ok(None)
}

/// The JVM's method resolution (JVMS 5.4.3.3 and 5.4.3.4), as far as it matters which method of the name is meant.
pub(super) fn resolve<'e>(
    catalog: &Catalog<'e>,
    class: &Rc<Entry<'e>>,
    callee: &Callee,
) -> JvmResult<Option<Member<'e>>> {
    let mut owners = catalog.hierarchy(class)?;
    if class.is_interface()? {
        owners.push(catalog.entry(&class.class.env().load_class(OBJECT, None)?)?);
    }
    let mut namesakes = owners.iter().flat_map(|owner| owner.members_named(&callee.name));
    Ok(namesakes.find(|member| member.method.descriptor == callee.descriptor))
}
