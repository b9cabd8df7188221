//! Another process, as `/proc` shows it.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileExt, FileTypeExt, MetadataExt};
use std::path::{Path, PathBuf};

use super::{
    MappedFile, PathHandle, ROOT, Socket, User, checked, current_user, directory_name_of, may_control, peer_of,
    require_control,
};
use crate::os::ConnectError;

#[derive(Debug, Clone)]
pub struct Process {
    pub pid: u32,
    pub(super) user: User,
    /// What the process takes its pid to be, which differs in a container.
    pub(super) inner_pid: u32,
    catches_quit: bool,
}

impl Process {
    /// `None` also for a process that has ended but was not yet waited for, and for the id of a thread.
    pub fn find(pid: u32) -> Option<Process> {
        let status = fs::read(format!("/proc/{pid}/status")).ok()?;
        Process::from_status(pid, &String::from_utf8_lossy(&status))
    }

    /// The process, if this user may control it.
    pub fn find_own(pid: u32) -> Result<Process, ConnectError> {
        let process = Process::find(pid).ok_or(ConnectError::NoProcess(pid))?;
        require_control(pid, process.user.uid).map(|()| process)
    }

    /// Those that this user may control, in the order of their pids.
    pub fn all_own() -> io::Result<Vec<Process>> {
        let pids = fs::read_dir("/proc")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        let mut processes: Vec<Process> = pids.filter_map(Process::find).collect();
        processes.retain(|process| may_control(current_user().uid, process.user.uid));
        processes.sort_by_key(|process| process.pid);
        Ok(processes)
    }

    fn from_status(pid: u32, status: &str) -> Option<Process> {
        let field = |name| status.lines().find_map(|line| line.strip_prefix(name)).map(str::split_whitespace);
        let number = |name, column| field(name)?.nth(column)?.parse::<u32>().ok();
        if number("Tgid:", 0)? != pid || field("State:")?.next()? == "Z" {
            return None;
        }
        let caught = field("SigCgt:").and_then(|mut mask| u128::from_str_radix(mask.next()?, 16).ok());
        Some(Process {
            pid,
            user: User { uid: number("Uid:", 1)?, gid: number("Gid:", 1)? },
            inner_pid: field("NSpid:").and_then(|pids| pids.last()?.parse().ok()).unwrap_or(pid),
            catches_quit: caught.is_some_and(|mask| mask & (1 << (libc::SIGQUIT - 1)) != 0),
        })
    }

    pub fn has_same_user(&self) -> bool {
        self.user.uid == current_user().uid
    }

    pub fn as_its_user<T>(&self, action: impl FnOnce() -> T) -> io::Result<T> {
        as_user(self.user, action)
    }

    /// By what the process takes its uid to be, which differs in a rootless container.
    pub fn own_directory_name(&self) -> String {
        directory_name_of(self.uid_inside(self.user.uid).unwrap_or(self.user.uid))
    }

    fn uid_inside(&self, uid: u32) -> Option<u32> {
        if fs::read_link(self.entry("ns/user")).ok() == fs::read_link("/proc/self/ns/user").ok() {
            return Some(uid);
        }
        map_inwards(&fs::read_to_string(self.entry("uid_map")).ok()?, uid)
    }

    /// Opens what the process calls `path`. Its symbolic links lead where they would for the process.
    pub fn open(&self, path: &Path) -> io::Result<PathHandle> {
        let root = Path::new("/");
        let open = |root_link: &Path| PathHandle::open_foreign(root_link, root);
        self.with_access(|| {
            // The kernel hides the root of a process with file capabilities, even from its owner.
            self.with_access(|| open(&self.entry("root"))).or_else(|_| open(root))?.resolve_below(path)
        })
    }

    /// The socket files that the process holds by a [`PathHandle`], also those that have been moved or deleted.
    pub(super) fn socket_files(&self) -> io::Result<Vec<PathHandle>> {
        self.with_access(|| {
            let mut sockets = Vec::new();
            for descriptor in fs::read_dir(self.entry("fd"))? {
                let link = descriptor?.path();
                // The link's mode says whether the descriptor reads or writes. No other file is touched.
                if link.symlink_metadata().is_ok_and(|link| link.mode() & 0o777 == 0) {
                    match PathHandle::open_foreign(&link, &link) {
                        Ok(file) if file.metadata()?.file_type().is_socket() => sockets.push(file),
                        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                        _ => {}
                    }
                }
            }
            Ok(sockets)
        })
    }

