//! Makes arrays, collections and maps.

use super::method::{Emitted, INT, Method, Part, object};
use super::{ClassLink, Element, Linker, Symbols, TypedExpr};
use crate::classfile::Label;
use crate::signature::JavaType;

impl<'a, S: Symbols, L: Linker<S>> Method<'_, 'a, '_, S, L> {
    /// `add` is the operator that puts an array's items into it.
    pub(super) fn container(
        &mut self,
        class: &JavaType,
        add: &str,
        items: &'a [TypedExpr<S>],
        on_null: Option<Label>,
    ) -> Emitted<L::Error> {
        self.new_empty(class);
        self.code.int(items.len() as i32);
        self.code.new_array(&object());
        self.fill(&object(), 0, items, on_null)?;
        self.operator(add, &[object(), JavaType::array_of(object())], object());
        Ok(())
    }

    pub(super) fn array(
        &mut self,
        element: &Element<S>,
        elements: &'a [TypedExpr<S>],
        on_null: Option<Label>,
    ) -> Emitted<L::Error> {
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
        self.fill(&stored, 0, elements, on_null)
    }

    /// Stores the elements in the array on top of the stack, from index `start` on, and leaves the array there.
    pub(super) fn fill(
        &mut self,
        element: &JavaType,
        start: usize,
        elements: &'a [TypedExpr<S>],
        on_null: Option<Label>,
    ) -> Emitted<L::Error> {
        let Some(pieces) = self.class.pieces(elements) else {
            for (index, value) in (start as i32..).zip(elements) {
                self.code.dup();
                self.code.int(index);
                self.value(value, on_null)?;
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
