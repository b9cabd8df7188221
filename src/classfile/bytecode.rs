//! Opcodes, and a walk over a method's instructions (JVMS 6).

use std::iter;

pub use super::opcodes::*;
use super::reader::Reader;

/// A load, a store or an increment, with the opcode of its two-byte form.
pub(super) struct LocalAccess {
    pub opcode: u8,
    pub slot: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Instruction<'a> {
    pub offset: usize,
    pub opcode: u8,
    /// Every byte after the opcode, a switch's padding included.
    operands: &'a [u8],
}

impl<'a> Instruction<'a> {
    pub fn decode(code: &'a [u8], offset: usize) -> Option<Self> {
        let (&opcode, rest) = code.get(offset..)?.split_first()?;
        let length = match opcode {
            BIPUSH | LDC | ILOAD..=ALOAD | ISTORE..=ASTORE | RET | NEWARRAY => 1,
            SIPUSH | LDC_W | LDC2_W | IINC | IFEQ..=JSR | GETSTATIC..=INVOKESTATIC => 2,
            NEW | ANEWARRAY | CHECKCAST | INSTANCEOF | IFNULL | IFNONNULL => 2,
            MULTIANEWARRAY => 3,
            INVOKEINTERFACE | INVOKEDYNAMIC | GOTO_W | JSR_W => 4,
            WIDE if rest.first() == Some(&IINC) => 5,
            WIDE => 3,
            TABLESWITCH | LOOKUPSWITCH => Switch::decode(opcode, offset, rest)?.length,
            _ if opcode > JSR_W => return None,
            _ => 0,
        };
        Some(Self { offset, opcode, operands: rest.get(..length)? })
    }

    pub fn next_offset(&self) -> usize {
        self.offset + 1 + self.operands.len()
    }

    /// The constant that an invoke instruction names.
    pub fn pool_index(&self) -> Option<u16> {
        match self.opcode {
            INVOKEVIRTUAL..=INVOKEDYNAMIC => self.operands.first_chunk().copied().map(u16::from_be_bytes),
            _ => None,
        }
    }

    pub(super) fn operands(&self) -> &'a [u8] {
        self.operands
    }

    /// The pool index that it starts with, for an instruction that has one.
    pub(super) fn constant(&self) -> Option<u16> {
        match *self.operands {
            [index] => Some(index.into()),
            [high, low, ..] => Some(u16::from_be_bytes([high, low])),
            [] => None,
        }
    }

    /// Where a branch or a switch can lead, a switch's default first.
    pub fn jump_targets(&self) -> Vec<usize> {
        let distances = match (self.opcode, self.operands) {
            (IFEQ..=JSR | IFNULL | IFNONNULL, &[high, low]) => vec![i16::from_be_bytes([high, low]).into()],
            (GOTO_W | JSR_W, operands) => Reader::new(operands).i32().into_iter().collect(),
            (TABLESWITCH | LOOKUPSWITCH, operands) => {
                Switch::decode(self.opcode, self.offset, operands).iter().flat_map(Switch::distances).collect()
            }
            _ => Vec::new(),
        };
        distances.into_iter().filter_map(|distance| self.offset.checked_add_signed(distance as isize)).collect()
    }

    /// Whether the next instruction can follow. It can after `jsr`, once the subroutine returns.
    pub fn falls_through(&self) -> bool {
        match self.opcode {
            GOTO | GOTO_W | RET | TABLESWITCH | LOOKUPSWITCH | ATHROW => false,
            WIDE => self.operands.first() != Some(&RET),
            _ => !self.is_return(),
        }
    }

    pub fn is_return(&self) -> bool {
        matches!(self.opcode, IRETURN..=RETURN)
    }

    /// Whether it loads, stores or increments a local variable.
    pub fn uses_local(&self) -> bool {
        matches!(self.opcode, ILOAD..=ALOAD_3 | ISTORE..=ASTORE_3 | IINC | WIDE)
    }

    pub fn is_goto(&self) -> bool {
        matches!(self.opcode, GOTO | GOTO_W)
    }

    /// The local variable that an `aload` reads.
    pub fn loaded_reference(&self) -> Option<u16> {
        self.local().filter(|local| local.opcode == ALOAD).map(|local| local.slot)
    }

    /// The local variable that an `astore` writes.
    pub fn stored_reference(&self) -> Option<u16> {
        self.local().filter(|local| local.opcode == ASTORE).map(|local| local.slot)
    }

    pub(super) fn local(&self) -> Option<LocalAccess> {
        let short = |general: u8, first: u8| (general + (self.opcode - first) / 4, u16::from(self.opcode - first) % 4);
        let (opcode, slot) = match (self.opcode, self.operands) {
            (WIDE, &[opcode, high, low, ..]) => (opcode, u16::from_be_bytes([high, low])),
            (ILOAD..=ALOAD | ISTORE..=ASTORE | IINC, &[slot, ..]) => (self.opcode, slot.into()),
            (ILOAD_0..=ALOAD_3, _) => short(ILOAD, ILOAD_0),
            (ISTORE_0..=ASTORE_3, _) => short(ISTORE, ISTORE_0),
            _ => return None,
        };
        Some(LocalAccess { opcode, slot })
    }
}

/// The operands of either switch. Each case ends with its jump.
struct Switch<'a> {
    default: i32,
    cases: &'a [u8],
    case_length: usize,
    length: usize,
}

impl<'a> Switch<'a> {
    fn decode(opcode: u8, offset: usize, operands: &'a [u8]) -> Option<Self> {
        let mut reader = Reader::new(operands);
        reader.take(3 - offset % 4).ok()?;
        let default = reader.i32().ok()?;
        let (count, case_length) = if opcode == TABLESWITCH {
            let (low, high) = (reader.i32().ok()?, reader.i32().ok()?);
            (i64::from(high) - i64::from(low) + 1, 4)
        } else {
            (reader.i32().ok()?.into(), 8)
        };
        let cases = reader.take(usize::try_from(count).ok()?.checked_mul(case_length)?).ok()?;
        Some(Self { default, cases, case_length, length: reader.position() })
    }

    fn distances(&self) -> impl Iterator<Item = i32> {
        let jumps = self.cases.chunks_exact(self.case_length).filter_map(|case| case.last_chunk().copied());
        iter::once(self.default).chain(jumps.map(i32::from_be_bytes))
    }
}

/// The instructions in order, up to the end of the code or the first damaged one.
pub fn instructions(code: &[u8]) -> impl Iterator<Item = Instruction<'_>> {
    iter::successors(Instruction::decode(code, 0), |previous| Instruction::decode(code, previous.next_offset()))
}

/// For each offset, whether an instruction starts there that `start` leads to without an exception.
pub fn reachable(code: &[u8], start: usize) -> Vec<bool> {
    let mut reached = vec![false; code.len()];
    let mut pending = vec![start];
    while let Some(offset) = pending.pop() {
        if let Some(instruction) = Instruction::decode(code, offset).filter(|_| !reached[offset]) {
            reached[offset] = true;
            pending.extend(instruction.jump_targets());
            pending.extend(instruction.falls_through().then(|| instruction.next_offset()));
        }
    }
    reached
}

/// Whether normal flow misses some instruction. JVMTI gives no exception table, so this is how a handler shows.
pub fn has_handlers(code: &[u8]) -> bool {
    let reached = reachable(code, 0);
    instructions(code).any(|instruction| !reached[instruction.offset])
}
