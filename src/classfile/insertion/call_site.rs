//! The hooks around one invoke instruction.
//!
//! ```text
//!     save the arguments and the receiver; for a Throw hook the whole stack, which an exception clears
//!     Before hook              an answer goes to DONE
//!     load them again, and invoke
//!     Return hook              goes to DONE
//! HANDLER:
//!     Throw hook               throws again, or goes to DONE
//! DONE:
//!     put the rest of the stack back under the result
//! ```
//!
//! An Around hook encloses what is between the saving and DONE. All of it lies where the instruction did, so the
//! method's own handlers cover it.

use super::around::Around;
use super::constants::Helper;
use super::emitter::{Emitter, Jump};
use super::protocol::Values;
use crate::classfile::analysis::{Flow, Signature, Type, Variable};
use crate::classfile::bytecode::*;
use crate::classfile::code::ExceptionRow;
use crate::classfile::hook::CONSTRUCTOR;
use crate::classfile::{CallMoment, Hook, Member, Refusal};

/// By `CallMoment`.
pub type CallHooks<'h> = [Option<&'h Hook>; CallMoment::ALL.len()];

pub struct CallSite<'a> {
    signature: Signature<'a>,
    receiver: Option<Type<'a>>,
    /// What a constructor makes of the receiver.
    created: Option<Type<'a>>,
}

/// Where the stack has gone.
struct Saved<'a> {
    /// The receiver, if there is one, and the arguments.
    operands: Vec<Variable<'a>>,
    /// What lay beneath them, from the bottom up.
    rest: Vec<Variable<'a>>,
    /// Every slot that holds a constructor's object.
    aliases: Vec<usize>,
}

/// The parameters' types may differ, where the override is of a generic method.
fn is_own_super_call(flow: &Flow, callee: Member, called: &Signature) -> bool {
    let is_as_long = |own: Signature| own.parameters.len() == called.parameters.len();
    callee.name == flow.method.name
        && callee.class != flow.file.name
        && Signature::parse(flow.method.descriptor, true).is_ok_and(is_as_long)
}

