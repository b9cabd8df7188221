//! Pointing at a mistake.

use std::fmt;

use super::error::printable;
use super::{Expression, escaped};

/// Characters shown on each side of the caret.
const REACH: usize = 120;
const NEW_LINE: &str = "\n    ";

/// Prints as two more lines for a message: some text, and a caret under a place in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Caret {
    excerpt: String,
    indent: usize,
    /// Counted in characters, from 1.
    pub(super) column: usize,
}

/// A part of an expression. It is known by its address, so a tree needs no positions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Start(usize),
    Operator(usize),
    Name(usize),
}

impl Place {
    pub fn start(expression: &Expression) -> Self {
        Self::Start(std::ptr::from_ref(expression).addr())
    }

    pub fn operator(expression: &Expression) -> Self {
        Self::Operator(std::ptr::from_ref(expression).addr())
    }

    /// For text that the tree holds, or any slice of it.
    pub fn name(name: &str) -> Self {
        Self::Name(name.as_ptr().addr())
    }
}

impl Caret {
    pub(super) fn new(text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(offset);
        let before = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let after = after.split(['\n', '\r']).next().unwrap_or_default();
        let preceding = before.chars().count();
        let hidden = preceding.saturating_sub(REACH);

        let mut excerpt = String::from(if hidden > 0 { "..." } else { "" });
        excerpt.extend(before.chars().skip(hidden).map(printable));
        let indent = excerpt.chars().count();
        let mut following = after.chars();
        excerpt.extend(following.by_ref().take(REACH).map(printable));
        if following.next().is_some() {
            excerpt.push_str("...");
        }
        Self { excerpt, indent, column: preceding + 1 }
    }
}

impl fmt::Display for Caret {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{NEW_LINE}{}{NEW_LINE}{:indent$}^", self.excerpt, "", indent = self.indent)
    }
}

/// As [`escaped`], but a final caret keeps its two lines. They are indented, so neither can pass for a message.
pub fn escaped_but_for_caret(message: &str) -> String {
    match message.rsplitn(3, NEW_LINE).collect::<Vec<_>>()[..] {
        [caret, excerpt, text] if caret.trim_start_matches(' ') == "^" => {
            [text, excerpt, caret].map(escaped).join(NEW_LINE)
        }
        _ => escaped(message),
    }
}
