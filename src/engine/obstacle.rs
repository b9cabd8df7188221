//! Why a method that a rule fits may not take a breakpoint, or a prologue.

use super::runtime::{RuleError, may_name};
use crate::check::{Checked, Effect, TypedExpr};
use crate::classfile::{self, ClassFileError, PatchError, bytecode};
use crate::compile::{CompileError, Reads, TooLarge};
use crate::jvm::{Class, ErrorCode, JvmError, JvmResult, Method, OpenJ9Limit};
use crate::signature::{JavaType, MethodDescriptor};

#[derive(Debug, Clone, thiserror::Error)]
pub(super) enum Obstacle {
    #[error("a lambda or another hidden class cannot be patched; use engine=force, or name the method that it calls")]
    Hidden,
    #[error("a lambda or another hidden class cannot be patched, which this rule needs; name the method that it calls")]
    HiddenBeyondEntry,
    #[error("a security manager cannot be patched, since the JVM asks it before it runs a prologue; use engine=force")]
    SecurityManager,
    #[error("it cannot be patched to return a {0}, which its class has no access to; use engine=force")]
    Inaccessible(String),
    #[error("it cannot be patched to assign a {0}, which its class has no access to")]
    InaccessibleArgument(String),
    #[error("it cannot be patched: {0}")]
    Method(#[from] classfile::Refusal),
    #[error("its class cannot be patched: {0}")]
    Class(#[from] ClassFileError),
    #[error("its class cannot be patched: another agent changed its members at load, and not when it is retransformed")]
    ChangedByAnotherAgent,
    #[error(
        "its class cannot be patched: this JDK would drop its parameter names, and its loader serves no class file"
    )]
    ParameterNames,

