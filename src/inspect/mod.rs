//! `check` and `methods`: the agent's own checker, on classes that are loaded and linked but never initialised.

#![forbid(unsafe_code)]

#[cfg(feature = "cli")]
mod class_path;
#[cfg(feature = "cli")]
mod inspector;
mod listing;

#[cfg(feature = "cli")]
pub use inspector::{InspectError, Inspector, Verdict};
pub(crate) use listing::Listing;
pub use listing::parse_listed;
