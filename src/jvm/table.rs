//! The slots of the JVMTI function table that are in use, and the memory that they hand back.

#![allow(non_snake_case)]

use std::ffi::{CStr, c_char, c_void};
use std::{mem, ptr, slice};

use jni_sys::{jdouble, jfieldID, jfloat, jint, jlong, jmethodID, jobject};

use super::{ErrorCode, JvmError, JvmResult};

/// A `jvmtiEnv *`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Jvmti(pub(super) *const *const *const c_void);

// SAFETY: unlike a JNI environment, a JVMTI environment may be used from any thread.
unsafe impl Send for Jvmti {}
// SAFETY: as above.
unsafe impl Sync for Jvmti {}

#[repr(C)]
pub(super) struct ThreadInfo {
    pub name: *mut c_char,
    pub priority: jint,
    pub is_daemon: u8,
    pub group: jobject,
    pub context_loader: jobject,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct FrameInfo {
    pub method: jmethodID,
    pub location: jlong,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct LineEntry {
    pub start: jlong,
    pub line: jint,
}

#[repr(C)]
pub(super) struct StackInfo {
    pub thread: jobject,
    pub state: jint,
    pub frames: *mut FrameInfo,
    pub frame_count: jint,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct VariableEntry {
    pub start: jlong,
    pub length: jint,
    pub name: *mut c_char,
    pub signature: *mut c_char,
    pub generic_signature: *mut c_char,
    pub slot: jint,
}

/// `jvmtiHeapReferenceInfoStackLocal`
#[repr(C)]
pub(super) struct StackLocal {
    pub thread_tag: jlong,
    pub thread_id: jlong,
    pub depth: jint,
    pub method: jmethodID,
    pub location: jlong,
    pub slot: jint,
}

/// `jvmtiHeapCallbacks`
pub(super) type HeapCallbacks = [*const c_void; 16];

/// `jvmtiCapabilities`: 128 bit fields, the first in the lowest bit.
pub(super) type CapabilityBits = [u32; 4];

pub(super) const SET_EVENT_NOTIFICATION_MODE: usize = 2;

fn checked(function: &'static str, code: jint) -> JvmResult<()> {
    if code == 0 { Ok(()) } else { Err(JvmError::Jvmti { function, code: ErrorCode(code) }) }
}

/// Slots count from 1, as in the specification.
macro_rules! functions {
    ($($slot:literal $name:ident($($parameter:ident: $type:ty),*);)*) => {
        impl Jvmti {
            $(
                /// # Safety
                /// The arguments are as the JVMTI specification requires for this function.
                pub(super) unsafe fn $name(self, $($parameter: $type),*) -> JvmResult<()> {
                    type Function = unsafe extern "system" fn(Jvmti, $($type),*) -> jint;
                    // SAFETY: the slot holds a function of this type, which a test checks against jvmti.h.
                    let code = unsafe { mem::transmute::<*const c_void, Function>(self.slot($slot))(self, $($parameter),*) };
                    checked(stringify!($name), code)
                }
            )*
        }

        /// Each function's name, slot and parameter types.
        #[cfg(test)]
        const FUNCTIONS: &[(&str, usize, &[&str])] = &[$((stringify!($name), $slot, &[$(stringify!($type)),*])),*];
    };
}

functions! {
    4 GetAllThreads(count: *mut jint, threads: *mut *mut jobject);
    5 SuspendThread(thread: jobject);
    6 ResumeThread(thread: jobject);
    7 StopThread(thread: jobject, exception: jobject);
    8 InterruptThread(thread: jobject);
    9 GetThreadInfo(thread: jobject, info: *mut ThreadInfo);
    10 GetOwnedMonitorInfo(thread: jobject, count: *mut jint, monitors: *mut *mut jobject);
    11 GetCurrentContendedMonitor(thread: jobject, monitor: *mut jobject);
    13 GetTopThreadGroups(count: *mut jint, groups: *mut *mut jobject);
    16 GetFrameCount(thread: jobject, count: *mut jint);
    17 GetThreadState(thread: jobject, state: *mut jint);
    18 GetCurrentThread(thread: *mut jobject);
    19 GetFrameLocation(thread: jobject, depth: jint, method: *mut jmethodID, location: *mut jlong);
    20 NotifyFramePop(thread: jobject, depth: jint);
    21 GetLocalObject(thread: jobject, depth: jint, slot: jint, value: *mut jobject);
    22 GetLocalInt(thread: jobject, depth: jint, slot: jint, value: *mut jint);
    23 GetLocalLong(thread: jobject, depth: jint, slot: jint, value: *mut jlong);
    24 GetLocalFloat(thread: jobject, depth: jint, slot: jint, value: *mut jfloat);
    25 GetLocalDouble(thread: jobject, depth: jint, slot: jint, value: *mut jdouble);
    38 SetBreakpoint(method: jmethodID, location: jlong);
    39 ClearBreakpoint(method: jmethodID, location: jlong);
    45 IsModifiableClass(class: jobject, modifiable: *mut u8);
    46 Allocate(size: jlong, memory: *mut *mut u8);
    47 Deallocate(memory: *mut u8);
    48 GetClassSignature(class: jobject, signature: *mut *mut c_char, generic: *mut *mut c_char);
    49 GetClassStatus(class: jobject, status: *mut jint);
    50 GetSourceFileName(class: jobject, name: *mut *mut c_char);
    51 GetClassModifiers(class: jobject, modifiers: *mut jint);
    52 GetClassMethods(class: jobject, count: *mut jint, methods: *mut *mut jmethodID);
    53 GetClassFields(class: jobject, count: *mut jint, fields: *mut *mut jfieldID);
    54 GetImplementedInterfaces(class: jobject, count: *mut jint, interfaces: *mut *mut jobject);
    57 GetClassLoader(class: jobject, loader: *mut jobject);
    60 GetFieldName(class: jobject, field: jfieldID, name: *mut *mut c_char, signature: *mut *mut c_char, generic: *mut *mut c_char);
    62 GetFieldModifiers(class: jobject, field: jfieldID, modifiers: *mut jint);
    64 GetMethodName(method: jmethodID, name: *mut *mut c_char, signature: *mut *mut c_char, generic: *mut *mut c_char);
    65 GetMethodDeclaringClass(method: jmethodID, class: *mut jobject);
    66 GetMethodModifiers(method: jmethodID, modifiers: *mut jint);
    70 GetLineNumberTable(method: jmethodID, count: *mut jint, table: *mut *mut LineEntry);
    72 GetLocalVariableTable(method: jmethodID, count: *mut jint, table: *mut *mut VariableEntry);
    75 GetBytecodes(method: jmethodID, count: *mut jint, code: *mut *mut u8);
    78 GetLoadedClasses(count: *mut jint, classes: *mut *mut jobject);
    81 ForceEarlyReturnObject(thread: jobject, value: jobject);
    82 ForceEarlyReturnInt(thread: jobject, value: jint);
    83 ForceEarlyReturnLong(thread: jobject, value: jlong);
    84 ForceEarlyReturnFloat(thread: jobject, value: jfloat);
    85 ForceEarlyReturnDouble(thread: jobject, value: jdouble);
    86 ForceEarlyReturnVoid(thread: jobject);
    88 GetVersionNumber(version: *mut jint);
    91 IsMethodObsolete(method: jmethodID, obsolete: *mut u8);
    100 GetAllStackTraces(most: jint, stacks: *mut *mut StackInfo, count: *mut jint);
    104 GetStackTrace(thread: jobject, depth: jint, most: jint, frames: *mut FrameInfo, count: *mut jint);
    107 SetTag(object: jobject, tag: jlong);
    114 GetObjectsWithTags(tag_count: jint, tags: *const jlong, count: *mut jint, objects: *mut *mut jobject, their_tags: *mut *mut jlong);
    115 FollowReferences(filter: jint, class: jobject, start: jobject, callbacks: *const HeapCallbacks, data: *mut c_void);
    122 SetEventCallbacks(callbacks: *const c_void, size: jint);
    131 GetSystemProperty(name: *const c_char, value: *mut *mut c_char);
    137 GetThreadCpuTime(thread: jobject, nanos: *mut jlong);
    142 AddCapabilities(capabilities: *const CapabilityBits);
    143 RelinquishCapabilities(capabilities: *const CapabilityBits);
    146 GetConstantPool(class: jobject, count: *mut jint, size: *mut jint, pool: *mut *mut u8);
    152 RetransformClasses(count: jint, classes: *const jobject);
    155 GetLocalInstance(thread: jobject, depth: jint, value: *mut jobject);
}

impl Jvmti {
    fn slot(self, number: usize) -> *const c_void {
        // SAFETY: the environment is never disposed of, and a JVMTI 1.2 table has every slot named here.
        unsafe { *(*self.0).add(number - 1) }
    }

    /// # Safety
    /// `thread` is null or a live reference.
    pub(super) unsafe fn SetEventNotificationMode(self, mode: jint, event: jint, thread: jobject) -> JvmResult<()> {
        type Function = unsafe extern "C" fn(Jvmti, jint, jint, jobject, ...) -> jint;
        // SAFETY: the slot holds a function of this type, the only variadic one in the table.
        let code = unsafe {
            mem::transmute::<*const c_void, Function>(self.slot(SET_EVENT_NOTIFICATION_MODE))(self, mode, event, thread)
        };
        checked("SetEventNotificationMode", code)
    }

    /// Copies and frees the array that `fill` gets from JVMTI.
    ///
    /// # Safety
    /// On success `fill` has stored a count and a JVMTI allocation of that many elements.
    pub(super) unsafe fn array<T: Copy>(
        self,
        fill: impl FnOnce(*mut jint, *mut *mut T) -> JvmResult<()>,
    ) -> JvmResult<Vec<T>> {
        let (mut count, mut elements) = (0, ptr::null_mut());
        fill(&mut count, &mut elements)?;
        if elements.is_null() {
            return Ok(Vec::new());
        }
        // SAFETY: by this function's contract, and the memory is not used after it is freed.
        unsafe {
            let copy = slice::from_raw_parts(elements, count as usize).to_vec();
            self.Deallocate(elements.cast())?;
            Ok(copy)
        }
    }

    /// Decodes and frees a string. Null is empty, and so is a name with a lone surrogate, which no rule can spell.
    ///
    /// # Safety
    /// `text` is null or a string that JVMTI allocated and that is not used again.
    pub(super) unsafe fn string(self, text: *mut c_char) -> String {
        if text.is_null() {
            return String::new();
        }
        // SAFETY: by this function's contract.
        unsafe {
            let decoded = cesu8::from_java_cesu8(CStr::from_ptr(text).to_bytes()).unwrap_or_default().into_owned();
            // Freeing a valid allocation cannot fail.
            let _ = self.Deallocate(text.cast());
            decoded
        }
    }
}

#[cfg(test)]
mod tests;
