//! Pushes the value of an expression.
//!
//! To the verifier every reference is an Object until a cast just before its use, so verifying loads no class.

use super::method::{Emitted, INT, LONG, Method, Part, object};
use super::{ClassLink, Constant, Linker, Symbols, TypedExpr};
use crate::classfile::bytecode::{ARRAYLENGTH, IFNONNULL};
use crate::classfile::{Invoke, Label, Packing};
use crate::signature::{JavaType, MethodDescriptor, Primitive, STRING};

/// The pool holds 65,535 bytes of a string, and a character takes up to three.
const MAX_POOLED_TEXT: usize = 20_000;
/// Past so many bytes, what can nest goes into methods of its own. A branch reaches 32,767 bytes.
const LONG_CODE: usize = 24_000;

impl<'a, S: Symbols, L: Linker<S>> Method<'_, 'a, '_, S, L> {
    /// A null on the way leads to `on_null`. Without that, it throws.
    pub(super) fn value(&mut self, expression: &'a TypedExpr<S>, on_null: Option<Label>) -> Emitted<L::Error> {
        use TypedExpr::*;
        self.link(L::require_stack)?;
        match expression {
            Null => self.code.null(),
            Scalar(scalar) => self.code.scalar(*scalar),
            Text(text) => self.text(text)?,
            BoxedScalar(scalar) => self.constant(Constant::Box(*scalar))?,
            Given(index) => self.constant(Constant::Given(*index))?,
            InTurn(values) => self.in_turn(values)?,
            Class(class) => self.constant(Constant::Class(class))?,
            Receiver => self.receiver(),
            Argument(index) => self.argument(*index),
            Static(field) => self.static_field(field)?,
            Field(holder, field) => {
                self.holder(holder, on_null)?;
                self.instance_field(field)?;
            }
            ArrayLength(array, element) => {
                self.holder(array, on_null)?;
                self.code.cast(&JavaType::array_of(element.map_or_else(object, JavaType::Primitive)));
                self.code.plain(ARRAYLENGTH, 1, Some(INT));
            }
            StringLength(text) => {
                self.holder(text, on_null)?;
                self.jdk_getter(STRING, "length", INT);
            }
            Widen(narrow, wide) => {
                self.value(narrow, on_null)?;
                self.code.convert(*wide);
            }
            Box(primitive) => {
                self.value(primitive, on_null)?;
                self.box_top()?;
            }
            Narrow(wide, narrow) => {
                self.value(wide, on_null)?;
                self.narrow(*narrow);
            }
            Unbox(boxed, primitive) => {
                self.holder(boxed, on_null)?;
                self.unbox(*primitive);
            }
            Cast(inner, class) | ImpliedCast(inner, class) => self.cast(inner, class, on_null)?,
            Call(..) | Array(..) | Collection(..) | Map(..) | Populate(..) | Concatenate(_)
                if self.code.position() > LONG_CODE =>
            {
                let primitive = match expression {
                    Call(method, _) => self.link_method(method)?.returns().and_then(JavaType::primitive),
                    _ => None,
                };
                self.call_part(Part::Nested(expression, primitive.map_or_else(object, JavaType::Primitive)), &[]);
            }
            Call(method, arguments) => self.call(method, arguments, on_null)?,
            NullAfter(call) => {
                self.value(call, on_null)?;
                self.code.null();
            }
            Index(operands, element) => {
                let element = self.array_and_index(&operands[..], *element, on_null)?;
                self.code.load_element(&element);
            }
            Arithmetic(operands, operator, of) => self.arithmetic(operands, *operator, *of, on_null)?,
            Negate(operand, of) => self.negate(operand, *of, on_null)?,
            Concatenate(parts) => self.concatenate(parts, on_null)?,
            Conditional(parts) => self.conditional(parts, on_null)?,
            SetStatic(field, value) => self.set_static(field, value)?,
            SetField(field, operands) => {
                self.value(&operands[0], None)?;
                self.set_field(field, &operands[1], None)?;
            }
            SetElement(operands, element) => {
                let element = self.array_and_index(&operands[..], *element, None)?;
                self.value(&operands[2], None)?;
                self.code.store_element(&element);
            }
            Populate(fields, values) => self.populate(fields, values, on_null)?,
            Array(element, elements) => self.array(element, elements, on_null)?,
            Collection(kind, elements) => self.container(&kind.class(), "addAll", elements, on_null)?,
            Map(kind, entries) => self.container(&kind.class(), "putAll", entries, on_null)?,
            Any(_)
            | All(_)
            | Not(_)
            | UnlessNull(_)
            | UnlessThrown(_)
            | InstanceOf(..)
            | Compare(..)
            | CompareWithConstant(..)
            | Matches(..)
            | HasText(_)
            | HasElement(_)
            | HasConstant(..) => self.test(expression, on_null)?,
        }
        Ok(())
    }

