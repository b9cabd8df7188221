//! References to Java objects that free themselves.

use std::marker::PhantomData;
use std::sync::Mutex;
use std::{mem, ptr};

use jni_sys::jobject;

use super::{Class, Env, JvmError, JvmResult, Vm, jni};
use crate::sync::Locking;

/// A reference as it crosses the boundary: a native method's argument or result. It may be null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Handle<'e>(pub(super) jobject, PhantomData<&'e ()>);

/// A reference that is not null, for use on this thread.
pub struct Object<'e> {
    pub(super) raw: jobject,
    pub(super) env: Env<'e>,
    /// A local reference of our own, as opposed to a view of someone else's.
    owned: bool,
}

/// Keeps its object alive, and may be shared between threads.
pub struct Global(GlobalRef);

/// Keeps its class loaded.
pub struct GlobalClass(Global);

/// Lets its object be collected.
pub struct Weak(GlobalRef);

/// Lets its class be unloaded.
pub struct WeakClass(Weak);

struct GlobalRef {
    raw: jobject,
    weak: bool,
}

// SAFETY: global and weak references are valid on every thread.
unsafe impl Send for GlobalRef {}
// SAFETY: as above.
unsafe impl Sync for GlobalRef {}

/// References dropped on a thread that had left the JVM. Whoever next makes a reference deletes them.
static ORPHANS: Mutex<Vec<GlobalRef>> = Mutex::new(Vec::new());

impl<'e> Handle<'e> {
    pub const NULL: Self = Self(ptr::null_mut(), PhantomData);

    #[inline]
    pub fn object(self, env: Env<'e>) -> Option<Object<'e>> {
        (!self.0.is_null()).then(|| Object { raw: self.0, env, owned: false })
    }

    /// For an argument that must be a String.
    pub fn text(self, env: Env<'e>) -> JvmResult<String> {
        self.object(env).ok_or(JvmError::Unexpected("a String"))?.text()
    }

    /// For an argument that must be a Class.
    pub fn class(self, env: Env<'e>) -> JvmResult<Class<'e>> {
        self.object(env).ok_or(JvmError::Unexpected("a class"))?.into_class()
    }
}

impl Default for Handle<'_> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<'e> Object<'e> {
    /// # Safety
    /// `raw` is null or a local reference of this thread that nothing else will delete.
    pub(super) unsafe fn adopt(env: Env<'e>, raw: jobject) -> Option<Self> {
        (!raw.is_null()).then(|| Self { raw, env, owned: true })
    }

    pub(super) fn raw_or_null(object: Option<&Self>) -> jobject {
        object.map_or(ptr::null_mut(), |object| object.raw)
    }

    #[inline]
    pub fn view(&self) -> Object<'_> {
        Object { raw: self.raw, env: self.env, owned: false }
    }

    /// Hands the reference to the JVM, as the result of the native method that `env` belongs to.
    pub fn into_result<'r>(self, env: Env<'r>) -> Handle<'r> {
        // SAFETY: a view may be of a reference that is about to be deleted, so the result is a new one.
        let raw = if self.owned { self.raw } else { unsafe { jni!(env, v1_2.NewLocalRef(self.raw)) } };
        mem::forget(self);
        Handle(raw, PhantomData)
    }

    pub fn is(&self, other: &Object) -> bool {
        // SAFETY: both references are live.
        unsafe { jni!(self.env, v1_1.IsSameObject(self.raw, other.raw)) }
    }

    pub fn to_global(&self) -> JvmResult<Global> {
        // SAFETY: the reference is live.
        GlobalRef::new(self.env, unsafe { jni!(self.env, v1_1.NewGlobalRef(self.raw)) }, false).map(Global)
    }

    pub fn to_weak(&self) -> JvmResult<Weak> {
        // SAFETY: the reference is live.
        GlobalRef::new(self.env, unsafe { jni!(self.env, v1_2.NewWeakGlobalRef(self.raw)) }, true).map(Weak)
    }
}

impl Clone for Object<'_> {
    fn clone(&self) -> Self {
        if !self.owned {
            return Self { ..*self };
        }
        // SAFETY: the reference is live.
        let copy = unsafe { Self::adopt(self.env, jni!(self.env, v1_2.NewLocalRef(self.raw))) };
        copy.expect("the JVM has memory for a local reference")
    }
}

impl Drop for Object<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.owned {
            // SAFETY: the reference is ours. JNI allows this call while an exception is pending.
            unsafe { jni!(self.env, v1_1.DeleteLocalRef(self.raw)) }
        }
    }
}

impl Global {
    #[inline]
    pub fn object<'a>(&'a self, env: Env<'a>) -> Object<'a> {
        Object { raw: self.0.raw, env, owned: false }
    }

    pub(super) fn raw(&self) -> jobject {
        self.0.raw
    }

    /// A reference that outlives this one.
    pub fn local<'e>(&self, env: Env<'e>) -> JvmResult<Object<'e>> {
        self.0.local(env).ok_or(JvmError::Unexpected("a local reference"))
    }
}

impl Weak {
    pub fn upgrade<'e>(&self, env: Env<'e>) -> Option<Object<'e>> {
        self.0.local(env)
    }

    pub fn is(&self, other: &Object) -> bool {
        // SAFETY: IsSameObject takes a weak reference, cleared or not.
        unsafe { jni!(other.env, v1_1.IsSameObject(self.0.raw, other.raw)) }
    }
}

impl GlobalClass {
    pub fn new(class: &Class) -> JvmResult<Self> {
        class.object().to_global().map(Self)
    }

    #[inline]
    pub fn get<'a>(&'a self, env: Env<'a>) -> Class<'a> {
        Class(self.0.object(env))
    }
}

impl WeakClass {
    pub fn new(class: &Class) -> JvmResult<Self> {
        class.object().to_weak().map(Self)
    }

    pub fn upgrade<'e>(&self, env: Env<'e>) -> JvmResult<Class<'e>> {
        self.0.upgrade(env).map(Class).ok_or(JvmError::Gone("a class"))
    }

    pub fn is(&self, class: &Class) -> bool {
        self.0.is(class.object())
    }
}

impl GlobalRef {
    fn new(env: Env, raw: jobject, weak: bool) -> JvmResult<Self> {
        env.take_exception()?;
        let orphans = mem::take(&mut *ORPHANS.locked());
        drop(orphans);
        if raw.is_null() { Err(JvmError::Unexpected("a global reference")) } else { Ok(Self { raw, weak }) }
    }

    fn local<'e>(&self, env: Env<'e>) -> Option<Object<'e>> {
        // SAFETY: the reference is live; a cleared weak one gives null.
        unsafe { Object::adopt(env, jni!(env, v1_2.NewLocalRef(self.raw))) }
    }
}

impl Drop for GlobalRef {
    fn drop(&mut self) {
        let Self { raw, weak } = *self;
        // SAFETY: the reference is ours. JNI allows these calls while an exception is pending.
        let deleted = Vm::get().if_attached(|env| unsafe {
            if weak { jni!(env, v1_2.DeleteWeakGlobalRef(raw)) } else { jni!(env, v1_1.DeleteGlobalRef(raw)) }
        });
        if deleted.is_none() {
            ORPHANS.locked().push(Self { raw, weak });
        }
    }
}
