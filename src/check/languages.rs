//! What the compilers of other languages make of a function, as far as checking a rule depends on it.

use super::Member;
use crate::rule::Expression;
use crate::signature::GenericType;

/// What the source says that the method returns, where its descriptor says otherwise.
pub(super) fn source_return_type(_member: &Member) -> Option<GenericType> {
    None
}

/// A condition that holds where the method is entered to go on with an earlier call.
pub(super) fn resumption(_member: &Member) -> Option<Expression> {
    None
}

/// Whether the method may return before its call has ended, and be entered again.
pub(super) fn suspends(_member: &Member) -> bool {
    false
}
