//! Writing fields: by name where bytecode may, and otherwise by their offsets.

use super::method::{Emitted, INT, LONG, Method, object};
use super::{FieldLink, HookClass, Linker, Symbols, TypedExpr};
use crate::classfile::bytecode::{PUTFIELD, PUTSTATIC};
use crate::classfile::{Label, pack_primitive};
use crate::signature::{JavaType, Primitive, Scalar};

impl<'a, S: Symbols, L: Linker<S>> Method<'_, 'a, '_, S, L> {
    pub(super) fn set_static(&mut self, field: &S::Field, value: &'a TypedExpr<S>) -> Emitted<L::Error> {
        self.write(PUTSTATIC, field, value, None)
    }

    /// Pops the holder.
    pub(super) fn set_field(
        &mut self,
        field: &S::Field,
        value: &'a TypedExpr<S>,
        on_null: Option<Label>,
    ) -> Emitted<L::Error> {
        self.write(PUTFIELD, field, value, on_null)
    }

    pub(super) fn populate(
        &mut self,
        fields: &[S::Field],
        values: &'a [TypedExpr<S>],
        on_null: Option<Label>,
    ) -> Emitted<L::Error> {
        self.value(&values[0], on_null)?;
        for (field, value) in fields.iter().zip(&values[1..]) {
            self.code.dup();
            self.set_field(field, value, on_null)?;
        }
        Ok(())
    }

    fn write(
        &mut self,
        opcode: u8,
        field: &S::Field,
        value: &'a TypedExpr<S>,
        on_null: Option<Label>,
    ) -> Emitted<L::Error> {
        let may_name = !self.code.is_pool_crowded();
        match self.link(|linker| linker.written_field(field, may_name))? {
            FieldLink::Named { owner, name, field_type } => {
                if opcode == PUTFIELD {
                    self.code.cast(&owner);
                }
                self.value_as(value, &field_type, on_null)?;
                self.code.field(opcode, &owner, &name, &field_type);
            }
            FieldLink::Offset { owner, offset, primitive } => {
                if opcode == PUTFIELD {
                    self.access_and_holder(owner)
                } else {
                    self.access_and_statics(owner)
                }
                self.code.scalar(Scalar::Long(offset));
                self.value(value, on_null)?;
                self.write_at(primitive);
            }
            FieldLink::Native { .. } => unreachable!("no field is written through JNI"),
        }
        Ok(())
    }

    /// The `Access`, the holder, the offset and the value are on the stack.
    fn write_at(&mut self, primitive: Option<Primitive>) {
        let Some(primitive) = primitive else {
            return self.call_access("writeReference", &[object(), LONG, object()], JavaType::Void);
        };
        pack_primitive(&mut self.code, &self.class.hook.of(HookClass::Hook));
        self.code.int(match primitive {
            Primitive::Boolean | Primitive::Byte => 1,
            Primitive::Short | Primitive::Char => 2,
            Primitive::Int | Primitive::Float => 4,
            Primitive::Long | Primitive::Double => 8,
        });
        self.call_access("writeBits", &[object(), LONG, LONG, INT], JavaType::Void);
    }
}
