//! Other processes, where there is no `/proc`. Looking for one is refused, so no value of these types can exist.

use std::convert::Infallible;
use std::ffi::CStr;
use std::io;
use std::path::{Path, PathBuf};

use super::{AttachError, ConnectError, PathHandle, Socket, Unsupported};

pub struct Process {
    pub pid: u32,
    never: Infallible,
}

pub struct MappedFile {
    pub path: PathBuf,
    pub is_deleted: bool,
    pub has_code: bool,
    never: Infallible,
}

pub struct PeerProcess(Infallible);

/// Only a [`MappedFile`] could show it.
pub fn leave_mark(_: &CStr) {}

impl Process {
    pub fn find_own(_: u32) -> Result<Process, ConnectError> {
        Err(Unsupported::OtherProcesses.into())
    }

    pub fn all_own() -> io::Result<Vec<Process>> {
        Err(io::Error::other(Unsupported::OtherProcesses))
    }

    pub fn has_same_user(&self) -> bool {
        match self.never {}
    }

    pub fn as_its_user<T>(&self, _: impl FnOnce() -> T) -> io::Result<T> {
        match self.never {}
    }

    pub fn own_directory_name(&self) -> String {
        match self.never {}
    }

    pub fn open(&self, _: &Path) -> io::Result<PathHandle> {
        match self.never {}
    }

    pub fn arguments(&self) -> Vec<String> {
        match self.never {}
    }

    pub fn variable(&self, _: &str) -> Option<String> {
        match self.never {}
    }

    pub fn mapped_files(&self) -> io::Result<Vec<MappedFile>> {
        match self.never {}
    }

    pub fn read_start_of(&self, _: &MappedFile, _: usize) -> io::Result<Vec<u8>> {
        match self.never {}
    }

    pub fn has_control_socket(&self) -> bool {
        match self.never {}
    }

    pub fn connect_to_hotspot(&self) -> Result<Socket, AttachError> {
        match self.never {}
    }
}

impl MappedFile {
    pub fn is_mark(&self, _: &CStr) -> bool {
        match self.never {}
    }
}

impl PeerProcess {
    pub fn was_killed(&self, _: i32) -> bool {
        match self.0 {}
    }
}

impl Socket {
    pub fn peer_process(&self) -> Option<PeerProcess> {
        None
    }
}
