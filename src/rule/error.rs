//! What can be wrong with the text of a rule, and how it is shown.

use std::fmt;

use super::Caret;
use super::parser::TargetCause;

const MAX_QUOTED_CHARS: usize = 60;

/// Prints as three lines: the cause, the text, and a caret under the place.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", .0.0, .0.1)]
pub struct SyntaxError(Box<(Cause, Caret)>);

impl SyntaxError {
    pub(super) fn new(cause: Cause, text: &str, offset: usize) -> Self {
        Self(Box::new((cause, Caret::new(text, offset))))
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.1.column
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("expected {wanted}, found {found}")]
    Expected { wanted: &'static str, found: Found },
    #[error("{0} is a typographic quote; write a straight one, \" or '")]
    CurlyQuote(Quoted),
    #[error("a comment needs a space before its `#`")]
    CommentWithoutSpace,
    #[error("a rule may nest at most {0} levels deep")]
    TooDeep(usize),
    #[error("the thread has too little stack left to read an expression this deep")]
    StackFull,
    #[error("an array type has at most {0} dimensions")]
    TooManyDimensions(usize),

    #[error(transparent)]
    Target(#[from] TargetCause),

    #[error("the action is missing: after `=` comes a value, `void`, `throw` or `proceed`")]
    MissingAction,
    #[error("write the value without `return`, or `void` for none")]
    ReturnKeyword,
    #[error("write an array as its elements, such as `[1, 2]` or `[]`")]
    ArrayCreation,
    #[error("a dotted name may have at most {0} parts")]
    TooManyParts(usize),

    #[error("unknown clause {found}{nearest} (the clauses are {})", super::parser::CLAUSE_KEYWORDS.join(", "))]
    UnknownClause { found: Quoted, nearest: Suggestion },
    #[error("the clause `{0}` is given twice")]
    RepeatedClause(&'static str),
    #[error("`{clause}` takes a whole number of at least {least}, found {found}")]
    BadCount { clause: &'static str, least: u64, found: Found },
    #[error("`chance` takes a number from 0 to 1, such as 0.25, or a percentage, such as 25%, found {0}")]
    BadChance(Found),
    #[error("`{0}` cannot be combined with `{1}`")]
    ConflictingClauses(&'static str, &'static str),
    #[error("a class file numbers its lines from 1 to 65535, found {0}")]
    BadLine(Found),
    #[error("the shorter delay comes first, as in `100ms..300ms`")]
    ReversedDelay,
    #[error("a timeout must be more than zero; without the clause, a rule acts at once")]
    ZeroTimeout,
    #[error("a call that `timeout` ends needs a value, `void` or `throw`; the real method runs first in any case")]
    TimeoutWithoutAnswer,
    #[error("a rule may have at most {0} `do` clauses")]
    TooManyStatements(usize),
    #[error("a duration needs a unit: `ms`, `s`, `m`, `h` or `d`")]
    MissingUnit,
    #[error("unknown unit {0}; the units are `ms`, `s`, `m`, `h` and `d`")]
    UnknownUnit(Quoted),
    #[error("this duration is too long; the limit is about 580 years")]
    DurationTooLong,

    #[error("{found} is not an operator; write `{meant}`")]
    WrongOperator { found: Quoted, meant: &'static str },
    #[error("an expression may chain at most {0} operators, calls and fields")]
    TooLong(usize),
    #[error("only a `do` clause can assign, and only as a whole, as in `do arg0 += 1`")]
    AssignmentInside,
    #[error("a rule cannot hold a lambda or a method reference; put that code in a method, and call it")]
    Lambda,
    #[error("`instanceof` cannot declare a variable; cast the value where it is used")]
    PatternVariable,

    #[error("{0} is not a number")]
    BadNumber(Quoted),
    #[error("{0} has a leading zero, which Java reads as octal; drop the zero, or write it in hex")]
    LeadingZero(Quoted),
    #[error("{0} is outside the range of long, {min} to {max}", min = i64::MIN, max = i64::MAX)]
    BeyondLong(Quoted),
    #[error("{0} is too large for a {1}")]
    Overflow(Quoted, &'static str),
    #[error("{0} is too small for a {1}, and would round to 0")]
    Underflow(Quoted, &'static str),

    #[error("this quote has no closing {0}")]
    UnclosedQuote(char),
    #[error("single quotes hold exactly one UTF-16 character; a string takes double quotes")]
    NotOneChar,
    #[error(
        r#"unknown escape {0}; the escapes are \b \s \t \n \f \r \" \' \\, octal and \uXXXX, so a Windows path needs \\"#
    )]
    UnknownEscape(Quoted),
    #[error(r"`\u` takes four hex digits; a backslash itself is `\\`")]
    ShortUnicodeEscape,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Found {
    End,
    Text(Quoted),
    /// Named by its code point, since it may be invisible or look like another.
    Unusual(char),
}

impl fmt::Display for Found {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::End => formatter.write_str("the end of the line"),
            Self::Text(text) => text.fmt(formatter),
            Self::Unusual(character) => write!(formatter, "the character U+{:04X}", u32::from(*character)),
        }
    }
}

/// The user's own text, made short and safe to echo to a terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quoted(Box<str>);

impl Quoted {
    pub(crate) fn new(text: &str) -> Self {
        let mut characters = text.chars();
        let mut shown: String = characters.by_ref().take(MAX_QUOTED_CHARS).map(printable).collect();
        if characters.next().is_some() {
            shown.push_str("...");
        }
        Self(shown.into())
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "`{}`", self.0)
    }
}

/// The keyword that a mistyped one was probably meant to be.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Suggestion(Option<&'static str>);

impl Suggestion {
    pub(crate) fn among(keywords: &[&'static str], typed: &str) -> Self {
        Self(super::nearest(typed, keywords.iter().copied()))
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.map_or(Ok(()), |keyword| write!(formatter, "; did you mean `{keyword}`?"))
    }
}

/// Whether a terminal would hide the character, or act on it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
}

/// Text that can neither start a line of its own nor steer a terminal.
pub fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) { shown.extend(character.escape_default()) } else { shown.push(character) }
    }
    shown
}

/// One character for one, so that the caret stays in its column.
pub(super) fn printable(character: char) -> char {
    match character {
        '\t' => ' ',
        _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
