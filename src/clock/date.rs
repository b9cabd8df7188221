//! ISO 8601 dates, in the Gregorian calendar.

use super::Cause;

const SECOND: i64 = 1000;
const MINUTE: i64 = 60 * SECOND;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
/// As `java.time.ZoneOffset` has it.
const MAX_OFFSET: i64 = 18 * HOUR;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct DateTime {
    /// Since 1970, as if the zone were UTC.
    local_millis: i64,
    /// Within the millisecond.
    pub nanos: i32,
    offset: Option<i64>,
}

/// The text that is still to be read.
struct Fields<'t>(&'t str);

impl Fields<'_> {
    fn takes(&mut self, separator: char) -> bool {
        self.0.strip_prefix(separator).map(|rest| self.0 = rest).is_some()
    }

    fn number(&mut self, length: usize) -> Result<i64, Cause> {
        let is_digits = |(digits, _): &(&str, _)| digits.bytes().all(|digit| digit.is_ascii_digit());
        let digits;
        (digits, self.0) = self.0.split_at_checked(length).filter(is_digits).ok_or(Cause::Form)?;
        digits.parse().map_err(|_| Cause::Form)
    }

    fn pair_after(&mut self, separator: char) -> Result<i64, Cause> {
        if self.takes(separator) { self.number(2) } else { Err(Cause::Form) }
    }

    /// In days since 1970.
    fn date(&mut self) -> Result<i64, Cause> {
        let (year, month, day) = (self.number(4)?, self.pair_after('-')?, self.pair_after('-')?);
        if !(1..=12).contains(&month) || !(1..=days_in_month(year, month)).contains(&day) {
            return Err(Cause::NoSuch("day"));
        }
        Ok(first_day(year, month) + day - 1)
    }

    /// In nanoseconds since midnight.
    fn time(&mut self) -> Result<i64, Cause> {
        let (hour, minute, mut second, mut nanos) = (self.number(2)?, self.pair_after(':')?, 0, 0);
        if self.takes(':') {
            second = self.number(2)?;
            if self.takes('.') {
                let length = self.0.bytes().take(9).take_while(u8::is_ascii_digit).count();
                nanos = self.number(length)? * 10_i64.pow(9 - length as u32);
            }
        }
        if hour > 23 || minute > 59 || second > 59 {
            return Err(Cause::NoSuch("time of day"));
        }
        Ok((hour * HOUR + minute * MINUTE + second * SECOND) * 1_000_000 + nanos)
    }

    fn offset(&mut self) -> Result<Option<i64>, Cause> {
        let sign = match () {
            () if self.takes('z') => return Ok(Some(0)),
            () if self.takes('+') => 1,
            () if self.takes('-') => -1,
            () => return Ok(None),
        };
        let hours = self.number(2)?;
        let minutes = if self.takes(':') || !self.0.is_empty() { self.number(2)? } else { 0 };
        let offset = hours * HOUR + minutes * MINUTE;
        if minutes > 59 || offset > MAX_OFFSET {
            Err(Cause::NoSuch("offset from UTC"))
        } else {
            Ok(Some(sign * offset))
        }
    }
}

impl DateTime {
    /// The text is in lower case.
    pub fn parse(text: &str) -> Result<Self, Cause> {
        let mut fields = Fields(text);
        let days = fields.date()?;
        let nanos = if fields.takes('t') || fields.takes(' ') { fields.time()? } else { 0 };
        let offset = fields.offset()?;
        if !fields.0.is_empty() {
            return Err(Cause::Form);
        }
        Ok(Self { local_millis: days * DAY + nanos / 1_000_000, nanos: (nanos % 1_000_000) as i32, offset })
    }

    /// As in `java.time`, a local time that the zone skips or repeats takes the offset from before that change.
    pub fn epoch_millis<E>(self, zone: impl Fn(i64) -> Result<i64, E>) -> Result<i64, E> {
        let local = self.local_millis;
        if let Some(offset) = self.offset {
            return Ok(local - offset);
        }
        let (before, after) = (zone(local - DAY)?, zone(local + DAY)?);
        let is_after = zone(local - before)? != before && zone(local - after)? == after;
        Ok(local - if is_after { after } else { before })
    }
}

/// Such as `2031-01-01T00:00:00.000Z`.
pub fn format_utc(epoch_millis: i64) -> String {
    let (days, millis) = (epoch_millis.div_euclid(DAY), epoch_millis.rem_euclid(DAY));
    // 400 years have 146,097 days, which makes this guess at most one year off.
    let guess = 1970 + (days * 400).div_euclid(146_097);
    let year = (guess..=guess + 1).rfind(|&year| first_day(year, 1) <= days).unwrap_or(guess - 1);
    let month = (2..=12).rfind(|&month| first_day(year, month) <= days).unwrap_or(1);
    let day = days - first_day(year, month) + 1;
    let (hour, minute, second) = (millis / HOUR, millis % HOUR / MINUTE, millis % MINUTE / SECOND);
    format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{:03}Z", millis % SECOND)
}

fn leap_years_before(year: i64) -> i64 {
    (year - 1).div_euclid(4) - (year - 1).div_euclid(100) + (year - 1).div_euclid(400)
}

fn days_in_month(year: i64, month: i64) -> i64 {
    match month {
        2 => 28 + leap_years_before(year + 1) - leap_years_before(year),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// In days since 1970.
fn first_day(year: i64, month: i64) -> i64 {
    let in_earlier_months: i64 = (1..month).map(|earlier| days_in_month(year, earlier)).sum();
    (year - 1970) * 365 + leap_years_before(year) - leap_years_before(1970) + in_earlier_months
}
