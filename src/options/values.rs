//! The values that options take.

use std::fmt;
use std::str::FromStr;

use super::OptionsError;
use crate::rule::Quoted;

/// A Java program's seed is a `long`, so a negative one is taken by its bits.
pub fn parse_seed(text: &str) -> Result<u64, OptionsError> {
    let seed = text.parse().or_else(|_| text.parse().map(i64::cast_unsigned));
    seed.map_err(|_| bad_value("seed", "a whole number of up to 64 bits", text))
}

fn bad_value(option: &'static str, wanted: &'static str, found: &str) -> OptionsError {
    OptionsError::BadValue { option, wanted, found: Quoted::new(found) }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum EngineChoice {
    #[default]
    Auto,
    Force,
    Patch,
}

impl FromStr for EngineChoice {
    type Err = OptionsError;

    fn from_str(text: &str) -> Result<Self, OptionsError> {
        match text.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "force" => Ok(Self::Force),
            "patch" => Ok(Self::Patch),
            _ => Err(bad_value("engine", "auto, force or patch", text)),
        }
    }
}

impl fmt::Display for EngineChoice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Auto => "auto",
            Self::Force => "force",
            Self::Patch => "patch",
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum LogLevel {
    Off,
    Error,
    #[default]
    Warn,
    Info,
    Debug,
}

impl FromStr for LogLevel {
    type Err = OptionsError;

    fn from_str(text: &str) -> Result<Self, OptionsError> {
        match text.to_ascii_lowercase().as_str() {
            "off" => Ok(Self::Off),
            "error" => Ok(Self::Error),
            "warn" => Ok(Self::Warn),
            "info" => Ok(Self::Info),
            "debug" => Ok(Self::Debug),
            _ => Err(bad_value("log", "off, error, warn, info or debug", text)),
        }
    }
}
