//! Tells whether a `toString` is so plain that calling it can neither wait, nor run on, nor change anything.

use super::bytecode::*;
use super::{ConstantPool, Member};
use crate::signature::{JavaType, STRING};

/// Whether the code does no more than join constants and fields that hold primitives, boxes or strings.
pub fn only_joins_text(code: &[u8], pool: &ConstantPool) -> bool {
    instructions(code).all(|instruction| {
        let member = || pool.member(instruction.constant()?);
        match instruction.opcode {
            GETFIELD => member().is_some_and(holds_plain_value),
            INVOKEVIRTUAL..=INVOKESTATIC => member().is_some_and(joins_text),
            INVOKEDYNAMIC => {
                let called = instruction.constant().and_then(|index| pool.name_and_type_of(index));
                called.is_some_and(|(name, _)| name == b"makeConcatWithConstants")
            }
            IFEQ..=GOTO | IFNULL | IFNONNULL => instruction.jump_targets().iter().all(|&to| to > instruction.offset),
            // Constants, local variables and arithmetic. What `new` makes must pass its constructor's call.
            NOP..=ALOAD_3 | ISTORE..=ASTORE_3 | POP..=DCMPG | IRETURN..=RETURN | NEW => true,
            _ => false,
        }
    })
}

fn holds_plain_value(field: Member) -> bool {
    let held = str::from_utf8(field.descriptor).ok().and_then(|descriptor| descriptor.parse::<JavaType>().ok());
    held.is_some_and(|held| !held.is_reference() || held.unboxed().is_some() || held.is_class(STRING))
}

fn joins_text(method: Member) -> bool {
    matches!(
        (method.class, method.name),
        (b"java/lang/StringBuilder", b"<init>" | b"append" | b"toString")
            | (b"java/lang/String", b"valueOf" | b"concat")
    )
}
