//! The control socket, through which the command line changes a running JVM.
//!
//! It is a Unix socket in a directory that only the JVM's user can enter. A connection carries one line of JSON
//! each way.

#![forbid(unsafe_code)]

pub mod client;
mod connections;
pub mod message;
pub mod server;
mod wire;

use std::path::PathBuf;

/// Always in `/tmp`, so that a client finds it whatever the JVM's environment was.
pub fn socket_directory(uid: u32) -> PathBuf {
    format!("/tmp/earlyret-{uid}").into()
}

fn socket_name(pid: u32) -> String {
    format!("{pid}.sock")
}
