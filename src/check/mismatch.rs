//! Why a rule does not fit a method, in words that say what to write instead.

use std::fmt;

use super::Refusal;
use super::container::collection_for;
use super::entries::map_for;
use super::types::Type;
use crate::jvm::JvmError;
use crate::rule::{Caret, Expression, Place, nearest};
use crate::signature::{JavaType, Primitive, STRING};

/// What is wrong with a rule for one method.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Mismatch {
    #[error("{} ({found}) does not fit {expected}; {}", Excerpt(value), Advice(expected))]
    Type { value: String, found: String, expected: JavaType },
    #[error("{value} does not fit {expected}; {}", ObjectAdvice(expected))]
    Object { value: String, expected: JavaType },
    #[error("returns() gives no value, and it returns {0}; {advice}", advice = ObjectAdvice(.0))]
    ObjectNeeded(JavaType),
    #[error("the object given to onInstance is a {found}, and no {expected}")]
    OtherInstance { found: JavaType, expected: String },
    /// The place means something only while the expression that was checked exists.
    #[error("{1}")]
    At(Place, Box<Mismatch>),
    #[error("{1}")]
    Shown(Caret, Box<Mismatch>),
    #[error("in {part} of {of}, {cause}")]
    Inside { part: &'static str, of: JavaType, cause: Box<Mismatch> },
    #[error("`void` gives no value, and it returns {0}; {advice}", advice = Advice(.0))]
    ValueNeeded(JavaType),
    #[error(
        "{} ({found}) is not a java.lang.Throwable; write `throw new java.lang.RuntimeException(\"why\")`",
        Excerpt(value)
    )]
    NotThrowable { value: String, found: String },
    #[error(
        "its class loader finds no class {0}{1}{advice}",
        advice = if .0.contains('.') || .1.0.is_some() { "" } else { "; write its package too" }
    )]
    NoClass(String, DidYouMean),
    #[error("`{name}` could be {}; write its package too", candidates.join(" or "))]
    AmbiguousClass { name: String, candidates: Vec<String> },
    #[error(
        "`{0}` is both a keyword and a constant; write `{keyword}`, or put the constant's class before it",
        keyword = .0.to_lowercase()
    )]
    KeywordOrConstant(String),
    #[error("{name} cannot be loaded: {cause}")]
    Unloadable { name: String, cause: JvmError },
    #[error("{owner} has no {kind} `{name}`{nearest}")]
    NoMember { owner: String, kind: &'static str, name: String, nearest: DidYouMean },
    #[error("`{name}` is no parameter, constant or class{nearest}{}", advice_for_name(name, *names_recorded))]
    UnknownName { name: String, nearest: DidYouMean, names_recorded: bool },
    #[error("there is no `{name}`: it takes {count} argument(s), counted from arg0")]
    NoArgument { name: String, count: usize },
    #[error("it is {0}, so it has no `this`")]
    NoReceiver(&'static str),
    #[error("{0} is abstract, so a rule cannot make one")]
    Abstract(String),
    #[error("{0} is an enum, so name one of its constants")]
    NewEnum(String),
    #[error("nothing takes ({arguments}) among {}", candidates.join(", "))]
    NoOverload { arguments: String, candidates: Vec<String> },
    #[error("the call is ambiguous between {}", .0.join(" and "))]
    Ambiguous(Vec<String>),
    #[error(
        "`{operator}` cannot {verb} {} ({}) with {} ({})",
        Excerpt(&operands[0].0), operands[0].1, Excerpt(&operands[1].0), operands[1].1
    )]
    Operands { operator: &'static str, verb: &'static str, operands: Box<[(String, String); 2]> },
    #[error("{} is {found}, where the rule needs {needed}", Excerpt(value))]
    Operand { value: String, found: String, needed: &'static str },
    #[error("{} ({found}) can never be {to}", Excerpt(value))]
    Cast { value: String, found: String, to: JavaType },
    #[error("`{0}` is given twice")]
    RepeatedName(String),
    #[error("what comes before the colon has to be the name of a field, bare or in quotes")]
    NotAName,
    #[error(
        "{class} has no constructor with just those parameter names, and none without parameters; it has {}",
        constructors.join(", ")
    )]
    NoConstructor { class: String, constructors: Vec<String> },
    #[error("{} is no argument, local variable, field or element of an array, so it cannot be assigned", Excerpt(.0))]
    NotAssignable(String),
    #[error("{} is final, and compiled code may rely on its value", Excerpt(.0))]
    Final(String),
    #[error("the call is over by then, so assigning to {} would change nothing", Excerpt(.0))]
    AssignedTooLate(String),
    #[error("{} holds a call, which would run twice; write the assignment out with `=`", Excerpt(.0))]
    CalledTwice(String),
    #[error("the thread has too little stack left to check an expression this deep")]
    StackFull,
    #[error("the expression has no meaning with erased types")]
    NeedsGenerics,
    #[error("a rule cannot use `super`; a call on `this` runs with all rules off")]
    Super,
    #[error("{} (void) does not fit {expected}; a `do` clause can call it", Excerpt(value))]
    VoidCall { value: String, expected: JavaType },
    #[error("{} ({found}) does not fit {expected}; cast it, as in `({cast}) ...`", Excerpt(value))]
    NeedsCast { value: String, found: String, expected: JavaType, cast: &'static str },
    #[error("{} is no variable or constant; put a key that is text in quotes", Excerpt(.0))]
    UnquotedKey(String),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Jvm(#[from] JvmError),
}

fn advice_for_name(name: &str, names_recorded: bool) -> &'static str {
    match name {
        "result" => "; a call's result, unless it is void, can be read with `on return`",
        "thrown" => "; a call's exception can be read with `on throw`",
        _ if names_recorded => "",
        _ => NO_NAMES,
    }
}

