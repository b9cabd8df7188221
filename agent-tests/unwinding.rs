//! An agent that fails unless it can catch its own panic. A release links an unwinder of zig's, and for two platforms a
//! standard library that it has built itself; if they did not unwind, any panic in earlyret would end the JVM.

use std::ffi::c_void;

#[unsafe(no_mangle)]
extern "system" fn Agent_OnLoad(_vm: *mut c_void, _options: *mut c_void, _reserved: *mut c_void) -> i32 {
    std::panic::set_hook(Box::new(|_| {}));
    std::panic::catch_unwind(|| panic!("on purpose")).map_or(0, |()| -1)
}
