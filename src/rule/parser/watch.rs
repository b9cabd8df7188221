//! What `earlyret watch` takes: a target, and the clauses that choose among its calls.

use super::cursor::Cursor;
use crate::rule::{Action, Moment, ParsedRule, Rule, SyntaxError};

#[derive(Debug, thiserror::Error)]
pub enum WatchError {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("a watch never changes a call, so it takes no {0}; add a rule for that")]
    Changes(&'static str),
    #[error("a watch shows whole calls, so it takes no `at line`")]
    AtLine,
}

/// Parses `TARGET [CLAUSE...]` into a rule that lets every call go on.
pub fn parse_watch(text: &str) -> Result<ParsedRule, WatchError> {
    let mut cursor = Cursor::new(text);
    let start = cursor.token_start();
    let target = cursor.target()?;
    if cursor.sees("=") {
        return Err(WatchError::Changes("`=` and no action"));
    }
    let capitalised = cursor.capitalised_keywords();
    let clauses = cursor.clauses()?;
    let text = format!("watch {}", cursor.taken_since(start));
    cursor.finish("the end of the watch after `;`")?;
    match () {
        () if clauses.delay.is_some() => Err(WatchError::Changes("`delay`")),
        () if clauses.timeout.is_some() => Err(WatchError::Changes("`timeout`")),
        () if !clauses.statements.is_empty() => Err(WatchError::Changes("`do`")),
        () if matches!(clauses.moment, Moment::Line(_)) => Err(WatchError::AtLine),
        () => Ok(ParsedRule { text, rule: Rule { target, action: Action::Continue, clauses, capitalised } }),
    }
}
