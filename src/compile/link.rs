//! What the compiler asks about the JVM that a rule is for.
//!
//! A rule may use private members and hidden packages, and bytecode may not. What the new class may not name, it
//! reaches through its constants: objects that the linker collects, and numbers from 0.

use super::Symbols;
use crate::signature::{JavaType, MethodDescriptor, Primitive, Scalar};

pub trait Linker<S: Symbols> {
    type Error;

    /// Here and below, `may_name` is false once the class's pool has no room to spare for names.
    fn class(&mut self, class: &S::Class, may_name: bool) -> Result<ClassLink, Self::Error>;
    fn field(&mut self, field: &S::Field, may_name: bool) -> Result<FieldLink, Self::Error>;
    /// Never [`FieldLink::Native`].
    fn written_field(&mut self, field: &S::Field, may_name: bool) -> Result<FieldLink, Self::Error>;
    fn method(&mut self, method: &S::Method, may_name: bool) -> Result<MethodLink, Self::Error>;
    /// Fails if the thread has no room to compile one more level of an expression.
    fn require_stack(&mut self) -> Result<(), Self::Error>;
    fn constant(&mut self, constant: Constant<S>) -> Result<i32, Self::Error>;
    /// The code boxes this type. The JDK's cache of such boxes must not first be needed on a full stack.
    fn prepare_box(&mut self, primitive: Primitive) -> Result<(), Self::Error>;
}

pub enum Constant<'a, S: Symbols> {
    Given(usize),
    Text(&'a [u16]),
    Box(Scalar),
    Class(&'a S::Class),
    /// In a `WeakReference`.
    WeakClass(&'a S::Class),
}

pub enum ClassLink {
    Named(JavaType),
    Constant(i32),
}

pub enum FieldLink {
    Named {
        owner: JavaType,
        name: String,
        field_type: JavaType,
    },
    /// `owner` is the constant of its class. For a static field a null comes next, then what the offset counts from.
    Offset {
        owner: i32,
        offset: i64,
        primitive: Option<Primitive>,
    },
    /// Through JNI, for a field whose type is missing. `owner` is the constant of its class. A null comes next, then
    /// the field's name.
    Native {
        owner: i32,
    },
}

pub enum MethodLink {
    Named {
        owner: JavaType,
        is_in_interface: bool,
        has_receiver: bool,
        name: String,
        descriptor: MethodDescriptor,
    },
    /// Through JNI. `owner` is the constant of its class, and a null comes next. A constructor has no `returns`.
    Native {
        owner: i32,
        id: i64,
        has_receiver: bool,
        returns: Option<JavaType>,
    },
}

impl MethodLink {
    /// Void or `None` for a constructor.
    pub(super) fn returns(&self) -> Option<&JavaType> {
        match self {
            Self::Named { descriptor, .. } => Some(&descriptor.returns),
            Self::Native { returns, .. } => returns.as_ref(),
        }
    }
}
