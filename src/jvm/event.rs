//! JVMTI events, and the one place where a panic is stopped before it reaches the JVM.

use std::ffi::{CStr, c_char, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice, thread};

use jni_sys::{jint, jlong, jvalue};

use super::error::EXITING_THREAD;
use super::table::Jvmti;
use super::{Class, Env, Handle, JvmResult, MethodId, Object, Thread, Vm, last_environment};

const FIRST_EVENT: usize = 50;

macro_rules! events {
    ($($variant:ident = $number:literal $name:ident,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Event {
            $($variant = $number,)*
        }

        #[cfg(test)]
        impl Event {
            pub(super) const NAMED: &[(&str, Self)] = &[$((stringify!($name), Self::$variant)),*];
        }
    };
}

events! {
    VmInit = 50 VM_INIT,
    VmDeath = 51 VM_DEATH,
    ClassFileLoad = 54 CLASS_FILE_LOAD_HOOK,
    ClassLoad = 55 CLASS_LOAD,
    ClassPrepare = 56 CLASS_PREPARE,
    Exception = 58 EXCEPTION,
    ExceptionCatch = 59 EXCEPTION_CATCH,
    SingleStep = 60 SINGLE_STEP,
    FramePop = 61 FRAME_POP,
    Breakpoint = 62 BREAKPOINT,
    MethodExit = 66 METHOD_EXIT,
}

impl Event {
    pub(super) fn callback_index(self) -> usize {
        self as usize - FIRST_EVENT
    }
}

/// A place in a method's bytecode. The offset is -1 in a native method.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location {
    pub method: MethodId,
    pub offset: i64,
}

/// What a watched thread is doing in its top frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ThreadEvent {
    /// It is about to run this instruction.
    Step(Location),
    Throw,
    /// It is about to leave the frame, by a return or by an exception.
    Exit,
    /// It is about to enter this exception handler.
    Catch(Location),
    /// It is about to leave a frame that [`Thread::notify_frame_pop`] marked.
    Pop {
        by_exception: bool,
    },
}

pub trait Listener {
    fn vm_init(env: Env);
    fn vm_death(env: Env);
    fn class_loaded(class: &Class);
    /// The class is linked, and this thread holds the lock that its initialisation needs.
    fn class_prepared(class: &Class);
    /// A class is about to be defined, under this internal name if the JVM knows it. Returns new bytes to change it.
    fn class_loading(env: Env, loader: Option<&Object>, name: Option<&[u8]>, bytes: &[u8]) -> Option<Vec<u8>>;
    /// A loaded class is being retransformed or redefined, by any agent. Returns new bytes to change it.
    fn class_changing(class: &Class, bytes: &[u8]) -> Option<Vec<u8>>;
    fn breakpoint(env: Env, location: Location);
    /// `thread` is the current thread.
    fn thread_event(thread: &Object, event: ThreadEvent);
}

/// Runs `work`, and gives `None` if it panics. The panic hook has reported it by then.
#[inline]
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

impl Vm {
    pub fn listen<L: Listener>(self) -> JvmResult<()> {
        let mut callbacks = [ptr::null::<c_void>(); Event::MethodExit as usize - FIRST_EVENT + 1];
        for (event, callback) in [
            (Event::VmInit, on_vm_init::<L> as *const c_void),
            (Event::VmDeath, on_vm_death::<L> as _),
            (Event::ClassFileLoad, on_class_file_load::<L> as _),
            (Event::ClassLoad, on_class_load::<L> as _),
            (Event::ClassPrepare, on_class_prepare::<L> as _),
            (Event::Exception, on_exception::<L> as _),
            (Event::ExceptionCatch, on_exception_catch::<L> as _),
            (Event::SingleStep, on_single_step::<L> as _),
            (Event::FramePop, on_frame_pop::<L> as _),
            (Event::Breakpoint, on_breakpoint::<L> as _),
            (Event::MethodExit, on_method_exit::<L> as _),
        ] {
            callbacks[event.callback_index()] = callback;
        }
        // SAFETY: it is that event's callback.
        unsafe { last_environment::keep_callback(callbacks[Event::ClassFileLoad.callback_index()]) };
        // SAFETY: each callback has its event's signature, and the JVM copies no more than the size given.
        unsafe { self.jvmti.SetEventCallbacks(callbacks.as_ptr().cast(), size_of_val(&callbacks) as jint) }
    }

    /// Turns an event on or off, for one thread or for all.
    pub fn set_event(self, event: Event, enabled: bool, thread: Option<&Thread>) -> JvmResult<()> {
        let thread = thread.map(Thread::object).transpose()?;
        let raw = Object::raw_or_null(thread.as_ref());
        // SAFETY: the reference is null or live.
        unsafe { self.jvmti.SetEventNotificationMode(enabled.into(), event as jint, raw) }
    }
}

