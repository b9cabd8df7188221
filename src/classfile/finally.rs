//! Finding the `finally` blocks in a method's bytecode.
//!
//! A compiler copies each one to every way out of its `try`, and marks none of the copies. Only the copy in the
//! handler can be told by its shape, so the others are found by comparing with that one.

use super::bytecode::{self, ATHROW, GETSTATIC, INVOKEDYNAMIC, INVOKEVIRTUAL, Instruction, LDC, LDC2_W};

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
    pub fn of<'a>(code: &'a [u8], normal_flow: &[bool]) -> Self {
        let all: Vec<_> = bytecode::instructions(code).collect();
        let compared: Vec<_> = all.iter().copied().filter(is_compared).collect();
        let mut marked: Vec<_> = compared.iter().map(|instruction| (instruction.offset, false)).collect();
        let handlers = (1..all.len()).filter(|&at| !normal_flow[all[at].offset] && !all[at - 1].falls_through());
        let bodies = handlers.filter_map(|at| rethrowing_body(&all[at..], normal_flow));
        let compared_in = |body: &[Instruction<'a>]| Vec::from_iter(body.iter().copied().filter(is_compared));
        let blocks = bodies.flat_map(|body| [Some(body), without_suppressing(body)]).flatten().map(compared_in);
        for block in blocks.filter(|block| !block.is_empty()) {
            for (start, window) in compared.windows(block.len()).enumerate() {
                if window.iter().zip(&block).all(is_alike) {
                    marked[start..start + block.len()].iter_mut().for_each(|(_, is_in_copy)| *is_in_copy = true);
                }
            }
        }
        Self(marked)
    }

    pub fn exist(&self) -> bool {
        self.0.iter().any(|&(_, is_in_copy)| is_in_copy)
    }

    pub fn contain(&self, offset: usize) -> bool {
        self.0.get(self.0.partition_point(|&(at, _)| at < offset)).is_some_and(|&(_, is_in_copy)| is_in_copy)
    }
}

/// What a handler does between storing its exception and throwing it again.
fn rethrowing_body<'h, 'a>(handler: &'h [Instruction<'a>], normal_flow: &[bool]) -> Option<&'h [Instruction<'a>]> {
    let slot = handler.first()?.stored_reference()?;
    let is_own = |each: &Instruction| !normal_flow[each.offset] && each.stored_reference() != Some(slot);
    let mut pairs = handler[1..].windows(2).take_while(|pair| is_own(&pair[0]));
    let end = pairs.position(|pair| pair[0].loaded_reference() == Some(slot) && pair[1].opcode == ATHROW)?;
    Some(&handler[1..=end])
}

/// Only the handler's copy of a try-with-resources goes on to call `addSuppressed`.
fn without_suppressing<'h, 'a>(body: &'h [Instruction<'a>]) -> Option<&'h [Instruction<'a>]> {
    let (closing, [store, primary, load, call]) = body.split_last_chunk()?;
    let passes_caught = load.loaded_reference().is_some_and(|slot| store.stored_reference() == Some(slot));
    (passes_caught && primary.loaded_reference().is_some() && call.opcode == INVOKEVIRTUAL).then_some(closing)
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

    #[test]
    fn a_catch_block_does_not_reach_to_the_next_that_rethrows() {
        // try { #1(); } catch (A e) { #2(); } catch (B e) { #3(); throw e; }
        let code = [0xb8, 0, 1, 0xb1, 0x4b, 0xb8, 0, 2, 0xb1, 0x4b, 0xb8, 0, 3, 0x2a, 0xbf];
        let blocks = FinallyBlocks::of(&code, &bytecode::reachable(&code, 0));
        assert_eq!([0, 5, 10].map(|offset| blocks.contain(offset)), [false, false, true]);
    }
}
