//! The control socket, which Windows does not have. Opening one is refused, so no value of these types can exist.

use std::convert::Infallible;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use crate::os::{ConnectError, ListenError, Readiness, Refusal, Unsupported};

pub const READY_BYTES: usize = 4096;

pub struct Socket(Infallible);

pub struct Listener(Infallible);

pub fn connect_to_agent(_: u32) -> Result<Socket, ConnectError> {
    Err(Unsupported::LiveControl.into())
}

/// Only `watch` asks, once it has a socket.
pub fn await_writable_stdout(_: Duration) -> Readiness {
    Readiness::Ready
}

impl Listener {
    pub fn start(_: impl Fn(Socket, Result<u32, Refusal>) + Send + 'static) -> Result<Self, ListenError> {
        Err(Unsupported::LiveControl.into())
    }

    pub fn path(&self) -> &Path {
        match self.0 {}
    }

    pub fn close(&self) {
        match self.0 {}
    }
}

impl Socket {
    pub fn connect(_: &Path) -> io::Result<Socket> {
        Err(io::Error::other(Unsupported::LiveControl))
    }

    pub fn pair() -> io::Result<(Socket, Socket)> {
        Err(io::Error::other(Unsupported::LiveControl))
    }

    pub fn set_read_timeout(&self, _: Duration) -> io::Result<()> {
        match self.0 {}
    }

    pub fn send(&self, _: &[u8], _: Duration) -> io::Result<usize> {
        match self.0 {}
    }

    pub fn shut_down(&self) {
        match self.0 {}
    }

    pub fn has_hung_up(&self) -> bool {
        match self.0 {}
    }

    pub fn await_hang_up(&self) {
        match self.0 {}
    }

    pub fn stop_sending_on_signal(&self) -> io::Result<()> {
        match self.0 {}
    }
}

impl Read for &Socket {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        match self.0 {}
    }
}

impl Read for Socket {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        match self.0 {}
    }
}
