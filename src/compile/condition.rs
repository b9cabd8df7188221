//! Compiles a boolean expression to jumps.

use super::method::{BOOLEAN, Emitted, INT, Method, Part, object};
use super::{ClassLink, Compared, Constant, EnumConstant, Linker, Symbols, TypedExpr};
use crate::classfile::Label;
use crate::classfile::bytecode::*;
use crate::rule::{Comparison, Glob};
use crate::signature::{JavaType, Primitive, Scalar};

/// Where to go. The code for a condition never falls through.
#[derive(Clone, Copy)]
pub(super) struct Outcomes {
    if_true: Label,
    if_false: Label,
    /// Without it, a null on the way throws.
    on_null: Option<Label>,
}

impl<'a, S: Symbols, L: Linker<S>> Method<'_, 'a, '_, S, L> {
    /// Pushes whether `branch` goes to its true outcome.
    pub(super) fn boolean(
        &mut self,
        branch: impl FnOnce(&mut Self, Outcomes) -> Emitted<L::Error>,
    ) -> Emitted<L::Error> {
        let [if_true, if_false, end] = [(); 3].map(|()| self.code.label());
        branch(self, Outcomes { if_true, if_false, on_null: None })?;
        self.code.bind(if_true);
        self.code.scalar(Scalar::Boolean(true));
        self.code.jump(GOTO, end);
        self.code.bind(if_false);
        self.code.scalar(Scalar::Boolean(false));
        self.code.bind(end);
        Ok(())
    }

    /// Pushes the value of a test that is an operand.
    pub(super) fn test(&mut self, test: &'a TypedExpr<S>, on_null: Option<Label>) -> Emitted<L::Error> {
        self.boolean(|method, to| method.branch(test, Outcomes { on_null, ..to }))
    }

    pub(super) fn conditional(&mut self, parts: &'a [TypedExpr<S>; 3], on_null: Option<Label>) -> Emitted<L::Error> {
        let [if_true, if_false, end] = [(); 3].map(|()| self.code.label());
        self.branch(&parts[0], Outcomes { if_true, if_false, on_null })?;
        for (label, value) in [if_true, if_false].into_iter().zip(&parts[1..]) {
            self.code.bind(label);
            self.alternative(value, on_null, end)?;
        }
        self.code.bind(end);
        Ok(())
    }

    pub(super) fn in_turn(&mut self, values: &'a [TypedExpr<S>]) -> Emitted<L::Error> {
        self.this();
        self.code.int(values.len() as i32);
        self.inherited("nextValue", &[INT], INT);
        let (due, end) = (self.code.store(INT), self.code.label());
        for (index, value) in values.iter().enumerate() {
            let next = self.code.label();
            if index + 1 < values.len() {
                self.code.load(due);
                self.code.int(index as i32);
                self.code.jump(IF_ICMPNE, next);
            }
            self.alternative(value, None, end)?;
            self.code.bind(next);
        }
        self.code.bind(end);
        Ok(())
    }

    fn alternative(&mut self, value: &'a TypedExpr<S>, on_null: Option<Label>, end: Label) -> Emitted<L::Error> {
        self.value(value, on_null)?;
        if self.code.top_primitive().is_none() {
            // The frame where they meet has to suit them all.
            self.code.plain(NOP, 1, Some(object()));
        }
        self.code.jump(GOTO, end);
        Ok(())
    }

    /// The stack is empty, as it has to be where an exception is caught.
    fn unless_thrown(&mut self, test: &'a TypedExpr<S>, to: Outcomes) -> Emitted<L::Error> {
        let (handler, start) = (self.code.label(), self.code.position());
        self.branch(test, to)?;
        self.code.catch_since(start, handler);
        self.code.bind(handler);
        let cause = self.code.store(object());
        self.this();
        self.code.load(cause);
        self.inherited("conditionFailed", &[object()], JavaType::Void);
        self.code.jump(GOTO, to.if_false);
        Ok(())
    }

