//! The files that a process has mapped, as `/proc/PID/maps` lists them.

use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

#[derive(Debug, PartialEq)]
pub struct MappedFile {
    /// Its last path, which may now be another file's if this one is deleted.
    pub path: PathBuf,
    pub is_deleted: bool,
    pub has_code: bool,
    pub(super) address: u64,
    inode: u64,
}

impl MappedFile {
    pub(super) fn all_in(maps: &[u8]) -> Vec<MappedFile> {
        let mut files: Vec<MappedFile> = maps.split(|&byte| byte == b'\n').filter_map(MappedFile::parse).collect();
        files.dedup_by(|later, first| {
            let is_same = (later.inode, &later.path) == (first.inode, &first.path);
            first.has_code |= is_same && later.has_code;
            is_same
        });
        files
    }

    /// Whether [`leave_mark`](crate::os::leave_mark) made it.
    pub fn is_mark(&self, name: &CStr) -> bool {
        self.path.as_os_str().as_bytes().strip_prefix(b"/memfd:") == Some(name.to_bytes())
    }

    fn parse(line: &[u8]) -> Option<MappedFile> {
        let (fields, path) = line.split_at(line.iter().position(|&byte| byte == b'/')?);
        let mut fields = str::from_utf8(fields).ok()?.split_whitespace();
        let (range, permissions, inode) = (fields.next()?, fields.next()?, fields.nth(2)?);
        let former_path = path.strip_suffix(b" (deleted)");
        Some(MappedFile {
            path: OsStr::from_bytes(former_path.unwrap_or(path)).into(),
            is_deleted: former_path.is_some(),
            has_code: permissions.contains('x'),
            address: u64::from_str_radix(range.split_once('-')?.0, 16).ok()?,
            inode: inode.parse().ok()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_may_have_several_mappings_and_spaces_and_be_deleted() {
        let maps = b"7f00-7f10 r--p 00000000 fe:00 42    /my cache/lib.so (deleted)\n\
            7f10-7f20 r-xp 00001000 fe:00 42    /my cache/lib.so (deleted)\n\
            7f20-7f30 rw-p 00000000 00:00 0    [heap]\n\
            7f30-7f40 r--p 00000000 fe:00 43    /my cache/lib.so\n";
        let file = |is_deleted, has_code, address, inode| MappedFile {
            path: "/my cache/lib.so".into(),
            is_deleted,
            has_code,
            address,
            inode,
        };
        assert_eq!(MappedFile::all_in(maps), [file(true, true, 0x7f00, 42), file(false, false, 0x7f30, 43)]);
    }
}
