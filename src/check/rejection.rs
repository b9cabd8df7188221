//! Why a whole rule is turned down for a class that it names.

use std::fmt;

use super::{DidYouMean, MAX_WILDCARD_METHODS, Mismatch};
use crate::jvm::JvmError;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Rejection {
    #[error("{method}: {mismatch}{}{}", Overloads(overloads), mismatch.caret())]
    Unfit { method: String, mismatch: Box<Mismatch>, overloads: Vec<String> },
    #[error("no such method: {class} has no `{name}`{nearest}")]
    NoMethod { class: String, name: String, nearest: DidYouMean },
    #[error("no such method: none of {} has those parameters", .0.join(", "))]
    NoOverload(Vec<String>),
    #[error("no such method in {class}: {method} is static or private, so name the class that declares it")]
    NotInherited { class: String, method: String },
    #[error("the wildcard matches more than {MAX_WILDCARD_METHODS} methods, which is the limit; narrow it")]
    TooMany,
    #[error("no such class: {name}{nearest}")]
    NoClass { name: String, nearest: DidYouMean },
    #[error("{0} is a class; add a method, as in `{0}.name`, or `{0}.*` for all of them")]
    OnlyClass(String),
    #[error("no such class: {package} is a package; for a top-level function, write `{package}.*.{function}`")]
    OnlyPackage { package: String, function: String },
    #[error("no such method: a constructor is written `new {0}`")]
    MisspeltConstructor(String),
    #[error("{class} cannot be examined: {cause}")]
    Unreadable { class: String, cause: JvmError },
}

struct Overloads<'a>(&'a [String]);

impl fmt::Display for Overloads<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return Ok(());
        }
        write!(formatter, ". The rule covers every overload, so name one of: {}", self.0.join(", "))
    }
}