    fn instance_of(&mut self, value: &'a TypedExpr<S>, class: &S::Class, to: Outcomes) -> Emitted<L::Error> {
        match self.link_class(class)? {
            ClassLink::Named(class) => {
                self.value(value, to.on_null)?;
                self.code.instance_of(&class);
            }
            ClassLink::Constant(class) => {
                self.access();
                self.value(value, to.on_null)?;
                self.code.int(class);
                self.call_access("isOf", &[object(), INT], BOOLEAN);
            }
        }
        Ok(())
    }

    pub(super) fn branch(&mut self, condition: &'a TypedExpr<S>, to: Outcomes) -> Emitted<L::Error> {
        self.link(L::require_stack)?;
        let on_null = to.on_null;
        match condition {
            TypedExpr::Any(operands) => return self.chain(true, operands, to),
            TypedExpr::All(operands) => return self.chain(false, operands, to),
            TypedExpr::Not(inner) => {
                return self.branch(inner, Outcomes { if_true: to.if_false, if_false: to.if_true, ..to });
            }
            TypedExpr::UnlessNull(test) => return self.branch(test, Outcomes { on_null: Some(to.if_false), ..to }),
            TypedExpr::UnlessThrown(test) => return self.unless_thrown(test, to),
            TypedExpr::InstanceOf(value, class) => self.instance_of(value, class, to)?,
            TypedExpr::Compare(operands, comparison, how) => return self.compare(operands, *comparison, *how, to),
            TypedExpr::Matches(text, glob) => {
                self.value(text, on_null)?;
                self.matches(glob)?;
            }
            TypedExpr::HasText(operands) => self.binary_operator("hasText", operands, BOOLEAN, to)?,
            TypedExpr::HasElement(operands) => self.binary_operator("hasElement", operands, BOOLEAN, to)?,
            TypedExpr::CompareWithConstant(value, comparison, constant) => {
                self.enum_operator("isConstant", value, constant, to)?;
                self.fork(if *comparison == Comparison::NotEqual { IFEQ } else { IFNE }, to);
                return Ok(());
            }
            TypedExpr::HasConstant(whole, constant) => self.enum_operator("hasConstant", whole, constant, to)?,
            other => self.value(other, on_null)?,
        }
        self.fork(IFNE, to);
        Ok(())
    }

    fn fork(&mut self, opcode: u8, to: Outcomes) {
        self.code.jump(opcode, to.if_true);
        self.code.jump(GOTO, to.if_false);
    }

    /// `||` or `&&`.
    pub(super) fn chain(&mut self, is_any: bool, operands: &'a [TypedExpr<S>], to: Outcomes) -> Emitted<L::Error> {
        let until = |next| if is_any { Outcomes { if_false: next, ..to } } else { Outcomes { if_true: next, ..to } };
        if let Some(pieces) = self.class.pieces(operands) {
            for operands in pieces {
                let next = self.code.label();
                self.call_part(Part::Operands { is_any, operands }, &[]);
                self.fork(IFNE, until(next));
                self.code.bind(next);
            }
        } else {
            for operand in operands {
                let next = self.code.label();
                self.branch(operand, until(next))?;
                self.code.bind(next);
            }
        }
        self.code.jump(GOTO, if is_any { to.if_false } else { to.if_true });
        Ok(())
    }

    /// Replaces the object on top of the stack with whether it matches.
    pub(super) fn matches(&mut self, glob: &Glob) -> Emitted<L::Error> {
        let (name, pattern) = glob.as_prefix().map_or(("matches", &glob.0[..]), |prefix| ("startsWith", prefix));
        self.text(pattern)?;
        self.operator(name, &[object(), object()], BOOLEAN);
        Ok(())
    }

    fn objects(&mut self, operands: &'a [TypedExpr<S>; 2], to: Outcomes) -> Emitted<L::Error> {
        for operand in operands {
            self.value(operand, to.on_null)?;
            self.box_top()?;
        }
        Ok(())
    }

