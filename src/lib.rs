//! earlyret: a JVMTI agent that makes chosen Java methods return early.
//!
//! The public modules serve the `earlyret` binary and the tests, and are not a stable Rust API.

mod agent;
mod check;
pub mod classfile;
pub mod clock;
mod compile;
pub mod control;
mod deadline;
mod engine;
pub mod inspect;
mod jvm;
pub mod locks;
mod log;
pub mod options;
pub mod os;
pub mod report;
pub mod rule;
pub mod session;
pub mod signature;
mod stack;
mod sync;
#[cfg(test)]
mod test_support;
mod unstick;

use std::ffi::{CStr, c_char, c_void};

pub use agent::AGENT_MARK;
use jni_sys::{JNI_ERR, JNI_OK, JNI_VERSION_1_8, jint};
pub use jvm::{ANY_RELEASE_SYMBOL, ONE_AGENT_SYMBOL};
use jvm::{RawVm, catch_panic};

/// # Safety
/// `options` is null or a C string.
unsafe fn text_of<'a>(options: *const c_char) -> &'a CStr {
    // SAFETY: by this function's contract.
    if options.is_null() { c"" } else { unsafe { CStr::from_ptr(options) } }
}

fn enter(start: impl FnOnce() -> bool) -> bool {
    catch_panic(|| {
        os::keep_own_library_loaded();
        start()
    }) == Some(true)
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Agent_OnLoad(vm: RawVm, options: *const c_char, _reserved: *mut c_void) -> jint {
    // SAFETY: JVMTI passes null or a C string.
    let options = unsafe { text_of(options) };
    if enter(|| agent::load(vm, options)) { JNI_OK } else { JNI_ERR }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Agent_OnAttach(vm: RawVm, options: *const c_char, _reserved: *mut c_void) -> jint {
    // SAFETY: JVMTI passes null or a C string.
    let options = unsafe { text_of(options) };
    if enter(|| agent::attach(vm, options)) { JNI_OK } else { JNI_ERR }
}

/// The jar has loaded the copy that it carries.
#[unsafe(no_mangle)]
extern "system" fn JNI_OnLoad(vm: RawVm, _reserved: *mut c_void) -> jint {
    if enter(|| agent::load_by_jar(vm)) { JNI_VERSION_1_8 } else { JNI_ERR }
}
