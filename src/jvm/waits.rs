//! Which lock a thread waits for. JVMTI tells that only to an agent that asked at the start, so Java comes first.

use std::ptr;
use std::sync::OnceLock;

use super::{InstanceField, JdkMethod, JvmResult, Object, Thread, Value};
use crate::sync::get_or_try_init;

const INFO: &str = "java.lang.management.ThreadInfo";

/// A lock that has an owner.
pub struct HeldLock<'e> {
    /// Its class and its identity hash, as in `java.lang.Object@1b6d3586`.
    pub name: String,
    pub owner: LockOwner<'e>,
}

pub enum LockOwner<'e> {
    Thread(Thread<'e>),
    Id(i64),
}

impl<'e> Thread<'e> {
    /// Not `getId`, which a subclass may override.
    pub fn id(&self) -> JvmResult<i64> {
        static ID: OnceLock<InstanceField> = OnceLock::new();
        let id = get_or_try_init(&ID, || self.env().load_class("java.lang.Thread", None)?.instance_fields()?("tid"))?;
        Ok(id.read(&self.object()?)?.scalar()?.bits())
    }

    /// The platform thread that runs a virtual one, if it is mounted.
    pub fn carrier(&self) -> JvmResult<Option<Self>> {
        static CARRIER: OnceLock<InstanceField> = OnceLock::new();
        let find = || self.env().load_class("java.lang.VirtualThread", None)?.instance_fields()?("carrierThread");
        Ok(get_or_try_init(&CARRIER, find)?.read(&self.object()?)?.into_object().map(Self::new))
    }

    /// The lock of `java.util.concurrent` that a parked thread waits for.
    pub fn awaited_lock(&self) -> JvmResult<Option<HeldLock<'e>>> {
        static BLOCKER: JdkMethod = JdkMethod::of_class(
            "java.util.concurrent.locks.LockSupport",
            "getBlocker",
            "(Ljava/lang/Thread;)Ljava/lang/Object;",
        );
        static OWNER: JdkMethod = JdkMethod::of_instance(
            "java.util.concurrent.locks.AbstractOwnableSynchronizer",
            "getExclusiveOwnerThread",
            "()Ljava/lang/Thread;",
        );
        let lock = match BLOCKER.call(self.env(), &[Value::Object(self.object()?)])?.into_object() {
            Some(lock) if OWNER.applies_to(&lock)? => lock,
            _ => return Ok(None),
        };
        let Some(owner) = OWNER.call_on(&lock, &[])?.into_object() else { return Ok(None) };
        Ok(Some(HeldLock { name: identity(&lock)?, owner: LockOwner::Thread(Self::new(owner)) }))
    }

    /// As [`HeldLock::name`] has it. It needs [`super::Capability::ContendedMonitor`].
    pub fn contended_monitor(&self) -> JvmResult<Option<String>> {
        let mut monitor = ptr::null_mut();
        // SAFETY: the reference is null or live, and the result is a new local reference.
        let monitor = unsafe {
            self.env().jvmti().GetCurrentContendedMonitor(self.raw(), &mut monitor)?;
            Object::adopt(self.env(), monitor)
        };
        monitor.as_ref().map(identity).transpose()
    }

    /// As [`HeldLock::name`] has them. It needs [`super::Capability::OwnedMonitors`].
    pub fn owned_monitors(&self) -> JvmResult<Vec<String>> {
        let env = self.env();
        // SAFETY: the function fills a count and an array of new local references.
        let monitors = unsafe { env.objects(|count, list| env.jvmti().GetOwnedMonitorInfo(self.raw(), count, list)) }?;
        monitors.iter().map(identity).collect()
    }

    /// The monitor that a blocked thread waits for. It may not know of virtual threads, and it fails without the
    /// module `java.management`.
    pub fn awaited_monitor(&self) -> JvmResult<Option<HeldLock<'e>>> {
        static BEAN: JdkMethod = JdkMethod::of_class(
            "java.lang.management.ManagementFactory",
            "getThreadMXBean",
            "()Ljava/lang/management/ThreadMXBean;",
        );
        static THREAD_INFO: JdkMethod = JdkMethod::of_instance(
            "java.lang.management.ThreadMXBean",
            "getThreadInfo",
            "(J)Ljava/lang/management/ThreadInfo;",
        );
        static NAME: JdkMethod = JdkMethod::of_instance(INFO, "getLockName", "()Ljava/lang/String;");
        static OWNER: JdkMethod = JdkMethod::of_instance(INFO, "getLockOwnerId", "()J");

        let bean = BEAN.call(self.env(), &[])?.non_null()?;
        let Some(info) = THREAD_INFO.call_on(&bean, &[Value::long(self.id()?)])?.into_object() else { return Ok(None) };
        let owner = OWNER.call_on(&info, &[])?.scalar()?.bits();
        let name = NAME.call_on(&info, &[])?.into_object().filter(|_| owner > 0);
        name.map(|name| Ok(HeldLock { name: name.text()?, owner: LockOwner::Id(owner) })).transpose()
    }
}

fn identity(object: &Object) -> JvmResult<String> {
    static HASH: JdkMethod = JdkMethod::of_class("java.lang.System", "identityHashCode", "(Ljava/lang/Object;)I");
    let hash = HASH.call(object.env(), &[Value::Object(object.view())])?.scalar()?.bits();
    Ok(format!("{}@{hash:x}", object.class().name()?))
}
