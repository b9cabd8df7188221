//! Opcodes, and a walk over a method's instructions (JVMS 6).

use std::iter;

use super::reader::Reader;

pub const NOP: u8 = 0x00;
pub const ACONST_NULL: u8 = 0x01;
pub const ICONST_0: u8 = 0x03;
pub const LCONST_0: u8 = 0x09;
pub const BIPUSH: u8 = 0x10;
pub const SIPUSH: u8 = 0x11;
pub const LDC: u8 = 0x12;
pub const LDC_W: u8 = 0x13;
pub const LDC2_W: u8 = 0x14;
pub const ILOAD: u8 = 0x15;
pub const ALOAD: u8 = 0x19;
pub const ILOAD_0: u8 = 0x1a;
pub const ALOAD_0: u8 = 0x2a;
pub const ALOAD_3: u8 = 0x2d;
pub const IALOAD: u8 = 0x2e;
pub const ISTORE: u8 = 0x36;
pub const ASTORE: u8 = 0x3a;
pub const ISTORE_0: u8 = 0x3b;
pub const ASTORE_0: u8 = 0x4b;
pub const ASTORE_3: u8 = 0x4e;
pub const IASTORE: u8 = 0x4f;
pub const POP: u8 = 0x57;
pub const POP2: u8 = 0x58;
pub const DUP: u8 = 0x59;
pub const DUP2: u8 = 0x5c;
pub const LADD: u8 = 0x61;
pub const LSHL: u8 = 0x79;
pub const IINC: u8 = 0x84;
pub const I2L: u8 = 0x85;
pub const LCMP: u8 = 0x94;
pub const FCMPL: u8 = 0x95;
pub const FCMPG: u8 = 0x96;
pub const DCMPL: u8 = 0x97;
pub const DCMPG: u8 = 0x98;
pub const IFEQ: u8 = 0x99;
pub const IFNE: u8 = 0x9a;
pub const IFLT: u8 = 0x9b;
pub const IFGE: u8 = 0x9c;
pub const IFGT: u8 = 0x9d;
pub const IFLE: u8 = 0x9e;
pub const IF_ICMPEQ: u8 = 0x9f;
pub const IF_ICMPNE: u8 = 0xa0;
pub const IF_ACMPEQ: u8 = 0xa5;
pub const IF_ACMPNE: u8 = 0xa6;
pub const GOTO: u8 = 0xa7;
pub const JSR: u8 = 0xa8;
pub const RET: u8 = 0xa9;
pub const TABLESWITCH: u8 = 0xaa;
pub const LOOKUPSWITCH: u8 = 0xab;
pub const IRETURN: u8 = 0xac;
pub const RETURN: u8 = 0xb1;
pub const GETSTATIC: u8 = 0xb2;
pub const PUTSTATIC: u8 = 0xb3;
pub const GETFIELD: u8 = 0xb4;
pub const PUTFIELD: u8 = 0xb5;
pub const INVOKEVIRTUAL: u8 = 0xb6;
pub const INVOKESPECIAL: u8 = 0xb7;
pub const INVOKESTATIC: u8 = 0xb8;
pub const INVOKEINTERFACE: u8 = 0xb9;
pub const INVOKEDYNAMIC: u8 = 0xba;
pub const NEW: u8 = 0xbb;
pub const NEWARRAY: u8 = 0xbc;
pub const ANEWARRAY: u8 = 0xbd;
pub const ARRAYLENGTH: u8 = 0xbe;
pub const ATHROW: u8 = 0xbf;
pub const CHECKCAST: u8 = 0xc0;
pub const INSTANCEOF: u8 = 0xc1;
pub const WIDE: u8 = 0xc4;
pub const MULTIANEWARRAY: u8 = 0xc5;
pub const IFNULL: u8 = 0xc6;
pub const IFNONNULL: u8 = 0xc7;
pub const GOTO_W: u8 = 0xc8;
pub const JSR_W: u8 = 0xc9;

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
        self.slot(ALOAD, ALOAD_0)
    }

    /// The local variable that an `astore` writes.
    pub fn stored_reference(&self) -> Option<u16> {
        self.slot(ASTORE, ASTORE_0)
    }

    fn slot(&self, general: u8, first_short: u8) -> Option<u16> {
        match (self.opcode, self.operands) {
            (WIDE, &[opcode, high, low]) if opcode == general => Some(u16::from_be_bytes([high, low])),
            (opcode, &[slot]) if opcode == general => Some(slot.into()),
            (opcode, _) => opcode.checked_sub(first_short).filter(|&slot| slot < 4).map(u16::from),
        }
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
