//! Writes instructions and frames for a method that exists already.
//!
//! Unlike the assembler it does not follow the stack. Its user keeps `state`, and names what lies above that.

use super::constants::{Constants, Helper};
use crate::classfile::Refusal;
use crate::classfile::analysis::stack_map::{self, Frame, MOST_SLOTS};
use crate::classfile::analysis::{ClassName, State, Type, Variable};
use crate::classfile::bytecode::*;

/// A branch whose target is yet to come.
#[must_use]
pub struct Jump(usize);

pub struct Emitter<'a, 'c, 'p> {
    pub constants: &'c mut Constants<'p>,
    pub code: Vec<u8>,
    pub state: State<'a>,
    /// Frames for an object with strict fields must list those that are unset, which nothing here follows.
    pub has_strict_fields: bool,
    /// The old verifier loads classes to merge a slot's types, so for it no two hooks share a slot.
    pub reuses_slots: bool,
    pub max_stack: usize,
    pub max_locals: usize,
    frames: Vec<Frame<'a>>,
    slots_in_frames: usize,
    /// The first limit that was passed. It shows in `check`, so that emitting cannot fail.
    refusal: Option<Refusal>,
}

impl<'a, 'c, 'p> Emitter<'a, 'c, 'p> {
    pub fn new(constants: &'c mut Constants<'p>, state: State<'a>) -> Self {
        Self {
            constants,
            code: Vec::with_capacity(128),
            has_strict_fields: false,
            reuses_slots: true,
            max_stack: 0,
            max_locals: state.locals.len(),
            state,
            frames: Vec::new(),
            slots_in_frames: 0,
            refusal: None,
        }
    }

    pub fn check(&self) -> Result<(), Refusal> {
        let is_too_large = self.code.len().max(self.max_stack).max(self.max_locals) > u16::MAX.into();
        self.refusal.or(is_too_large.then_some(Refusal::TooLarge)).map_or(Ok(()), Err)
    }

    fn refuse(&mut self, refusal: Refusal) {
        self.refusal.get_or_insert(refusal);
    }

    pub fn op(&mut self, opcode: u8) {
        self.code.push(opcode);
    }

    pub fn with_constant(&mut self, opcode: u8, constant: impl FnOnce(&mut Constants) -> Result<u16, Refusal>) {
        let index = constant(self.constants).inspect_err(|&refusal| self.refuse(refusal));
        let [high, low] = index.unwrap_or_default().to_be_bytes();
        self.code.extend_from_slice(&[opcode, high, low]);
    }

    pub fn invoke(&mut self, opcode: u8, helper: Helper) {
        self.with_constant(opcode, |constants| constants.helper(helper));
    }

    pub fn with_class(&mut self, opcode: u8, class: ClassName) {
        self.with_constant(opcode, |constants| constants.class(class));
    }

    pub fn int(&mut self, value: usize) {
        match i16::try_from(value).map(i16::to_be_bytes) {
            Ok([0, low @ 0..=5]) => self.op(ICONST_0 + low),
            Ok([0, low @ 0..128]) => self.code.extend([BIPUSH, low]),
            Ok([high, low]) => self.code.extend([SIPUSH, high, low]),
            Err(_) => self.refuse(Refusal::TooLarge),
        }
    }

    /// Zero or null, if no slot holds it.
    pub fn load(&mut self, variable: Variable) {
        let zeros = [ICONST_0, LCONST_0, FCONST_0, DCONST_0, ACONST_NULL];
        match variable.slot {
            Some(slot) => self.access([ILOAD, ILOAD_0], slot, variable.declared),
            None => self.op(zeros[usize::from(variable.declared.opcode_shift())]),
        }
    }

    pub fn store(&mut self, slot: usize, value: Type) {
        self.access([ISTORE, ISTORE_0], slot, value);
    }

    /// Pops a value into a slot above the present locals.
    pub fn save(&mut self, declared: Type<'a>) -> Variable<'a> {
        if !self.reuses_slots {
            self.state.locals.resize(self.max_locals, Type::Top);
        }
        let slot = self.state.locals.len();
        self.state.locals.push(declared);
        self.state.locals.resize(slot + declared.slots(), Type::Top);
        self.max_locals = self.max_locals.max(self.state.locals.len());
        self.store(slot, declared);
        Variable { slot: Some(slot), declared }
    }

    /// Uses the one-byte forms where it can, because the JIT decides what to inline by size.
    fn access(&mut self, [general, short]: [u8; 2], slot: usize, value: Type) {
        let shift = value.opcode_shift();
        match (slot as u16).to_be_bytes() {
            [0, low @ 0..4] => self.op(short + 4 * shift + low),
            [0, low] => self.code.extend_from_slice(&[general + shift, low]),
            [high, low] => self.code.extend_from_slice(&[WIDE, general + shift, high, low]),
        }
    }

    pub fn jump(&mut self, opcode: u8) -> Jump {
        self.code.extend_from_slice(&[opcode, 0, 0]);
        Jump(self.code.len() - 3)
    }

    /// Makes the jumps lead here, where `top` lies on the state's stack.
    pub fn land(&mut self, jumps: impl IntoIterator<Item = Jump>, top: Option<Type<'a>>) {
        for Jump(start) in jumps {
            match i16::try_from(self.code.len() - start) {
                Ok(distance) => self.code[start + 1..start + 3].copy_from_slice(&distance.to_be_bytes()),
                Err(_) => self.refuse(Refusal::TooLarge),
            }
        }
        if self.has_strict_fields && self.state.locals.contains(&Type::UninitializedThis) {
            self.refuse(Refusal::OddShape);
        }
        self.frame(top, None);
    }

    /// Of two frames at one offset the later stays, as the earlier one's state flows into it.
    pub fn frame(&mut self, top: Option<Type<'a>>, unset_fields: Option<&'a [u8]>) {
        self.slots_in_frames += self.state.locals.len() + self.state.stack.len();
        if self.slots_in_frames > MOST_SLOTS {
            return self.refuse(Refusal::TooComplex);
        }
        let (offset, mut state) = (self.code.len(), self.state.clone());
        top.into_iter().for_each(|top| state.push(top));
        self.frames.pop_if(|frame| frame.offset == offset);
        self.frames.push(Frame { offset, state, unset_fields });
    }

    /// Puts `nop`s in front, until the length is a multiple of 4.
    pub fn align(&mut self) {
        let padding = self.code.len().next_multiple_of(4) - self.code.len();
        self.code.splice(..0, vec![NOP; padding]);
        self.frames.iter_mut().for_each(|frame| frame.offset += padding);
    }

    /// `moved` gives the new offset of a `new`.
    pub fn stack_map(&mut self, entry: &State<'a>, moved: impl Fn(u16) -> u16) -> Result<Vec<u8>, Refusal> {
        self.check()?;
        stack_map::write(&self.frames, entry, |name| self.constants.class(name), moved)
    }
}