    fn binary_operator(
        &mut self,
        name: &str,
        operands: &'a [TypedExpr<S>; 2],
        returns: JavaType,
        to: Outcomes,
    ) -> Emitted<L::Error> {
        self.objects(operands, to)?;
        self.operator(name, &[object(), object()], returns);
        Ok(())
    }

    fn enum_operator(
        &mut self,
        name: &str,
        operand: &'a TypedExpr<S>,
        constant: &EnumConstant<S>,
        to: Outcomes,
    ) -> Emitted<L::Error> {
        self.value(operand, to.on_null)?;
        self.constant(Constant::Class(&constant.class))?;
        self.text(&constant.name)?;
        self.operator(name, &[object(), object(), object()], BOOLEAN);
        Ok(())
    }

    fn compare(
        &mut self,
        operands: &'a [TypedExpr<S>; 2],
        comparison: Comparison,
        how: Compared,
        to: Outcomes,
    ) -> Emitted<L::Error> {
        let is_negated = comparison == Comparison::NotEqual;
        match how {
            Compared::Identity => {
                self.objects(operands, to)?;
                self.fork(if is_negated { IF_ACMPNE } else { IF_ACMPEQ }, to);
            }
            Compared::Text => {
                self.binary_operator("isSameText", operands, BOOLEAN, to)?;
                self.fork(if is_negated { IFEQ } else { IFNE }, to);
            }
            Compared::Objects => {
                self.binary_operator("order", operands, JavaType::Primitive(Primitive::Float), to)?;
                self.code.scalar(Scalar::Float(0.0));
                self.compare_top(Primitive::Float, comparison, to);
            }
            Compared::Primitives { promoted, boxes } => {
                let if_unequal = if is_negated { to.if_true } else { to.if_false };
                self.primitives(operands, promoted, boxes, to.on_null, if_unequal)?;
                self.compare_top(promoted, comparison, to);
            }
        }
        Ok(())
    }

    /// Both operands are read before a null box counts, since a null on the way to the other comes first.
    fn primitives(
        &mut self,
        operands: &'a [TypedExpr<S>; 2],
        promoted: Primitive,
        boxes: [Option<Primitive>; 2],
        on_null: Option<Label>,
        on_null_box: Label,
    ) -> Emitted<L::Error> {
        let mut locals = Vec::new();
        for (operand, boxed) in operands.iter().zip(boxes) {
            self.value(operand, on_null)?;
            if boxed.is_none() {
                self.code.convert(promoted);
            }
            locals.push((self.code.store(boxed.map_or(JavaType::Primitive(promoted), |_| object())), boxed));
        }
        for &(local, _) in locals.iter().filter(|(_, boxed)| boxed.is_some()) {
            self.code.load(local);
            self.code.jump(IFNULL, on_null_box);
        }
        for (local, boxed) in locals {
            self.code.load(local);
            if let Some(primitive) = boxed {
                self.unbox(primitive);
                self.code.convert(promoted);
            }
        }
        Ok(())
    }

    /// Of the two primitives on top of the stack. NaN is unequal to everything, and in no order with it.
    fn compare_top(&mut self, of: Primitive, comparison: Comparison, to: Outcomes) {
        let against_zero = match comparison {
            Comparison::Equal => IFEQ,
            Comparison::NotEqual => IFNE,
            Comparison::Less => IFLT,
            Comparison::LessOrEqual => IFLE,
            Comparison::Greater => IFGT,
            Comparison::GreaterOrEqual => IFGE,
        };
        let nan_is_greater = matches!(comparison, Comparison::Less | Comparison::LessOrEqual);
        let sign = match of {
            Primitive::Long => LCMP,
            Primitive::Float if nan_is_greater => FCMPG,
            Primitive::Float => FCMPL,
            Primitive::Double if nan_is_greater => DCMPG,
            Primitive::Double => DCMPL,
            _ => return self.fork(against_zero - IFEQ + IF_ICMPEQ, to),
        };
        self.code.plain(sign, 2, Some(INT));
        self.fork(against_zero, to);
    }
}
