//! The typed tree: an expression whose names, overloads and conversions are all settled.

use crate::rule::{Comparison, Glob};
use crate::signature::{JavaType, Primitive, Scalar};

/// How a tree refers to classes and their members. Only the linker looks inside.
pub trait Symbols {
    type Class;
    type Field;
    /// A static method or a constructor.
    type Method;
}

pub enum Effect<S: Symbols> {
    Proceed,
    Continue,
    Void,
    Return(TypedExpr<S>),
    Throw(TypedExpr<S>),
}

/// A `do` clause.
pub enum Statement<S: Symbols> {
    /// Its value, if it has one, is dropped.
    Evaluate(TypedExpr<S>),
    /// Gives an argument a new value, which has its type.
    Assign(usize, TypedExpr<S>),
}

pub enum TypedExpr<S: Symbols> {
    Null,
    Scalar(Scalar),
    Text(Vec<u16>),
    /// The same box for every call.
    BoxedScalar(Scalar),
    /// The object that Java code has handed over.
    Given,
    Class(S::Class),
    Receiver,
    Argument(usize),
    Static(S::Field),
    Field(Box<Self>, S::Field),
    ArrayLength(Box<Self>, Option<Primitive>),
    StringLength(Box<Self>),
    Widen(Box<Self>, Primitive),
    Box(Box<Self>),
    Unbox(Box<Self>, Primitive),
    Cast(Box<Self>, S::Class),
    Call(S::Method, Vec<Self>),
    Array(Element<S>, Vec<Self>),
    Collection(CollectionKind, Vec<Self>),
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
    /// This and all below are false if there is a null on the way to an operand.
    Compare(Box<[Self; 2]>, Comparison, Compared),
    Matches(Box<Self>, Glob),
    HasText(Box<[Self; 2]>),
    HasElement(Box<[Self; 2]>),
    CompareWithConstant(Box<Self>, Comparison, EnumConstant<S>),
    HasConstant(Box<Self>, EnumConstant<S>),
}

/// Known by its name, which leaves its class uninitialised and holds while the constant is being constructed.
pub struct EnumConstant<S: Symbols> {
    pub class: S::Class,
    pub name: Vec<u16>,
}

pub enum Element<S: Symbols> {
    Primitive(Primitive),
    Class(S::Class),
}

/// Each is mutable, keeps the order written, and takes null.
#[derive(Debug, Clone, Copy)]
pub enum CollectionKind {
    List,
    Set,
    Queue,
}

/// What the operands' types say about how to compare them.
#[derive(Debug, Clone, Copy)]
pub enum Compared {
    /// As this type. One operand may be the box of a primitive, and if that is null they differ.
    Primitives {
        promoted: Primitive,
        boxes: [Option<Primitive>; 2],
    },
    Identity,
    /// The first operand is a String.
    Text,
    /// By value if they turn out to be strings or boxes, else by identity.
    Objects,
}

/// What evaluating an expression may run, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Runs {
    Nothing,
    /// Such as `String.equals`. It never blocks, but a rule may be on it.
    SimpleJdkCode,
    AnyCode,
}

impl<S: Symbols> Effect<S> {
    pub fn value(&self) -> Option<&TypedExpr<S>> {
        match self {
            Self::Return(value) | Self::Throw(value) => Some(value),
            Self::Proceed | Self::Continue | Self::Void => None,
        }
    }
}

impl CollectionKind {
    pub(super) fn class(self) -> JavaType {
        JavaType::class(match self {
            Self::List => "java.util.ArrayList",
            Self::Set => "java.util.LinkedHashSet",
            Self::Queue => "java.util.LinkedList",
        })
    }
}

impl<S: Symbols> TypedExpr<S> {
    fn operands(&self) -> &[Self] {
        use TypedExpr::*;
        match self {
            Null | Scalar(_) | Text(_) | BoxedScalar(_) | Given | Class(_) | Receiver | Argument(_) => &[],
            Static(_) => &[],
            CompareWithConstant(one, ..) | HasConstant(one, _) => one.as_slice(),
            Field(one, _) | ArrayLength(one, _) | StringLength(one) | Not(one) | Matches(one, _) => one.as_slice(),
            Widen(one, _) | Box(one) | Unbox(one, _) | Cast(one, _) => one.as_slice(),
            Compare(two, ..) | HasText(two) | HasElement(two) => &two[..],
            Call(_, many) | Array(_, many) | Collection(_, many) | Any(many) | All(many) => many,
        }
    }

    fn as_slice(&self) -> &[Self] {
        std::slice::from_ref(self)
    }

    /// The number of nodes.
    pub(super) fn size(&self) -> usize {
        1 + self.operands().iter().map(Self::size).sum::<usize>()
    }

    /// Whether bytecode for it would name a class or a member.
    pub fn has_symbols(&self) -> bool {
        use TypedExpr::*;
        matches!(self, Static(_) | Field(..) | Cast(..) | Call(..) | Array(Element::Class(_), _))
            || self.operands().iter().any(Self::has_symbols)
    }

    pub fn calls(&self) -> Vec<&S::Method> {
        let own = if let Self::Call(method, _) = self { Some(method) } else { None };
        own.into_iter().chain(self.operands().iter().flat_map(Self::calls)).collect()
    }

    pub(super) fn runs(&self) -> Runs {
        use TypedExpr::*;
        let own = match self {
            // Reading a static field may initialise its class.
            Static(_) | Call(..) | Collection(..) | HasElement(_) | HasConstant(..) => Runs::AnyCode,
            Compare(_, _, Compared::Identity | Compared::Primitives { boxes: [None, None], .. }) => Runs::Nothing,
            Compare(..) | CompareWithConstant(..) | Matches(..) | HasText(_) | StringLength(_) => Runs::SimpleJdkCode,
            Box(_) | Unbox(..) | Cast(..) | Array(..) => Runs::SimpleJdkCode,
            _ => Runs::Nothing,
        };
        self.operands().iter().map(Self::runs).fold(own, Runs::max)
    }
}
