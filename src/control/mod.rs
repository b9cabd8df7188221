//! The control socket, through which the command line changes a running JVM.
//!
//! It is a Unix socket in a directory that only the JVM's user can enter, which `os` opens and finds.
//! `message` says what a connection carries.

#![forbid(unsafe_code)]

pub mod client;
mod connections;
pub mod message;
pub mod server;
mod wire;
