//! A recursive-descent parser. There is no separate lexer, since `*`, `/` and `<` mean one thing in a target and
//! another in a condition.

mod action;
mod cast;
mod clauses;
mod cursor;
mod duration;
mod expression;
mod literal;
mod number;
mod operand;
mod parameters;
mod target;
mod target_cause;
mod types;
mod watch;

use std::time::Duration;

pub(super) use cast::could_follow_value;
pub(super) use clauses::CLAUSE_KEYWORDS;
use cursor::Cursor;
pub(super) use duration::UNITS;
pub(super) use operand::is_word;
pub(super) use target_cause::TargetCause;
pub use watch::parse_watch;

use super::error::Cause;
use super::{Action, Caller, Clauses, Expression, Literal, ParsedRule, Rule, SyntaxError, Target};

type Parsed<T> = Result<T, SyntaxError>;

/// Parses `TARGET = ACTION [CLAUSE...]`.
pub fn parse_rule(text: &str) -> Result<ParsedRule, SyntaxError> {
    let mut cursor = Cursor::new(text);
    let start = cursor.token_start();
    let target = cursor.target()?;
    cursor.expect("=", "`=` and an action after the target")?;
    let after_equals = cursor;
    let (action, clauses) = (cursor.action()?, cursor.clauses()?);
    if clauses.timeout.is_some() && matches!(action, Action::Proceed | Action::Continue) {
        return Err({ after_equals }.error(Cause::TimeoutWithoutAnswer));
    }
    let rule = Rule { target, action, clauses, capitalised: after_equals.capitalised_keywords() };
    let text = cursor.taken_since(start).to_owned();
    cursor.finish("the end of the rule after `;`")?;
    Ok(ParsedRule { text, rule })
}

pub fn parse_target(text: &str) -> Result<Target, SyntaxError> {
    let mut cursor = Cursor::new(text);
    let target = cursor.target()?;
    cursor.finish("nothing after the target")?;
    Ok(target)
}

/// Parses a rule whose value is given apart from its text, such as `a.B.m(int) when arg0 == 1 times 2`.
pub fn parse_target_and_clauses(text: &str) -> Result<(Target, Clauses), SyntaxError> {
    let mut cursor = Cursor::new(text);
    let target = cursor.target()?;
    if cursor.sees("=") {
        return Err(cursor.expected("only clauses after the target, since the value is given separately"));
    }
    let clauses = cursor.clauses()?;
    cursor.finish("the end of the rule after `;`")?;
    Ok((target, clauses))
}

/// Parses what follows `when`.
pub fn parse_condition(text: &str) -> Result<Expression, SyntaxError> {
    let mut cursor = Cursor::new(text);
    let condition = cursor.condition()?;
    cursor.finish("nothing after the condition")?;
    Ok(condition)
}

/// Parses what follows `in`.
pub fn parse_caller(text: &str) -> Result<Caller, SyntaxError> {
    let mut cursor = Cursor::new(text);
    let caller = cursor.caller()?;
    cursor.finish("nothing after the caller")?;
    Ok(caller)
}

/// Parses a duration as the clauses write it: `300ms`, `1.5s`, `1h30m`.
pub fn parse_duration(text: &str) -> Result<Duration, SyntaxError> {
    let mut cursor = Cursor::new(text);
    let duration = cursor.duration()?;
    cursor.finish("nothing after the duration")?;
    Ok(duration)
}

/// The literal that is all of the text, if there is one.
pub fn parse_literal(text: &str) -> Option<Literal> {
    let mut cursor = Cursor::new(text);
    cursor.literal().ok()?.filter(|_| cursor.rest().is_empty())
}

/// Whether a line holds only spaces and a comment.
pub(super) fn is_blank(line: &str) -> bool {
    Cursor::new(line).peek().is_none()
}
