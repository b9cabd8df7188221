//! Who this process acts as.

use std::io;

use super::checked;

const ROOT: u32 = 0;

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
