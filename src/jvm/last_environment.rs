//! A second JVMTI environment, through which this agent changes a class after the other agents have.
//!
//! HotSpot passes a class's bytes from one environment to the next in the order of their creation. It walks a live
//! list, so one that is created during the event gets that event too.

use std::ffi::c_void;
use std::ptr;
use std::sync::OnceLock;

use jni_sys::jint;

use super::table::Jvmti;
use super::{Capability, Event, JvmError, JvmResult, Vm};

/// As the first environment has it.
static CALLBACK: OnceLock<Callback> = OnceLock::new();
/// There is only ever one, since each costs memory in every thread.
static LAST: OnceLock<JvmResult<Jvmti>> = OnceLock::new();

struct Callback(*const c_void);

// SAFETY: it is the address of a function.
unsafe impl Send for Callback {}
// SAFETY: as above.
unsafe impl Sync for Callback {}

/// # Safety
/// `callback` has the signature of ClassFileLoadHook.
pub(super) unsafe fn keep_callback(callback: *const c_void) {
    CALLBACK.get_or_init(|| Callback(callback));
}

impl Jvmti {
    /// Whether this is the environment that is to change loaded classes.
    pub(super) fn changes_classes(self) -> bool {
        LAST.get().and_then(|last| last.as_ref().ok()).is_none_or(|last| last.0 == self.0)
    }

    /// Whether this is the one that gets all other events.
    pub(super) fn is_first(self) -> bool {
        Vm::get().jvmti.0 == self.0
    }
}

impl Vm {
    /// From now on, the listener hears that a class is changing after every agent that the JVM has so far. Gives true
    /// unless that was so before, and then a change that is under way on this thread comes to the listener again.
    pub fn change_classes_last(self) -> JvmResult<bool> {
        if LAST.get().is_some() {
            return Ok(false);
        }
        LAST.get_or_init(|| self.open_last()).clone().map(|_| true)
    }

    fn open_last(self) -> JvmResult<Jvmti> {
        let last = self.with_new_environment()?;
        last.add_capabilities(&[Capability::Retransform])?;
        let mut callbacks = vec![ptr::null(); Event::ClassFileLoad.callback_index()];
        callbacks.push(CALLBACK.get().ok_or(JvmError::Unexpected("a listener"))?.0);
        // SAFETY: the callback has its event's signature, and the JVM copies no more than the size given.
        unsafe { last.jvmti.SetEventCallbacks(callbacks.as_ptr().cast(), size_of_val(&callbacks[..]) as jint) }?;
        last.set_event(Event::ClassFileLoad, true, None)?;
        Ok(last.jvmti)
    }
}
