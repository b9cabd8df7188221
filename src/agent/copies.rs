//! One agent a JVM. A copy of the library that finds another there hands it all that it is asked to do.
//!
//! A copy of the first release is deferred to only on attach. At start-up it would end the JVM over an option or a
//! rule that it does not know, and it cannot serve this release's jar.

use std::ffi::CStr;
use std::sync::Once;

use super::life_cycle;
use crate::jvm::{OtherCopy, RawVm, Vm};
use crate::{log, os};

/// Tells the command line that a copy of this release or a later one is at work, even if it cannot read the file.
pub const AGENT_MARK: &CStr = c"earlyret-agent";

static IS_THE_AGENT: Once = Once::new();

/// `Agent_OnLoad`
pub fn load(vm: RawVm, options: &CStr) -> bool {
    match OtherCopy::first() {
        Some(first) => first.on_load(vm, options) && prepare_for_jar(vm),
        None => {
            life_cycle::load(vm, options.to_bytes());
            true
        }
    }
}

/// `Agent_OnAttach`
pub fn attach(vm: RawVm, options: &CStr) -> bool {
    match agent_elsewhere() {
        Some(agent) => agent.on_attach(vm, options) && prepare_for_jar(vm),
        None => life_cycle::attach(vm, options.to_bytes()),
    }
}

/// `JNI_OnLoad`
pub fn load_by_jar(vm: RawVm) -> bool {
    match OtherCopy::first() {
        Some(first) => first.on_load_by_jar(vm) && prepare_for_jar(vm),
        None => life_cycle::attach(vm, &[]),
    }
}

pub(super) fn become_the_agent() {
    IS_THE_AGENT.call_once(|| os::leave_mark(AGENT_MARK));
}

pub(super) fn agent_elsewhere() -> Option<OtherCopy> {
    if IS_THE_AGENT.is_completed() { None } else { OtherCopy::first().or_else(OtherCopy::of_first_release) }
}

/// The JVM may still find the jar's native methods in this copy, which needs JVMTI to bind them to the other.
fn prepare_for_jar(vm: RawVm) -> bool {
    Vm::connect(vm).inspect_err(|error| log::fatal(error)).is_ok()
}