extern "system" fn on_vm_init<L: Listener>(_: Jvmti, env: Env, _thread: Handle) {
    catch_panic(|| L::vm_init(env.with_room(0)));
}

extern "system" fn on_vm_death<L: Listener>(_: Jvmti, env: Env) {
    catch_panic(|| EXITING_THREAD.set(thread::current().id()));
    catch_panic(|| L::vm_death(env.with_room(0)));
}

extern "system" fn on_class_load<'e, L: Listener>(_: Jvmti, env: Env<'e>, _thread: Handle, class: Handle<'e>) {
    catch_panic(|| class.object(env.with_room(0)).map(|class| L::class_loaded(&Class(class))));
}

extern "system" fn on_class_prepare<'e, L: Listener>(_: Jvmti, env: Env<'e>, _thread: Handle, class: Handle<'e>) {
    catch_panic(|| class.object(env.with_room(0)).map(|class| L::class_prepared(&Class(class))));
}

extern "system" fn on_breakpoint<L: Listener>(_: Jvmti, env: Env, _thread: Handle, method: MethodId, offset: jlong) {
    catch_panic(|| L::breakpoint(env, Location { method, offset }));
}

fn on_thread_event<'e, L: Listener>(env: Env<'e>, thread: Handle<'e>, event: ThreadEvent) {
    catch_panic(|| thread.object(env.with_room(0)).map(|thread| L::thread_event(&thread, event)));
}

extern "system" fn on_exception<'e, L: Listener>(
    _: Jvmti,
    env: Env<'e>,
    thread: Handle<'e>,
    _method: MethodId,
    _offset: jlong,
    _exception: Handle,
    _catch_method: MethodId,
    _catch_offset: jlong,
) {
    on_thread_event::<L>(env, thread, ThreadEvent::Throw);
}

extern "system" fn on_exception_catch<'e, L: Listener>(
    _: Jvmti,
    env: Env<'e>,
    thread: Handle<'e>,
    method: MethodId,
    offset: jlong,
    _exception: Handle,
) {
    on_thread_event::<L>(env, thread, ThreadEvent::Catch(Location { method, offset }));
}

extern "system" fn on_single_step<'e, L: Listener>(
    _: Jvmti,
    env: Env<'e>,
    thread: Handle<'e>,
    method: MethodId,
    offset: jlong,
) {
    on_thread_event::<L>(env, thread, ThreadEvent::Step(Location { method, offset }));
}

extern "system" fn on_frame_pop<'e, L: Listener>(
    _: Jvmti,
    env: Env<'e>,
    thread: Handle<'e>,
    _method: MethodId,
    by_exception: u8,
) {
    on_thread_event::<L>(env, thread, ThreadEvent::Pop { by_exception: by_exception != 0 });
}

extern "system" fn on_method_exit<'e, L: Listener>(
    _: Jvmti,
    env: Env<'e>,
    thread: Handle<'e>,
    _method: MethodId,
    _by_exception: u8,
    _result: jvalue,
) {
    on_thread_event::<L>(env, thread, ThreadEvent::Exit);
}

unsafe extern "system" fn on_class_file_load<'e, L: Listener>(
    jvmti: Jvmti,
    env: Env<'e>,
    changing: Handle<'e>,
    loader: Handle<'e>,
    name: *const c_char,
    _protection_domain: Handle,
    size: jint,
    bytes: *const u8,
    new_size: *mut jint,
    new_bytes: *mut *mut u8,
) {
    // SAFETY: the name is null or a C string.
    let name = (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_bytes());
    // SAFETY: the JVM passes that many bytes, which stay as they are during the callback.
    let bytes = unsafe { slice::from_raw_parts(bytes, size as usize) };
    // Before JDK 20, a class that loads during a retransformation is passed off as the one being changed.
    let has_that_name = |class: &Class| {
        let name = name.and_then(|name| cesu8::from_java_cesu8(name).ok());
        name.is_some_and(|name| class.name().is_ok_and(|changing| changing == name.replace('/', ".")))
    };
    let change = || match changing.object(env).map(Class).filter(has_that_name) {
        Some(class) if jvmti.changes_classes() => {
            env.with_room(0);
            L::class_changing(&class, bytes)
        }
        None if jvmti.is_first() => L::class_loading(env, loader.object(env).as_ref(), name, bytes),
        _ => None,
    };
    let Some(changed) = catch_panic(change).flatten() else { return };
    let Ok(size) = jint::try_from(changed.len()) else { return };
    let mut memory = ptr::null_mut();
    // SAFETY: the allocation has the size of what is copied into it, and the JVM takes it over.
    unsafe {
        if jvmti.Allocate(size.into(), &mut memory).is_ok() {
            ptr::copy_nonoverlapping(changed.as_ptr(), memory, changed.len());
            (*new_size, *new_bytes) = (size, memory);
        }
    }
}
