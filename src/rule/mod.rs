//! The rule language as plain data: parsing, printing and matching names. Nothing here knows a JVM.

#![forbid(unsafe_code)]

mod syntax;

pub use syntax::*;
