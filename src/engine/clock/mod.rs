//! Moves the wall clock, by sending the calls that read it to a class of the agent's.
//!
//! Classes are rewritten from the first move on, and stay so. Every later move only changes a field of that class.

mod readers;
mod rewriting;
mod sweep;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};

use super::Engine;
use super::obstacle::Obstacle;
use crate::classfile::{self, MethodParameters, PatchError};
use crate::clock::{ClockSpec, Setting, format_utc};
use crate::jvm::{Callable, Env, Event, JvmError, JvmResult, Value, WeakClass};
use crate::log;
use crate::report::ClockReport;
use crate::sync::Locking;

const CLOCK_CLASS: &str = "java.lang.Earlyret0Clock";
/// A program may generate classes without end.
const MAX_GAPS: usize = 256;

#[derive(Default)]
pub struct Clock {
    is_being_set: AtomicBool,
    /// The method that sets the clock, once its class is defined.
    setter: OnceLock<Callable>,
    has_swept: AtomicBool,
    /// `None` while it is real.
    moved: Mutex<Option<(ClockSpec, Setting)>>,
    /// Of the classes that have been retransformed for the clock, on a JDK that drops them.
    parameters: Mutex<Vec<(WeakClass, Arc<MethodParameters>)>>,
    gaps: Mutex<BTreeSet<String>>,
}

#[derive(Debug, thiserror::Error)]
pub enum ClockError {
    #[error("the clock is being moved by another request; try again")]
    Busy,
    #[error("another copy of the agent has moved this JVM's clock")]
    Taken,
    #[error("cannot move the clock: {0}")]
    Jvm(#[from] JvmError),
}

/// Why some code still reads the real clock.
#[derive(Debug, thiserror::Error)]
enum Gap {
    #[error("it was running when the clock was first moved, and that call keeps its old code until it returns")]
    Running,
    #[error("it is a method reference or another hidden class, and was linked before the clock was first moved")]
    Hidden,
    #[error("its serializable method reference could not be deserialized if it were changed; use a lambda")]
    Serializable,
    #[error("it has \"currentTimeMillis\" in a string, so it may call that by reflection")]
    Reflection,
    #[error("it is a security manager, which the JVM would ask before each first use of the agent's clock")]
    SecurityManager,
    #[error("its class loader refuses the agent's clock: {0}")]
    Loader(JvmError),
    #[error("it cannot be rewritten: {0}")]
    Bytes(#[from] PatchError),
    #[error("the JVM would not change it: {0}")]
    Jvm(#[from] JvmError),
    #[error(transparent)]
    Obstacle(Obstacle),
}

impl From<Obstacle> for Gap {
    fn from(obstacle: Obstacle) -> Self {
        if let Obstacle::Jvm(error) = obstacle { Self::Jvm(error) } else { Self::Obstacle(obstacle) }
    }
}

/// Clears the flag, also after a panic.
struct Turn<'a>(&'a AtomicBool);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.store(false, SeqCst);
    }
}

impl Engine {
    /// Returns once the clock reads as asked.
    pub fn set_clock(&self, env: Env, spec: &ClockSpec) -> Result<(), ClockError> {
        let clock = &self.clock;
        if clock.is_being_set.swap(true, SeqCst) {
            return Err(ClockError::Busy);
        }
        let _turn = Turn(&clock.is_being_set);
        if spec.is_real() && !clock.is_rewriting() {
            return Ok(());
        }
        let setter = clock.setter(env, self.records_cache)?;
        if !clock.has_swept.load(SeqCst) {
            env.vm().set_event(Event::ClassFileLoad, true, None)?;
            clock.sweep(env)?;
            clock.has_swept.store(true, SeqCst);
        }
        // Only now, so that every class sees the move at the same moment.
        let zone = OnceCell::new();
        let setting = spec.setting(|time| zone.get_or_init(|| env.time_zone()).clone()?.offset_at(time))?;
        setter
            .call(env, &[Value::boolean(setting.is_frozen), Value::long(setting.millis), Value::int(setting.nanos)])?;
        *clock.moved.locked() = (!spec.is_real()).then(|| (spec.clone(), setting));
        Ok(())
    }
}

impl Clock {
    /// `None` while the clock is real.
    pub fn report(&self) -> Option<ClockReport> {
        let (spec, setting) = self.moved.locked().clone()?;
        let uncovered = self.gaps.locked().iter().cloned().collect();
        Some(ClockReport { spec: spec.to_string(), now: format_utc(setting.now()), uncovered })
    }

    fn is_rewriting(&self) -> bool {
        self.setter.get().is_some()
    }

    fn setter(&self, env: Env, records_cache: bool) -> Result<&Callable, ClockError> {
        if let Some(setter) = self.setter.get() {
            return Ok(setter);
        }
        let class = match env.define_boot_class(CLOCK_CLASS, &class_file(env.vm().jdk_version())?) {
            Err(error) if error.is_thrown("java.lang.LinkageError") => return Err(ClockError::Taken),
            defined => defined?,
        };
        let setter = class.method("set", "(ZJI)V", true)?;
        if records_cache {
            // The JVM leaves a class out of its AOT cache once it has been retransformed.
            class.retransform()?;
        }
        Ok(self.setter.get_or_init(|| setter))
    }

    /// `place` is a class or a method.
    fn note(&self, place: &str, gap: &Gap) {
        let mut gaps = self.gaps.locked();
        let is_new = gaps.len() < MAX_GAPS && gaps.insert(format!("{place}: {gap}"));
        drop(gaps);
        if is_new {
            // A string proves nothing, and code generators are full of them.
            let write = if matches!(gap, Gap::Reflection) { log::info } else { log::warning };
            write(format!("the moved clock does not reach {place}: {gap}"));
        }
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
