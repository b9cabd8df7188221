//! Other copies of this library in the JVM, under whatever names.

use std::ffi::{CStr, c_char, c_void};
use std::{mem, ptr};

use jni_sys::{JNI_ERR, JNI_OK, jint};

use super::{Class, Env, Handle, JvmResult, Modifiers, NativeMethod, RawVm};
use crate::os::{self, LoadedLibrary};

/// Every release exports this, and no other library does.
pub const ANY_RELEASE_SYMBOL: &str = "Java_earlyret_Native_version";
/// Exported by the releases that leave the work to the first copy.
pub const ONE_AGENT_SYMBOL: &str = "earlyret_one_agent";

/// A function, since not every linker for Windows exports data.
#[unsafe(export_name = "earlyret_one_agent")]
extern "system" fn one_agent() {}

type AgentEntry = unsafe extern "system" fn(RawVm, *const c_char, *mut c_void) -> jint;
type LibraryEntry = extern "system" fn(RawVm, *mut c_void) -> jint;
type Version = extern "system" fn(Env, Handle) -> jint;

pub struct OtherCopy(LoadedLibrary);

impl OtherCopy {
    /// The first copy that others defer to, unless that is this one. All agree on it without a lock.
    pub fn first() -> Option<OtherCopy> {
        let (library, symbol) =
            LoadedLibrary::all().find_map(|library| library.address_of(ONE_AGENT_SYMBOL).map(|at| (library, at)))?;
        (!os::is_in_own_library(symbol)).then_some(OtherCopy(library))
    }

    /// A copy of the first release, which defers to no other.
    pub fn of_first_release() -> Option<OtherCopy> {
        let is_another_copy = |library: &LoadedLibrary| {
            library.address_of(ANY_RELEASE_SYMBOL).is_some_and(|symbol| !os::is_in_own_library(symbol))
        };
        LoadedLibrary::all()
            .find(|library| is_another_copy(library) && library.address_of(ONE_AGENT_SYMBOL).is_none())
            .map(OtherCopy)
    }

    pub fn on_load(&self, vm: RawVm, options: &CStr) -> bool {
        self.enter("Agent_OnLoad", vm, options)
    }

    pub fn on_attach(&self, vm: RawVm, options: &CStr) -> bool {
        self.enter("Agent_OnAttach", vm, options)
    }

    pub fn on_load_by_jar(&self, vm: RawVm) -> bool {
        self.0.address_of("JNI_OnLoad").is_some_and(|entry| {
            // SAFETY: JNI fixes the function's type.
            let entry = unsafe { mem::transmute::<*mut c_void, LibraryEntry>(entry) };
            entry(vm, ptr::null_mut()) != JNI_ERR
        })
    }

    fn enter(&self, function: &str, vm: RawVm, options: &CStr) -> bool {
        // SAFETY: JVMTI fixes the type of both functions, and the options are a C string.
        self.0.address_of(function).is_some_and(|entry| unsafe {
            mem::transmute::<*mut c_void, AgentEntry>(entry)(vm, options.as_ptr(), ptr::null_mut()) == JNI_OK
        })
    }

    /// Binds the methods of `earlyret.Native` to that copy, and returns what its `version` does.
    pub fn serve_jar<'e>(&self, env: Env<'e>, native: Handle<'e>) -> JvmResult<jint> {
        self.bind(&native.class(env)?)?;
        Ok(self.0.address_of(ANY_RELEASE_SYMBOL).map_or(0, |version| {
            // SAFETY: the function has this type in every release.
            let version = unsafe { mem::transmute::<*mut c_void, Version>(version) };
            version(env, native)
        }))
    }

    fn bind(&self, native: &Class) -> JvmResult<()> {
        for method in native.methods()? {
            let method = method.describe(native.env())?;
            if method.modifiers.has(Modifiers::NATIVE)
                && let Some(function) = self.0.address_of(&format!("Java_earlyret_Native_{}", method.name))
            {
                // SAFETY: this is the function that the JVM would have found by name in that copy. The jar calls it
                // only if `version` says that their types agree.
                let bound = unsafe { NativeMethod::new(method.name, method.descriptor.text(), function) };
                native.register_natives(&[bound])?;
            }
        }
        Ok(())
    }
}
