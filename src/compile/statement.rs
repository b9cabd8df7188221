//! A rule's `do` clauses.

use super::method::{BOOLEAN, LONG, Method, Part, object};
use super::{HookClass, Linker, Statement, Symbols};
use crate::classfile::{Packing, pack_primitive};
use crate::signature::{JavaType, Scalar};

impl<S: Symbols> Statement<S> {
    pub fn expression(&self) -> &super::TypedExpr<S> {
        let (Self::Evaluate(expression) | Self::Assign(_, expression)) = self;
        expression
    }

    /// The index of the argument that it changes.
    pub fn assigned(&self) -> Option<usize> {
        if let Self::Assign(index, _) = self { Some(*index) } else { None }
    }
}

impl<S: Symbols, L: Linker<S>> Method<'_, '_, '_, S, L> {
    /// An assignment changes this method's packed arguments, which it passes to all that comes after.
    pub(super) fn run_statements(&mut self) {
        let statements = self.class.source.statements;
        if self.class.packing.uses_arrays() && statements.iter().any(|it| it.assigned().is_some()) {
            self.copy_argument_arrays();
        }
        for statement in statements {
            let Statement::Assign(index, value) = statement else {
                self.call_part(Part::Nested(statement.expression(), JavaType::Void), &[]);
                continue;
            };
            let (place, primitive) =
                (self.class.packing.places[*index], self.class.source.descriptor.parameters[*index].primitive());
            let element = if primitive.is_some() { LONG } else { object() };
            let is_in_array = self.class.packing.uses_arrays();
            if is_in_array {
                self.packed(Packing::DIRECT + usize::from(primitive.is_none()));
                self.code.cast(&JavaType::array_of(element.clone()));
                self.code.int(place as i32);
            }
            self.call_part(Part::Nested(value, primitive.map_or_else(object, JavaType::Primitive)), &[]);
            if primitive.is_some() {
                pack_primitive(&mut self.code, &self.class.hook.of(HookClass::Hook));
            }
            if is_in_array {
                self.code.store_element(&element);
            } else {
                self.code.assign(self.packed_local(if primitive.is_some() { place } else { Packing::DIRECT + place }));
            }
        }
    }

    /// So that a rule that fails half way leaves the arguments as they were.
    fn copy_argument_arrays(&mut self) {
        for array in [Packing::DIRECT, Packing::DIRECT + 1] {
            self.this();
            self.packed(array);
            self.inherited("copyOf", &[object()], object());
            self.code.assign(self.packed_local(array));
        }
    }

    /// Pushes the answer that lets the call go on: its new arguments, or null if they are the old ones.
    pub(super) fn go_on(&mut self) {
        let assigned = self.class.source.statements.iter().filter_map(Statement::assigned);
        let bits = assigned.fold(0_i64, |bits, index| bits | 1 << index.min(63));
        if bits == 0 {
            return self.code.null();
        }
        self.this();
        self.code.scalar(Scalar::Long(bits));
        self.code.int(self.class.packing.uses_arrays().into());
        (0..2 * Packing::DIRECT).for_each(|index| self.packed(index));
        self.inherited("withArguments", &Packing::descriptor(&[LONG, BOOLEAN], object()).parameters, object());
    }
}
