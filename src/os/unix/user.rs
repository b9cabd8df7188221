//! Who this process acts as.

use std::ffi::{CStr, OsStr};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::ptr;

use crate::os::ConnectError;

pub const ROOT: u32 = 0;

/// Commands whose job is to start another as another user.
pub const USER_CHANGERS: &[&str] = &["setpriv", "runuser", "su", "sudo", "gosu", "su-exec", "chpst", "setuidgid"];

/// Effective ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct User {
    pub uid: u32,
    pub gid: u32,
}

/// Whether the user `uid` may control the processes of the user `owner`.
pub fn may_control(uid: u32, owner: u32) -> bool {
    uid == owner || uid == ROOT
}

pub fn require_control(pid: u32, owner: u32) -> Result<(), ConnectError> {
    if may_control(current_user().uid, owner) { Ok(()) } else { Err(ConnectError::Foreign { pid, owner }) }
}

pub fn current_user() -> User {
    // SAFETY: neither call has preconditions.
    unsafe { User { uid: libc::geteuid(), gid: libc::getegid() } }
}

/// The home directory in this user's account, whatever `HOME` says.
pub fn account_home() -> Option<PathBuf> {
    let mut account = MaybeUninit::uninit();
    let mut strings = vec![0; 1 << 16];
    let mut found = ptr::null_mut();
    // SAFETY: the buffers are as long as stated. `found` stays null or points to `account`, whose texts are C strings
    // in `strings`.
    let home = unsafe {
        libc::getpwuid_r(current_user().uid, account.as_mut_ptr(), strings.as_mut_ptr(), strings.len(), &mut found);
        CStr::from_ptr(found.as_ref().filter(|account| !account.pw_dir.is_null())?.pw_dir)
    };
    Some(OsStr::from_bytes(home.to_bytes()).into())
}
