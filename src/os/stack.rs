//! The current thread's stack.

use std::cell::OnceCell;

use super::platform;

/// How many bytes lie below the caller's frame, if the system tells.
pub fn stack_left() -> Option<usize> {
    thread_local! {
        static LOWEST: OnceCell<Option<usize>> = const { OnceCell::new() };
    }
    let here = 0_u8;
    (&raw const here).addr().checked_sub(LOWEST.with(|lowest| *lowest.get_or_init(platform::lowest_stack_address))?)
}

/// Whether calling the JVM is unsafe. Its guard pages and the room that its own code counts on take about 100 KiB.
pub fn is_stack_too_full_for_jvm() -> bool {
    stack_left().is_some_and(|left| left < 128 << 10)
}
