//! Operators on numbers, and `+` on strings.

use super::method::{Emitted, INT, Method, object};
use super::{Linker, Symbols, TypedExpr};
use crate::classfile::{Invoke, Label};
use crate::rule::Operator;
use crate::signature::{JavaType, MethodDescriptor, Primitive, STRING};

const INEG: u8 = 0x74;
const I2B: u8 = 0x91;
const I2C: u8 = 0x92;
const I2S: u8 = 0x93;

/// The opcode for ints. Those for the wider types follow it.
fn int_opcode(operator: Operator) -> u8 {
    match operator {
        Operator::Add => 0x60,
        Operator::Subtract => 0x64,
        Operator::Multiply => 0x68,
        Operator::Divide => 0x6c,
        Operator::Remainder => 0x70,
        Operator::ShiftLeft => 0x78,
        Operator::ShiftRight => 0x7a,
        Operator::ShiftRightUnsigned => 0x7c,
        Operator::And => 0x7e,
        Operator::Or => 0x80,
        Operator::Xor => 0x82,
    }
}

fn distance_from_int(of: Primitive) -> u8 {
    match of {
        Primitive::Long => 1,
        Primitive::Float => 2,
        Primitive::Double => 3,
        _ => 0,
    }
}

impl<'a, S: Symbols, L: Linker<S>> Method<'_, 'a, '_, S, L> {
    pub(super) fn arithmetic(
        &mut self,
        operands: &'a [TypedExpr<S>; 2],
        operator: Operator,
        of: Primitive,
        on_null: Option<Label>,
    ) -> Emitted<L::Error> {
        operands.iter().try_for_each(|operand| self.value(operand, on_null))?;
        self.code.plain(int_opcode(operator) + distance_from_int(of), 2, Some(JavaType::Primitive(of)));
        Ok(())
    }

    pub(super) fn negate(
        &mut self,
        operand: &'a TypedExpr<S>,
        of: Primitive,
        on_null: Option<Label>,
    ) -> Emitted<L::Error> {
        self.value(operand, on_null)?;
        self.code.plain(INEG + distance_from_int(of), 1, Some(JavaType::Primitive(of)));
        Ok(())
    }

    /// Casts the number on top of the stack.
    pub(super) fn narrow(&mut self, to: Primitive) {
        self.code.convert(to);
        let opcode = match to {
            Primitive::Byte => I2B,
            Primitive::Char => I2C,
            Primitive::Short => I2S,
            _ => return,
        };
        self.code.plain(opcode, 1, Some(JavaType::Primitive(to)));
    }

    /// With a `StringBuilder`, since linking an `invokedynamic` takes many milliseconds.
    pub(super) fn concatenate(&mut self, parts: &'a [TypedExpr<S>], on_null: Option<Label>) -> Emitted<L::Error> {
        let builder = JavaType::class("java.lang.StringBuilder");
        self.new_empty(&builder);
        for part in parts {
            self.value(part, on_null)?;
            let parameter = match self.code.top_primitive() {
                Some(Primitive::Byte | Primitive::Short) => INT,
                Some(primitive) => JavaType::Primitive(primitive),
                None => object(),
            };
            let append = MethodDescriptor { parameters: vec![parameter], returns: builder.clone() };
            self.code.invoke(Invoke::Virtual, &builder, "append", &append);
        }
        let to_string = MethodDescriptor { parameters: Vec::new(), returns: JavaType::class(STRING) };
        self.code.invoke(Invoke::Virtual, &builder, "toString", &to_string);
        Ok(())
    }
}
