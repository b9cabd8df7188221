//! Which type a value must have, for a hook to store it in a variable.
//!
//! After `List<T> list = new ArrayList<>()` the verifier knows an `ArrayList`. javac never relies on that, so any
//! `List` may go there. Other compilers do, and then only an `ArrayList` may.

use super::types::by_slot;
use super::{Flow, Signature, State, Type};
use crate::classfile::Refusal;
use crate::classfile::bytecode::*;

/// Stands for the new value. No class has an empty name.
const NEW_VALUE: Type = Type::class(b"");

impl<'a> Flow<'a> {
    /// The widest type, up to the declared one, that the code from this instruction on accepts in the slot.
    pub fn widest(
        &self,
        index: usize,
        state: &State<'a>,
        slot: usize,
        declared: Type<'a>,
    ) -> Result<Type<'a>, Refusal> {
        let known = state.locals[slot];
        if !self.has_stack_map || known == declared || known == Type::OBJECT {
            return Ok(declared);
        }
        match self.try_type(index, state, slot, declared) {
            Ok(()) => Ok(declared),
            Err(_) if known != Type::Null => Ok(known),
            Err(needed @ Type::Object(_)) if self.try_type(index, state, slot, needed).is_ok() => Ok(needed),
            Err(_) => Err(Refusal::FixedType),
        }
    }

    /// Follows the value as far as the next frames. The error is the type that something there needs.
    fn try_type(&self, start: usize, state: &State<'a>, slot: usize, wider: Type<'a>) -> Result<(), Type<'a>> {
        let (known, mut state) = (state.locals[slot], state.clone());
        state.locals[slot] = NEW_VALUE;
        let fits = |values: &[Type<'a>], needs: &[Type<'a>]| {
            let fails = values.iter().zip(needs).any(|(&value, &needed)| value == NEW_VALUE && needed == known);
            if fails { Err(known) } else { Ok(()) }
        };
        let reaches = |state: &State<'a>, stack: &[Type<'a>], target: usize| {
            let Some(frame) = &self.frames[target] else { return Ok(()) };
            let needed = frame.state.locals[slot];
            if state.locals[slot] == NEW_VALUE && ![wider, Type::Top, Type::OBJECT].contains(&needed) {
                return Err(needed);
            }
            fits(&state.locals, &frame.state.locals).and(fits(stack, &frame.state.stack))
        };
        for (index, instruction) in self.instructions.iter().enumerate().skip(start) {
            if index > start && self.frames[index].is_some() {
                return reaches(&state, &state.stack, index);
            }
            self.catches_at(index).try_for_each(|catch| reaches(&state, &[], catch.handler))?;
            if state.stack.contains(&NEW_VALUE) {
                let needs = self.operand_types(instruction).unwrap_or_default();
                fits(&state.stack[state.stack.len().saturating_sub(needs.len())..], &needs)?;
            }
            state.step(instruction, self).map_err(|_| known)?;
            self.targets(index).into_iter().flatten().try_for_each(|target| reaches(&state, &state.stack, target))?;
            if !instruction.falls_through() {
                break;
            }
        }
        Ok(())
    }

    /// The types that it names for the slots on top of the stack.
    fn operand_types(&self, instruction: &Instruction) -> Option<Vec<Type<'a>>> {
        let owner = || Type::named(self.pool.member(instruction.constant()?)?.class);
        let descriptor = || Some(self.pool.name_and_type_of(instruction.constant()?)?.1);
        let parameters = || Some(Signature::parse(descriptor()?, false).ok()?.parameters);
        Some(by_slot(&match instruction.opcode {
            IRETURN..RETURN => vec![self.signature.returns?],
            GETFIELD => vec![owner()?],
            PUTFIELD => vec![owner()?, Type::of_field(descriptor()?)?],
            PUTSTATIC => vec![Type::of_field(descriptor()?)?],
            INVOKESTATIC | INVOKEDYNAMIC => parameters()?,
            INVOKEVIRTUAL..=INVOKEINTERFACE => [vec![owner()?], parameters()?].concat(),
            _ => return None,
        }))
    }
}
