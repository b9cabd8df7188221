//! The calls that a method's code makes.

use crate::check::Member;
use crate::classfile::bytecode;
use crate::jvm::JvmResult;
use crate::signature::MethodDescriptor;

pub(super) struct Call {
    pub opcode: u8,
    /// A binary name.
    pub class: String,
    pub name: String,
    pub descriptor: MethodDescriptor,
    /// Whether the method has no branch, and returns what this call gives.
    pub ends_method: bool,
}

/// In the order of the code.
pub(super) fn calls(member: &Member, has_opcode: impl Fn(u8) -> bool) -> JvmResult<Vec<Call>> {
    let code = member.method.id.bytecodes(member.owner.class.env())?;
    let instructions = member.own_instructions(&code)?;
    let wanted: Vec<_> = instructions.iter().filter(|it| has_opcode(it.opcode) && it.pool_index().is_some()).collect();
    let pool = if wanted.is_empty() { None } else { member.owner.pool()? };
    let Some((_, pool)) = pool else { return Ok(Vec::new()) };
    let is_straight = instructions.iter().all(|instruction| instruction.jump_targets().is_empty());
    let last_return = instructions.last().filter(|last| is_straight && last.is_return()).map(|last| last.offset);
    let call = |instruction: &bytecode::Instruction| {
        let (called, text) = (pool.member(instruction.pool_index()?)?, |bytes| cesu8::from_java_cesu8(bytes).ok());
        Some(Call {
            opcode: instruction.opcode,
            class: text(called.class)?.replace('/', "."),
            name: text(called.name)?.into_owned(),
            descriptor: text(called.descriptor)?.parse().ok()?,
            ends_method: last_return == Some(instruction.next_offset()),
        })
    };
    Ok(wanted.into_iter().filter_map(call).collect())
}
