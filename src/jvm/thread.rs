//! Threads: their stacks, their locals, and the six forced returns.

use std::time::Duration;
use std::{mem, ptr};

use jni_sys::{jint, jobject};

use super::table::{FrameInfo, StackInfo, ThreadInfo};
use super::{Env, ErrorCode, JvmError, JvmResult, Location, MethodId, Object, Value};
use crate::signature::{JavaType, Primitive, Scalar};

/// JVMTI checks that the object is a thread.
#[derive(Clone)]
pub struct Thread<'e> {
    env: Env<'e>,
    /// `None` is the current thread, for which JVMTI takes a shorter path.
    object: Option<Object<'e>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ThreadState(jint);

impl ThreadState {
    pub const ALIVE: Self = Self(0x1);
    pub const RUNNABLE: Self = Self(0x4);
    pub const WITH_TIMEOUT: Self = Self(0x20);
    pub const SLEEPING: Self = Self(0x40);
    pub const IN_OBJECT_WAIT: Self = Self(0x100);
    pub const PARKED: Self = Self(0x200);
    pub const BLOCKED_ON_MONITOR: Self = Self(0x400);
    pub const SUSPENDED: Self = Self(0x10_0000);
    pub const INTERRUPTED: Self = Self(0x20_0000);

    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    pub fn is_waiting(self) -> bool {
        [Self::SLEEPING, Self::IN_OBJECT_WAIT, Self::PARKED].into_iter().any(|flag| self.has(flag))
    }
}

impl From<FrameInfo> for Location {
    fn from(frame: FrameInfo) -> Self {
        Self { method: MethodId(frame.method), offset: frame.location }
    }
}

impl<'e> Env<'e> {
    #[inline]
    pub fn current_thread(self) -> Thread<'e> {
        Thread { env: self, object: None }
    }

    /// The live platform threads.
    pub fn platform_threads(self) -> JvmResult<Vec<Thread<'e>>> {
        // SAFETY: the function fills a count and an array of new local references.
        let threads = unsafe { self.objects(|count, threads| self.jvmti().GetAllThreads(count, threads)) }?;
        Ok(threads.into_iter().map(Thread::new).collect())
    }

    /// Stops every thread at a safepoint, and gives the top frame of each platform thread that has one.
    pub fn top_frames_at_safepoint(self) -> JvmResult<Vec<Location>> {
        let (jvmti, mut stacks, mut count) = (self.jvmti(), ptr::null_mut::<StackInfo>(), 0);
        // SAFETY: one allocation holds that many stacks and their frames. Each has a new local reference.
        unsafe {
            jvmti.GetAllStackTraces(1, &mut stacks, &mut count)?;
            let top = |stack: &StackInfo| {
                drop(Object::adopt(self, stack.thread));
                (stack.frame_count > 0).then(|| Location::from(*stack.frames))
            };
            let frames = (0..count as usize).filter_map(|index| top(&*stacks.add(index))).collect();
            jvmti.Deallocate(stacks.cast()).map(|()| frames)
        }
    }
}

impl<'e> Thread<'e> {
    pub fn new(object: Object<'e>) -> Self {
        Self { env: object.env, object: Some(object) }
    }

    pub(super) fn raw(&self) -> jobject {
        Object::raw_or_null(self.object.as_ref())
    }

