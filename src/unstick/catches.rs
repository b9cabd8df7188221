//! The stuck method's own handlers. As with a `return` statement, its clean-up must run and its catch blocks must not.

use crate::check::Member;
use crate::classfile::Handler;
use crate::classfile::Handling;
use crate::classfile::bytecode::instructions;
use crate::stack::{Code, Home};

pub struct Catches {
    /// The offsets of the handlers that are known to be plain catch blocks. Any other handler is run.
    skipped: Vec<i64>,
    pub has_clean_up: bool,
}

impl Catches {
    pub fn of(member: &Member, code: &Code) -> Self {
        let has_handlers = code.structure.has_handlers;
        let table = (has_handlers && code.home != Home::Delicate).then(|| exception_table(member, code)).flatten();
        let Some((shift, table)) = table else {
            return Self { skipped: Vec::new(), has_clean_up: has_handlers };
        };
        let offset = |row: &Handler| i64::from(row.handler) + shift as i64;
        let (catches, clean_up): (Vec<_>, Vec<_>) = table
            .iter()
            .partition(|row| row.catch_type.is_some() && code.structure.handling(offset(row)) != Handling::Rethrows);
        Self { skipped: catches.into_iter().map(offset).collect(), has_clean_up: !clean_up.is_empty() }
    }

    pub fn skips(&self, handler: i64) -> bool {
        self.skipped.contains(&handler)
    }
}

/// JVMTI has no exception tables, so it comes from the class file, if that still is the code that runs. The number is
/// the length of any prologue in front of that code.
fn exception_table(member: &Member, code: &Code) -> Option<(usize, Vec<Handler>)> {
    let file = member.owner.class_file()?;
    let (name, descriptor) = (&member.method.name, member.method.descriptor.to_string());
    let original = file.bytecode(name, &descriptor);
    let shift = code.structure.bytes.len().checked_sub(original.len())?;
    let running =
        instructions(&code.structure.bytes).filter_map(|each| Some((each.offset.checked_sub(shift)?, each.opcode)));
    let is_same = !original.is_empty() && running.eq(instructions(original).map(|each| (each.offset, each.opcode)));
    is_same.then(|| (shift, file.handlers(name, &descriptor)))
}
