//! What all hooks have in common: the call, and the handling of its answer.
//!
//! ```text
//!     ldc2_w site
//!     invokestatic site        the object that holds the place's rules
//!     the values               as `Packing` says
//!     invokevirtual call       here, so that the JIT has a profile of this place's rules alone
//!     dup
//!     ifnull PROCEED
//!     if the answer is new values, store them and goto PROCEED
//!     convert the answer and leave with it
//! PROCEED:
//!     pop
//! ```

use super::constants::Helper;
use super::emitter::{Emitter, Jump};
use crate::classfile::analysis::{ClassName, Type, Variable};
use crate::classfile::bytecode::*;
use crate::classfile::pool::tag;
use crate::classfile::{Hook, Packing};

const ANSWER: Option<Type> = Some(Type::OBJECT);

/// What a hook passes.
pub struct Values<'v, 'a> {
    pub variables: &'v [Variable<'a>],
    /// Whether the first is a receiver, which is never assigned.
    pub has_receiver: bool,
    /// For each of the first variables, a second slot that an assignment must reach.
    pub copies: &'v [Option<usize>],
}

impl<'a> Emitter<'a, '_, '_> {
    /// Leaves the answer on the stack.
    pub fn ask(&mut self, site: i64, method: Helper, variables: &[Variable]) {
        self.with_constant(LDC2_W, |constants| constants.new.number(tag::LONG, &site.to_be_bytes()));
        self.invoke(INVOKESTATIC, Helper::Site);
        let (references, primitives): (Vec<Variable>, Vec<_>) =
            variables.iter().partition(|variable| variable.declared.is_reference());
        let uses_arrays = primitives.len().max(references.len()) > Packing::DIRECT;
        if uses_arrays {
            self.pass_in_arrays(&primitives, &references);
        } else {
            for (of_kind, zero) in [(primitives, LCONST_0), (references, ACONST_NULL)] {
                of_kind.iter().for_each(|&variable| self.pack(variable));
                self.code.resize(self.code.len() + Packing::DIRECT - of_kind.len(), zero);
            }
        }
        self.invoke(INVOKEVIRTUAL, method);
        let needed = 1 + 3 * Packing::DIRECT + usize::from(uses_arrays);
        self.max_stack = self.max_stack.max(self.state.stack.len() + needed);
    }

    fn pass_in_arrays(&mut self, primitives: &[Variable], references: &[Variable]) {
        const LONG_ARRAY: u8 = 11;
        self.code.extend([LCONST_0; Packing::DIRECT]);
        self.int(primitives.len());
        self.code.extend([NEWARRAY, LONG_ARRAY]);
        self.fill_array(primitives, LASTORE);
        self.int(references.len());
        self.with_class(ANEWARRAY, ClassName::plain(b"java/lang/Object"));
        self.fill_array(references, AASTORE);
        self.code.extend([ACONST_NULL; Packing::DIRECT - 2]);
    }

    fn fill_array(&mut self, variables: &[Variable], store: u8) {
        for (index, &variable) in variables.iter().enumerate() {
            self.op(DUP);
            self.int(index);
            self.pack(variable);
            self.op(store);
        }
    }

    fn pack(&mut self, variable: Variable) {
        self.load(variable);
        self.pack_top(variable.declared);
    }

    /// Turns a primitive on the stack into the long that it travels as.
    pub fn pack_top(&mut self, value: Type) {
        match value {
            Type::Int => self.op(I2L),
            Type::Float => self.invoke(INVOKESTATIC, Helper::FloatBits),
            Type::Double => self.invoke(INVOKESTATIC, Helper::DoubleBits),
            _ => {}
        }
    }

    /// A hook that may assign. `leave` finds an answer on the stack, and must not fall through.
    pub fn ask_before<T>(&mut self, hook: &Hook, values: &Values<'_, 'a>, leave: impl FnOnce(&mut Self) -> T) -> T {
        let assigns = hook.assigns;
        self.ask(hook.site, if assigns { Helper::CallAssigning } else { Helper::Call }, values.variables);
        if !assigns {
            return self.if_answered(leave);
        }
        let unanswered = self.unless_answered();
        self.op(DUP);
        self.invoke(INVOKESTATIC, Helper::IsArguments);
        let assigning = self.jump(IFNE);
        let left = leave(self);
        self.land([assigning], ANSWER);
        self.assign(values);
        self.land([unanswered], ANSWER);
        self.op(POP);
        left
    }

    /// Takes the answer off the stack, or else runs `leave`, which must not fall through.
    pub fn if_answered<T>(&mut self, leave: impl FnOnce(&mut Self) -> T) -> T {
        let unanswered = self.unless_answered();
        let left = leave(self);
        self.land([unanswered], ANSWER);
        self.op(POP);
        left
    }

    fn unless_answered(&mut self) -> Jump {
        self.op(DUP);
        self.jump(IFNULL)
    }

    /// Each variable is asked about first, because a cast to a type that the class cannot access would fail.
    fn assign(&mut self, values: &Values<'_, 'a>) {
        let first = usize::from(values.has_receiver);
        let mut counts = [0, first];
        for (index, &Variable { slot, declared }) in values.variables.iter().enumerate().skip(first) {
            let count = &mut counts[usize::from(declared.is_reference())];
            let place = std::mem::replace(count, *count + 1);
            let slots = Vec::from_iter(slot.into_iter().chain(values.copies.get(index).copied().flatten()));
            if slots.is_empty() {
                continue;
            }
            self.op(DUP);
            self.int(index - first);
            self.invoke(INVOKESTATIC, Helper::Assigned);
            let unchanged = self.jump(IFEQ);
            self.op(DUP);
            self.int(place);
            self.unpack(declared);
            self.store_in_all(&slots, declared);
            self.land([unchanged], ANSWER);
        }
    }

    pub fn store_in_all(&mut self, slots: &[usize], value: Type) {
        for (index, &slot) in slots.iter().enumerate() {
            if index + 1 < slots.len() {
                self.op(if value.slots() == 2 { DUP2 } else { DUP });
            }
            self.store(slot, value);
        }
    }

    fn unpack(&mut self, declared: Type) {
        self.invoke(INVOKESTATIC, if declared.is_reference() { Helper::ReferenceAt } else { Helper::PrimitiveAt });
        if matches!(declared, Type::Int | Type::Float) {
            self.op(L2I);
        }
        match declared {
            Type::Float => self.invoke(INVOKESTATIC, Helper::BitsToFloat),
            Type::Double => self.invoke(INVOKESTATIC, Helper::BitsToDouble),
            _ => self.cast(declared),
        }
    }

    fn cast(&mut self, to: Type) {
        match to {
            Type::Object(class) if to != Type::OBJECT => self.with_class(CHECKCAST, class),
            _ => {}
        }
    }

    /// Turns the answer on the stack into a result, or for void into nothing.
    pub fn convert(&mut self, result: Option<Type>) {
        let Some(result) = result else { return self.op(POP) };
        let helpers = [Helper::AsInt, Helper::AsLong, Helper::AsFloat, Helper::AsDouble, Helper::AsObject];
        self.invoke(INVOKESTATIC, helpers[usize::from(result.opcode_shift())]);
        self.cast(result);
    }

    pub fn return_answer(&mut self, returns: Option<Type>) {
        self.convert(returns);
        self.op(returns.map_or(RETURN, |returns| IRETURN + returns.opcode_shift()));
    }
}
