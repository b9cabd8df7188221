//! The rule language as plain data: parsing, printing and matching names. Nothing here knows a JVM.

#![forbid(unsafe_code)]

mod caller;
mod caret;
mod error;
mod file;
mod glob;
mod height;
mod matching;
mod nearest;
mod operator;
mod parser;
mod print;
mod print_expression;
mod syntax;
#[cfg(test)]
mod tests;

pub use caret::{Caret, Place, escaped_but_for_caret};
pub use error::{SyntaxError, escaped};
pub use file::{MAX_RULES, RuleFileError, read_rule_file};
pub use matching::{binary_name_candidates, class_key};
pub use nearest::nearest;
pub use operator::{Comparison, Operator, Prefix};
pub use parser::{
    parse_caller, parse_condition, parse_duration, parse_literal, parse_rule, parse_target, parse_target_and_clauses,
    parse_watch,
};
pub use syntax::*;

pub(crate) use error::{Quoted, Suggestion};
