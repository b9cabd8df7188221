//! Who this process acts as.

use std::ffi::{CStr, OsStr};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::{io, ptr};

use super::checked;

pub(super) const ROOT: u32 = 0;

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

/// Runs `action` with the whole process acting as `user`, which only root may do for anyone else.
pub fn as_user<T>(user: User, action: impl FnOnce() -> T) -> io::Result<T> {
    let original = current_user();
    if original.uid != ROOT || user == original {
        return Ok(action());
    }
    // SAFETY: these calls take plain integers. The group goes first, while this process is still root.
    unsafe { checked(libc::setegid(user.gid)).and_then(|()| checked(libc::seteuid(user.uid))) }?;
    let result = action();
    // SAFETY: as above, in the opposite order.
    unsafe { checked(libc::seteuid(original.uid)).and_then(|()| checked(libc::setegid(original.gid))) }?;
    Ok(result)
}
