//! The shared libraries in this process.

use std::ffi::{CStr, OsStr, c_int, c_void};
use std::mem::{self, MaybeUninit};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use libloading::os::unix::Library;

use crate::os::platform;

pub struct LoadedLibrary(Library);

impl LoadedLibrary {
    /// In the order in which they were loaded, also those whose files have gone.
    pub fn all() -> impl Iterator<Item = LoadedLibrary> {
        platform::library_names().into_iter().filter_map(|name| LoadedLibrary::find(&name, 0))
    }

    fn find(name: &OsStr, flags: c_int) -> Option<LoadedLibrary> {
        // Without RTLD_LOCAL, macOS would make a private library's symbols global.
        let flags = libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_LOCAL | flags;
        // SAFETY: nothing is loaded, so no initialiser runs.
        unsafe { Library::open(Some(name), flags) }.ok().map(LoadedLibrary)
    }

    pub fn address_of(&self, symbol: &str) -> Option<*mut c_void> {
        // SAFETY: any symbol's address is a pointer.
        unsafe { self.0.get::<*mut c_void>(symbol.as_bytes()) }.ok().map(|found| found.into_raw())
    }
}

/// Whether the address lies in the library that holds this code.
pub fn is_in_own_library(address: *const c_void) -> bool {
    library_at(address).map(|found| found.dli_fbase) == own_library().map(|own| own.dli_fbase)
}

/// The JVM may unload a library whose threads and exit handler still point into it.
pub fn keep_own_library_loaded() {
    // SAFETY: the loader's name for a library is a C string that lives as long as the library.
    let name = own_library().map(|own| unsafe { CStr::from_ptr(own.dli_fname) });
    mem::forget(name.and_then(|name| LoadedLibrary::find(OsStr::from_bytes(name.to_bytes()), libc::RTLD_NODELETE)));
}

/// # Safety
/// The library's initialisers run.
pub unsafe fn open_jvm_library(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: by this function's contract.
    unsafe { libloading::Library::new(path) }
}

fn own_library() -> Option<libc::Dl_info> {
    library_at(own_library as *const c_void)
}

fn library_at(address: *const c_void) -> Option<libc::Dl_info> {
    let mut found = MaybeUninit::uninit();
    // SAFETY: the address is only compared, and `found` is initialised once the call has succeeded.
    unsafe { (libc::dladdr(address, found.as_mut_ptr()) != 0).then(|| found.assume_init()) }
}