impl Mismatch {
    pub(super) fn unfit(value: &Expression, found: String, expected: &Type) -> Self {
        Self::Type { value: value.to_string(), found, expected: expected.erased.clone() }
    }

    /// Keeps a place that it has already, which is the more exact one.
    pub(super) fn at(self, place: Place) -> Self {
        match self {
            Self::At(..) | Self::Jvm(_) | Self::StackFull => self,
            _ => Self::At(place, self.into()),
        }
    }

    pub(super) fn unplaced(self) -> Self {
        if let Self::At(_, cause) = self { *cause } else { self }
    }

    /// Only the innermost container is named.
    pub(super) fn inside(self, part: &'static str, of: &Type) -> Self {
        match self {
            Self::At(place, cause) => cause.inside(part, of).at(place),
            Self::Type { .. } | Self::Object { .. } | Self::NeedsCast { .. } => {
                Self::Inside { part, of: of.erased.clone(), cause: self.into() }
            }
            _ => self,
        }
    }

    pub(super) fn is_unknown_name(&self) -> bool {
        matches!(self, Self::At(_, cause) if matches!(**cause, Self::UnknownName { .. }))
    }

    /// Turns its place into a caret under the whole expression.
    pub(super) fn shown_in(self, whole: &Expression) -> Self {
        match self.at(Place::start(whole)) {
            Self::At(place, cause) => Self::Shown(whole.caret(place), cause),
            other => other,
        }
    }

    /// Two lines to end a message with, or nothing if the mistake is in no expression.
    pub fn caret(&self) -> String {
        if let Self::Shown(caret, _) = self { caret.to_string() } else { String::new() }
    }
}

const NO_NAMES: &str = "; the class records no parameter names, so write arg0, arg1 and so on";

/// Prints as nothing, or as a clause that starts with `;`.
#[derive(Debug, Clone, Default)]
pub struct DidYouMean(Option<String>);

impl DidYouMean {
    pub fn among<S: AsRef<str>>(wanted: &str, candidates: &[S]) -> Self {
        Self(nearest(wanted, candidates.iter().map(AsRef::as_ref)).map(str::to_owned))
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }
}

impl fmt::Display for DidYouMean {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |name| write!(formatter, "; did you mean {name}?"))
    }
}

struct Excerpt<'a>(&'a str);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0.char_indices().nth(80) {
            Some((end, _)) => write!(formatter, "`{}...`", &self.0[..end]),
            None => write!(formatter, "`{}`", self.0),
        }
    }
}

struct Advice<'a>(&'a JavaType);

impl fmt::Display for Advice<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let primitive = self.0.primitive().or(self.0.unboxed());
        match (self.0, primitive, primitive.and_then(Primitive::range)) {
            (JavaType::Void, ..) => write!(formatter, "write `void`, or call a method that returns void"),
            (_, Some(Primitive::Boolean), _) => write!(formatter, "write true or false"),
            (_, Some(Primitive::Char), _) => write!(formatter, "write a character such as 'x', or 0 to 65535"),
            (.., Some(range)) => write!(formatter, "write a whole number from {} to {}", range.start(), range.end()),
            (_, Some(decimal), _) => write!(formatter, "write a number that a {} can hold", decimal.keyword()),
            (JavaType::Array(_), ..) => write!(formatter, "write its elements in [brackets], or null"),
            (string, ..) if string.is_class(STRING) => write!(formatter, "write \"text\" in double quotes, or null"),
            (collection, ..) if collection_for(collection).is_some() => {
                write!(formatter, "write its elements in [brackets], or null")
            }
            (map, ..) if map_for(map).is_some() => write!(formatter, "write its entries in {{braces}}, or null"),
            _ => write!(formatter, "write null, or a constant or another expression of that type"),
        }
    }
}

/// For a value that Java code hands over.
struct ObjectAdvice<'a>(&'a JavaType);

impl fmt::Display for ObjectAdvice<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            JavaType::Void => write!(formatter, "use returns() without a value"),
            _ if self.0.primitive().or(self.0.unboxed()).is_some() => Advice(self.0).fmt(formatter),
            _ => write!(formatter, "give null, or an instance of that class as the method's own loader has it"),
        }
    }
}
