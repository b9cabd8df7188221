//! A method's loops, handlers and `finally` blocks, as far as its instructions alone show them.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::bytecode::{self, ATHROW, Instruction};
use super::finally::FinallyBlocks;

pub struct Structure {
    pub bytes: Vec<u8>,
    pub has_handlers: bool,
    /// By offset: whether it can be reached without an exception.
    normal_flow: Vec<bool>,
    finally_blocks: FinallyBlocks,
    /// From the target of each jump backwards to that jump.
    loops: Vec<RangeInclusive<i64>>,
}

/// What an exception handler does with the exception that it catches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Handling {
    Drops,
    Reads,
    /// As `finally`, `synchronized` and try-with-resources do.
    Rethrows,
}

impl Structure {
    pub fn of(bytes: Vec<u8>) -> Self {
        let normal_flow = bytecode::reachable(&bytes, 0);
        let jumps_back = |jump: Instruction| {
            let heads = jump.jump_targets().into_iter().filter(move |&head| head <= jump.offset);
            heads.map(move |head| head as i64..=jump.offset as i64).collect::<Vec<_>>()
        };
        Self {
            has_handlers: bytecode::has_handlers(&bytes),
            finally_blocks: FinallyBlocks::of(&bytes, &normal_flow),
            loops: bytecode::instructions(&bytes).flat_map(jumps_back).collect(),
            normal_flow,
            bytes,
        }
    }

    pub fn at(&self, offset: i64) -> Option<Instruction<'_>> {
        Instruction::decode(&self.bytes, offset.try_into().ok()?)
    }

    pub fn returns_at(&self, offset: i64) -> bool {
        self.at(offset).is_some_and(|instruction| instruction.is_return())
    }

    pub fn throws_at(&self, offset: i64) -> bool {
        self.at(offset).is_some_and(|instruction| instruction.opcode == ATHROW)
    }

    pub fn is_in_handler(&self, offset: i64) -> bool {
        usize::try_from(offset).is_ok_and(|offset| self.normal_flow.get(offset) == Some(&false))
    }

    pub fn has_finally(&self) -> bool {
        self.finally_blocks.exist()
    }

    /// A `goto` counts as being where it leads back to.
    pub fn is_in_finally(&self, offset: i64) -> bool {
        usize::try_from(self.loops_to(offset).unwrap_or(offset)).is_ok_and(|offset| self.finally_blocks.contain(offset))
    }

    /// Where a `goto` leads, if that is backwards.
    pub fn loops_to(&self, offset: i64) -> Option<i64> {
        let head = *self.at(offset).filter(Instruction::is_goto)?.jump_targets().first()? as i64;
        (head <= offset).then_some(head)
    }

    /// Where a conditional branch leads, if it is the last way back to the head of a loop.
    pub fn closes_loop_at(&self, offset: i64) -> Option<i64> {
        let branch = self.at(offset)?;
        let &[head] = branch.jump_targets().as_slice() else { return None };
        let mut later = bytecode::instructions(&self.bytes).skip_while(|each| each.offset <= branch.offset);
        (head <= branch.offset && !later.any(|each| each.jump_targets().contains(&head))).then_some(head as i64)
    }

    /// The places at which a loop is between two turns: its head, and the jumps back to it that skip nothing.
    ///
    /// Any other conditional branch may be the `if` that guards an `unlock`. The head alone is not enough, since it
    /// may be inside a `try` that the loop repeats.
    pub fn is_between_turns(&self, offset: i64) -> bool {
        let is_head = self.loops.iter().any(|each| *each.start() == offset);
        let leaves_finally = |head| self.is_in_finally(offset) && !self.is_in_finally(head);
        let closes = || self.has_handlers && self.closes_loop_at(offset).is_some_and(|head| !leaves_finally(head));
        let jumps_back = || self.loops_to(offset).is_some() || closes();
        is_head || self.loops.iter().any(|each| *each.end() == offset) && jumps_back()
    }

    /// How many loops are around this place.
    pub fn loop_depth(&self, offset: i64) -> usize {
        HashSet::<_>::from_iter(self.loops.iter().filter(|each| each.contains(&offset)).map(RangeInclusive::start))
            .len()
    }

    /// Whether a handler that is no clean-up starts here.
    pub fn starts_catch(&self, offset: i64) -> bool {
        let follows = |before: Instruction| before.next_offset() as i64 == offset && !before.falls_through();
        self.is_in_handler(offset)
            && self.handling(offset) != Handling::Rethrows
            && bytecode::instructions(&self.bytes).any(follows)
    }

    pub fn handling(&self, handler: i64) -> Handling {
        let Some(first) = self.at(handler) else { return Handling::Reads };
        // A handler that keeps its exception on the operand stack could do anything with it.
        let Some(slot) = first.stored_reference() else { return Handling::Rethrows };
        let reached = bytecode::reachable(&self.bytes, first.offset);
        let mut handling = Handling::Drops;
        for load in bytecode::instructions(&self.bytes).filter(|each| each.loaded_reference() == Some(slot)) {
            if reached[load.offset] && !self.normal_flow[load.offset] {
                if self.throws_at(load.next_offset() as i64) {
                    return Handling::Rethrows;
                }
                handling = Handling::Reads;
            }
        }
        handling
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_handlers_apart() {
        // return; then: astore_1, goto 0; astore_2, aload_2, areturn; astore 4, aload 4, athrow
        let code = Structure::of(vec![0xb1, 0x4c, 0xa7, 0xff, 0xfe, 0x4d, 0x2c, 0xb0, 0x3a, 4, 0x19, 4, 0xbf]);
        assert_eq!([1, 5, 8].map(|at| code.handling(at)), [Handling::Drops, Handling::Reads, Handling::Rethrows]);
        assert_eq!([-1, 0, 1].map(|at| code.is_in_handler(at)), [false, false, true]);
        assert_eq!([1, 2, 5, 8].map(|at| code.starts_catch(at)), [true, false, true, false]);
        assert_eq!([1, 2].map(|at| code.loops_to(at)), [None, Some(0)]);
    }

    #[test]
    fn a_branch_that_guards_the_rest_of_a_turn_is_not_between_turns() {
        // nop; while (true) { if (#1()) #2(); } return;
        let code = Structure::of(vec![0, 0xb8, 0, 1, 0x99, 0xff, 0xfd, 0xb8, 0, 2, 0xa7, 0xff, 0xf7, 0xb1]);
        assert_eq!(Vec::from_iter((0..14).filter(|&at| code.is_between_turns(at))), [1, 10]);
        assert_eq!([0, 7, 13].map(|at| code.loop_depth(at)), [0, 1, 0]);
    }
}