    pub fn env(&self) -> Env<'e> {
        self.env
    }

    /// The `java.lang.Thread`: the virtual one, when one is mounted.
    pub fn object(&self) -> JvmResult<Object<'e>> {
        if let Some(object) = &self.object {
            return Ok(object.clone());
        }
        let mut thread = ptr::null_mut();
        // SAFETY: the result is a new local reference.
        unsafe {
            self.env.jvmti().GetCurrentThread(&mut thread)?;
            Object::adopt(self.env, thread).ok_or(JvmError::Unexpected("a thread"))
        }
    }

    pub fn name(&self) -> JvmResult<String> {
        let jvmti = self.env.jvmti();
        // SAFETY: all-zero is a valid ThreadInfo. Its string and its two local references are each taken once.
        unsafe {
            let mut info: ThreadInfo = mem::zeroed();
            jvmti.GetThreadInfo(self.raw(), &mut info)?;
            drop([info.group, info.context_loader].map(|raw| Object::adopt(self.env, raw)));
            Ok(jvmti.string(info.name))
        }
    }

    pub fn is_virtual(&self) -> JvmResult<bool> {
        Ok(self.object()?.class().name()? == "java.lang.VirtualThread")
    }

    pub fn state(&self) -> JvmResult<ThreadState> {
        let mut state = 0;
        // SAFETY: the reference is null or live.
        unsafe { self.env.jvmti().GetThreadState(self.raw(), &mut state) }?;
        Ok(ThreadState(state))
    }

    /// At most `most` frames, from the top.
    pub fn frames(&self, most: usize) -> JvmResult<Vec<Location>> {
        self.frames_from(0, most)
    }

    /// As [`Self::frames`], but a thread that has died has none.
    pub fn live_frames(&self, most: usize) -> JvmResult<Vec<Location>> {
        match self.frames(most) {
            Err(error) if error.code() == Some(ErrorCode::THREAD_NOT_ALIVE) => Ok(Vec::new()),
            frames => frames,
        }
    }

    /// The stack must have a frame at `depth`.
    pub fn frames_from(&self, depth: usize, most: usize) -> JvmResult<Vec<Location>> {
        let mut capacity = most.min(128);
        loop {
            let (mut frames, mut count) = (vec![FrameInfo { method: ptr::null_mut(), location: 0 }; capacity], 0);
            // SAFETY: the buffer holds `capacity` frames.
            unsafe {
                self.env.jvmti().GetStackTrace(
                    self.raw(),
                    depth as jint,
                    capacity as jint,
                    frames.as_mut_ptr(),
                    &mut count,
                )
            }?;
            if (count as usize) < capacity || capacity == most {
                return Ok(frames[..count as usize].iter().map(|&frame| frame.into()).collect());
            }
            capacity = most.min(capacity * 8);
        }
    }

    pub fn frame_count(&self) -> JvmResult<usize> {
        let mut count = 0;
        // SAFETY: the reference is null or live.
        unsafe { self.env.jvmti().GetFrameCount(self.raw(), &mut count) }?;
        Ok(count as usize)
    }

    /// The frame that is `depth` below the top.
    pub fn frame(&self, depth: usize) -> JvmResult<Location> {
        let (mut method, mut offset) = (ptr::null_mut(), 0);
        // SAFETY: the JVM checks the frame.
        unsafe { self.env.jvmti().GetFrameLocation(self.raw(), depth as jint, &mut method, &mut offset) }?;
        Ok(Location { method: MethodId(method), offset })
    }

    /// Asks for an event when a frame of the current thread ends. Asking twice is the same as asking once.
    pub fn notify_frame_pop(&self, depth: usize) -> JvmResult<()> {
        // SAFETY: the JVM checks the frame.
        match unsafe { self.env.jvmti().NotifyFramePop(self.raw(), depth as jint) } {
            Err(error) if error.code() == Some(ErrorCode::DUPLICATE) => Ok(()),
            result => result,
        }
    }

    /// Of a platform thread.
    pub fn cpu_time(&self) -> JvmResult<Duration> {
        let mut nanos = 0;
        // SAFETY: the reference is null or live.
        unsafe { self.env.jvmti().GetThreadCpuTime(self.raw(), &mut nanos) }?;
        Ok(Duration::from_nanos(nanos.max(0) as u64))
    }

    pub fn receiver(&self, depth: usize) -> JvmResult<Value<'e>> {
        let mut receiver = ptr::null_mut();
        // SAFETY: the JVM checks the frame, and the result is a new local reference.
        unsafe {
            self.env.jvmti().GetLocalInstance(self.raw(), depth as jint, &mut receiver)?;
            Ok(Object::adopt(self.env, receiver).into())
        }
    }

    pub fn local(&self, depth: usize, slot: u16, local_type: &JavaType) -> JvmResult<Value<'e>> {
        let (jvmti, thread, depth, slot) = (self.env.jvmti(), self.raw(), depth as jint, jint::from(slot));
        macro_rules! read {
            ($function:ident, $initial:expr) => {{
                let mut value = $initial;
                // SAFETY: the JVM checks the frame, the slot and its type.
                unsafe { jvmti.$function(thread, depth, slot, &mut value) }?;
                value
            }};
        }
        Ok(match local_type.primitive() {
            Some(Primitive::Long) => Value::Scalar(Scalar::Long(read!(GetLocalLong, 0))),
            Some(Primitive::Float) => Value::Scalar(Scalar::Float(read!(GetLocalFloat, 0.0))),
            Some(Primitive::Double) => Value::Scalar(Scalar::Double(read!(GetLocalDouble, 0.0))),
            Some(narrow) => Value::Scalar(Scalar::from_bits(narrow, read!(GetLocalInt, 0).into())),
            None => {
                let object = read!(GetLocalObject, ptr::null_mut());
                // SAFETY: it is a new local reference.
                unsafe { Object::adopt(self.env, object) }.into()
            }
        })
    }

    /// Makes the top frame return `value`, which the caller has checked against its signature: the JVM's own check
    /// lets 300 pass for a byte, and another loader's class for one of the same name.
    ///
    /// On the current thread no Java code may run after this, or that code would get the return.
    #[inline]
    pub fn force_return(&self, value: &Value) -> JvmResult<()> {
        let (jvmti, thread) = (self.env.jvmti(), self.raw());
        // SAFETY: the references are null or live.
        unsafe {
            match *value {
                Value::Void => jvmti.ForceEarlyReturnVoid(thread),
                Value::Null => jvmti.ForceEarlyReturnObject(thread, ptr::null_mut()),
                Value::Object(ref object) => jvmti.ForceEarlyReturnObject(thread, object.raw),
                Value::Scalar(Scalar::Long(value)) => jvmti.ForceEarlyReturnLong(thread, value),
                Value::Scalar(Scalar::Float(value)) => jvmti.ForceEarlyReturnFloat(thread, value),
                Value::Scalar(Scalar::Double(value)) => jvmti.ForceEarlyReturnDouble(thread, value),
                Value::Scalar(narrow) => jvmti.ForceEarlyReturnInt(thread, narrow.bits() as jint),
            }
        }
    }

    pub fn suspend(&self) -> JvmResult<()> {
        // SAFETY: the reference is null or live.
        unsafe { self.env.jvmti().SuspendThread(self.raw()) }
    }

    pub fn resume(&self) -> JvmResult<()> {
        // SAFETY: the reference is null or live.
        unsafe { self.env.jvmti().ResumeThread(self.raw()) }
    }

    /// Interrupts a platform thread without calling its `interrupt`, which a subclass may override.
    pub fn wake(&self) -> JvmResult<()> {
        // SAFETY: the reference is null or live.
        unsafe { self.env.jvmti().InterruptThread(self.raw()) }
    }

    /// Throws in a thread wherever it happens to be, and may set its interrupt flag. A virtual one must be suspended.
    pub fn stop(&self, throwable: &Object) -> JvmResult<()> {
        // SAFETY: the references are live.
        unsafe { self.env.jvmti().StopThread(self.raw(), throwable.raw) }?;
        // Older JDKs only queue the throw, for their next safepoint.
        if self.env.vm().jdk_version() < 17 { self.env.top_frames_at_safepoint().map(drop) } else { Ok(()) }
    }
}
