//! What can be wrong with the text of a target.

use crate::rule::Quoted;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TargetCause {
    #[error("{0} needs both a class and a method, as in `com.acme.Flags.enabled`")]
    IncompleteTarget(Quoted),
    #[error("{0} is not a method descriptor such as `(ILjava/lang/String;)V`")]
    BadDescriptor(Quoted),
    #[error("a parameter cannot be `void`; write `()` for a method without parameters")]
    VoidParameter,
    #[error("{0} is a source file, not a parameter type; a stack line ends as in `(B.java:12)`")]
    FileAsParameter(Quoted),
    #[error("a parameter list takes no wildcard; list every type, or leave the list out for every overload")]
    WildcardParameter,
    #[error("a wildcard cannot choose methods by their modifiers or return type; leave those out")]
    NarrowedWildcard,
}