    /// Pushes the first two operands, and gives the type that the array's elements are handled as.
    fn array_and_index(
        &mut self,
        operands: &'a [TypedExpr<S>],
        element: Option<Primitive>,
        on_null: Option<Label>,
    ) -> Emitted<L::Error, JavaType> {
        let element = element.map_or_else(object, JavaType::Primitive);
        self.holder(&operands[0], on_null)?;
        self.code.cast(&JavaType::array_of(element.clone()));
        self.value(&operands[1], on_null)?;
        Ok(element)
    }

    pub(super) fn new_empty(&mut self, class: &JavaType) {
        let constructor = MethodDescriptor { parameters: Vec::new(), returns: JavaType::Void };
        self.code.begin_new(class);
        self.code.invoke(Invoke::Special, class, "<init>", &constructor);
    }

    pub(super) fn receiver(&mut self) {
        self.class.reads.receiver = true;
        self.reference_at(0);
    }

    fn argument(&mut self, index: usize) {
        self.class.reads.arguments.insert(index);
        let place = self.class.packing.places[index];
        match self.class.source.descriptor.parameters[index].primitive() {
            Some(primitive) => self.primitive_at(place, primitive),
            None => self.reference_at(place),
        }
    }

    pub(super) fn reference_at(&mut self, place: usize) {
        if self.class.packing.uses_arrays() {
            self.packed_element(1, object(), place);
        } else {
            self.packed(Packing::DIRECT + place);
        }
    }

    fn primitive_at(&mut self, place: usize, primitive: Primitive) {
        if self.class.packing.uses_arrays() {
            self.packed_element(0, LONG, place);
        } else {
            self.packed(place);
        }
        self.code.unpack(primitive);
    }

    fn packed_element(&mut self, array: usize, element: JavaType, place: usize) {
        self.packed(Packing::DIRECT + array);
        self.code.cast(&JavaType::array_of(element.clone()));
        self.code.int(place as i32);
        self.code.load_element(&element);
    }

    pub(super) fn text(&mut self, text: &[u16]) -> Emitted<L::Error> {
        if text.len() > MAX_POOLED_TEXT || self.code.is_pool_crowded() {
            return self.constant(Constant::Text(text));
        }
        self.code.string(text);
        Ok(())
    }

    pub(super) fn constant(&mut self, constant: Constant<S>) -> Emitted<L::Error> {
        let index = self.link(|linker| linker.constant(constant))?;
        self.constant_at(index);
        Ok(())
    }

    pub(super) fn constant_at(&mut self, index: i32) {
        self.access();
        self.code.int(index);
        self.call_access("constant", &[INT], object());
    }

    pub(super) fn holder(&mut self, holder: &'a TypedExpr<S>, on_null: Option<Label>) -> Emitted<L::Error> {
        self.value(holder, on_null)?;
        if let Some(on_null) = on_null {
            let is_there = self.code.label();
            self.code.dup();
            self.code.jump(IFNONNULL, is_there);
            self.code.abandon_to(on_null);
            self.code.bind(is_there);
        }
        Ok(())
    }

    /// Leaves a reference as it is.
    pub(super) fn box_top(&mut self) -> Emitted<L::Error> {
        if let Some(primitive) = self.code.top_primitive() {
            self.link(|linker| linker.prepare_box(primitive))?;
            let boxed = JavaType::class(primitive.box_class());
            let descriptor =
                MethodDescriptor { parameters: vec![JavaType::Primitive(primitive)], returns: boxed.clone() };
            self.code.invoke(Invoke::Static, &boxed, "valueOf", &descriptor);
        }
        Ok(())
    }

    pub(super) fn unbox(&mut self, primitive: Primitive) {
        let name = format!("{}Value", primitive.keyword());
        self.jdk_getter(primitive.box_class(), &name, JavaType::Primitive(primitive));
    }

    fn jdk_getter(&mut self, class: &str, name: &str, returns: JavaType) {
        let class = JavaType::class(class);
        self.code.cast(&class);
        self.code.invoke(Invoke::Virtual, &class, name, &MethodDescriptor { parameters: Vec::new(), returns });
    }

    pub(super) fn link_class(&mut self, class: &S::Class) -> Emitted<L::Error, ClassLink> {
        let may_name = !self.code.is_pool_crowded();
        self.link(|linker| linker.class(class, may_name))
    }

    fn cast(&mut self, inner: &'a TypedExpr<S>, class: &S::Class, on_null: Option<Label>) -> Emitted<L::Error> {
        match self.link_class(class)? {
            ClassLink::Named(class) => {
                self.value(inner, on_null)?;
                self.code.cast(&class);
            }
            ClassLink::Constant(class) => {
                self.access();
                self.value(inner, on_null)?;
                self.code.int(class);
                self.call_access("cast", &[object(), INT], object());
            }
        }
        Ok(())
    }
}
