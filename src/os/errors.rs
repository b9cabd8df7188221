//! What can go wrong on one platform or another. Callers see the same types on all of them.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Debug, thiserror::Error)]
pub enum Unsupported {
    #[error(
        "live control needs Linux or macOS; on Windows, give the rules when the JVM starts, or through the Java API"
    )]
    LiveControl,
    #[error(
        "`ps` and `attach` work only on Linux; on macOS, start the JVM with the agent's `control` option, and find \
         its process id with `jps`"
    )]
    OtherProcesses,
    #[error("--any-user needs Linux or macOS")]
    OtherUsers,
}

#[derive(Debug, thiserror::Error)]
pub enum PrivateDirectoryError {
    #[error("cannot create {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is a file or a symbolic link, not a directory; remove it", .0.display())]
    NotADirectory(PathBuf),
    #[error("{} belongs to another user (uid {owner}); have it removed", path.display())]
    Foreign { path: PathBuf, owner: u32 },
    #[error("{} is open to other users, so its contents cannot be trusted; remove it", .0.display())]
    Writable(PathBuf),
}

#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error("cannot open the control socket: {0}; on Linux, the JVM's TMPDIR may name another directory for it")]
    Place(#[from] PlaceError),
    #[error("cannot open the control socket: another agent in this JVM has it")]
    Taken,
    #[error("cannot open the control socket: {0}")]
    Thread(io::Error),
    #[error("cannot open the control socket: {0}")]
    Unsupported(#[from] Unsupported),
}

#[derive(Debug, thiserror::Error)]
pub enum PlaceError {
    #[error(transparent)]
    Directory(#[from] PrivateDirectoryError),
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

/// Why a client of the control socket is not let in.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("only the JVM's own user and root may control it")]
    Stranger,
    #[error("the agent cannot tell who is asking: {0}")]
    Io(#[from] io::Error),
}

#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    #[error("there is no process {0}; `earlyret ps` lists the JVMs")]
    NoProcess(u32),
    #[error(
        "process {0} has no control socket; start the JVM with the agent's `control` option, \
         or on Linux run `earlyret attach {0}`"
    )]
    NoSocket(u32),
    #[error("process {pid} belongs to another user (uid {owner}); run this as that user or as root")]
    Foreign { pid: u32, owner: u32 },
    #[error(
        "process {0} has no control socket in /tmp, and the system hides its open files from this user; \
         run this as root, or start the JVM with the agent's `control` option"
    )]
    Hidden(u32),
    #[error("cannot reach the control socket of process {pid}: {cause}")]
    Unreachable { pid: u32, cause: io::Error },
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
}

/// Why there is no connection to HotSpot's attach listener.
#[derive(Debug, thiserror::Error)]
pub enum AttachError {
    #[error("it has ended")]
    Ended,
    #[error(
        "it did not listen within {0:?}; it may be stopped or hung, not be HotSpot, \
         run with -XX:+DisableAttachMechanism, or run with -Xrs and have lost its socket in /tmp"
    )]
    NotListening(Duration),
    #[error("{} is not its socket, and cannot be moved aside: {cause}; run this as root", path.display())]
    Taken { path: PathBuf, cause: io::Error },
    #[error(
        "HotSpot needs to write to its /tmp for that: {0}; make that writable, or start the JVM with the agent's \
         `control` option"
    )]
    Directory(io::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl ConnectError {
    pub fn of_connecting(pid: u32, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused => Self::NoSocket(pid),
            io::ErrorKind::PermissionDenied => Self::Hidden(pid),
            _ => Self::Unreachable { pid, cause },
        }
    }
}
