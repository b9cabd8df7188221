//! The hooks at a method's returns and around all of its code, and the copies of its arguments that they pass.

use super::constants::Helper;
use super::emitter::Emitter;
use crate::classfile::Refusal;
use crate::classfile::analysis::{Flow, State, Type, Variable};
use crate::classfile::bytecode::*;

/// `this` and the arguments, in slots that keep them throughout the method.
#[derive(Default)]
pub struct Kept<'a> {
    arguments: Vec<Variable<'a>>,
    /// The slot of each one that had to be copied.
    pub copies: Vec<Option<usize>>,
    /// What the copies add to the locals of every frame.
    pub added_locals: Vec<Type<'a>>,
}

impl<'a> Kept<'a> {
    /// Copies those that the method's own code, from `start` on, overwrites or drops from a frame.
    pub fn copy(code: &mut Emitter<'a, '_, '_>, flow: &Flow<'a>, start: usize) -> Self {
        let mut is_written = vec![false; flow.entry.locals.len() + 1];
        for LocalAccess { opcode, slot } in flow.instructions[start..].iter().filter_map(Instruction::local) {
            let slots = match opcode {
                ISTORE..ASTORE => Type::NUMBERS[usize::from(opcode - ISTORE)].slots(),
                ASTORE | IINC => 1,
                _ => 0,
            };
            is_written.iter_mut().skip(slot.into()).take(slots).for_each(|it| *it = true);
        }
        let mut kept = Self::default();
        for argument @ Variable { slot, declared } in flow.arguments() {
            let is_lost = slot.is_some_and(|slot| {
                is_written[slot..slot + declared.slots()].contains(&true)
                    || flow.frames.iter().flatten().any(|frame| frame.state.locals[slot] != declared)
            });
            let copy = is_lost.then(|| {
                code.load(argument);
                code.save(declared)
            });
            kept.arguments.push(copy.unwrap_or(argument));
            kept.copies.push(copy.and_then(|copy| copy.slot));
        }
        kept.added_locals = code.state.locals[flow.entry.locals.len()..].to_vec();
        kept
    }

    /// Goes before a return instruction, and leaves the stack as it was.
    pub fn on_return(&self, code: &mut Emitter<'a, '_, '_>, flow: &Flow<'a>, site: i64) -> Result<(), Refusal> {
        let Some(returns) = flow.signature.returns else {
            code.ask(site, Helper::Call, &self.arguments);
            code.op(POP);
            return Ok(());
        };
        let own_locals = code.state.locals.len();
        let value = code.state.pop_value().filter(|value| value.holds(returns)).ok_or(Refusal::OddShape)?;
        let result = code.save(value);
        code.ask(site, Helper::Call, &[&self.arguments[..], &[result]].concat());
        code.if_answered(|code| code.return_answer(Some(returns)));
        code.load(result);
        code.state.push(value);
        code.state.locals.truncate(own_locals);
        Ok(())
    }

    /// The handler, which goes after all other code.
    pub fn on_throw(&self, code: &mut Emitter<'a, '_, '_>, flow: &Flow<'a>, site: i64) {
        let mut locals = vec![Type::Top; flow.entry.locals.len() + self.added_locals.len()];
        for argument in &self.arguments {
            argument.slot.into_iter().for_each(|slot| locals[slot] = argument.declared);
        }
        code.state = State { locals, stack: Vec::new() };
        code.land([], Some(Type::THROWABLE));
        let thrown = code.save(Type::THROWABLE);
        code.ask(site, Helper::Call, &[&self.arguments[..], &[thrown]].concat());
        code.if_answered(|code| code.return_answer(flow.signature.returns));
        code.load(thrown);
        code.op(ATHROW);
    }
}
