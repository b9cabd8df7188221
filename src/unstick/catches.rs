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

/// JVMTI has no exception tables, so it comes from the class file, with the code that it is for.
#[derive(Default)]
pub struct Handlers {
    original: Vec<u8>,
    table: Vec<Handler>,
}

impl Handlers {
    pub fn of(member: &Member) -> Self {
        let (name, descriptor) = (&member.method.name, member.method.descriptor.to_string());
        member.owner.class_file().map_or_else(Self::default, |file| Self {
            original: file.bytecode(name, &descriptor).to_vec(),
            table: file.handlers(name, &descriptor),
        })
    }

    /// The length of any prologue in front of the original code, if that still is the code that runs.
    fn shift_in(&self, code: &Code) -> Option<usize> {
        let shift = code.structure.bytes.len().checked_sub(self.original.len())?;
        let running =
            instructions(&code.structure.bytes).filter_map(|each| Some((each.offset.checked_sub(shift)?, each.opcode)));
        let original = instructions(&self.original).map(|each| (each.offset, each.opcode));
        (!self.original.is_empty() && running.eq(original)).then_some(shift)
    }
}

impl Catches {
    /// `code` is what the stuck call runs.
    pub fn of(handlers: &Handlers, code: &Code) -> Self {
        let has_handlers = code.structure.has_handlers;
        let shift = (has_handlers && code.home != Home::Delicate).then(|| handlers.shift_in(code)).flatten();
        let Some(shift) = shift else {
            return Self { skipped: Vec::new(), has_clean_up: has_handlers };
        };
        let offset = |row: &Handler| i64::from(row.handler) + shift as i64;
        let (catches, clean_up): (Vec<_>, Vec<_>) = handlers
            .table
            .iter()
            .partition(|row| row.catch_type.is_some() && code.structure.handling(offset(row)) != Handling::Rethrows);
        Self { skipped: catches.into_iter().map(offset).collect(), has_clean_up: !clean_up.is_empty() }
    }

    pub fn skips(&self, handler: i64) -> bool {
        self.skipped.contains(&handler)
    }
}
