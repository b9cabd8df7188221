//! Where a JVM's socket is, and connecting to it.

use std::io::{self, ErrorKind};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use crate::os::{self, Process};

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
    #[error("the control socket of process {pid} is held by another process ({holder})")]
    Impostor { pid: u32, holder: u32 },
    #[error("cannot reach the control socket of process {pid}: {cause}")]
    Unreachable { pid: u32, cause: io::Error },
}

/// Always in `/tmp`, so that a client finds it whatever the JVM's environment was.
pub fn socket_directory(uid: u32) -> PathBuf {
    format!("/tmp/earlyret-{uid}").into()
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
    let unreachable = |cause: io::Error| match cause.kind() {
        ErrorKind::NotFound | ErrorKind::ConnectionRefused => ConnectError::NoSocket(pid),
        _ => ConnectError::Unreachable { pid, cause },
    };
    let path = process.reach(&socket_directory(process.inner_uid()).join(socket_name(process.inner_pid)));
    // As its owner, since a rootless container does not know the host's root.
    let stream = os::as_user(process.user, || UnixStream::connect(path)).map_err(unreachable)?.map_err(unreachable)?;
    match os::peer_of(&stream).map_err(unreachable)?.pid {
        holder if holder == pid => Ok(stream),
        holder => Err(ConnectError::Impostor { pid, holder }),
    }
}
