//! Literals, and the escapes of strings and characters (JLS 3.10.7).

use super::Parsed;
use super::cursor::{CURLY_QUOTES, Cursor};
use crate::rule::error::Cause;
use crate::rule::{Glob, Literal, Quoted, SyntaxError};

impl Cursor<'_> {
    pub(super) fn literal(&mut self) -> Parsed<Option<Literal>> {
        Ok(Some(match self.peek() {
            Some('"') => Literal::Text(self.quoted('"')?),
            Some('\'') => Literal::Char(self.character()?),
            _ if self.eat_lone_keyword("null") => Literal::Null,
            _ if self.eat_lone_keyword("true") => Literal::Boolean(true),
            _ if self.eat_lone_keyword("false") => Literal::Boolean(false),
            _ => return self.number(),
        }))
    }

    pub(super) fn glob(&mut self) -> Parsed<Glob> {
        if !self.sees("\"") {
            return Err(self.expected("a pattern in double quotes, such as \"pool-*\""));
        }
        self.quoted('"').map(Glob)
    }

    fn character(&mut self) -> Parsed<u16> {
        let start = self.offset();
        match self.quoted('\'')?[..] {
            [unit] => Ok(unit),
            _ => Err(self.error_at(start, Cause::NotOneChar)),
        }
    }

    fn quoted(&mut self, quote: char) -> Parsed<Vec<u16>> {
        let opening = *self;
        self.advance(1);
        let mut units = Vec::new();
        loop {
            units.extend(self.take_while(|next| next != quote && !matches!(next, '\\' | '\n' | '\r')).encode_utf16());
            if self.rest().starts_with(quote) {
                self.advance(1);
                return Ok(units);
            }
            match self.rest().strip_prefix('\\').and_then(|escape| escape.chars().next()) {
                Some(letter) => units.push(self.escape(letter)?),
                None => return Err(opening.unclosed(quote)),
            }
        }
    }

    fn unclosed(&self, quote: char) -> SyntaxError {
        match self.rest().rmatch_indices(CURLY_QUOTES).next() {
            Some((distance, curly)) => self.error_at(self.offset() + distance, Cause::CurlyQuote(Quoted::new(curly))),
            None => self.error(Cause::UnclosedQuote(quote)),
        }
    }

    /// The cursor is at a backslash, and `letter` follows it.
    fn escape(&mut self, letter: char) -> Parsed<u16> {
        let unit = match letter {
            'b' => 8,
            's' => b' ',
            't' => b'\t',
            'n' => b'\n',
            'f' => 12,
            'r' => b'\r',
            // JSON may escape a slash.
            '"' | '\'' | '\\' | '/' => letter as u8,
            '0'..='3' => return Ok(self.octal_escape(3)),
            '4'..='7' => return Ok(self.octal_escape(2)),
            'u' => return self.unicode_escape(),
            _ => return Err(self.error(Cause::UnknownEscape(Quoted::new(&format!("\\{letter}"))))),
        };
        self.advance(2);
        Ok(unit.into())
    }

    fn octal_escape(&mut self, max_digits: usize) -> u16 {
        self.advance(1);
        let digits = self.rest().bytes().take(max_digits).take_while(|digit| matches!(digit, b'0'..=b'7'));
        digits.inspect(|_| self.advance(1)).fold(0, |higher, digit| higher * 8 + u16::from(digit - b'0'))
    }

    fn unicode_escape(&mut self) -> Parsed<u16> {
        let start = self.offset();
        self.advance(1);
        self.take_while(|next| next == 'u');
        let digits = self.rest().get(..4).filter(|digits| !digits.starts_with('+'));
        let unit = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok());
        unit.inspect(|_| self.advance(4)).ok_or_else(|| self.error_at(start, Cause::ShortUnicodeEscape))
    }
}
