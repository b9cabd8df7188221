//! Reading fields and making calls: by name where bytecode may, and otherwise through the rule's `Access`.

use super::method::{Emitted, INT, LONG, Method, object};
use super::{FieldLink, Linker, MethodLink, Symbols, TypedExpr};
use crate::classfile::bytecode::{GETFIELD, GETSTATIC};
use crate::classfile::{Invoke, pack_primitive};
use crate::compile::HookClass;
use crate::signature::{JavaType, Primitive, Scalar};

impl<'a, S: Symbols, L: Linker<S>> Method<'_, 'a, '_, S, L> {
    fn link_field(&mut self, field: &S::Field) -> Emitted<L::Error, FieldLink> {
        let may_name = !self.code.is_pool_crowded();
        self.link(|linker| linker.field(field, may_name))
    }

    pub(super) fn link_method(&mut self, method: &S::Method) -> Emitted<L::Error, MethodLink> {
        let may_name = !self.code.is_pool_crowded();
        self.link(|linker| linker.method(method, may_name))
    }

    pub(super) fn static_field(&mut self, field: &S::Field) -> Emitted<L::Error> {
        match self.link_field(field)? {
            FieldLink::Named { owner, name, field_type } => self.code.field(GETSTATIC, &owner, &name, &field_type),
            FieldLink::Offset { owner, offset, primitive } => {
                self.access();
                self.code.int(owner);
                self.call_access("initialise", &[INT], JavaType::Void);
                self.access();
                self.constant_at(owner + 2);
                self.read_at(offset, primitive);
            }
            FieldLink::Native { owner } => {
                self.access();
                self.code.int(owner);
                self.call_access("readStaticByName", &[INT], object());
            }
        }
        Ok(())
    }

    /// Of the object on top of the stack.
    pub(super) fn instance_field(&mut self, field: &S::Field) -> Emitted<L::Error> {
        match self.link_field(field)? {
            FieldLink::Named { owner, name, field_type } => {
                self.code.cast(&owner);
                self.code.field(GETFIELD, &owner, &name, &field_type);
            }
            FieldLink::Offset { owner, offset, primitive } => {
                let holder = self.code.store(object());
                self.access();
                self.access();
                self.code.load(holder);
                self.code.int(owner);
                self.call_access("holder", &[object(), INT], object());
                self.read_at(offset, primitive);
            }
            FieldLink::Native { owner } => {
                let holder = self.code.store(object());
                self.access();
                self.code.load(holder);
                self.code.int(owner);
                self.call_access("readByName", &[object(), INT], object());
            }
        }
        Ok(())
    }

    /// The `Access` and the holder are on the stack.
    fn read_at(&mut self, offset: i64, primitive: Option<Primitive>) {
        self.code.scalar(Scalar::Long(offset));
        let name = primitive.map_or("readReference".to_owned(), |primitive| format!("read{primitive:?}"));
        self.call_access(&name, &[object(), LONG], primitive.map_or_else(object, JavaType::Primitive));
    }

    pub(super) fn call(&mut self, method: &S::Method, arguments: &'a [TypedExpr<S>]) -> Emitted<L::Error> {
        let (owner, is_in_interface, name, descriptor) = match self.link_method(method)? {
            MethodLink::Native { owner, id, returns } => return self.call_natively(owner, id, returns, arguments),
            MethodLink::Named { owner, is_in_interface, name, descriptor } => {
                (owner, is_in_interface, name, descriptor)
            }
        };
        let how = match name.as_str() {
            "<init>" => Invoke::Special,
            _ if is_in_interface => Invoke::InterfaceStatic,
            _ => Invoke::Static,
        };
        if how == Invoke::Special {
            self.code.begin_new(&owner);
        }
        for (argument, parameter) in arguments.iter().zip(&descriptor.parameters) {
            self.value(argument, None)?;
            if parameter.is_reference() && *parameter != object() {
                self.code.cast(parameter);
            }
        }
        self.code.invoke(how, &owner, &name, &descriptor);
        Ok(())
    }

    fn call_natively(
        &mut self,
        owner: i32,
        id: i64,
        returns: Option<JavaType>,
        arguments: &'a [TypedExpr<S>],
    ) -> Emitted<L::Error> {
        let arrays = [LONG, object()].map(JavaType::array_of);
        let [primitives, references] = [LONG, object()].map(|element| {
            self.code.int(arguments.len().max(1) as i32);
            self.code.new_array(&element);
            self.code.store(JavaType::array_of(element))
        });
        for (index, argument) in (0..).zip(arguments) {
            self.value(argument, None)?;
            let (array, element) = match self.code.top_primitive() {
                Some(_) => {
                    pack_primitive(&mut self.code, &self.class.hook.of(HookClass::Hook));
                    (primitives, LONG)
                }
                None => (references, object()),
            };
            let value = self.code.store(element.clone());
            self.code.load(array);
            self.code.int(index);
            self.code.load(value);
            self.code.store_element(&element);
        }
        self.access();
        self.code.load(primitives);
        self.code.load(references);
        self.code.int(owner);
        self.code.scalar(Scalar::Long(id));
        let primitive = returns.as_ref().and_then(JavaType::primitive);
        self.code.int(returns.map_or('V', |_| primitive.map_or('L', Primitive::letter)) as i32);
        let parameters = [&arrays[..], &[INT, LONG, JavaType::Primitive(Primitive::Char)]].concat();
        self.call_access("invoke", &parameters, object());
        if let Some(primitive) = primitive {
            self.code.pop();
            self.code.load(primitives);
            self.code.int(0);
            self.code.load_element(&LONG);
            self.code.unpack(primitive);
        }
        Ok(())
    }
}
