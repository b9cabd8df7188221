//! The one checker: which methods a target names, and whether a rule fits each of them.
//!
//! It asks a real JVM, through each method's own class loader. It loads and links classes, but initialises none.

#![forbid(unsafe_code)]

mod assignment;
mod call;
mod call_site_verdict;
mod call_sites;
mod catalog;
mod classes;
mod condition;
mod conditional;
mod container;
mod conversion;
mod coverage;
mod effect;
mod entries;
mod expression;
mod generics;
mod given;
mod intrinsics;
mod java_targets;
mod json;
mod languages;
mod literal;
mod lookup;
mod marks;
mod mismatch;
mod moment;
mod named_call;
mod names;
mod nesting;
mod operand;
mod operators;
mod overload;
mod real_call;
mod refusal;
mod rejection;
mod scope;
mod surroundings;
mod symbols;
mod types;
mod verdict;

pub use call_site_verdict::CheckedCalls;
pub use call_sites::{callee_at, may_call};
pub use catalog::{Catalog, Entry, Member};
pub use coverage::*;
pub use given::{Given, convert_box, misfit};
pub use java_targets::{target_in, target_of_sample};
pub use literal::fit_integer;
pub use lookup::{lacks_method, load_named, why_no_class};
pub use marks::is_caller_sensitive;
pub use mismatch::{DidYouMean, Mismatch};
pub use nesting::{nested_call_warning, nesting_warning};
pub use real_call::{RealCall, inherits};
pub use refusal::{Refusal, refusal};
pub use rejection::Rejection;
pub use symbols::{Effect, Loaded, Statement, TypedExpr};
pub use verdict::{Checked, Checker, MAX_WILDCARD_METHODS};
