//! Where a JVM's socket is, and connecting to it.
//!
//! Its usual name is the quick way, and the only one to an agent of the first release. A later agent also holds the
//! socket's file open, and that leads to it wherever it is, even once it has no name.

use std::io::{self, ErrorKind};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use crate::os::{self, Process};

/// Whatever the JVM's environment is.
pub(super) const USUAL_PARENT: &str = "/tmp";

#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    #[error("there is no process {0}; `earlyret ps` lists the JVMs")]
    NoProcess(u32),
    #[error(
        "process {0} has no control socket; start the JVM with the agent's `control` option, \
         or run `earlyret attach {0}`"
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
}

pub(super) fn usual_path(uid: u32, pid: u32) -> PathBuf {
    Path::new(USUAL_PARENT).join(os::own_directory_name(uid)).join(socket_name(pid))
}

pub(super) fn socket_name(pid: u32) -> String {
    format!("{pid}.sock")
}

/// The process, if this user may control it.
pub fn find_own(pid: u32) -> Result<Process, ConnectError> {
    let process = Process::find(pid).ok_or(ConnectError::NoProcess(pid))?;
    let owner = process.user.uid;
    if os::may_control(os::current_user().uid, owner) { Ok(process) } else { Err(ConnectError::Foreign { pid, owner }) }
}

pub fn is_listening(process: &Process) -> bool {
    connect(process).is_ok()
}

pub(super) fn connect(process: &Process) -> Result<UnixStream, ConnectError> {
    let pid = process.pid;
    let by_name = process.open(&usual_path(process.inner_uid(), process.inner_pid));
    if let Ok(Some(stream)) = by_name.and_then(|socket| process.connect(&socket)) {
        return Ok(stream);
    }
    let failed = |cause: io::Error| match cause.kind() {
        ErrorKind::NotFound | ErrorKind::ConnectionRefused => ConnectError::NoSocket(pid),
        ErrorKind::PermissionDenied => ConnectError::Hidden(pid),
        _ => ConnectError::Unreachable { pid, cause },
    };
    let held = process.socket_files().map_err(failed)?;
    let attempts = held.iter().filter_map(|socket| process.connect(socket).transpose());
    attempts.reduce(Result::or).ok_or(ConnectError::NoSocket(pid))?.map_err(failed)
}
