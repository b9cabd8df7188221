//! What a rule's place adds to the names that its method gives.

use std::rc::Rc;

use super::Entry;
use crate::signature::GenericType;

#[derive(Default)]
pub(super) struct Surroundings<'e> {
    /// Under `in`, the class that makes the call. Its loader resolves the rule's names.
    pub caller: Option<Rc<Entry<'e>>>,
    /// `result`, `thrown` or a line's locals. They are passed as arguments, after the method's own.
    pub variables: Vec<(String, GenericType)>,
    /// The call is over, so assigning to an argument would change nothing.
    pub has_ended: bool,
}
