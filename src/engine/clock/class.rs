//! The clock's class inside the JVM.

use std::sync::OnceLock;

use crate::classfile;
use crate::clock::Setting;
use crate::jvm::{AotStep, Callable, Env, Global, JvmError, JvmResult, Value};
use crate::sync::get_or_try_init;

pub(super) const CLOCK_CLASS: &str = "java.lang.Earlyret0Clock";

pub(super) struct ClockClass {
    set: Callable,
    restore: Callable,
}

impl ClockClass {
    /// Defines and initialises it on first use.
    pub fn get(env: Env) -> JvmResult<&'static Self> {
        static DEFINED: OnceLock<ClockClass> = OnceLock::new();
        get_or_try_init(&DEFINED, || {
            let class = match env.define_boot_class(CLOCK_CLASS, &class_file(env.vm().jdk_version())?) {
                // Another thread or another copy of the agent was first, and a JVM has one clock.
                Err(error) if error.is_thrown("java.lang.LinkageError") => env.load_class(CLOCK_CLASS, None)?,
                defined => defined?,
            };
            let set = class.method("set", "(ZJI)Ljava/lang/Object;", true)?;
            let restore = class.method("restore", "(Ljava/lang/Object;)V", true)?;
            if env.aot_step()? == Some(AotStep::Recording) {
                // The JVM leaves a class out of its AOT cache once it has been retransformed.
                class.retransform()?;
            }
            Ok(Self { set, restore })
        })
    }

    /// Gives what [`Self::restore`] needs to bring this setting back.
    pub fn set(&self, env: Env, Setting { is_frozen, millis, nanos }: Setting) -> JvmResult<Global> {
        self.set
            .call(env, &[Value::boolean(is_frozen), Value::long(millis), Value::int(nanos)])?
            .non_null()?
            .to_global()
    }

    /// `None` is the real clock.
    pub fn restore(&self, env: Env, earlier: Option<&Global>) -> JvmResult<()> {
        self.restore.call(env, &[earlier.map(|earlier| earlier.object(env)).into()]).map(drop)
    }
}

fn class_file(jdk: u32) -> JvmResult<Vec<u8>> {
    let bytes = include_bytes!(concat!(env!("OUT_DIR"), "/hook/java/lang/Earlyret0Clock.class"));
    if jdk > 8 {
        return Ok(bytes.to_vec());
    }
    classfile::rename(bytes, |text| text.replace("jdk/internal/misc/Unsafe", "sun/misc/Unsafe"))
        .map_err(|_| JvmError::Unexpected("a sound class file"))
}
