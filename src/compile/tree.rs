//! The typed tree: an expression whose names, overloads and conversions are all settled.

use crate::rule::{Comparison, Glob, Operator};
use crate::signature::{JavaType, Primitive, Scalar};

/// How a tree refers to classes and their members. Only the linker looks inside.
pub trait Symbols {
    type Class;
    type Field;
    /// A method or a constructor.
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
    /// One of the objects that Java code has handed over.
    Given(usize),
    /// The next of these at each firing, and then the last. All are references, or of one primitive type.
    InTurn(Vec<Self>),
    Class(S::Class),
    Receiver,
    Argument(usize),
    Static(S::Field),
    Field(Box<Self>, S::Field),
    ArrayLength(Box<Self>, Option<Primitive>),
    StringLength(Box<Self>),
    Widen(Box<Self>, Primitive),
    /// A cast between any two numeric types.
    Narrow(Box<Self>, Primitive),
    Box(Box<Self>),
    Unbox(Box<Self>, Primitive),
    Cast(Box<Self>, S::Class),
    /// One that a generic signature calls for, and that may go where any object will do.
    ImpliedCast(Box<Self>, S::Class),
    /// Any receiver comes before the arguments. A void method pushes nothing.
    Call(S::Method, Vec<Self>),
    /// Makes a void call, and gives null.
    NullAfter(Box<Self>),
    /// An array, an index, and the type of a primitive element.
    Index(Box<[Self; 2]>, Option<Primitive>),
    /// The operands have the type of the result, except that the distance of a shift is an int.
    Arithmetic(Box<[Self; 2]>, Operator, Primitive),
    Negate(Box<Self>, Primitive),
    Concatenate(Vec<Self>),
    /// A test and two values, which are both references or both of one primitive type.
    Conditional(Box<[Self; 3]>),
    /// These three push nothing. The value comes last.
    SetStatic(S::Field, Box<Self>),
    SetField(S::Field, Box<[Self; 2]>),
    SetElement(Box<[Self; 3]>, Option<Primitive>),
    /// A new object, then a value for each of these fields of it.
    Populate(Vec<S::Field>, Vec<Self>),
    /// Each key comes before its value.
    Map(MapKind, Vec<Self>),
    Array(Element<S>, Vec<Self>),
    Collection(CollectionKind, Vec<Self>),
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
    /// False if there is a null on the way to something that the test reads.
    UnlessNull(Box<Self>),
    /// False if the test throws, which is reported. It stands only among the `||`, `&&` and `!` of a whole condition.
    UnlessThrown(Box<Self>),
    InstanceOf(Box<Self>, S::Class),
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

/// Each is mutable.
#[derive(Debug, Clone, Copy)]
pub enum MapKind {
    InOrderWritten,
    Sorted,
    Concurrent,
    Properties,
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

impl MapKind {
    pub(super) fn class(self) -> JavaType {
        JavaType::class(match self {
            Self::InOrderWritten => "java.util.LinkedHashMap",
            Self::Sorted => "java.util.TreeMap",
            Self::Concurrent => "java.util.concurrent.ConcurrentHashMap",
            Self::Properties => "java.util.Properties",
        })
    }
}

impl<S: Symbols> TypedExpr<S> {
    fn operands(&self) -> &[Self] {
        use TypedExpr::*;
        match self {
            Null | Scalar(_) | Text(_) | BoxedScalar(_) | Given(_) | Class(_) | Receiver | Argument(_) => &[],
            Static(_) => &[],
            CompareWithConstant(one, ..) | HasConstant(one, _) => one.as_slice(),
            Field(one, _) | ArrayLength(one, _) | StringLength(one) | Not(one) | Matches(one, _) => one.as_slice(),
            Widen(one, _) | Box(one) | Unbox(one, _) | Cast(one, _) | ImpliedCast(one, _) => one.as_slice(),
            Narrow(one, _) | NullAfter(one) | Negate(one, _) | SetStatic(_, one) => one.as_slice(),
            UnlessNull(one) | UnlessThrown(one) | InstanceOf(one, _) => one.as_slice(),
            Index(two, _) | Arithmetic(two, ..) | SetField(_, two) => &two[..],
            Conditional(three) | SetElement(three, _) => &three[..],
            InTurn(many) | Concatenate(many) | Populate(_, many) | Map(_, many) => many,
            Compare(two, ..) | HasText(two) | HasElement(two) => &two[..],
            Call(_, many) | Array(_, many) | Collection(_, many) | Any(many) | All(many) => many,
        }
    }

    pub fn without_implied_cast(self) -> Self {
        if let Self::ImpliedCast(inner, _) = self { *inner } else { self }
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
            || matches!(self, ImpliedCast(..) | InstanceOf(..) | SetStatic(..) | SetField(..))
            || self.operands().iter().any(Self::has_symbols)
    }

    pub fn calls(&self) -> Vec<&S::Method> {
        let own = if let Self::Call(method, _) = self { Some(method) } else { None };
        own.into_iter().chain(self.operands().iter().flat_map(Self::calls)).collect()
    }

    /// Whether the JVM itself may throw here, with no operand null.
    fn can_fail(&self) -> bool {
        use TypedExpr::*;
        matches!(self, Cast(..) | ImpliedCast(..))
            || matches!(self, Index(..) | SetElement(..) | Arithmetic(_, Operator::Divide | Operator::Remainder, _))
    }

    /// For any reason but a null, a full stack or a full heap.
    pub fn may_throw(&self) -> bool {
        self.runs() == Runs::AnyCode || self.holds(Self::can_fail)
    }

    pub fn reads_receiver(&self) -> bool {
        self.holds(|each| matches!(each, Self::Receiver))
    }

    fn holds(&self, is_wanted: fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.operands().iter().any(|operand| operand.holds(is_wanted))
    }

    pub(super) fn runs(&self) -> Runs {
        use TypedExpr::*;
        let own = match self {
            // Reading a static field may initialise its class.
            Static(_) | Call(..) | Collection(..) | HasElement(_) | HasConstant(..) => Runs::AnyCode,
            SetStatic(..) | Map(..) | Concatenate(_) => Runs::AnyCode,
            _ if self.can_fail() => Runs::SimpleJdkCode,
            Compare(_, _, Compared::Identity | Compared::Primitives { boxes: [None, None], .. }) => Runs::Nothing,
            Compare(..) | CompareWithConstant(..) | Matches(..) | HasText(_) | StringLength(_) => Runs::SimpleJdkCode,
            Box(_) | Unbox(..) | Array(..) | InstanceOf(..) | SetField(..) => Runs::SimpleJdkCode,
            _ => Runs::Nothing,
        };
        self.operands().iter().map(Self::runs).fold(own, Runs::max)
    }
}
