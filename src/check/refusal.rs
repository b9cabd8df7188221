//! Methods that no rule may take.

use super::Member;
use super::intrinsics::is_intrinsic;
use crate::compile::is_own_class;
use crate::jvm::{JvmResult, Modifiers};
use crate::signature::OBJECT;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("a constructor cannot be forced: the object would be left half built")]
    Constructor,
    #[error("a class initialiser cannot be forced: the class would be left half built")]
    Initialiser,
    #[error("Object.finalize cannot be forced: the JVM relies on it being empty")]
    Finalize,
    #[error("a native method cannot be forced: it has no bytecode; force its caller")]
    Native,
    #[error("a JIT intrinsic cannot be forced: compiled callers would bypass the rule; force its caller")]
    Intrinsic,
    #[error("it cannot be forced: it runs while a virtual thread changes carrier, when asking the JVM would hang it")]
    Mounting,
    #[error("the agent's own code cannot be forced")]
    OwnCode,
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