impl<'a> CallSite<'a> {
    /// `None` for `super(...)`, `this(...)` and an override's `super.m()`, which only carry on a call that has begun.
    pub fn of(flow: &Flow<'a>, opcode: u8, callee: Member<'a>, stack: &[Type<'a>]) -> Result<Option<Self>, Refusal> {
        let has_receiver = opcode != INVOKESTATIC;
        let signature = Signature::parse(callee.descriptor, has_receiver).map_err(|_| Refusal::OddShape)?;
        let depth = stack.len().checked_sub(signature.parameter_slots() + usize::from(has_receiver));
        let depth = depth.ok_or(Refusal::OddShape)?;
        let receiver = has_receiver.then(|| stack[depth]);
        let created = match receiver {
            Some(Type::UninitializedThis) => return Ok(None),
            Some(new) if callee.name == CONSTRUCTOR.as_bytes() => Some(flow.initialized(new).ok_or(Refusal::OddShape)?),
            _ if opcode == INVOKESPECIAL && is_own_super_call(flow, callee, &signature) => {
                return Ok(None);
            }
            _ => None,
        };
        Ok(Some(Self { signature, receiver, created }))
    }

    /// Returns the new offset of the instruction, and its hooks' rows. The state becomes that after the call.
    pub fn emit(
        &self,
        code: &mut Emitter<'a, '_, '_>,
        invoke: &Instruction,
        [before, on_return, on_throw, around]: CallHooks,
    ) -> Result<(usize, Vec<ExceptionRow>), Refusal> {
        let own_locals = code.state.locals.len();
        let saved = self.save(code, on_throw.is_some()).ok_or(Refusal::OddShape)?;
        let passed = &saved.operands[usize::from(self.created.is_some())..];
        let around = around.map(|hook| (Around::begin(code, hook.site, passed), code.code.len()));
        let mut done = Vec::new();
        if let Some(hook) = before {
            let has_receiver = self.receiver.is_some() && self.created.is_none();
            let values = Values { variables: passed, has_receiver, copies: &[] };
            done.push(code.ask_before(hook, &values, |code| self.leave(code, &saved)));
        }

        saved.operands.iter().for_each(|&operand| code.load(operand));
        let start = code.code.len();
        code.op(invoke.opcode);
        code.code.extend_from_slice(invoke.operands());
        let end = code.code.len();
        self.set_object(code, &saved, self.created);
        let saved_locals = code.state.locals.len();
        if let Some(hook) = on_return {
            done.extend(self.after_return(code, hook, passed, &saved));
            code.state.locals.truncate(saved_locals);
        }

        let mut rows = Vec::new();
        if let Some(hook) = on_throw {
            done.push(code.jump(GOTO));
            let [start, end, handler] = [start, end, code.code.len()].map(|offset| offset as u16);
            rows.push(ExceptionRow { start, end, handler, catch_type: 0 });
            // An object whose constructor has failed is unusable.
            self.set_object(code, &saved, Some(Type::Top));
            code.land([], Some(Type::THROWABLE));
            let thrown = code.save(Type::THROWABLE);
            code.ask(hook.site, Helper::Call, &[passed, &[thrown]].concat());
            done.push(code.if_answered(|code| self.leave(code, &saved)));
            code.load(thrown);
            code.op(ATHROW);
            code.state.locals.truncate(saved_locals);
            self.set_object(code, &saved, self.created);
        }

        if !done.is_empty() {
            code.land(done, self.signature.returns);
        }
        rows.extend(around.map(|(around, start)| self.end_around(code, around, start, &saved)));
        self.restore(code, &saved);
        code.state.locals.truncate(own_locals);
        Ok((start, rows))
    }

    fn save(&self, code: &mut Emitter<'a, '_, '_>, whole_stack: bool) -> Option<Saved<'a>> {
        let (mut operands, mut rest) = (Vec::new(), Vec::new());
        for &declared in self.signature.parameters.iter().rev().chain(&self.receiver) {
            code.state.pop_value()?;
            operands.push(code.save(declared));
        }
        let object = self.receiver.filter(|_| self.created.is_some());
        let is_needed = |slot: &Type| whole_stack || Some(*slot) == object;
        let kept = code.state.stack.iter().position(is_needed).unwrap_or(code.state.stack.len());
        while code.state.stack.len() > kept {
            let value = code.state.pop_value()?;
            rest.push(code.save(value));
        }
        operands.reverse();
        rest.reverse();
        let slots = 0..object.map_or(0, |_| code.state.locals.len());
        Some(Saved { operands, rest, aliases: slots.filter(|&slot| Some(code.state.locals[slot]) == object).collect() })
    }

    fn set_object(&self, code: &mut Emitter<'a, '_, '_>, saved: &Saved, object: Option<Type<'a>>) {
        saved.aliases.iter().for_each(|&slot| code.state.locals[slot] = object.unwrap_or(Type::Top));
    }

    /// Makes the answer the call's result.
    fn leave(&self, code: &mut Emitter<'a, '_, '_>, saved: &Saved) -> Jump {
        code.convert(self.created.or(self.signature.returns));
        code.store_in_all(&saved.aliases, Type::OBJECT);
        code.jump(GOTO)
    }

    fn after_return(
        &self,
        code: &mut Emitter<'a, '_, '_>,
        hook: &Hook,
        passed: &[Variable<'a>],
        saved: &Saved<'a>,
    ) -> Option<Jump> {
        let returned = self.signature.returns.map(|returns| code.save(returns));
        let result = self.created.map(|declared| Variable { declared, ..saved.operands[0] }).or(returned);
        code.ask(hook.site, Helper::Call, &[passed, result.as_slice()].concat());
        if result.is_none() {
            code.op(POP);
            return None;
        }
        let done = code.if_answered(|code| self.leave(code, saved));
        returned.into_iter().for_each(|returned| code.load(returned));
        Some(done)
    }

    /// Gives the row for the code from `start` on.
    fn end_around(
        &self,
        code: &mut Emitter<'a, '_, '_>,
        around: Around<'a>,
        start: usize,
        saved: &Saved<'a>,
    ) -> ExceptionRow {
        let (end, result) = (code.code.len(), self.created.or(self.signature.returns));
        let created = self.created.map(|declared| Variable { declared, ..saved.operands[0] });
        created.into_iter().for_each(|created| code.load(created));
        around.returned(code, result);
        created.into_iter().for_each(|_| code.op(POP));
        let (over, mut locals) = (code.jump(GOTO), code.state.locals.clone());
        saved.aliases.iter().for_each(|&slot| locals[slot] = Type::Top);
        let [start, end, handler] = [start, end, code.code.len()].map(|offset| offset as u16);
        around.handler(code, locals);
        code.land([over], self.signature.returns);
        ExceptionRow { start, end, handler, catch_type: 0 }
    }

    fn restore(&self, code: &mut Emitter<'a, '_, '_>, saved: &Saved<'a>) {
        let result = self.signature.returns.filter(|_| !saved.rest.is_empty()).map(|returns| code.save(returns));
        for &value in &saved.rest {
            code.load(value);
            code.state.push(value.slot.map_or(Type::Top, |slot| code.state.locals[slot]));
        }
        result.into_iter().for_each(|result| code.load(result));
        self.signature.returns.into_iter().for_each(|returns| code.state.push(returns));
    }
}
