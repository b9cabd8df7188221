//! Moves the wall clock, by sending the calls that read it to a class of the agent's.
//!
//! Classes are rewritten from the first move on, and stay so. Every later move only changes a field of that class.

mod class;
mod own_frames;
mod readers;
mod rewriting;
mod sweep;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use class::{CLOCK_CLASS, ClockClass};
pub(super) use rewriting::with_moved_clock;

use super::Runtime;
use super::obstacle::Obstacle;
use crate::classfile::{MethodParameters, PatchError};
use crate::clock::{ClockSpec, Setting, format_utc};
use crate::jvm::{Env, Event, Global, JvmError, JvmResult, OpenJ9Limit, WeakClass};
use crate::log;
use crate::report::ClockReport;
use crate::sync::{self, Locking, Turn};

/// A program may generate classes without end.
const MAX_GAPS: usize = 256;

#[derive(Default)]
pub struct Clock {
    is_being_set: AtomicBool,
    is_rewriting: AtomicBool,
    has_swept: AtomicBool,
    /// The last is in force. The others are there for when it is withdrawn.
    moves: Mutex<Vec<Move>>,
    last_move: AtomicU64,
    /// A test's, which hides the other until it ends or the clock is set again.
    overriding: Mutex<Option<Setting>>,
    /// Of the classes that have been retransformed for the clock, on a JDK that drops them.
    parameters: Mutex<Vec<(WeakClass, Arc<MethodParameters>)>>,
    gaps: Mutex<BTreeSet<String>>,
}

struct Move {
    id: u64,
    spec: ClockSpec,
    setting: Setting,
    /// The setting's object in the JVM, which the real clock needs none of.
    object: Option<Arc<Global>>,
}

#[derive(Debug, thiserror::Error)]
pub enum ClockError {
    #[error("the clock is being moved by another request; try again")]
    Busy,
    #[error("cannot move the clock: {0}")]
    Jvm(#[from] JvmError),
}

/// Why some code still reads the real clock.
#[derive(Debug, thiserror::Error)]
enum Gap {
    #[error("it was running when the clock was first moved, and that call keeps its old code until it returns")]
    Running,
    #[error(
        "it was running when the clock was first moved, so a System::currentTimeMillis that it makes reads the real \
         clock; write a lambda, or use @FakeTime"
    )]
    RunningReference,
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
    #[error(transparent)]
    OpenJ9(OpenJ9Limit),
}

impl From<Obstacle> for Gap {
    fn from(obstacle: Obstacle) -> Self {
        if let Obstacle::Jvm(error) = obstacle { Self::Jvm(error) } else { Self::Obstacle(obstacle) }
    }
}

pub fn resolve_clock(env: Env, spec: &ClockSpec) -> JvmResult<Setting> {
    let zone = OnceCell::new();
    spec.setting(|time| zone.get_or_init(|| env.time_zone()).clone()?.offset_at(time))
}

impl Clock {
    /// Returns once the clock reads as asked.
    pub fn set(&self, env: Env, spec: &ClockSpec) -> Result<(), ClockError> {
        self.prepare_for(env, spec)?;
        self.push(env, spec).map(|id| self.keep(id))
    }

    /// The slow part of a move, which the program does not notice.
    pub fn prepare_for(&self, env: Env, spec: &ClockSpec) -> Result<(), ClockError> {
        if !spec.is_real() {
            let _turn = self.take_turn()?;
            self.redirect_readers(env, None)?;
        }
        Ok(())
    }

    /// Makes a prepared move, which is then to be kept or withdrawn by its id.
    pub fn push(&self, env: Env, spec: &ClockSpec) -> Result<u64, ClockError> {
        let _turn = self.take_turn()?;
        let (id, setting) = (self.last_move.fetch_add(1, SeqCst), resolve_clock(env, spec)?);
        let object = if spec.is_real() {
            self.restore(env, None).map(|()| None)?
        } else {
            Some(Arc::new(ClockClass::get(env)?.set(env, setting)?))
        };
        self.moves.locked().push(Move { id, spec: spec.clone(), setting, object });
        *self.overriding.locked() = None;
        Ok(id)
    }

    /// Ends the earlier moves for good.
    pub fn keep(&self, id: u64) {
        let _dropped_unlocked: Vec<_> = self.moves.locked().extract_if(.., |each| each.id < id).collect();
    }

    pub fn has(&self, id: u64) -> bool {
        self.moves.locked().iter().any(|each| each.id == id)
    }

    /// False if a later move has ended it already.
    pub fn withdraw(&self, env: Env, id: u64) -> JvmResult<bool> {
        let _turn = sync::wait_for(Duration::MAX, || self.take_turn().ok());
        let withdrawn = self.moves.locked().extract_if(.., |each| each.id == id).next();
        if self.overriding.locked().is_none() {
            self.restore_last(env)?;
        }
        Ok(withdrawn.is_some())
    }

    fn restore_last(&self, env: Env) -> JvmResult<()> {
        let object = self.moves.locked().last().and_then(|last| last.object.clone());
        self.restore(env, object.as_deref())
    }

    fn restore(&self, env: Env, object: Option<&Global>) -> JvmResult<()> {
        if self.is_rewriting() { ClockClass::get(env)?.restore(env, object) } else { Ok(()) }
    }

    /// `None` brings back the clock that was last set.
    pub fn override_with(&self, env: Env, runtime: &Runtime, setting: Option<Setting>) -> Result<(), ClockError> {
        let _turn = self.take_turn()?;
        let class = self.redirect_readers(env, Some(runtime))?;
        setting.map_or_else(|| self.restore_last(env), |setting| class.set(env, setting).map(drop))?;
        *self.overriding.locked() = setting;
        Ok(())
    }

    fn last_set(&self) -> Setting {
        self.moves.locked().last().map_or(Setting::REAL, |last| last.setting)
    }

    fn take_turn(&self) -> Result<Turn<'_>, ClockError> {
        Turn::take(&self.is_being_set).ok_or(ClockError::Busy)
    }

    /// With a runtime, this is a thread of the program's, and its running frames are redirected too.
    fn redirect_readers(&self, env: Env, runtime: Option<&Runtime>) -> JvmResult<&'static ClockClass> {
        let class = ClockClass::get(env)?;
        if !self.has_swept.load(SeqCst) {
            self.is_rewriting.store(true, SeqCst);
            env.vm().set_event(Event::ClassFileLoad, true, None)?;
            let own_frames = self.sweep(env)?;
            runtime.map_or(Ok(()), |runtime| own_frames::redirect(env, runtime, own_frames))?;
            self.has_swept.store(true, SeqCst);
        }
        Ok(class)
    }

    /// `None` while the clock is real.
    pub fn report(&self) -> Option<ClockReport> {
        let overriding = self.overriding.locked().map(|setting| (setting.to_string(), setting));
        let moved =
            || self.moves.locked().last().filter(|it| !it.spec.is_real()).map(|it| (it.spec.to_string(), it.setting));
        let (spec, setting) = overriding.or_else(moved)?;
        let uncovered = self.gaps.locked().iter().cloned().collect();
        Some(ClockReport { spec, now: format_utc(setting.now()), uncovered })
    }

    fn is_rewriting(&self) -> bool {
        self.is_rewriting.load(SeqCst)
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
