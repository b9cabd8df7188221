//! Starting a JVM in this process, for the commands that ask one about classes.

use std::ffi::{CString, c_void};
use std::path::Path;
use std::{mem, ptr};

use jni_sys::{JNI_VERSION_1_8, JavaVM, JavaVMInitArgs, JavaVMOption, jint};

use super::vm::status;
use super::{JvmError, RawVm, Vm};
use crate::os;

type CreateJavaVm = unsafe extern "system" fn(*mut *mut JavaVM, *mut *mut c_void, *mut c_void) -> jint;

#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error("cannot load the JVM's library: {}", std::error::Error::source(.0).unwrap_or(.0))]
    Library(#[from] libloading::Error),
    #[error("cannot start a JVM: {0}")]
    Start(#[from] JvmError),
}

/// The calling thread stays attached, and the JVM lives until the process ends.
pub fn launch(libjvm: &Path, options: &[CString]) -> Result<Vm, LaunchError> {
    // SAFETY: this is the library of the JDK that the user chose, and JNI fixes the function's type.
    let create = unsafe {
        let library = os::open_jvm_library(libjvm)?;
        let create = *library.get::<CreateJavaVm>(b"JNI_CreateJavaVM")?;
        // A JVM cannot be unloaded.
        mem::forget(library);
        create
    };
    let mut options: Vec<_> = options
        .iter()
        .map(|option| JavaVMOption { optionString: option.as_ptr().cast_mut(), extraInfo: ptr::null_mut() })
        .collect();
    let mut arguments = JavaVMInitArgs {
        version: JNI_VERSION_1_8,
        nOptions: options.len() as jint,
        options: options.as_mut_ptr(),
        ignoreUnrecognized: true,
    };
    let (mut vm, mut env) = (ptr::null_mut(), ptr::null_mut());
    // SAFETY: the arguments and their strings outlive the call.
    status("JNI_CreateJavaVM", unsafe { create(&mut vm, &mut env, (&raw mut arguments).cast()) })?;
    Ok(Vm::connect(RawVm(vm))?)
}