    #[error("it cannot take a breakpoint, since the rule acts beyond its entry or assigns to an argument")]
    BeyondEntry,
    #[error("it cannot take a breakpoint, since it opens with a loop, and each turn would count as a call")]
    OpensWithLoop,
    #[error("it cannot take a breakpoint, since its own handlers could catch what the rule throws")]
    CatchesOwnThrow,
    #[error("it cannot take a breakpoint, since its table of variables hides a parameter that the rule reads")]
    UnlistedParameter,
    #[error("it cannot take a breakpoint, since that can crash this JDK once a class has been retransformed")]
    Retransformed,
    #[error("it cannot take a breakpoint, since that would spoil the AOT cache that this run records")]
    RecordingCache,
    #[error(transparent)]
    OpenJ9(#[from] OpenJ9Limit),

    #[error("{0}; and an older rule keeps its class on {1}")]
    Outvoted(Box<Obstacle>, &'static str),
    #[error("{0}; and {1}")]
    Both(Box<Obstacle>, Box<Obstacle>),
    #[error(transparent)]
    TooLarge(TooLarge),
    #[error("the JVM would not arm it: {0}")]
    Jvm(#[from] JvmError),
}

impl From<RuleError> for Obstacle {
    fn from(error: RuleError) -> Self {
        match error {
            CompileError::TooLarge(too_large) => Self::TooLarge(too_large),
            CompileError::Link(error) => error.into(),
        }
    }
}

impl From<PatchError> for Obstacle {
    fn from(error: PatchError) -> Self {
        match error {
            PatchError::Damaged(damage) => damage.into(),
            PatchError::Refused(refusal) => refusal.into(),
        }
    }
}

impl Obstacle {
    pub fn of_retransforming(error: JvmError) -> Self {
        const OF_ANOTHER_SHAPE: [ErrorCode; 6] = [
            ErrorCode::UNSUPPORTED_REDEFINITION_METHOD_ADDED,
            ErrorCode::UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED,
            ErrorCode::UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED,
            ErrorCode::UNSUPPORTED_REDEFINITION_METHOD_DELETED,
            ErrorCode::UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED,
            ErrorCode::UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED,
        ];
        let is_reshaped = error.code().is_some_and(|code| OF_ANOTHER_SHAPE.contains(&code));
        if is_reshaped { Self::ChangedByAnotherAgent } else { error.into() }
    }
}

pub(super) fn is_security_manager(class: &Class) -> bool {
    class.lineage().skip(1).any(|above| above.name().is_ok_and(|name| name == "java.lang.SecurityManager"))
}

/// What holds for all of a class's methods, and can be told before trying.
pub(super) fn to_patching(class: &Class) -> JvmResult<Option<Obstacle>> {
    Ok(if !class.is_modifiable()? {
        Some(Obstacle::Hidden)
    } else {
        is_security_manager(class).then_some(Obstacle::SecurityManager)
    })
}

pub(super) fn to_prologue(method: &Method, code: &[u8]) -> Option<Obstacle> {
    const MAX_CODE: usize = u16::MAX as usize;
    /// More than the prologue of any method takes.
    const LONGEST_PROLOGUE: usize = 4096;
    let fits = |prologue| code.len() + prologue <= MAX_CODE;
    let has_room =
        fits(LONGEST_PROLOGUE) || classfile::prologue_length(method.is_static(), &method.descriptor).is_some_and(fits);
    (!has_room).then(|| classfile::Refusal::TooLarge.into())
}

/// A call may pass or return a class that its own code could not name, but a site's cast must. Null passes any cast.
pub(super) fn to_casts(
    class: &Class,
    seen: &MethodDescriptor,
    checked: &Checked,
    assigned: &[usize],
) -> JvmResult<Option<Obstacle>> {
    let closed = |cast: &JavaType| match cast.innermost() {
        JavaType::Class(name) => JvmResult::Ok((!may_cast_to(class, name, cast)?).then(|| name.clone())),
        _ => Ok(None),
    };
    for &index in assigned {
        if let Some(name) = closed(&seen.parameters[index])? {
            return Ok(Some(Obstacle::InaccessibleArgument(name)));
        }
    }
    let may_give_object = match &checked.effect {
        Effect::Return(value) => !matches!(value, TypedExpr::Null),
        _ => checked.real.is_some(),
    };
    Ok(if may_give_object { closed(&seen.returns)?.map(Obstacle::Inaccessible) } else { None })
}

/// Asks no loader about a class of the same package, which is open unless that package is split.
fn may_cast_to(class: &Class, name: &str, returns: &JavaType) -> JvmResult<bool> {
    let package = |name: &str| name.rsplit_once('.').map(|(package, _)| package.to_owned());
    Ok(package(name) == package(&class.name()?) || may_name(class, returns)?)
}

/// A stub's answer may throw, and so may the real method under it.
fn may_throw(checked: &Checked) -> bool {
    matches!(checked.effect, Effect::Throw(_)) || checked.real.is_some()
}

/// Why this JVM could not bring the rule's exception out of a breakpoint.
pub(super) fn to_throwing(class: &Class, checked: &Checked) -> JvmResult<Option<OpenJ9Limit>> {
    Ok(if may_throw(checked) { class.env().vm().kind().against_throw(class.is_hidden()?) } else { None })
}

pub(super) fn to_breakpoint(
    class: &Class,
    method: &Method,
    code: &[u8],
    checked: &Checked,
    reads: &Reads,
) -> JvmResult<Option<Obstacle>> {
    if bytecode::instructions(code).any(|instruction| instruction.jump_targets().contains(&0)) {
        return Ok(Some(Obstacle::OpensWithLoop));
    }
    if may_throw(checked) && bytecode::has_handlers(code) {
        return Ok(Some(Obstacle::CatchesOwnThrow));
    }
    // Where a method has such a table, the JVM reads no variable that it omits.
    let listed = if reads.is_empty() { None } else { method.id.slots_listed_at_entry(class.env())? };
    let mut slots = reads.arguments.iter().map(|&index| method.slot_of(index)).chain(reads.receiver.then_some(0));
    Ok(listed.filter(|listed| !slots.all(|slot| listed.contains(&slot.into()))).map(|_| Obstacle::UnlistedParameter))
}
