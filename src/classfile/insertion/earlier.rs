//! Finds the hooks that code has already, because another tool has saved a patched class and is putting it back.

use std::ops::Range;

use crate::classfile::ConstantPool;
use crate::classfile::analysis::Flow;
use crate::classfile::bytecode::{IFNULL, Instruction, LDC2_W, NOP, instructions};

fn calls(instruction: &Instruction, hook_class: &str, prefix: &str, pool: &ConstantPool) -> bool {
    let callee = instruction.pool_index().and_then(|index| pool.member(index));
    callee.is_some_and(|callee| callee.class == hook_class.as_bytes() && callee.name.starts_with(prefix.as_bytes()))
}

pub fn sites_in(code: &[u8], hook_class: &str, pool: &ConstantPool) -> Vec<i64> {
    let pairs = instructions(code).zip(instructions(code).skip(1));
    let loads = pairs.filter(|(load, next)| load.opcode == LDC2_W && calls(next, hook_class, "site", pool));
    loads.filter_map(|(load, _)| pool.long(load.constant()?)).collect()
}

/// The parts of a method's code that are not its own.
#[derive(Default)]
pub struct Earlier {
    /// The first instruction after the prologue.
    pub own_start: usize,
    /// The instructions that run only after a hook has answered.
    answered: Vec<Range<usize>>,
}

impl Earlier {
    pub fn of(flow: &Flow, hook_class: &str) -> Self {
        let code = &flow.instructions;
        let tests = (2..code.len())
            .filter(|&index| code[index].opcode == IFNULL && calls(&code[index - 2], hook_class, "call", flow.pool));
        let answered = Vec::from_iter(tests.filter_map(|test| Some(test..*flow.targets(test).ok()?.first()?)));
        let prologue_end =
            answered.first().map(|first| first.end + 1).filter(|&end| is_prologue(flow, hook_class, end));
        Self { own_start: prologue_end.unwrap_or(0), answered }
    }

    pub fn is_answer(&self, index: usize) -> bool {
        self.answered.iter().any(|range| range.contains(&index))
    }
}

/// Whether the code up to `end` is one hook that returns or goes on, and that the rest never goes back to.
fn is_prologue(flow: &Flow, hook_class: &str, end: usize) -> bool {
    let Some(head) = flow.instructions.get(..end).filter(|_| end < flow.instructions.len()) else { return false };
    let second = head.iter().filter(|instruction| instruction.opcode != NOP).nth(1);
    let stays_on_its_side = |index: usize| {
        flow.targets(index).is_ok_and(|targets| targets.iter().all(|&target| (target < end) == (index < end)))
    };
    second.is_some_and(|second| calls(second, hook_class, "site", flow.pool))
        && head.iter().any(Instruction::is_return)
        && flow.catches.iter().all(|catch| catch.covered.start.min(catch.handler) >= end)
        && (0..flow.instructions.len()).all(stays_on_its_side)
}
