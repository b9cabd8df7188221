//! Reading fields and making calls: by name where bytecode may, and otherwise through the rule's `Access`.

use super::method::{Emitted, INT, LONG, Method, object};
use super::{FieldLink, Linker, MethodLink, Symbols, TypedExpr};
use crate::classfile::bytecode::{GETFIELD, GETSTATIC};
use crate::classfile::{Invoke, Label, Local, pack_primitive};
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
                self.access_and_statics(owner);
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
                self.access_and_holder(owner);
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

    /// Initialises the class, then pushes the `Access` and what the offset of a static field counts from.
    pub(super) fn access_and_statics(&mut self, owner: i32) {
        self.access();
        self.code.int(owner);
        self.call_access("initialise", &[INT], JavaType::Void);
        self.access();
        self.constant_at(owner + 2);
    }

    /// Puts the `Access` under the object on top of the stack, which has to be an instance of the class.
    pub(super) fn access_and_holder(&mut self, owner: i32) {
        let holder = self.code.store(object());
        self.access();
        self.access();
        self.code.load(holder);
        self.code.int(owner);
        self.call_access("holder", &[object(), INT], object());
    }

    /// The `Access` and the holder are on the stack.
    fn read_at(&mut self, offset: i64, primitive: Option<Primitive>) {
        self.code.scalar(Scalar::Long(offset));
        let name = primitive.map_or("readReference".to_owned(), |primitive| format!("read{primitive:?}"));
        self.call_access(&name, &[object(), LONG], primitive.map_or_else(object, JavaType::Primitive));
    }

    pub(super) fn call(
        &mut self,
        method: &S::Method,
        operands: &'a [TypedExpr<S>],
        on_null: Option<Label>,
    ) -> Emitted<L::Error> {
        let link = self.link_method(method)?;
        let (MethodLink::Named { has_receiver, .. } | MethodLink::Native { has_receiver, .. }) = link;
        let (receiver, arguments) = operands.split_at(has_receiver.into());
        if let [receiver] = receiver {
            self.holder(receiver, on_null)?;
        }
        let (owner, is_in_interface, name, descriptor) = match link {
            MethodLink::Native { owner, id, returns, .. } => {
                let receiver = has_receiver.then(|| self.code.store(object()));
                return self.call_natively((owner, id, returns), receiver, arguments, on_null);
            }
            MethodLink::Named { owner, is_in_interface, name, descriptor, .. } => {
                (owner, is_in_interface, name, descriptor)
            }
        };
        let how = match (has_receiver, is_in_interface) {
            _ if name == "<init>" => Invoke::Special,
            (true, true) => Invoke::Interface,
            (true, false) => Invoke::Virtual,
            (false, true) => Invoke::InterfaceStatic,
            (false, false) => Invoke::Static,
        };
        if how == Invoke::Special {
            self.code.begin_new(&owner);
        } else if has_receiver {
            self.code.cast(&owner);
        }
        for (argument, parameter) in arguments.iter().zip(&descriptor.parameters) {
            self.value_as(argument, parameter, on_null)?;
        }
        self.code.invoke(how, &owner, &name, &descriptor);
        Ok(())
    }

    /// Pushes a value that the verifier has to see as of its declared type.
    pub(super) fn value_as(
        &mut self,
        value: &'a TypedExpr<S>,
        declared: &JavaType,
        on_null: Option<Label>,
    ) -> Emitted<L::Error> {
        self.value(value, on_null)?;
        if declared.is_reference() && *declared != object() {
            self.code.cast(declared);
        }
        Ok(())
    }

    fn call_natively(
        &mut self,
        (owner, id, returns): (i32, i64, Option<JavaType>),
        receiver: Option<Local>,
        arguments: &'a [TypedExpr<S>],
        on_null: Option<Label>,
    ) -> Emitted<L::Error> {
        let arrays = [LONG, object()].map(JavaType::array_of);
        let [primitives, references] = [LONG, object()].map(|element| {
            self.code.int(arguments.len().max(1) as i32);
            self.code.new_array(&element);
            self.code.store(JavaType::array_of(element))
        });
        for (index, argument) in (0..).zip(arguments) {
            self.value(argument, on_null)?;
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
        if let Some(receiver) = receiver {
            self.code.load(receiver);
        }
        self.code.load(primitives);
        self.code.load(references);
        self.code.int(owner);
        self.code.scalar(Scalar::Long(id));
        let primitive = returns.as_ref().and_then(JavaType::primitive);
        let is_void = returns == Some(JavaType::Void);
        self.code.int(returns.as_ref().map_or('N', JavaType::kind_letter) as i32);
        let rest = [INT, LONG, JavaType::Primitive(Primitive::Char)];
        let parameters: Vec<_> = receiver.map(|_| object()).into_iter().chain(arrays).chain(rest).collect();
        self.call_access(if receiver.is_some() { "invokeOn" } else { "invoke" }, &parameters, object());
        if is_void {
            self.code.pop();
        }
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
