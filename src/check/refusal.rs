//! Methods, calls and lines that no rule may take.

use super::Member;
use super::intrinsics::is_intrinsic;
use crate::classfile::NoSuchLine;
use crate::compile::is_own_class;
use crate::jvm::{JvmResult, Modifiers, OpenJ9Limit};
use crate::signature::OBJECT;

const AT_CALLS: &str = "act where it is called, by adding a clause such as `in com.acme.**`";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "a constructor cannot be forced: the object would be left half built; act where it is called, \
         as in `new a.B = throw new Error() in com.acme.**`"
    )]
    Constructor,
    #[error("a class initialiser cannot be forced: the class would be left half built")]
    Initialiser,
    #[error("Object.finalize cannot be forced: the JVM relies on it being empty")]
    Finalize,
    #[error("a native method cannot be forced: it has no bytecode; {AT_CALLS}")]
    Native,
    #[error("a JIT intrinsic cannot be forced: compiled callers would bypass the rule; {AT_CALLS}")]
    Intrinsic,
    #[error("it cannot be forced: it runs while a virtual thread changes carrier, when asking the JVM would hang it")]
    Mounting,
    #[error("the agent's own code cannot be forced")]
    OwnCode,
    #[error("its calls cannot be taken, since each has a signature of its own")]
    Polymorphic,
    #[error("the caller is a JIT intrinsic, so compiled code would bypass the rule")]
    IntrinsicCaller,
    #[error("a serializable method reference cannot be covered, since its serial form would change; write a lambda")]
    SerializableReference,
    #[error("a reference to a private method cannot be covered; write a lambda, or leave out `in`")]
    PrivateReference,
    #[error("a reference to a method that looks at its caller cannot be covered; write a lambda")]
    CallerSensitiveReference,
    #[error("a Kotlin call that leaves out arguments cannot be covered; write `from` in place of `in`")]
    DefaultArguments,
    #[error("its loader serves no class file, and only that tells of lines, lambdas and method references")]
    NoClassFile,
    #[error(transparent)]
    NoSuchLine(#[from] NoSuchLine),
    #[error(
        "returning from that line would skip a `finally` or keep a monitor; use `throw`, or a line outside the block"
    )]
    Guarded,
    #[error("{0} is not a java.lang.Throwable, so `on throw` could never meet it")]
    NeverThrown(String),
    #[error(
        "it cannot be watched, since what it does depends on its caller; watch it where it is called, \
         with in(\"com.acme.**\")"
    )]
    WatchesCallerSensitive,
    #[error("it cannot be watched, since it would then give a lookup on the agent's class")]
    WatchesLookup,
    #[error("the caller calls it both with and without `super`, and proceeding could not tell which; leave out `in`")]
    MixedSuperCalls,
    #[error("a suspend function leaves its method each time that it suspends, so a rule can act only as it is called")]
    Suspends,
    #[error(transparent)]
    OpenJ9(#[from] OpenJ9Limit),
}

/// For a rule that acts where the method is called.
pub(super) fn refusal_of_callee(member: &Member) -> Option<Refusal> {
    let is_polymorphic = member.owner.name.starts_with("java.lang.invoke.")
        && member.has(Modifiers::NATIVE)
        && member.has(Modifiers::VARARGS);
    match member.method.name.as_str() {
        "<clinit>" => Some(Refusal::Initialiser),
        _ if is_own_class(&member.owner.name) => Some(Refusal::OwnCode),
        _ => is_polymorphic.then_some(Refusal::Polymorphic),
    }
}

/// For a method that holds such a call.
pub(super) fn refusal_of_caller(member: &Member) -> JvmResult<Option<Refusal>> {
    if runs_while_mounting(member)? {
        return Ok(Some(Refusal::Mounting));
    }
    Ok(is_intrinsic(member)?.then_some(Refusal::IntrinsicCaller))
}

pub fn refusal(member: &Member) -> JvmResult<Option<Refusal>> {
    Ok(match member.method.name.as_str() {
        "<init>" => Some(Refusal::Constructor),
        "<clinit>" => Some(Refusal::Initialiser),
        "finalize" if member.owner.name == OBJECT => Some(Refusal::Finalize),
        _ if member.has(Modifiers::NATIVE) => Some(Refusal::Native),
        _ if is_own_class(&member.owner.name) => Some(Refusal::OwnCode),
        _ if runs_while_mounting(member)? => Some(Refusal::Mounting),
        _ => is_intrinsic(member)?.then_some(Refusal::Intrinsic),
    })
}

fn runs_while_mounting(member: &Member) -> JvmResult<bool> {
    const OF_THE_CARRIER: [&str; 6] = [
        "isInterrupted",
        "setInterrupt",
        "clearInterrupt",
        "getContinuation",
        "setContinuation",
        "currentCarrierThread",
    ];
    let (owner, env) = (member.owner.name.as_str(), member.owner.class.env());
    Ok(match owner.split('$').next() {
        Some("jdk.internal.vm.Continuation") => true,
        Some("java.lang.VirtualThread") => !member.has(Modifiers::PUBLIC),
        Some("java.lang.Thread" | "java.lang.System") if OF_THE_CARRIER.contains(&member.method.name.as_str()) => {
            env.load_if_present("java.lang.VirtualThread", None)?.is_some()
        }
        _ => false,
    })
}
