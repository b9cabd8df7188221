//! Kotlin's suspend functions. Each takes a continuation as its last argument and returns `Object`. It returns early
//! when it suspends, and its continuation calls it again to resume.

use super::Member;
use super::coverage::{is_mangled, is_suspend};
use crate::classfile::bytecode::{self, GETFIELD, INSTANCEOF};
use crate::rule::{Action, Comparison, Expression, Literal};
use crate::signature::{GenericMethod, GenericType, JavaType, Primitive};

const UNIT: &str = "kotlin.Unit";
const ZERO: Expression = Expression::Literal(Literal::Integer { value: 0, long: false });

/// What the source says that the method returns, where its descriptor says otherwise.
pub(super) fn source_return_type(member: &Member) -> Option<GenericType> {
    let signature = suspends(member).then(|| GenericMethod::parse(&member.method.generic_signature))??;
    let returns = match signature.parameters.last()?.arguments().first()? {
        GenericType::Super(bound) => bound,
        exact => exact,
    };
    // A value class may be returned as what it wraps, which the signature does not tell.
    let may_be_value_class =
        matches!(returns.erasure(), JavaType::Class(name) if !name.starts_with("java.") && name != UNIT);
    (!(may_be_value_class && is_mangled(&member.method.name))).then(|| returns.clone())
}

/// What `void` and `default` mean where the source has `Unit` or a primitive, and the method an object.
pub(super) fn source_action(member: &Member, action: &Action) -> Option<Action> {
    let returns = source_return_type(member)?.erasure();
    let is_default = *action == Action::Return(Expression::Default);
    let value = match returns.unboxed() {
        None if returns.is_class(UNIT) && (is_default || *action == Action::Void) => {
            Expression::Path(UNIT.split('.').chain(["INSTANCE"]).map(str::to_owned).collect())
        }
        Some(Primitive::Boolean) if is_default => Expression::Literal(Literal::Boolean(false)),
        Some(_) if is_default => ZERO,
        _ => return None,
    };
    Some(Action::Return(value))
}

/// A condition that holds where the method is entered to go on with an earlier call.
pub(super) fn resumption(member: &Member) -> Option<Expression> {
    // Not parsed from text, as the class is named after the function, which may have spaces in its name.
    let class = Box::new(GenericType::Parameterized(suspends(member).then(|| state_class(member))??, Vec::new()));
    let last = Box::new(Expression::Path(vec![format!("arg{}", member.method.descriptor.parameters.len() - 1)]));
    let label = Expression::Member(Expression::Cast(class.clone(), last.clone()).into(), "label".to_owned());
    // The function makes this same test first. A recursive call passes its state too, but without the sign bit.
    let is_resumed = Expression::Compare(label.into(), Comparison::Less, ZERO.into());
    Some(Expression::All(vec![Expression::InstanceOf(last, class), is_resumed]))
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
