//! The hook around a method that has a deadline.
//!
//! ```text
//!     the hook's call, whose answer goes into a slot
//!     the code; at the start of a catch block:
//!         skipCatch(answer)
//!     and before a return:
//!         leave(answer)        it may throw, and only HANDLER covers it
//! HANDLER:
//!     if there is an answer:
//!         answer.isLeaving = true
//!         return what instead(answer) gives, unless that is null
//!     athrow
//! ```

use std::collections::HashSet;

use super::around::Around;
use super::constants::Helper;
use super::emitter::Emitter;
use crate::classfile::analysis::{ClassName, Flow, Type};
use crate::classfile::bytecode::*;
use crate::classfile::pool::tag;
use crate::classfile::{Handling, Structure};
use crate::signature::JavaType;

/// The first instruction of each catch block that is no part of the method's clean-up.
pub fn plain_catches(flow: &Flow) -> HashSet<usize> {
    let structure = Structure::of(flow.code.bytecode.to_vec());
    let offset = |index: usize| flow.instructions[index].offset as i64;
    let is_plain = |&handler: &usize| {
        let rows = || flow.catches.iter().filter(|row| row.handler == handler);
        structure.handling(offset(handler)) != Handling::Rethrows
            && rows().all(|row| row.catch_type != 0 && !row.covered.contains(&handler))
            && !rows().all(|row| structure.is_in_finally(offset(row.covered.start)))
    };
    flow.catches.iter().map(|row| row.handler).filter(is_plain).collect()
}

impl<'a> Around<'a> {
    /// For [`Helper::Leave`] and [`Helper::SkipCatch`].
    pub fn tell(self, code: &mut Emitter<'a, '_, '_>, helper: Helper) {
        code.load(self.answer);
        code.invoke(INVOKESTATIC, helper);
        code.max_stack = code.max_stack.max(code.state.stack.len() + 1);
    }

    pub fn deadline_handler(self, code: &mut Emitter<'a, '_, '_>, locals: Vec<Type<'a>>, returns: Option<Type>) {
        let hook = code.constants.hook_class;
        self.rethrow_after(code, locals, |code| {
            code.load(self.answer);
            let untimed = code.jump(IFNULL);
            code.load(self.answer);
            code.with_class(CHECKCAST, ClassName::plain(hook.as_bytes()));
            code.int(1);
            code.with_constant(PUTFIELD, |constants| {
                constants.new.member(tag::FIELD, &JavaType::class(hook), "isLeaving", "Z")
            });
            code.load(self.answer);
            code.invoke(INVOKESTATIC, Helper::Instead);
            code.if_answered(|code| code.return_answer(returns));
            code.land([untimed], None);
        });
    }
}
