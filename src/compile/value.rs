//! Pushes the value of an expression.
//!
//! To the verifier every reference is an Object until a cast just before its use, so verifying loads no class.

use super::method::{Emitted, INT, LONG, Method, Part, object};
use super::{ClassLink, Constant, Element, Linker, Symbols, TypedExpr};
use crate::classfile::bytecode::{ARRAYLENGTH, IFNONNULL};
use crate::classfile::{Invoke, Label, Packing};
use crate::signature::{JavaType, MethodDescriptor, Primitive, STRING};

/// The pool holds 65,535 bytes of a string, and a character takes up to three.
const MAX_POOLED_TEXT: usize = 20_000;
/// Past so many bytes, what can nest goes into methods of its own. A branch reaches 32,767 bytes.
const LONG_CODE: usize = 24_000;

impl<'a, S: Symbols, L: Linker<S>> Method<'_, 'a, '_, S, L> {
    /// A null on the way to a field leads to `on_null`. Without that, it throws.
    pub(super) fn value(&mut self, expression: &'a TypedExpr<S>, on_null: Option<Label>) -> Emitted<L::Error> {
        use TypedExpr::*;
        match expression {
            Null => self.code.null(),
            Scalar(scalar) => self.code.scalar(*scalar),
            Text(text) => self.text(text)?,
            BoxedScalar(scalar) => self.constant(Constant::Box(*scalar))?,
            Given => self.constant(Constant::Given)?,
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
            Unbox(boxed, primitive) => {
                self.value(boxed, on_null)?;
                self.unbox(*primitive);
            }
            Cast(inner, class) => self.cast(inner, class, on_null)?,
            Call(..) | Array(..) | Collection(..) if self.code.position() > LONG_CODE => {
                let primitive = match expression {
                    Call(method, _) => self.link_method(method)?.returns().and_then(JavaType::primitive),
                    _ => None,
                };
                self.call_part(Part::Nested(expression, primitive.map_or_else(object, JavaType::Primitive)), &[]);
            }
            Call(method, arguments) => self.call(method, arguments)?,
            Array(element, elements) => self.array(element, elements)?,
            Collection(kind, elements) => {
                let (class, objects) = (kind.class(), JavaType::array_of(object()));
                let constructor = MethodDescriptor { parameters: Vec::new(), returns: JavaType::Void };
                self.code.begin_new(&class);
                self.code.invoke(Invoke::Special, &class, "<init>", &constructor);
                self.code.int(elements.len() as i32);
                self.code.new_array(&object());
                self.fill(&object(), 0, elements)?;
                self.operator("addAll", &[object(), objects], object());
            }
            Any(_)
            | All(_)
            | Not(_)
            | Compare(..)
            | CompareWithConstant(..)
            | Matches(..)
            | HasText(_)
            | HasElement(_)
            | HasConstant(..) => {
                self.boolean(|method, outcomes| method.branch(expression, outcomes))?;
            }
        }
        Ok(())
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

    fn holder(&mut self, holder: &'a TypedExpr<S>, on_null: Option<Label>) -> Emitted<L::Error> {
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

    fn link_class(&mut self, class: &S::Class) -> Emitted<L::Error, ClassLink> {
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

    fn array(&mut self, element: &Element<S>, elements: &'a [TypedExpr<S>]) -> Emitted<L::Error> {
        let length = elements.len() as i32;
        let (link, stored) = match element {
            Element::Primitive(primitive) => {
                (ClassLink::Named(JavaType::Primitive(*primitive)), JavaType::Primitive(*primitive))
            }
            Element::Class(class) => (self.link_class(class)?, object()),
        };
        match link {
            ClassLink::Named(element) => {
                self.code.int(length);
                self.code.new_array(&element);
            }
            ClassLink::Constant(element) => {
                self.access();
                self.code.int(length);
                self.code.int(element);
                self.call_access("newArray", &[INT, INT], JavaType::array_of(object()));
            }
        }
        self.fill(&stored, 0, elements)
    }

    /// Stores the elements in the array on top of the stack, from index `start` on, and leaves the array there.
    pub(super) fn fill(&mut self, element: &JavaType, start: usize, elements: &'a [TypedExpr<S>]) -> Emitted<L::Error> {
        let Some(pieces) = self.class.pieces(elements) else {
            for (index, value) in (start as i32..).zip(elements) {
                self.code.dup();
                self.code.int(index);
                self.value(value, None)?;
                self.code.store_element(element);
            }
            return Ok(());
        };
        self.code.dup();
        let (array, mut start) = (self.code.store(JavaType::array_of(element.clone())), start);
        for elements in pieces {
            self.call_part(Part::Elements { element: element.clone(), start, elements }, &[array]);
            start += elements.len();
        }
        Ok(())
    }
}