    /// `None` if another process listens there, such as one with the same pid in another container.
    ///
    /// Root connects as the process's user if the process could not tell it for root, as in a rootless container.
    pub(super) fn connect(&self, socket: &PathHandle) -> io::Result<Option<Socket>> {
        let stream = if self.uid_inside(ROOT) == Some(ROOT) {
            self.with_access(|| Socket::connect(&socket.path()))?
        } else {
            as_user(self.user, || Socket::connect(&socket.path()))??
        };
        Ok((peer_of(&stream)?.pid == self.pid).then_some(stream))
    }

    /// Root may lack a right that the process's own user has, as it does in a container without `CAP_SYS_PTRACE`.
    fn with_access<T>(&self, action: impl Fn() -> io::Result<T>) -> io::Result<T> {
        match action() {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                as_user(self.user, action).unwrap_or(Err(error))
            }
            outcome => outcome,
        }
    }

    pub fn arguments(&self) -> Vec<String> {
        self.strings("cmdline")
    }

    /// A variable's value when the process started.
    pub fn variable(&self, name: &str) -> Option<String> {
        self.strings("environ").iter().find_map(|entry| Some(entry.strip_prefix(name)?.strip_prefix('=')?.into()))
    }

    pub fn mapped_files(&self) -> io::Result<Vec<MappedFile>> {
        Ok(MappedFile::all_in(&self.with_access(|| fs::read(self.entry("maps")))?))
    }

    /// A deleted file is read from the process's memory, which the system may allow only to root.
    pub fn read_start_of(&self, file: &MappedFile, max_bytes: usize) -> io::Result<Vec<u8>> {
        if !file.is_deleted
            && let Ok(bytes) = self.open(&file.path).and_then(|file| file.read(max_bytes))
        {
            return Ok(bytes);
        }
        let mut bytes = vec![0; max_bytes];
        let length = self.with_access(|| File::open(self.entry("mem")))?.read_at(&mut bytes, file.address)?;
        bytes.truncate(length);
        Ok(bytes)
    }

    /// Whether SIGQUIT would run a handler, rather than end the process.
    pub(super) fn catches_quit(&self) -> bool {
        self.catches_quit
    }

    pub(super) fn send_quit(&self) -> io::Result<()> {
        // SAFETY: `kill` takes plain integers, and a pid that `/proc` lists is positive, so it names no group.
        checked(unsafe { libc::kill(self.pid.cast_signed(), libc::SIGQUIT) })
    }

    fn strings(&self, entry: &str) -> Vec<String> {
        let bytes = fs::read(self.entry(entry)).unwrap_or_default();
        String::from_utf8_lossy(&bytes).split_terminator('\0').map(String::from).collect()
    }

    fn entry(&self, name: &str) -> PathBuf {
        format!("/proc/{}/{name}", self.pid).into()
    }
}

/// Runs `action` with the whole process acting as `user`, which only root may do for anyone else.
fn as_user<T>(user: User, action: impl FnOnce() -> T) -> io::Result<T> {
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

/// Each line of the map is the first id inside, the first id outside, and a count.
fn map_inwards(map: &str, outer: u32) -> Option<u32> {
    map.lines().find_map(|line| {
        let mut numbers = line.split_whitespace().map(|number| number.parse::<u32>().ok());
        let (inside, outside, count) = (numbers.next()??, numbers.next()??, numbers.next()??);
        outer.checked_sub(outside).filter(|&offset| offset < count)?.checked_add(inside)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const STATUS: &str = "Name:\tjava\nState:\tS (sleeping)\nTgid:\t4242\nUid:\t1000\t1001\t1000\t1000\n\
        Gid:\t50\t51\t50\t50\nNSpid:\t4242\t7\nSigCgt:\t2000000101005ccf\n";

    #[test]
    fn reads_effective_ids_the_innermost_pid_and_the_quit_handler() {
        let process = Process::from_status(4242, STATUS).unwrap();
        assert_eq!((process.user, process.inner_pid), (User { uid: 1001, gid: 51 }, 7));
        assert!(process.catches_quit());
        assert!(!Process::from_status(4242, &STATUS.replace("5ccf", "5ccb")).unwrap().catches_quit());
    }

    #[test]
    fn threads_and_zombies_are_not_processes() {
        assert!(Process::from_status(4243, STATUS).is_none());
        assert!(Process::from_status(4242, &STATUS.replace("S (sleeping)", "Z (zombie)")).is_none());
    }

    #[test]
    fn maps_a_uid_into_a_user_namespace() {
        let map = "  0  1000  1\n  1  100000  65536\n";
        assert_eq!([1000, 100_004, 1001].map(|uid| map_inwards(map, uid)), [Some(0), Some(5), None]);
    }
}
