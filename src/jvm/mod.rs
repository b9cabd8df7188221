//! JVMTI and JNI behind safe types.
//!
//! No function here leaves a Java exception pending unless its name says that it throws. One thing is the
//! caller's to uphold: a [`MethodId`] is used only while its class is loaded, that is, while the caller holds the
//! class or one of its methods is running.

mod aot;
mod call;
mod capability;
mod class;
mod copies;
mod error;
mod event;
mod field;
mod internals;
mod kind;
mod last_environment;
#[cfg(feature = "cli")]
mod launch;
mod method;
mod object;
mod reference;
mod retransform;
mod stack_roots;
mod table;
mod thread;
mod value;
mod virtual_threads;
mod vm;
mod waits;
mod zone;

pub use aot::AotStep;
pub use call::{Callable, JdkMethod, NativeMethod, call_packed};
pub use capability::Capability;
pub use class::Class;
pub use copies::{ANY_RELEASE_SYMBOL, ONE_AGENT_SYMBOL, OtherCopy};
pub use error::{ErrorCode, JvmError, JvmResult};
pub use event::{Event, Listener, Location, ThreadEvent, catch_panic};
pub use field::{Field, InstanceField, read_by_key};
pub use kind::{OpenJ9Limit, VmKind};
#[cfg(feature = "cli")]
pub use launch::{LaunchError, launch};
pub use method::{Method, MethodId, Modifiers};
pub use reference::{Global, GlobalClass, Handle, Object, Weak, WeakClass};
pub use thread::{Thread, ThreadState};
pub use value::Value;
pub use vm::{Env, RawVm, Vm};
pub use waits::{HeldLock, LockOwner};

/// Calls a JNI function through the table of the JNI version that brought it in.
macro_rules! jni {
    ($env:expr, $version:ident . $function:ident ($($argument:expr),*)) => {
        ((**$env.raw()).$version.$function)($env.raw() $(, $argument)*)
    };
}
use jni;
