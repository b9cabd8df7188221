//! The calls at which a late call can be ended: at a method's entry, and between the turns of its loops.
//!
//! Each passes a number, by which a thread counts its visits there. Two that share one are only asked less often.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::constants::Helper;
use super::emitter::Emitter;
use crate::classfile::Structure;
use crate::classfile::analysis::Flow;
use crate::classfile::bytecode::{BIPUSH, INVOKESTATIC};

/// As in the hook's `TimedCall`: so many numbers are for loops, and as many again for entries.
const NUMBERS: u8 = 64;

pub struct Checkpoints {
    structure: Structure,
    method_hash: u64,
}

impl Checkpoints {
    pub fn of(flow: &Flow) -> Self {
        let mut hasher = DefaultHasher::new();
        (flow.file.name, flow.method.name, flow.method.descriptor).hash(&mut hasher);
        Self { structure: Structure::of(flow.code.bytecode.to_vec()), method_hash: hasher.finish() }
    }

    pub fn at_entry(&self, code: &mut Emitter) {
        emit(code, NUMBERS + self.number(0));
    }

    pub fn before(&self, code: &mut Emitter, offset: usize) {
        if self.structure.is_between_turns(offset as i64) {
            emit(code, self.number(offset));
        }
    }

    fn number(&self, offset: usize) -> u8 {
        self.method_hash.wrapping_add(offset as u64) as u8 % NUMBERS
    }
}

/// Always with the same opcodes, so that the copies of a `finally` block stay alike.
fn emit(code: &mut Emitter, number: u8) {
    code.code.extend([BIPUSH, number]);
    code.invoke(INVOKESTATIC, Helper::Checkpoint);
    code.max_stack = code.max_stack.max(code.state.stack.len() + 1);
}
