//! Why a rule does not fit a method, in words that say what to write instead.

use std::fmt;

use super::Refusal;
use crate::jvm::JvmError;
use crate::rule::nearest;
use crate::signature::{JavaType, Primitive, STRING};

/// What is wrong with a rule for one method.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Mismatch {
    #[error("{} ({found}) does not fit {expected}; {}", Excerpt(value), Advice(expected))]
    Type { value: String, found: String, expected: JavaType },
    #[error("in an element of {of}, {cause}")]
    Element { of: JavaType, cause: Box<Mismatch> },
    #[error("`void` gives no value, and it returns {0}; {advice}", advice = Advice(.0))]
    ValueNeeded(JavaType),
    #[error(
        "{} ({found}) is not a java.lang.Throwable; write `throw new java.lang.RuntimeException(\"why\")`",
        Excerpt(value)
    )]
    NotThrowable { value: String, found: String },
    #[error("its class loader finds no class {0}{advice}", advice = if .0.contains('.') { "" } else { "; write its package too" })]
    NoClass(String),
    #[error("`{0}` is a call on an object, and a rule can call only static methods")]
    InstanceCall(String),
    #[error("`{0}` is both a keyword and a constant; write `{keyword}`, or put the constant's class before it", keyword = .0.to_lowercase())]
    KeywordOrConstant(String),
    #[error("{name} cannot be loaded: {cause}")]
    Unloadable { name: String, cause: JvmError },
    #[error("{owner} has no {kind} `{name}`{nearest}")]
    NoMember { owner: String, kind: &'static str, name: String, nearest: DidYouMean },
    #[error("`{name}` is no parameter, constant or class{nearest}{}", if *names_recorded { "" } else { NO_NAMES })]
    UnknownName { name: String, nearest: DidYouMean, names_recorded: bool },
    #[error("there is no `{name}`: it takes {count} argument(s), counted from arg0")]
    NoArgument { name: String, count: usize },
    #[error("it is static, so it has no `this`")]
    NoReceiver,
    #[error("{0} is abstract, so `new` cannot make one")]
    Abstract(String),
    #[error("{0} is an enum, so name one of its constants")]
    NewEnum(String),
    #[error("nothing takes ({arguments}) among {}", candidates.join(", "))]
    NoOverload { arguments: String, candidates: Vec<String> },
    #[error("the call is ambiguous between {}", .0.join(" and "))]
    Ambiguous(Vec<String>),
    #[error("`{operator}` cannot compare {} ({}) with {} ({})", Excerpt(&operands[0].0), operands[0].1, Excerpt(&operands[1].0), operands[1].1)]
    Incomparable { operator: String, operands: Box<[(String, String); 2]> },
    #[error("{} is {found}, where the condition needs {needed}", Excerpt(value))]
    Operand { value: String, found: String, needed: &'static str },
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Jvm(#[from] JvmError),
}

const NO_NAMES: &str = "; the class records no parameter names, so write arg0, arg1 and so on";

/// Prints as nothing, or as a clause that starts with `;`.
#[derive(Debug, Clone, Default)]
pub struct DidYouMean(Option<String>);

impl DidYouMean {
    pub fn among<S: AsRef<str>>(wanted: &str, candidates: &[S]) -> Self {
        Self(nearest(wanted, candidates.iter().map(AsRef::as_ref)).map(str::to_owned))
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
            (JavaType::Void, ..) => write!(formatter, "write `void`"),
            (_, Some(Primitive::Boolean), _) => write!(formatter, "write true or false"),
            (_, Some(Primitive::Char), _) => write!(formatter, "write a character such as 'x', or 0 to 65535"),
            (.., Some(range)) => write!(formatter, "write a whole number from {} to {}", range.start(), range.end()),
            (_, Some(decimal), _) => write!(formatter, "write a number that a {} can hold", decimal.keyword()),
            (JavaType::Array(_), ..) => write!(formatter, "write its elements in [brackets], or null"),
            (string, ..) if string.is_class(STRING) => write!(formatter, "write \"text\" in double quotes, or null"),
            (collection, ..) if super::expression::collection_for(collection).is_some() => {
                write!(formatter, "write its elements in [brackets], or null")
            }
            _ => write!(formatter, "write null, a constant, `new` or a static call of that type"),
        }
    }
}
