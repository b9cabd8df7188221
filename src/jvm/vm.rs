//! The process's JVM, and a thread's way into it.

use std::ffi::{CStr, c_void};
use std::marker::PhantomData;
use std::ptr;
use std::sync::OnceLock;

use jni_sys::{JNI_OK, JNI_VERSION_1_8, JNIEnv, JavaVM, JavaVMAttachArgs, jint};

use super::table::Jvmti;
use super::{Global, JvmError, JvmResult, VmKind, jni};
use crate::sync::get_or_try_init;

const JVMTI_VERSION_1_2: jint = 0x3001_0200;
/// The most that HotSpot grants.
const MAX_LOCAL_CAPACITY: usize = 65_536;
const WORKING_LOCAL_CAPACITY: usize = 4096;

static VM: OnceLock<Vm> = OnceLock::new();

/// The `JavaVM *` that the JVM passes to an entry point. Safe code cannot make one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct RawVm(pub(super) *mut JavaVM);

// SAFETY: the invocation interface may be used from any thread.
unsafe impl Send for RawVm {}
// SAFETY: as above.
unsafe impl Sync for RawVm {}

#[derive(Clone, Copy)]
pub struct Vm {
    raw: RawVm,
    pub(super) jvmti: Jvmti,
    kind: VmKind,
    jdk_version: u32,
}

/// The current thread's `JNIEnv *`, for the length of one callback, native method or attachment.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Env<'e>(*mut JNIEnv, PhantomData<&'e ()>);

pub(super) fn status(function: &'static str, status: jint) -> JvmResult<()> {
    if status == JNI_OK { Ok(()) } else { Err(JvmError::Jni { function, status }) }
}

impl RawVm {
    fn interface(self, version: jint) -> JvmResult<*mut c_void> {
        let mut interface = ptr::null_mut();
        // SAFETY: the JVM gave us this pointer, and GetEnv may be called from any thread at any time.
        status("GetEnv", unsafe { ((**self.0).v1_2.GetEnv)(self.0, &mut interface, version) })?;
        Ok(interface)
    }
}

impl Jvmti {
    fn version(self) -> u32 {
        let mut version = 0;
        // SAFETY: the pointer is to an int. The call cannot fail.
        let _ = unsafe { self.GetVersionNumber(&mut version) };
        version as u32
    }

    /// One that the JVM itself sets, before it loads agents. Empty if it has none of that name.
    fn property(self, name: &CStr) -> String {
        let mut value = ptr::null_mut();
        // SAFETY: the name ends with a zero, and the value is taken once.
        unsafe { self.GetSystemProperty(name.as_ptr(), &mut value).map(|()| self.string(value)).unwrap_or_default() }
    }
}

impl Vm {
    /// Opens this library's JVMTI environment, or finds it open.
    pub fn connect(raw: RawVm) -> JvmResult<Self> {
        if let Some(vm) = VM.get() {
            return Ok(*vm);
        }
        let jvmti = Jvmti(raw.interface(JVMTI_VERSION_1_2)?.cast());
        let kind = VmKind::named(&jvmti.property(c"java.vm.name"));
        let jdk_version = kind.jdk_version(jvmti.version(), &jvmti.property(c"java.vm.specification.version"));
        Ok(*VM.get_or_init(|| Self { raw, jvmti, kind, jdk_version }))
    }

    pub(super) fn with_new_environment(self) -> JvmResult<Self> {
        Ok(Self { jvmti: Jvmti(self.raw.interface(JVMTI_VERSION_1_2)?.cast()), ..self })
    }

    pub(super) fn get() -> Self {
        *VM.get().expect("every entry point connects before the JVM can call back")
    }

    /// 8, 11, 17 and so on.
    pub fn jdk_version(self) -> u32 {
        self.jdk_version
    }

    pub fn kind(self) -> VmKind {
        self.kind
    }

    /// Runs `work` if this thread is attached already.
    pub(super) fn if_attached<T>(self, work: impl FnOnce(Env) -> T) -> Option<T> {
        self.raw.interface(JNI_VERSION_1_8).ok().map(|env| work(Env(env.cast(), PhantomData)))
    }

    /// Runs `work` on this thread, which is attached for that long if need be, as a daemon called `name`.
    pub fn attached<T>(self, name: &CStr, work: impl FnOnce(Env) -> T) -> JvmResult<T> {
        self.attached_in(None, name, work)
    }

    /// As [`Self::attached`], for a thread that may stay long. It joins the JVM's own thread group, since a program
    /// may wait for `Thread.activeCount` to fall.
    pub fn attached_aside<T>(self, name: &CStr, work: impl FnOnce(Env) -> T) -> JvmResult<T> {
        static SYSTEM_GROUP: OnceLock<Global> = OnceLock::new();
        let find = |env: Env| {
            // SAFETY: the function fills a count and an array of new local references.
            let groups = unsafe { env.objects(|count, groups| self.jvmti.GetTopThreadGroups(count, groups)) }?;
            groups.first().ok_or(JvmError::Unexpected("a thread group"))?.to_global()
        };
        let group = get_or_try_init(&SYSTEM_GROUP, || self.attached(name, find)?)?;
        self.attached_in(Some(group), name, work)
    }

    fn attached_in<T>(self, group: Option<&Global>, name: &CStr, work: impl FnOnce(Env) -> T) -> JvmResult<T> {
        if let Ok(env) = self.raw.interface(JNI_VERSION_1_8) {
            return Ok(work(Env(env.cast(), PhantomData).with_room(0)));
        }
        let (vm, mut env) = (self.raw.0, ptr::null_mut());
        let group = group.map_or(ptr::null_mut(), Global::raw);
        let mut arguments = JavaVMAttachArgs { version: JNI_VERSION_1_8, name: name.as_ptr().cast_mut(), group };
        // SAFETY: the arguments outlive the call, and the JVM only reads the name.
        let attached = unsafe { ((**vm).v1_4.AttachCurrentThreadAsDaemon)(vm, &mut env, (&raw mut arguments).cast()) };
        status("AttachCurrentThreadAsDaemon", attached)?;
        let _detach = Attachment(self.raw);
        Ok(work(Env(env.cast(), PhantomData).with_room(0)))
    }
}

struct Attachment(RawVm);

impl Drop for Attachment {
    fn drop(&mut self) {
        let vm = self.0.0;
        // SAFETY: we attached this thread, it has no Java frames, and no `Env` outlives `Vm::attached`.
        unsafe { ((**vm).v1_1.DetachCurrentThread)(vm) };
    }
}

impl Env<'_> {
    pub(super) fn raw(self) -> *mut JNIEnv {
        self.0
    }

    pub(super) fn jvmti(self) -> Jvmti {
        Vm::get().jvmti
    }

    pub fn vm(self) -> Vm {
        Vm::get()
    }

    /// Declares that `extra` local references, and a working margin, will be live at once. JNI promises only 16.
    pub fn with_room(self, extra: usize) -> Self {
        let capacity = (extra + WORKING_LOCAL_CAPACITY).min(MAX_LOCAL_CAPACITY) as jint;
        // SAFETY: the environment is this thread's. A refusal may leave an OutOfMemoryError, which is dropped:
        // JVMs grow the frame on demand all the same.
        unsafe {
            if jni!(self, v1_2.EnsureLocalCapacity(capacity)) != JNI_OK {
                jni!(self, v1_1.ExceptionClear());
            }
        }
        self
    }
}
