//! Kotlin's suspend functions. Each takes a continuation as its last argument and returns `Object`. It returns early
//! when it suspends, and its continuation calls it again to resume.

use super::Member;
use super::coverage::{is_mangled, is_suspend};
use crate::classfile::bytecode::{self, GETFIELD, INSTANCEOF};
use crate::rule::{Expression, parse_target_and_clauses};
use crate::signature::{GenericMethod, GenericType, JavaType};

/// What the source says that the method returns, where its descriptor says otherwise.
pub(super) fn source_return_type(member: &Member) -> Option<GenericType> {
    let signature = suspends(member).then(|| GenericMethod::parse(&member.method.generic_signature))??;
    let returns = signature.parameters.last()?.arguments().first()?.clone();
    // A value class may be returned as what it wraps, which the signature does not tell.
    let may_be_value_class =
        matches!(returns.erasure(), JavaType::Class(name) if !name.starts_with("java.") && name != "kotlin.Unit");
    (!(may_be_value_class && is_mangled(&member.method.name))).then_some(returns)
}

/// A condition that holds where the method is entered to go on with an earlier call.
pub(super) fn resumption(member: &Member) -> Option<Expression> {
    let class = suspends(member).then(|| state_class(member))??;
    let last = member.method.descriptor.parameters.len() - 1;
    // The function makes this same test first. A recursive call passes its state too, but without the sign bit.
    let text = format!("a.m when arg{last} instanceof {class} && (({class}) arg{last}).label < 0");
    parse_target_and_clauses(&text).ok()?.1.when
}

/// Whether the method may return before its call has ended, and be entered again.
pub(super) fn suspends(member: &Member) -> bool {
    is_suspend(&member.method)
}

/// The continuation that keeps the function's state. One that suspends only in its last call has none.
fn state_class(member: &Member) -> Option<String> {
    let code = member.method.id.bytecodes(member.owner.class.env()).ok()?;
    let (_, pool) = member.owner.pool().ok()??;
    let constants = |opcode| {
        let found = bytecode::instructions(&code).filter(move |instruction| instruction.opcode == opcode);
        found.filter_map(|instruction| {
            code.get(instruction.offset + 1..)?.first_chunk().copied().map(u16::from_be_bytes)
        })
    };
    let label = constants(GETFIELD).filter_map(|index| pool.member(index)).find(|field| field.name == b"label")?;
    let is_tested = constants(INSTANCEOF).any(|index| pool.class_name(index) == Some(label.class));
    let name = cesu8::from_java_cesu8(label.class).ok()?.replace('/', ".");
    (is_tested && label.descriptor == b"I" && name.starts_with(&format!("{}$", member.owner.name))).then_some(name)
}
