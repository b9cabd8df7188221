//! The hook around a method or a call, which only looks on.
//!
//! ```text
//!     the hook's call, whose answer goes into a slot
//!     the code; wherever it has its result:
//!         returned(result, answer)
//! HANDLER:
//!     threw(exception, answer)
//!     athrow
//! ```
//!
//! The answer is in the frame, so a call that has begun is seen to end whatever becomes of the site meanwhile.

use super::constants::Helper;
use super::emitter::Emitter;
use crate::classfile::analysis::{State, Type, Variable};
use crate::classfile::bytecode::*;

/// A copy of the widest result, and the answer.
const ADDED_STACK: usize = 3;

#[derive(Clone, Copy)]
pub struct Around<'a> {
    pub answer: Variable<'a>,
}

impl<'a> Around<'a> {
    pub fn begin(code: &mut Emitter<'a, '_, '_>, site: i64, passed: &[Variable]) -> Self {
        code.ask(site, Helper::Call, passed);
        Self { answer: code.save(Type::OBJECT) }
    }

    /// Any result is on top of the stack, and stays there.
    pub fn returned(self, code: &mut Emitter<'a, '_, '_>, result: Option<Type>) {
        code.op(result.map_or(LCONST_0, |result| if result.slots() == 2 { DUP2 } else { DUP }));
        result.into_iter().for_each(|result| code.pack_top(result));
        code.load(self.answer);
        let is_object = result.is_some_and(|result| result.is_reference());
        code.invoke(INVOKESTATIC, if is_object { Helper::ReturnedObject } else { Helper::ReturnedBits });
        code.max_stack = code.max_stack.max(code.state.stack.len() + ADDED_STACK);
    }

    pub fn handler(self, code: &mut Emitter<'a, '_, '_>, locals: Vec<Type<'a>>) {
        self.rethrow_after(code, locals, |code| {
            code.op(DUP);
            code.load(self.answer);
            code.invoke(INVOKESTATIC, Helper::Threw);
        });
    }

    /// `locals` must suit all the code that the handler covers, and any handler that covers it. The state stays.
    pub fn rethrow_after(
        self,
        code: &mut Emitter<'a, '_, '_>,
        mut locals: Vec<Type<'a>>,
        work: impl FnOnce(&mut Emitter<'a, '_, '_>),
    ) {
        self.answer.slot.into_iter().for_each(|slot| locals[slot] = self.answer.declared);
        let state = std::mem::replace(&mut code.state, State { locals, stack: vec![Type::THROWABLE] });
        code.land([], None);
        work(code);
        code.op(ATHROW);
        code.state = state;
    }
}
