//! The hooks at the starts of lines.

use std::collections::HashMap;

use super::constants::{Helper, MONITOR_EXCEPTION};
use super::emitter::Emitter;
use super::protocol::Values;
use crate::classfile::analysis::{ClassName, Flow, Guards, Type, Variable, Variables};
use crate::classfile::bytecode::*;
use crate::classfile::{Hook, Line, Place, Refusal};

pub struct LineHooks<'a, 'h> {
    flow: &'a Flow<'a>,
    guards: Guards<'a>,
    variables: Variables<'a>,
    /// By instruction.
    hooks: HashMap<usize, Vec<(&'h Hook, &'h Line)>>,
}

impl<'a, 'h> LineHooks<'a, 'h> {
    /// `None` if no hook is at a line.
    pub fn of(flow: &'a Flow<'a>, hooks: &[&'h Hook]) -> Result<Option<Self>, Refusal> {
        let mut found = None;
        for &hook in hooks {
            let Place::Line(line) = &hook.place else { continue };
            let Self { guards, hooks, .. } = found.get_or_insert_with(|| Self {
                flow,
                guards: Guards::of(flow),
                variables: Variables::of(flow),
                hooks: HashMap::new(),
            });
            for index in flow.line_points(line.number, guards)? {
                hooks.entry(index).or_default().push((hook, line));
            }
        }
        Ok(found)
    }

    /// Emits those that go before this instruction, and returns them.
    pub fn emit(
        &self,
        code: &mut Emitter<'a, '_, '_>,
        index: usize,
        copies: &[Option<usize>],
    ) -> Result<Vec<&'h Hook>, Refusal> {
        let here = self.hooks.get(&index).map_or(&[][..], Vec::as_slice);
        let has_receiver = !self.flow.method.is_static;
        for &(hook, line) in here {
            let mut variables = self.variables_of(line, index, code)?;
            for Variable { slot, declared } in variables.iter_mut().skip(has_receiver.into()).filter(|_| hook.assigns) {
                let Some(slot) = *slot else { continue };
                // The old verifier would notice a slot that has been reused, and only frames could tell beforehand.
                let is_doubtful = code.state.locals[slot] != *declared && self.flow.meets_old_verifier();
                if is_doubtful && !self.variables.is_listed(slot, self.flow.instructions[index].offset) {
                    return Err(Refusal::FixedType);
                }
                *declared = self.flow.widest(index, &code.state, slot, *declared)?;
                if code.state.locals[slot] != Type::OBJECT {
                    code.state.locals[slot] = *declared;
                }
            }
            code.ask_before(hook, &Values { variables: &variables, has_receiver, copies }, |code| {
                if self.guards.holds_monitor(index) {
                    throw_as_a_return_would(code);
                } else {
                    code.return_answer(self.flow.signature.returns);
                }
            });
            code.check()?;
        }
        Ok(here.iter().map(|&(hook, _)| hook).collect())
    }

    fn variables_of(
        &self,
        line: &Line,
        index: usize,
        code: &Emitter<'a, '_, '_>,
    ) -> Result<Vec<Variable<'a>>, Refusal> {
        let offset = self.flow.instructions[index].offset;
        let (mut variables, present) =
            (self.variables.arguments_at(offset, &code.state), self.variables.locals_at(offset, &code.state));
        for wanted in &line.locals {
            variables.push(present.iter().find(|(local, _)| local.is_same_as(wanted)).ok_or(Refusal::NoSuchLocal)?.1);
        }
        Ok(variables)
    }
}

/// The JIT leaves a method alone if it has a return instruction where a monitor is held, even one that never runs.
fn throw_as_a_return_would(code: &mut Emitter) {
    code.with_class(NEW, ClassName::plain(MONITOR_EXCEPTION.as_bytes()));
    code.op(DUP);
    code.invoke(INVOKESPECIAL, Helper::NewMonitorException);
    code.op(ATHROW);
}
