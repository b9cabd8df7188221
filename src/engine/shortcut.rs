//! Lets a hot patched method be decided in Java, where the JIT inlines it, without the cost of a native call.
//!
//! Java reads a board in this library's memory. A shortcut holds only while the board's epoch is the one that it was
//! made in, and every change to any site starts a new epoch. A thread may take shortcuts only while its ID stands in
//! its lane, which it vacates inside the agent. Each lane has its own counts, so they are exact without atomics.
//!
//! Whatever cannot use one (a virtual thread, a thread whose lane is taken, JDK 8) makes the native call.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{AcqRel, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicI64};

use crate::jvm::{Class, Env, Global, JvmResult, Method, Object, Scalar, Value};
use crate::plan::{Foregone, LANES, Plan, SimpleTest, Values};
use crate::signature::Primitive;

#[repr(C, align(128))]
struct Line(AtomicI64);

#[repr(C)]
struct Board {
    epoch: Line,
    lanes: [Line; LANES],
}

/// Not 0, which is the ID of a thread that is still attaching.
const NOBODY: i64 = -1;

static BOARD: Board = Board { epoch: Line(AtomicI64::new(0)), lanes: [const { Line(AtomicI64::new(NOBODY)) }; LANES] };
static IS_TAKEN: [AtomicBool; LANES] = [const { AtomicBool::new(false) }; LANES];

/// A shortcut compares text with `String.equals`, which must then not be patched itself.
static MAY_PATCH_STRING: AtomicBool = AtomicBool::new(false);

/// Also because an override that calls `super` changes how its rule counts the calls of other classes' methods.
pub(super) fn before_arming(class: &str) {
    MAY_PATCH_STRING
        .fetch_or(["String", "StringLatin1", "StringUTF16"].contains(&class.trim_start_matches("java.lang.")), SeqCst);
    start_epoch();
}

/// Whether a shortcut would settle any call.
pub(super) fn can_decide(foregone: &Foregone) -> bool {
    match foregone.test {
        None => foregone.always_fires,
        Some(SimpleTest { values: Values::Range(_), .. }) => true,
        Some(SimpleTest { values: Values::Text(_), .. }) => !MAY_PATCH_STRING.load(SeqCst),
    }
}

/// Ends every shortcut. Those that are still hot are made again.
pub(super) fn start_epoch() {
    BOARD.epoch.0.fetch_add(1, SeqCst);
}

pub(super) fn epoch() -> i64 {
    BOARD.epoch.0.load(SeqCst)
}

/// A platform thread's right to take shortcuts.
pub(super) struct Lane {
    pub thread_id: i64,
    index: usize,
}

impl Lane {
    pub fn claim(thread_id: i64) -> Option<Self> {
        let index = thread_id as usize % LANES;
        (!IS_TAKEN[index].swap(true, AcqRel)).then(|| Self { thread_id, index })
    }

    #[inline]
    pub fn set_open(&self, is_open: bool) {
        BOARD.lanes[self.index].0.store(if is_open { self.thread_id } else { NOBODY }, Relaxed);
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        self.set_open(false);
        IS_TAKEN[self.index].store(false, Release);
    }
}

/// The Java class that holds a shortcut.
pub(super) struct Shortcuts {
    class: Global,
    /// `None` if this JDK lacks what the class needs.
    methods: OnceLock<Option<Methods>>,
}

struct Methods {
    thread_id: Method,
    install: Method,
}

/// A decision for one site.
pub(super) struct Shortcut<'a> {
    /// Read before the site was last seen to be current.
    pub epoch: i64,
    pub plan: &'a Plan,
    pub foregone: Foregone<'a>,
    /// Where the prologue passes the argument that is tested.
    pub place: usize,
    /// What the hook answers when the rule fires.
    pub answer: Option<Object<'a>>,
}

impl Shortcuts {
    pub fn new(class: &Class) -> JvmResult<Self> {
        Ok(Self { class: class.object().to_global()?, methods: OnceLock::new() })
    }

    /// Initialises the class, which a run without a hot rule never does.
    fn resolve<'a>(&'a self, env: Env<'a>) -> Option<(Class<'a>, &'a Methods)> {
        let class = self.class.object(env).into_class().ok()?;
        if self.methods.get().is_none() {
            let find = |name, descriptor| class.method(name, descriptor, true).ok();
            let methods = find("threadId", "()J").zip(find("install", "([JLjava/lang/String;ZZLjava/lang/Object;[J)V"));
            self.methods.get_or_init(|| methods.map(|(thread_id, install)| Methods { thread_id, install }));
        }
        Some((class, self.methods.get()?.as_ref()?))
    }

    /// The current thread's, if it could take shortcuts.
    pub fn thread_id(&self, env: Env) -> Option<i64> {
        let (class, methods) = self.resolve(env).filter(|_| env.current_thread().is_virtual() == Ok(false))?;
        Some(class.call(&methods.thread_id, &[]).ok()?.scalar().ok()?.bits())
    }

    pub fn install(&self, env: Env, shortcut: Shortcut) -> JvmResult<()> {
        let Some((class, methods)) = self.resolve(env) else { return Ok(()) };
        let Shortcut { epoch, plan, foregone, place, answer } = shortcut;
        let board = (&raw const BOARD).expose_provenance() as i64;
        let holds_for_values = foregone.test.as_ref().is_none_or(|test| test.holds_for_values);
        let (range, text) = match foregone.test.map(|test| test.values) {
            Some(Values::Range(range)) => (range, None),
            Some(Values::Text(text)) => (0..=0, Some(env.interned_string(text)?)),
            None => (i64::MIN..=i64::MAX, None),
        };
        let numbers = [plan.method.key(), board, epoch, place as i64, *range.start(), *range.end()];
        let arguments = [
            Value::Object(env.primitive_array(Primitive::Long, &numbers.map(Scalar::Long))?),
            text.into(),
            Value::boolean(holds_for_values),
            Value::boolean(foregone.always_fires),
            answer.into(),
            Value::Object(plan.tracker.lane_counts(env)?),
        ];
        class.call(&methods.install, &arguments).map(drop)
    }
}
