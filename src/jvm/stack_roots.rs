//! Reading `this` in another thread's frames. `GetLocalInstance` needs that thread suspended, and a depth that holds.

use std::ffi::c_void;
use std::ptr;
use std::sync::Mutex;

use jni_sys::{jint, jlong};

use super::table::{HeapCallbacks, StackLocal};
use super::{Capability, JvmResult, MethodId, Object, Thread};
use crate::sync::Locking;

const JNI_GLOBAL: jint = 21;
const STACK_LOCAL: jint = 24;
const JNI_LOCAL: jint = 25;
const THREAD: jint = 26;
const VISIT: jint = 0x100;
const ABORT: jint = 0x8000;
const THREAD_TAG: jlong = -1;

struct Search {
    thread_id: i64,
    method: MethodId,
    /// The stack of a virtual thread that is not mounted is no root. It is reported when its object is visited.
    may_be_unmounted: bool,
    /// For each frame, from the top. An object's tag is its place among the distinct ones, from 1.
    tags: Vec<jlong>,
    distinct: jlong,
}

impl<'e> Thread<'e> {
    /// `this` in each call of an instance method, from the top down. It stops all threads while their stacks are read.
    pub fn receivers(&self, method: MethodId) -> JvmResult<Vec<Object<'e>>> {
        static TAGGING: Mutex<()> = Mutex::new(());
        let (env, jvmti, as_root) = (self.env(), self.env().jvmti(), self.object()?.to_global()?);
        env.vm().add_capabilities(&[Capability::TagObjects])?;
        let (thread_id, may_be_unmounted) = (self.id()?, self.is_virtual()?);
        let mut search = Search { thread_id, method, may_be_unmounted, tags: Vec::new(), distinct: 0 };
        let mut callbacks: HeapCallbacks = [ptr::null(); 16];
        callbacks[1] = on_reference as *const c_void;

        let _only_our_tags = TAGGING.locked();
        // SAFETY: the reference is live, the callback has its slot's signature, and the search outlives the call.
        unsafe {
            jvmti.SetTag(as_root.raw(), if may_be_unmounted { THREAD_TAG } else { 0 })?;
            let walk =
                jvmti.FollowReferences(0, ptr::null_mut(), ptr::null_mut(), &callbacks, (&raw mut search).cast());
            jvmti.SetTag(as_root.raw(), 0).and(walk)?;
        }
        let untag = |tag: jlong| {
            // SAFETY: the function fills a count and an array of new local references, and may leave out the tags.
            let found = unsafe { env.objects(|n, found| jvmti.GetObjectsWithTags(1, &tag, n, found, ptr::null_mut())) };
            let object = found?.pop();
            // SAFETY: the reference is live.
            object.as_ref().map(|object| unsafe { jvmti.SetTag(object.raw, 0) }).transpose().map(|_| object)
        };
        env.with_room(search.tags.len() * 2);
        let objects = (1..=search.distinct).map(untag).collect::<JvmResult<Vec<_>>>()?;
        // One that has been collected since is of a call that has ended.
        Ok(search.tags.iter().filter_map(|&tag| objects.get(tag as usize - 1)?.clone()).collect())
    }
}

/// It visits no object but the thread, so the heap is not walked.
unsafe extern "system" fn on_reference(
    kind: jint,
    info: *const StackLocal,
    _class_tag: jlong,
    _referrer_class_tag: jlong,
    _size: jlong,
    tag: *mut jlong,
    _referrer_tag: *mut jlong,
    _length: jint,
    search: *mut Search,
) -> jint {
    // SAFETY: this is the search that was passed in, and the JVM makes one call at a time.
    let search = unsafe { &mut *search };
    match kind {
        // SAFETY: this kind of reference comes with that record, and the tag may be written.
        STACK_LOCAL => unsafe {
            let local = &*info;
            search.may_be_unmounted &= local.thread_id != search.thread_id;
            if local.thread_id == search.thread_id && local.method == search.method.0 && local.slot == 0 && *tag >= 0 {
                if *tag == 0 {
                    search.distinct += 1;
                    *tag = search.distinct;
                }
                search.tags.push(*tag);
            }
        },
        // SAFETY: the tag may be read.
        JNI_GLOBAL if search.may_be_unmounted && unsafe { *tag } == THREAD_TAG => return VISIT,
        JNI_LOCAL | THREAD => {}
        // HotSpot reports the stacks first. An older one passes over the whole heap if it gets through the roots.
        _ if !search.may_be_unmounted => return ABORT,
        _ => {}
    }
    0
}
