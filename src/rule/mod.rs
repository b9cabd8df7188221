//! The rule language as plain data: parsing, printing and matching names. Nothing here knows a JVM.

#![forbid(unsafe_code)]

mod error;
mod file;
mod glob;
mod matching;
mod nearest;
mod parser;
mod print;
mod syntax;
#[cfg(test)]
mod tests;

pub use error::{SyntaxError, escaped};
pub use file::{MAX_RULES, RuleFileError, read_rule_file};
pub use matching::{binary_name_candidates, class_key};
pub use nearest::nearest;
pub use parser::{parse_duration, parse_rule, parse_target, parse_target_and_clauses};
pub use syntax::*;

pub(crate) use error::{Quoted, Suggestion};
