//! Durations: `300ms`, `1.5s`, `1h30m`.

use std::time::Duration;

use super::Parsed;
use super::cursor::Cursor;
use crate::rule::Quoted;
use crate::rule::error::Cause;

/// In nanoseconds, largest first.
pub const UNITS: [(&str, u64); 5] = [
    ("d", 86_400_000_000_000),
    ("h", 3_600_000_000_000),
    ("m", 60_000_000_000),
    ("s", 1_000_000_000),
    ("ms", 1_000_000),
];

impl Cursor<'_> {
    /// At most `u64::MAX` nanoseconds, which can be added to an `Instant` without overflow.
    pub(super) fn duration(&mut self) -> Parsed<Duration> {
        let start = self.token_start();
        if !self.sees_digits() {
            return Err(self.expected("a duration such as `300ms` or `5m`"));
        }
        let mut total = 0_u64;
        while self.sees_digits() {
            let sum = self.amount_with_unit()?.and_then(|nanos| total.checked_add(nanos));
            total = sum.ok_or_else(|| self.error_at(start, Cause::DurationTooLong))?;
        }
        Ok(Duration::from_nanos(total))
    }

    /// In nanoseconds, if they fit.
    fn amount_with_unit(&mut self) -> Parsed<Option<u64>> {
        let whole = self.digits();
        let has_fraction = self.rest().starts_with('.') && !self.rest().starts_with("..");
        self.advance(usize::from(has_fraction));
        let fraction = self.digits();
        let unit = self.unit()?;
        let part = fraction.iter().rev().fold(0, |lower, digit| (digit * unit + lower) / 10);
        let whole = whole.iter().try_fold(0_u64, |higher, &digit| higher.checked_mul(10)?.checked_add(digit));
        Ok(whole.and_then(|whole| whole.checked_mul(unit)?.checked_add(part)))
    }

    fn digits(&mut self) -> Vec<u64> {
        let written = self.take_while(|next| next.is_ascii_digit() || next == '_');
        written.chars().filter_map(|digit| digit.to_digit(10)).map(u64::from).collect()
    }

    fn unit(&mut self) -> Parsed<u64> {
        let after_number = self.offset();
        let is_clause = self.sees_clause();
        let start = self.offset();
        let name = self.take_while(char::is_alphabetic);
        match UNITS.into_iter().find(|(unit, _)| unit.eq_ignore_ascii_case(name)) {
            Some((_, nanos)) => Ok(nanos),
            None if is_clause || name.is_empty() => Err(self.error_at(after_number, Cause::MissingUnit)),
            None => Err(self.error_at(start, Cause::UnknownUnit(Quoted::new(name)))),
        }
    }
}
