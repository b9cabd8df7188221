//! How the calls of one method are to end.

use super::UnstickError;
use super::catches::Handlers;
use super::find::Covered;
use super::value::ValueBuilder;
use crate::check::{Checker, Effect, Rejection};
use crate::engine::Runtime;
use crate::log;
use crate::rule::Action;

pub struct Plan {
    pub runtime: &'static Runtime,
    pub handlers: Handlers,
    pub builder: ValueBuilder,
    pub throws: bool,
    /// The exception is the rule's own, so its stack trace may be rewritten.
    pub throws_new: bool,
}

impl Plan {
    pub fn new<'e>(
        runtime: &'static Runtime,
        checker: &Checker<'_, 'e>,
        Covered { member, named, .. }: &Covered<'e>,
    ) -> Result<Self, UnstickError> {
        let checked = checker.check(member, named).map_err(|mismatch| Rejection::Unfit {
            method: member.target(),
            mismatch: Box::new(mismatch),
            overloads: Vec::new(),
        })?;
        if let Some(warning) = &checked.warning {
            log::warning(warning);
        }
        Ok(Self {
            runtime,
            handlers: Handlers::of(member),
            builder: ValueBuilder::new(runtime, member, &checked.effect)?,
            throws: matches!(checked.effect, Effect::Throw(_)),
            throws_new: matches!(&checker.rule.action, Action::Throw(thrown) if thrown.looks_like_construction()),
        })
    }
}
