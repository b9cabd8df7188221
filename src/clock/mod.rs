//! Where a wall clock is to be moved, as plain data. Nothing here knows a JVM.

#![forbid(unsafe_code)]

mod date;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use date::DateTime;
pub use date::format_utc;

use crate::rule::{Quoted, parse_duration};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClockSpec {
    /// As it was typed.
    text: String,
    motion: Motion,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Motion {
    Real,
    Shifted { millis: i64 },
    RunsFrom(DateTime),
    Frozen(DateTime),
}

/// A spec, once its zone and the real time are known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Setting {
    pub is_frozen: bool,
    /// Since 1970 if it is frozen, and otherwise ahead of the real clock.
    pub millis: i64,
    /// Within the millisecond. Only a frozen clock has any.
    pub nanos: i32,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("cannot move the clock to {found}: {cause}")]
pub struct ClockSpecError {
    found: Quoted,
    cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("write a shift (+30d, -2h), a date (2031-01-01, 2031-01-01T00:00:00Z), frozen:DATE or real")]
    Form,
    #[error("a shift is a sign and a duration in d, h, m, s and ms, such as +30d or -1h30m, of at most 584 years")]
    Shift,
    #[error("there is no such {0}")]
    NoSuch(&'static str),
}

impl FromStr for ClockSpec {
    type Err = ClockSpecError;

    fn from_str(text: &str) -> Result<Self, ClockSpecError> {
        let text = text.trim();
        let motion = Motion::parse(&text.to_ascii_lowercase())
            .map_err(|cause| ClockSpecError { found: Quoted::new(text), cause });
        Ok(Self { motion: motion?, text: text.to_owned() })
    }
}

impl Motion {
    fn parse(text: &str) -> Result<Self, Cause> {
        match (text.split_at_checked(1), text.strip_prefix("frozen:")) {
            _ if text == "real" => Ok(Self::Real),
            (Some(("+", duration)), _) => Ok(Self::Shifted { millis: millis_in(duration)? }),
            (Some(("-", duration)), _) => Ok(Self::Shifted { millis: -millis_in(duration)? }),
            (_, Some(date)) => DateTime::parse(date).map(Self::Frozen),
            (_, None) => DateTime::parse(text).map(Self::RunsFrom),
        }
    }
}

fn millis_in(duration: &str) -> Result<i64, Cause> {
    // A rule's duration may end in a comment, which could hold the comma that ends an option.
    let is_plain = duration.chars().all(|next| next.is_ascii_alphanumeric() || matches!(next, '.' | '_'));
    let parsed = parse_duration(duration).ok().filter(|_| is_plain);
    parsed.and_then(|duration| duration.as_millis().try_into().ok()).ok_or(Cause::Shift)
}

impl fmt::Display for ClockSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl ClockSpec {
    pub fn is_real(&self) -> bool {
        self.motion == Motion::Real
    }

    /// `zone` gives the local offset at a time, both in milliseconds. It is asked only about a date without a zone.
    pub fn setting<E>(&self, zone: impl Fn(i64) -> Result<i64, E>) -> Result<Setting, E> {
        let shifted = |millis| Setting { millis, ..Setting::REAL };
        Ok(match self.motion {
            Motion::Real => Setting::REAL,
            Motion::Shifted { millis } => shifted(millis),
            Motion::RunsFrom(date) => shifted(date.epoch_millis(zone)? - real_millis()),
            Motion::Frozen(date) => Setting { is_frozen: true, millis: date.epoch_millis(zone)?, nanos: date.nanos },
        })
    }
}

impl Setting {
    pub const REAL: Self = Self { is_frozen: false, millis: 0, nanos: 0 };

    /// What the clock reads, in milliseconds since 1970.
    pub fn now(self) -> i64 {
        if self.is_frozen { self.millis } else { real_millis() + self.millis }
    }
}

/// As a spec, to the millisecond.
impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.is_frozen {
            write!(formatter, "frozen:{}", format_utc(self.millis))
        } else {
            write!(formatter, "{:+}ms", self.millis)
        }
    }
}

fn real_millis() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}
