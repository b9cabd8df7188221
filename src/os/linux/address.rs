//! Connecting to a JVM's control socket.
//!
//! Its usual name is the quick way, and the only one to an agent of the first release. A later agent also holds the
//! socket's file open, and that leads to it wherever it is, even once it has no name.

use super::{Process, Socket, usual_socket_path};
use crate::os::ConnectError;

/// The process may be in a container.
pub fn connect_to_agent(pid: u32) -> Result<Socket, ConnectError> {
    Process::find_own(pid)?.connect_to_agent()
}

impl Process {
    pub fn has_control_socket(&self) -> bool {
        self.connect_to_agent().is_ok()
    }

    fn connect_to_agent(&self) -> Result<Socket, ConnectError> {
        let by_name = self.open(&usual_socket_path(&self.own_directory_name(), self.inner_pid));
        if let Ok(Some(stream)) = by_name.and_then(|socket| self.connect(&socket)) {
            return Ok(stream);
        }
        let failed = |cause| ConnectError::of_connecting(self.pid, cause);
        let held = self.socket_files().map_err(failed)?;
        let attempts = held.iter().filter_map(|socket| self.connect(socket).transpose());
        attempts.reduce(Result::or).ok_or(ConnectError::NoSocket(self.pid))?.map_err(failed)
    }
}
