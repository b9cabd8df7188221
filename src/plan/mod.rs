//! A rule that has been checked against a method: whether it fires for a call, and what it then gives.
//!
//! Plans name classes weakly. Threads cache them, and a cache must never keep a class loader alive.

#![forbid(unsafe_code)]

mod access;
mod callers;
mod firing;
mod predicate;
mod recipe;
mod record;
mod tally;
mod tracker;

pub use access::{Access, Call, Root, Step};
pub use firing::{Candidate, Effect, Foregone, Outcome, Plan, choose};
pub use predicate::{Constant, Predicate, SimpleTest, Term, Values, View};
pub use recipe::{CollectionKind, LiveObject, Recipe};
pub use tally::LANES;
pub use tracker::{Ending, Origin, Tracker};
