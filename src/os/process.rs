//! Another process, as `/proc` shows it.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{User, checked};

#[derive(Debug, Clone)]
pub struct Process {
    pub pid: u32,
    pub user: User,
    /// What the process takes its pid to be, which differs in a container.
    pub inner_pid: u32,
    catches_quit: bool,
}

impl Process {
    /// `None` also for a process that has ended but was not yet waited for, and for the id of a thread.
    pub fn find(pid: u32) -> Option<Process> {
        let status = fs::read(format!("/proc/{pid}/status")).ok()?;
        Process::from_status(pid, &String::from_utf8_lossy(&status))
    }

    /// In the order of their pids.
    pub fn all() -> io::Result<Vec<Process>> {
        let pids = fs::read_dir("/proc")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        let mut processes: Vec<Process> = pids.filter_map(Process::find).collect();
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

    /// What the process takes its uid to be, which differs in a rootless container.
    pub fn inner_uid(&self) -> u32 {
        let shares_ids = fs::read_link(self.entry("ns/user")).ok() == fs::read_link("/proc/self/ns/user").ok();
        let map = if shares_ids { None } else { fs::read_to_string(self.entry("uid_map")).ok() };
        map.and_then(|map| map_inwards(&map, self.user.uid)).unwrap_or(self.user.uid)
    }

    /// Where this process finds what that one calls `path`, an absolute path.
    pub fn reach(&self, path: &Path) -> PathBuf {
        let root = self.entry("root");
        // The kernel hides the root of a process with file capabilities, even from its owner.
        if root.exists() { root.join(path.strip_prefix("/").unwrap_or(path)) } else { path.into() }
    }

    pub fn arguments(&self) -> Vec<String> {
        self.strings("cmdline")
    }

    /// A variable's value when the process started.
    pub fn variable(&self, name: &str) -> Option<String> {
        self.strings("environ").iter().find_map(|entry| Some(entry.strip_prefix(name)?.strip_prefix('=')?.into()))
    }

    /// The files that it has mapped, under the paths that they had then.
    pub fn mapped_files(&self) -> io::Result<Vec<PathBuf>> {
        let maps = fs::read(self.entry("maps"))?;
        let mut files: Vec<PathBuf> = maps.split(|&byte| byte == b'\n').filter_map(mapped_file).collect();
        files.dedup();
        Ok(files)
    }

    /// Whether SIGQUIT would run a handler, rather than end the process.
    pub fn catches_quit(&self) -> bool {
        self.catches_quit
    }

    pub fn send_quit(&self) -> io::Result<()> {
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

fn mapped_file(line: &[u8]) -> Option<PathBuf> {
    let path = &line[line.iter().position(|&byte| byte == b'/')?..];
    Some(OsStr::from_bytes(path.strip_suffix(b" (deleted)").unwrap_or(path)).into())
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
    fn a_mapped_path_may_hold_spaces_and_be_deleted() {
        let line = b"7f00-7f10 r-xp 00000000 fe:00 42    /my cache/libearlyret.so (deleted)";
        assert_eq!(mapped_file(line), Some("/my cache/libearlyret.so".into()));
        assert_eq!(mapped_file(b"7f00-7f10 rw-p 00000000 00:00 0    [heap]"), None);
    }

    #[test]
    fn maps_a_uid_into_a_user_namespace() {
        let map = "  0  1000  1\n  1  100000  65536\n";
        assert_eq!([1000, 100_004, 1001].map(|uid| map_inwards(map, uid)), [Some(0), Some(5), None]);
    }
}
