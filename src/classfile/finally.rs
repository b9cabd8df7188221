//! Finding the `finally` blocks in a method's bytecode.
//!
//! A compiler copies each one to every way out of its `try`, and marks none of the copies. Only the copy in the
//! handler can be told by its shape, so the others are found by comparing with that one.

use super::bytecode::{self, ATHROW, GETSTATIC, INVOKEDYNAMIC, Instruction, LDC, LDC2_W};

/// For each instruction that copies have in common, in order: its offset, and whether it is in a copy.
pub struct FinallyBlocks(Vec<(usize, bool)>);

/// Copies differ in their local variables and in the jumps between them.
fn is_compared(instruction: &Instruction) -> bool {
    !instruction.uses_local() && !instruction.is_goto()
}

fn is_alike((one, other): (&Instruction, &Instruction)) -> bool {
    let names_constant = matches!(one.opcode, LDC..=LDC2_W | GETSTATIC..=INVOKEDYNAMIC);
    one.opcode == other.opcode && (!names_constant || one.constant() == other.constant())
}

impl FinallyBlocks {
    pub fn of(code: &[u8], normal_flow: &[bool]) -> Self {
        let all: Vec<_> = bytecode::instructions(code).collect();
        let compared: Vec<_> = all.iter().copied().filter(is_compared).collect();
        let mut marked: Vec<_> = compared.iter().map(|instruction| (instruction.offset, false)).collect();
        let handlers = (1..all.len()).filter(|&at| !normal_flow[all[at].offset] && !all[at - 1].falls_through());
        for block in handlers.filter_map(|at| rethrowing_body(&all[at..])).filter(|block| !block.is_empty()) {
            for (start, window) in compared.windows(block.len()).enumerate() {
                if window.iter().zip(&block).all(is_alike) {
                    marked[start..start + block.len()].iter_mut().for_each(|(_, is_in_copy)| *is_in_copy = true);
                }
            }
        }
        Self(marked)
    }

    pub fn contain(&self, offset: usize) -> bool {
        self.0.get(self.0.partition_point(|&(at, _)| at < offset)).is_some_and(|&(_, is_in_copy)| is_in_copy)
    }
}

/// What a handler does between storing its exception and throwing it again.
fn rethrowing_body<'a>(handler: &[Instruction<'a>]) -> Option<Vec<Instruction<'a>>> {
    let slot = handler.first()?.stored_reference()?;
    let end =
        handler.windows(2).position(|pair| pair[0].loaded_reference() == Some(slot) && pair[1].opcode == ATHROW)?;
    Some(handler[..end].iter().copied().filter(is_compared).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_copy_on_the_normal_way_out() {
        // try { #1(); } finally { #2(); } #3();
        let code = [0xb8, 0, 1, 0xb8, 0, 2, 0xa7, 0, 9, 0x4b, 0xb8, 0, 2, 0x2a, 0xbf, 0xb8, 0, 3, 0xb1];
        let blocks = FinallyBlocks::of(&code, &bytecode::reachable(&code, 0));
        assert_eq!([0, 3, 10, 15].map(|offset| blocks.contain(offset)), [false, true, true, false]);
    }
}
