//! All that depends on the platform. `linux.rs`, `macos.rs` and `windows.rs` each offer the names that are listed here,
//! and the other files hold what two or three of them share.

mod errors;
mod files;
mod stack;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

#[cfg(not(target_os = "linux"))]
mod named_handle;
#[cfg(not(target_os = "linux"))]
mod no_process;
#[cfg(unix)]
mod unix;

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!("earlyret runs only on Linux, macOS and Windows");

pub use errors::{AttachError, ConnectError, ListenError, PrivateDirectoryError, Refusal, Unsupported};
pub use files::{
    Access, Readiness, create_private_directory, first_success, require_other_users, set_access, temporary_directories,
    unguessable_name,
};
#[cfg(feature = "cli")]
pub use files::{find_on_path, temporary_builder};
#[cfg(target_os = "linux")]
use linux as platform;
#[cfg(target_os = "macos")]
use macos as platform;
pub use platform::{
    JVM_LIBRARY, LIBRARY_NAME, Listener, LoadedLibrary, MappedFile, NULL_DEVICE, PathHandle, PeerProcess, Process,
    READY_BYTES, Socket, USER_CHANGERS, account_home, await_writable_stdout, connect_to_agent, decode_options,
    default_cache_directory, exit_at_once, is_in_own_library, jvm_directories, keep_own_library_loaded, leave_mark,
    open_jvm_library, others_can_enter, own_directory_name, path_without_name, replace_process, run_forwarding_signals,
};
pub use stack::{is_stack_too_full_for_jvm, stack_left};
#[cfg(windows)]
use windows as platform;

/// Has `handler` run when the process exits. [`keep_own_library_loaded`] must have been called.
pub fn on_process_exit(handler: extern "C" fn()) {
    // SAFETY: the handler stays mapped. The call fails only when memory has run out, and then there is nothing better
    // to do.
    unsafe { libc::atexit(handler) };
}
