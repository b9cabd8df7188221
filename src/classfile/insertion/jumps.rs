//! Copies a method's own instructions, and points its branches and switches at their moved targets.

use std::collections::HashSet;

use super::emitter::Emitter;
use crate::classfile::Refusal;
use crate::classfile::bytecode::*;
use crate::classfile::relocator::Positions;

/// Widening a branch lengthens others, so those that are nearly too long are widened with it.
const NEARLY_TOO_FAR: u32 = 30_000;

#[derive(Default)]
pub struct Jumps {
    /// The old offsets of the branches that need four bytes for their distance.
    widened: HashSet<usize>,
    distances: Vec<Distance>,
}

/// An operand that is written once all code has its place.
struct Distance {
    old_origin: usize,
    origin: usize,
    operand: usize,
    is_wide: bool,
    old_distance: i32,
}

impl Jumps {
    /// The emitter's state is that after the instruction.
    pub fn copy(&mut self, code: &mut Emitter, instruction: &Instruction) {
        let (opcode, operands, mut origin) = (instruction.opcode, instruction.operands(), code.code.len());
        let mut distance = |origin, operand, is_wide, old_distance| {
            self.distances.push(Distance { old_origin: instruction.offset, origin, operand, is_wide, old_distance });
        };
        match (opcode, operands) {
            (IFEQ..=GOTO | IFNULL | IFNONNULL, &[high, low]) => {
                let is_wide = self.widened.contains(&instruction.offset);
                let around = (is_wide && opcode != GOTO).then(|| code.jump(opposite(opcode)));
                origin = code.code.len();
                distance(origin, origin + 1, is_wide, i16::from_be_bytes([high, low]).into());
                code.op(if is_wide { GOTO_W } else { opcode });
                code.code.resize(code.code.len() + if is_wide { 4 } else { 2 }, 0);
                if around.is_some() {
                    code.land(around, None);
                }
            }
            (GOTO_W | TABLESWITCH | LOOKUPSWITCH, _) => {
                code.op(opcode);
                if opcode != GOTO_W {
                    code.code.resize(code.code.len().next_multiple_of(4), 0);
                }
                let words = operands[operands.len() % 4..].as_chunks().0;
                for (index, &word) in words.iter().enumerate() {
                    // After the default come two bounds and the jumps, or a count and pairs of a key and a jump.
                    if index == 0 || (index >= 3 && (opcode == TABLESWITCH || index % 2 == 1)) {
                        distance(origin, code.code.len(), true, i32::from_be_bytes(word));
                    }
                    code.code.extend_from_slice(&word);
                }
            }
            _ => {
                code.op(opcode);
                code.code.extend_from_slice(operands);
            }
        }
    }

    /// Writes the distances. If one does not fit, it returns false, and the next copy will have wider branches.
    pub fn resolve(&mut self, code: &mut [u8], positions: &Positions) -> Result<bool, Refusal> {
        let mut all_fit = true;
        for Distance { old_origin, origin, operand, is_wide, old_distance } in self.distances.drain(..) {
            let target = old_origin.checked_add_signed(old_distance as isize).and_then(|old| positions.start(old));
            let distance = i32::from(target.ok_or(Refusal::OddShape)?) - origin as i32;
            match i16::try_from(distance) {
                _ if is_wide => code[operand..operand + 4].copy_from_slice(&distance.to_be_bytes()),
                Ok(narrow) => code[operand..operand + 2].copy_from_slice(&narrow.to_be_bytes()),
                Err(_) => all_fit = false,
            }
            if distance.unsigned_abs() > NEARLY_TOO_FAR {
                self.widened.insert(old_origin);
            }
        }
        Ok(all_fit)
    }
}

fn opposite(branch: u8) -> u8 {
    let first = if branch >= IFNULL { IFNULL } else { IFEQ };
    first + ((branch - first) ^ 1)
}
