//! The targets that Java code names with a `Class`, or with a lambda that calls the method.

use super::call_sites::{callee_of, resolve};
use super::coverage::named_methods;
use super::{Catalog, Member};
use crate::classfile::Callee;
use crate::classfile::bytecode::{self, POP, POP2};
use crate::jvm::{Class, JvmError, JvmResult, Modifiers};
use crate::rule::{Parameters, Target};
use crate::signature::{JavaType, OBJECT};

/// A lambda's class leads to its body, and that to at most an accessor and Kotlin's `m$default`.
const MAX_STEPS: usize = 8;

#[derive(Debug, thiserror::Error)]
pub enum SampleError {
    #[error("the lambda given to onMethod calls no method; write one such as `() -> Shop.price(0)`")]
    NoCall,
    #[error("the lambda given to onMethod calls both {0} and {1}; make one stub for each")]
    Several(String, String),
    #[error(
        "the lambda given to onMethod calls `{0}` as java.lang.Object declares it, which would stub every class; \
         name a class that overrides it, as in on(YourClass.class, \"{0}\")"
    )]
    OfObject(String),
    #[error("the lambda given to onMethod cannot be read: {0}")]
    Jvm(#[from] JvmError),
}

/// Without parameters, this is the method that has none if there is one, and otherwise every overload.
pub fn target_in(class: &Class, method: String, parameters: Vec<JavaType>) -> JvmResult<Target> {
    let (catalog, has_parameters) = (Catalog::default(), !parameters.is_empty());
    let listed = Target { class: class.name()?, method, parameters: Parameters::Listed(parameters) };
    if has_parameters || !named_methods(&catalog, &listed, &catalog.entry(class)?)?.is_empty() {
        return Ok(listed);
    }
    Ok(Target { parameters: Parameters::Any, ..listed })
}

/// The outermost call of a `SampleCall`, which is the last in its code.
pub fn target_of_sample(class: &Class) -> Result<Target, SampleError> {
    let catalog = Catalog::default();
    let entries = catalog.hierarchy(&catalog.entry(class)?)?;
    let mut namesakes = entries.iter().flat_map(|entry| entry.members_named("call"));
    let mut holder = namesakes.find(|it| it.method.descriptor.parameters.is_empty()).ok_or(SampleError::NoCall)?;
    for _ in 0..MAX_STEPS {
        let callee = last_call(&holder)?;
        if callee.class.starts_with('[') {
            return Err(SampleError::OfObject(callee.name));
        }
        let called = class.env().load_class(&callee.class, holder.owner.class.loader()?.as_ref())?;
        let class = match resolve(&catalog, &catalog.entry(&called)?, &callee)? {
            Some(member) if is_generated(&member) => {
                holder = member;
                continue;
            }
            Some(member) if callee.is_static => member.owner.name.clone(),
            _ => bound_receiver(&holder)?.unwrap_or(callee.class),
        };
        if class == OBJECT {
            return Err(SampleError::OfObject(callee.name));
        }
        return Ok(Target { class, method: callee.name, parameters: Parameters::Listed(callee.descriptor.parameters) });
    }
    Err(SampleError::NoCall)
}

/// Kotlin marks as synthetic neither the bodies of its lambdas nor the `enclosing$m` through which it passes `::m`.
fn is_generated(member: &Member) -> bool {
    let name = &member.method.name;
    let is_like_an_adapter =
        member.has(Modifiers::PRIVATE) && member.has(Modifiers::STATIC) && member.has(Modifiers::FINAL);
    name.contains("$lambda")
        || name.contains('$') && is_like_an_adapter
        || member.has(Modifiers::SYNTHETIC) && (name.contains('$') || name == "<init>")
}

/// The declared class of `x` in `x::m`, whose call may name the superclass that has the method.
fn bound_receiver(holder: &Member) -> JvmResult<Option<String>> {
    let class = &holder.owner.class;
    let captured = if class.is_hidden()? { class.fields_named("arg$1")?.pop() } else { None };
    Ok(captured.and_then(|field| if let JavaType::Class(name) = field.field_type { Some(name) } else { None }))
}

fn last_call(holder: &Member) -> Result<Callee, SampleError> {
    let code = holder.method.id.bytecodes(holder.owner.class.env())?;
    let (_, pool) = holder.owner.pool()?.ok_or(JvmError::Unexpected("a constant pool"))?;
    let calls = bytecode::instructions(&code).filter_map(|instruction| {
        let callee = callee_of(&instruction, &pool).filter(|callee| !is_instrumentation(callee))?;
        let is_dropped = matches!(code.get(instruction.next_offset()), Some(&(POP | POP2)));
        let ends_statement = is_dropped || callee.descriptor.returns == JavaType::Void && callee.name != "<init>";
        Some((callee, ends_statement))
    });
    let mut calls: Vec<_> = calls.collect();
    if calls.len() > 1 {
        calls.pop_if(|(callee, ends_statement)| !*ends_statement && converts_box(callee));
    }
    let (last, _) = calls.pop().ok_or(SampleError::NoCall)?;
    let shown = |callee: &Callee| format!("{}.{}", callee.class, callee.name);
    match calls.iter().find(|(callee, ends_statement)| *ends_statement && !is_null_check(callee)) {
        Some((earlier, _)) => Err(SampleError::Several(shown(earlier), shown(&last))),
        None => Ok(last),
    }
}

fn is_instrumentation(callee: &Callee) -> bool {
    callee.name == "$jacocoInit" || callee.class == "kotlin.jvm.internal.Intrinsics"
}

/// As where a result is assigned to a variable.
fn converts_box(callee: &Callee) -> bool {
    JavaType::class(&callee.class).unboxed().is_some() && (callee.name == "valueOf" || callee.name.ends_with("Value"))
}

/// As javac writes one.
fn is_null_check(callee: &Callee) -> bool {
    matches!((&*callee.class, &*callee.name), ("java.util.Objects", "requireNonNull") | (OBJECT, "getClass"))
}
