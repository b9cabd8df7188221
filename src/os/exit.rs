//! The end of this process.

/// Ends the process without running exit handlers, which could wait for a JVM that is stopped mid-step.
pub fn exit_at_once(status: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status) }
}

/// Has `handler` run when the process calls `exit`.
pub fn on_process_exit(handler: extern "C" fn()) {
    // SAFETY: the handler stays mapped, since the library is linked with `-z nodelete`.
    // The call fails only when memory has run out, and then there is nothing better to do.
    unsafe { libc::atexit(handler) };
}
