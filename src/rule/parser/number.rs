//! Java's number literals, except that hex is a magnitude and octal is refused.

use super::Parsed;
use super::cursor::{Cursor, is_name_part};
use crate::rule::error::Cause;
use crate::rule::{Literal, Quoted};
use crate::signature::Primitive;

impl Cursor<'_> {
    pub(super) fn sees_digits(&self) -> bool {
        let rest = self.rest();
        rest.strip_prefix('.').unwrap_or(rest).starts_with(|first: char| first.is_ascii_digit())
    }

    pub(super) fn number(&mut self) -> Parsed<Option<Literal>> {
        let start = self.token_start();
        if self.eat_lone_keyword("NaN") {
            return Ok(Some(Literal::Decimal { value: f64::NAN, suffix: None }));
        }
        let negative = self.eat("-");
        let signed = negative || self.eat("+");
        if self.eat_lone_keyword("Infinity") {
            let value = if negative { f64::NEG_INFINITY } else { f64::INFINITY };
            return Ok(Some(Literal::Decimal { value, suffix: None }));
        }
        if !self.sees_digits() {
            return if signed { Err(self.expected("a number after the sign")) } else { Ok(None) };
        }
        let magnitude_start = self.offset();
        let is_number_part = |next| is_name_part(next) || next == '.';
        let digits = self.take_while(is_number_part);
        if digits.ends_with(['e', 'E']) && !digits.contains(['x', 'X']) && self.rest().starts_with(['+', '-']) {
            self.advance(1);
            self.take_while(is_number_part);
        }
        let number = Number {
            negative,
            magnitude: self.taken_since(magnitude_start).to_ascii_lowercase(),
            written: self.taken_since(start),
        };
        number.literal().map(Some).map_err(|cause| self.error_at(start, cause))
    }
}

struct Number<'t> {
    negative: bool,
    /// In lower case.
    magnitude: String,
    written: &'t str,
}

impl Number<'_> {
    fn literal(&self) -> Result<Literal, Cause> {
        let unsuffixed = self.magnitude.strip_suffix('l').unwrap_or(&self.magnitude);
        if let Some(digits) = unsuffixed.strip_prefix("0x") {
            self.integer(digits, 16)
        } else if let Some(digits) = unsuffixed.strip_prefix("0b") {
            self.integer(digits, 2)
        } else if unsuffixed.contains(['.', 'e', 'f', 'd']) {
            self.decimal()
        } else {
            self.integer(unsuffixed, 10)
        }
    }

    fn integer(&self, digits: &str, radix: u32) -> Result<Literal, Cause> {
        let digits = without_underscores(digits, radix)
            .filter(|digits| !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)))
            .ok_or_else(|| Cause::BadNumber(self.quoted()))?;
        if radix == 10 && digits.len() > 1 && digits.starts_with('0') {
            return Err(Cause::LeadingZero(self.quoted()));
        }
        let value = i64::from_str_radix(&self.signed(&digits), radix).map_err(|_| Cause::BeyondLong(self.quoted()))?;
        Ok(Literal::Integer { value, long: self.magnitude.ends_with('l') })
    }

    fn decimal(&self) -> Result<Literal, Cause> {
        let (digits, suffix) = match (self.magnitude.strip_suffix('f'), self.magnitude.strip_suffix('d')) {
            (Some(digits), _) => (digits, Some(Primitive::Float)),
            (_, Some(digits)) => (digits, Some(Primitive::Double)),
            _ => (self.magnitude.as_str(), None),
        };
        let precision = suffix.unwrap_or(Primitive::Double);
        let value = without_underscores(digits, 10)
            .map(|digits| self.signed(&digits))
            .and_then(|text| match precision {
                // Straight from the text: rounding to a double first can give another float.
                Primitive::Float => text.parse::<f32>().ok().map(f64::from),
                _ => text.parse().ok(),
            })
            .ok_or_else(|| Cause::BadNumber(self.quoted()))?;
        let means_zero = digits.chars().take_while(|&next| next != 'e').all(|digit| "0._".contains(digit));
        if value.is_infinite() {
            Err(Cause::Overflow(self.quoted(), precision.keyword()))
        } else if value == 0.0 && !means_zero {
            Err(Cause::Underflow(self.quoted(), precision.keyword()))
        } else {
            Ok(Literal::Decimal { value, suffix })
        }
    }

    fn signed(&self, digits: &str) -> String {
        format!("{}{digits}", if self.negative { "-" } else { "" })
    }

    fn quoted(&self) -> Quoted {
        Quoted::new(self.written)
    }
}

/// `None` unless every underscore is between digits.
fn without_underscores(text: &str, radix: u32) -> Option<String> {
    let mut runs = text.split(|next: char| next != '_' && !next.is_digit(radix));
    runs.all(|run| !run.starts_with('_') && !run.ends_with('_')).then(|| text.replace('_', ""))
}
