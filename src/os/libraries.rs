//! The shared libraries in this process.

use std::ffi::{CStr, OsStr, OsString, c_int, c_void};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr;

use libloading::os::unix::Library;

pub struct LoadedLibrary(Library);

impl LoadedLibrary {
    /// In the order in which they were loaded, also those whose files have gone.
    pub fn all() -> impl Iterator<Item = LoadedLibrary> {
        unsafe extern "C" fn note(library: *mut libc::dl_phdr_info, _: usize, names: *mut c_void) -> c_int {
            // SAFETY: the loader passes a valid record whose name is a C string, and `names` is the vector below.
            let (name, names) = unsafe { (CStr::from_ptr((*library).dlpi_name), &mut *names.cast::<Vec<OsString>>()) };
            names.push(OsStr::from_bytes(name.to_bytes()).into());
            0
        }
        let mut names = Vec::<OsString>::new();
        // SAFETY: the callback is done with the vector when the call returns.
        unsafe { libc::dl_iterate_phdr(Some(note), (&raw mut names).cast()) };
        // The program itself has no name.
        names.into_iter().filter(|name| !name.is_empty()).filter_map(|name| {
            // SAFETY: nothing is loaded, so no initialiser runs.
            unsafe { Library::open(Some(&name), libc::RTLD_LAZY | libc::RTLD_NOLOAD) }.ok().map(LoadedLibrary)
        })
    }

    pub fn address_of(&self, symbol: &str) -> Option<*mut c_void> {
        // SAFETY: any symbol's address is a pointer.
        unsafe { self.0.get::<*mut c_void>(symbol.as_bytes()) }.ok().map(|found| found.into_raw())
    }
}

/// Whether the address lies in the library that holds this code.
pub fn is_in_own_library(address: *const c_void) -> bool {
    let start_of = |address| {
        let mut found = MaybeUninit::uninit();
        // SAFETY: the address is only compared, and `found` is initialised once the call has succeeded.
        unsafe { (libc::dladdr(address, found.as_mut_ptr()) != 0).then(|| found.assume_init().dli_fbase) }
    };
    start_of(address) == start_of(is_in_own_library as *const c_void)
}

/// Adds an empty mapping, by which [`MappedFile::is_mark`](super::MappedFile::is_mark) knows this process.
/// A sandbox may forbid that, which only leaves other processes knowing less.
pub fn leave_mark(name: &CStr) {
    // SAFETY: the name is a C string, the new descriptor has no other owner, and the kernel chooses a free address.
    unsafe {
        // By number, since glibc has the function only from 2.27.
        let created = libc::syscall(libc::SYS_memfd_create, name.as_ptr(), libc::MFD_CLOEXEC) as c_int;
        if created >= 0 {
            let file = OwnedFd::from_raw_fd(created);
            libc::mmap(ptr::null_mut(), 1, libc::PROT_NONE, libc::MAP_PRIVATE, file.as_raw_fd(), 0);
        }
    }
}
