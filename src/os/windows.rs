//! Windows, from version 10. It has no live control.

mod files;
mod no_socket;

use std::borrow::Cow;
use std::ffi::{CString, OsStr, c_void};
use std::os::windows::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::str::Utf8Error;
use std::{env, io, iter, ptr};

pub use files::*;
pub use no_socket::*;
use windows_sys::Win32::Foundation::{FreeLibrary, HMODULE, TRUE};
use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN, GetModuleHandleExW, GetProcAddress,
    SetDllDirectoryW,
};
use windows_sys::Win32::System::ProcessStatus::K32EnumProcessModules;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetCurrentThreadStackLimits, TerminateProcess};
use windows_sys::core::BOOL;

pub use super::named_handle::{PathHandle, path_without_name};
pub use super::no_process::{MappedFile, PeerProcess, Process, leave_mark};

pub const LIBRARY_NAME: &str = "earlyret.dll";
pub const JVM_LIBRARY: &str = "jvm.dll";
pub const NULL_DEVICE: &str = "NUL";
pub const USER_CHANGERS: &[&str] = &[];

/// Windows starts these itself. Build tools are batch files.
const PROGRAM_EXTENSIONS: [&str; 4] = ["com", "exe", "bat", "cmd"];

/// Where a JDK may have the folders of its JVMs.
pub fn jvm_directories(home: &Path) -> Vec<PathBuf> {
    vec![home.join("bin"), home.join(r"jre\bin")]
}

/// The JVM passes the agent's options in the system's code page, whatever they were typed in.
pub fn decode_options(bytes: &[u8]) -> Result<Cow<'_, str>, Utf8Error> {
    let mut wide = vec![0; bytes.len()];
    let length = bytes.len().try_into().unwrap_or(i32::MAX);
    // SAFETY: both buffers are as long as stated, and no byte gives more than one unit.
    let written = unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), length, wide.as_mut_ptr(), length) };
    Ok(String::from_utf16_lossy(&wide[..written as usize]).into())
}

/// The files that a shell would try for the program at this path.
pub fn program_files(path: PathBuf) -> Vec<PathBuf> {
    if PROGRAM_EXTENSIONS.iter().any(|known| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(known))) {
        return vec![path];
    }
    PROGRAM_EXTENSIONS.map(|extension| [path.as_os_str(), extension.as_ref()].join(OsStr::new(".")).into()).into()
}

/// Runs the command to its end, and gives its status, or 255 if that is larger.
///
/// The console sends Ctrl+C to the child as well, so this process only has to outlive it.
pub fn run_forwarding_signals(command: &mut Command) -> io::Result<u8> {
    extern "system" fn outlive(event: u32) -> BOOL {
        matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT).into()
    }
    // SAFETY: the handler has the signature of one.
    unsafe { SetConsoleCtrlHandler(Some(outlive), TRUE) };
    let status = with_program_found(command).status()?;
    Ok(status.code().and_then(|code| code.try_into().ok()).unwrap_or(u8::MAX))
}

/// The standard library finds only `.exe` files. A shell looks in the current directory first.
fn with_program_found(command: &Command) -> Command {
    let path = env::var_os("PATH").unwrap_or_default();
    let directories = iter::once(".".into()).chain(env::split_paths(&path));
    let mut files = directories.flat_map(|directory| program_files(directory.join(command.get_program())));
    let mut found = Command::new(files.find(|file| file.is_file()).unwrap_or_else(|| command.get_program().into()));
    found.args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => found.env(name, value),
            None => found.env_remove(name),
        };
    }
    found
}

/// Returns only if the command cannot be started.
pub fn replace_process(command: &mut Command) -> io::Error {
    run_forwarding_signals(command).map_or_else(|error| error, |status| process::exit(status.into()))
}

/// Ends the process without running exit handlers. It also sets the status of an exit that has begun.
pub fn exit_at_once(status: i32) -> ! {
    // SAFETY: neither call has preconditions.
    unsafe { TerminateProcess(GetCurrentProcess(), status.cast_unsigned()) };
    process::abort()
}

pub fn lowest_stack_address() -> Option<usize> {
    let (mut lowest, mut highest) = (0, 0);
    // SAFETY: both pointers are to integers.
    unsafe { GetCurrentThreadStackLimits(&mut lowest, &mut highest) };
    Some(lowest)
}

/// It stays loaded while this lives.
pub struct LoadedLibrary(HMODULE);

impl LoadedLibrary {
    /// In the order in which they were loaded.
    pub fn all() -> impl Iterator<Item = LoadedLibrary> {
        let mut modules: Vec<HMODULE> = Vec::new();
        loop {
            let (room, mut needed) = (size_of_val(&modules[..]) as u32, 0);
            // SAFETY: the buffer is as long as stated.
            unsafe { K32EnumProcessModules(GetCurrentProcess(), modules.as_mut_ptr(), room, &mut needed) };
            modules.resize(needed as usize / size_of::<HMODULE>(), ptr::null_mut());
            if needed <= room {
                return modules.into_iter().filter_map(|module| LoadedLibrary::at(module, 0));
            }
        }
    }

    fn at(address: *const c_void, flags: u32) -> Option<LoadedLibrary> {
        let mut module = ptr::null_mut();
        // SAFETY: under this flag the address is only compared.
        let found =
            unsafe { GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | flags, address.cast(), &mut module) };
        (found != 0).then(|| LoadedLibrary(module))
    }

    fn own(flags: u32) -> Option<LoadedLibrary> {
        LoadedLibrary::at(LoadedLibrary::own as *const c_void, flags)
    }

    pub fn address_of(&self, symbol: &str) -> Option<*mut c_void> {
        // SAFETY: the library is loaded, and the name is a C string.
        unsafe { GetProcAddress(self.0, CString::new(symbol).ok()?.as_ptr().cast()) }.map(|found| found as *mut c_void)
    }
}

impl Drop for LoadedLibrary {
    fn drop(&mut self) {
        // SAFETY: this gives up the reference that `at` took.
        unsafe { FreeLibrary(self.0) };
    }
}

/// Whether the address lies in the library that holds this code.
pub fn is_in_own_library(address: *const c_void) -> bool {
    LoadedLibrary::at(address, 0).map(|found| found.0) == LoadedLibrary::own(0).map(|own| own.0)
}

/// The JVM may unload a library whose threads and exit handler still point into it.
pub fn keep_own_library_loaded() {
    LoadedLibrary::own(GET_MODULE_HANDLE_EX_FLAG_PIN);
}

/// The C runtime that it needs is in the JDK's `bin`, two levels up.
///
/// # Safety
/// The library's initialisers run.
pub unsafe fn open_jvm_library(path: &Path) -> Result<libloading::Library, libloading::Error> {
    let bin: Vec<u16> = path.ancestors().nth(2).unwrap_or(path).as_os_str().encode_wide().chain([0]).collect();
    // SAFETY: the directory ends with NUL, and the rest holds by this function's contract.
    unsafe {
        SetDllDirectoryW(bin.as_ptr());
        libloading::Library::new(path)
    }
}
