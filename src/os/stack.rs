//! The current thread's stack.

use std::cell::OnceCell;
use std::mem::MaybeUninit;
use std::ptr;

/// How many bytes lie below the caller's frame, if the system tells.
pub fn stack_left() -> Option<usize> {
    thread_local! {
        static LOWEST: OnceCell<Option<usize>> = const { OnceCell::new() };
    }
    let here = 0_u8;
    (&raw const here).addr().checked_sub(LOWEST.with(|lowest| *lowest.get_or_init(lowest_address))?)
}

/// Whether calling the JVM is unsafe. Its guard pages and the room that its own code counts on take about 100 KiB.
pub fn is_stack_too_full_for_jvm() -> bool {
    stack_left().is_some_and(|left| left < 128 << 10)
}

fn lowest_address() -> Option<usize> {
    let (mut attributes, mut address, mut size) = (MaybeUninit::uninit(), ptr::null_mut(), 0);
    // SAFETY: the attributes are read and destroyed only once the first call has initialised them.
    unsafe {
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) != 0 {
            return None;
        }
        let status = libc::pthread_attr_getstack(attributes.as_ptr(), &mut address, &mut size);
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
        (status == 0).then(|| address.addr())
    }
}
