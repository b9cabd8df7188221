//! A position in the text, and the tokens that every part of the grammar shares.

use super::Parsed;
use crate::os;
use crate::rule::error::{Cause, Found, is_unprintable};
use crate::rule::{Quoted, SyntaxError};

const MAX_NESTING: usize = 64;
/// Java code may add a rule on any stack. Past so many levels the parser makes sure that so many bytes are left.
const SHALLOW: usize = 2;
const NEEDED_STACK: usize = 64 << 10;
/// Each part of a name may start a class or a field, and every such reading costs a search.
pub(super) const MAX_NAME_PARTS: usize = 100;
pub(super) const CURLY_QUOTES: [char; 8] = ['‘', '’', '‚', '“', '”', '„', '«', '»'];

/// A copy serves to look ahead. `rest`, `advance` and `take_while` work on the very next character; the other
/// methods first skip spaces and comments.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    text: &'t str,
    offset: usize,
    last_token_end: usize,
    depth: usize,
    /// How many operators wait for the operand that is being read.
    pub open_operators: usize,
    /// There `default` and `new` may be names.
    pub is_in_condition: bool,
}

/// Includes the no-break and zero-width spaces that come with text pasted from a web page.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

/// Java's letters include marks and currency signs, so beyond ASCII only the look-alikes of syntax are kept out.
pub(super) fn is_name_part(character: char) -> bool {
    match character {
        '_' | '$' => true,
        '\0'..='\x7f' => character.is_ascii_alphanumeric(),
        '\u{2000}'..='\u{206f}' | '\u{2190}'..='\u{22ff}' | '\u{ff01}'..='\u{ff0f}' | '\u{ff1a}'..='\u{ff20}' => false,
        _ => !is_space(character) && !is_unprintable(character) && !CURLY_QUOTES.contains(&character),
    }
}

pub(super) fn is_name_start(character: char) -> bool {
    is_name_part(character) && !character.is_ascii_digit()
}

pub(super) fn prefix_while(text: &str, wanted: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|character| !wanted(character)).unwrap_or(text.len())]
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, offset: 0, last_token_end: 0, depth: 0, open_operators: 0, is_in_condition: false }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'t str {
        &self.text[self.offset..]
    }

    pub fn taken_since(&self, start: usize) -> &'t str {
        &self.text[start..self.last_token_end]
    }

    pub fn advance(&mut self, bytes: usize) {
        if bytes > 0 {
            self.offset += bytes;
            self.last_token_end = self.offset;
        }
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'t str {
        let taken = prefix_while(self.rest(), wanted);
        self.advance(taken.len());
        taken
    }

    /// Skips spaces and comments, and gives the offset of what follows them.
    pub fn token_start(&mut self) -> usize {
        loop {
            self.offset += prefix_while(self.rest(), is_space).len();
            let previous = self.text[..self.offset].chars().next_back();
            if !self.rest().starts_with('#') || previous.is_some_and(|before| !is_space(before) && before != ';') {
                return self.offset;
            }
            self.offset += prefix_while(self.rest(), |character| !matches!(character, '\n' | '\r')).len();
        }
    }

    pub fn peek(&mut self) -> Option<char> {
        self.token_start();
        self.rest().chars().next()
    }

    pub fn sees(&mut self, symbol: &str) -> bool {
        self.token_start();
        self.rest().starts_with(symbol)
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let seen = self.sees(symbol);
        if seen {
            self.advance(symbol.len());
        }
        seen
    }

    pub fn expect(&mut self, symbol: &str, wanted: &'static str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    pub fn peek_word(&mut self) -> Option<&'t str> {
        self.peek().filter(|&first| is_name_start(first)).map(|_| prefix_while(self.rest(), is_name_part))
    }

    /// The next word, unless it starts a longer name or a call, as in `Default.VALUE`.
    pub fn peek_lone_word(&mut self) -> Option<&'t str> {
        self.peek_word().filter(|word| !self.rest()[word.len()..].starts_with(['.', '(']))
    }

    pub fn word(&mut self) -> Option<&'t str> {
        self.peek_word().inspect(|word| self.advance(word.len()))
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.peek_word().is_some_and(|word| word.eq_ignore_ascii_case(keyword)) && self.word().is_some()
    }

    pub fn eat_lone_keyword(&mut self, keyword: &str) -> bool {
        self.peek_lone_word().is_some() && self.eat_keyword(keyword)
    }

    /// Words joined by dots. Stops before a `...`.
    pub fn dotted_name(&mut self, wanted: &'static str) -> Parsed<&'t str> {
        let start = self.token_start();
        self.word().ok_or_else(|| self.expected(wanted))?;
        let mut parts = 1;
        while self.rest().starts_with('.') && !self.rest().starts_with("...") {
            if parts == MAX_NAME_PARTS {
                return Err(self.error(Cause::TooManyParts(MAX_NAME_PARTS)));
            }
            parts += 1;
            self.advance(1);
            if !self.rest().starts_with(is_name_start) {
                return Err(self.expected_here("a name after `.`"));
            }
            self.take_while(is_name_part);
        }
        Ok(self.taken_since(start))
    }

    pub fn at_rule_end(&mut self) -> bool {
        matches!(self.peek(), None | Some(';'))
    }

    pub fn finish(&mut self, wanted: &'static str) -> Parsed<()> {
        while self.eat(";") {}
        if self.peek().is_none() { Ok(()) } else { Err(self.expected(wanted)) }
    }

    /// Bounds the recursion of the parser.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            return Err(self.error(Cause::TooDeep(MAX_NESTING)));
        }
        self.require_stack()?;
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub fn require_stack(&self) -> Parsed<()> {
        let is_deep = self.depth + self.open_operators > SHALLOW;
        let is_full = is_deep && os::stack_left().is_some_and(|left| left < NEEDED_STACK);
        if is_full { Err(self.error(Cause::StackFull)) } else { Ok(()) }
    }

    pub fn error(&self, cause: Cause) -> SyntaxError {
        self.error_at(self.offset, cause)
    }

    pub fn error_at(&self, offset: usize, cause: Cause) -> SyntaxError {
        SyntaxError::new(cause, self.text, offset)
    }

    pub fn expected(&mut self, wanted: &'static str) -> SyntaxError {
        match self.peek() {
            None => self.error_at(self.last_token_end, Cause::Expected { wanted, found: Found::End }),
            Some('#') => self.error(Cause::CommentWithoutSpace),
            Some(_) => self.expected_here(wanted),
        }
    }

    pub fn expected_here(&self, wanted: &'static str) -> SyntaxError {
        self.error(match self.rest().chars().next() {
            Some(quote) if CURLY_QUOTES.contains(&quote) => Cause::CurlyQuote(Quoted::new(&quote.to_string())),
            _ => Cause::Expected { wanted, found: self.found() },
        })
    }

    /// What is at the cursor, for a message.
    pub fn found(&self) -> Found {
        let rest = self.rest();
        match rest.chars().next() {
            None => Found::End,
            Some(first) if is_name_part(first) || first == '-' => {
                Found::Text(Quoted::new(prefix_while(rest, |next| is_name_part(next) || ".-%".contains(next))))
            }
            Some(' '..='~') => Found::Text(Quoted::new(&rest[..1])),
            Some(unusual) => Found::Unusual(unusual),
        }
    }
}
