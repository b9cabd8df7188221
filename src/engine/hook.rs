//! The Java class that prologues call: defining it, and the answers that it understands.

use std::sync::OnceLock;
use std::time::Duration;

use super::patch;
use super::shortcut::Shortcuts;
use crate::jvm::{
    Class, Env, Global, Handle, JvmError, JvmResult, Method, MethodId, NativeMethod, Object, Scalar, Value, guard,
};
use crate::signature::Primitive;

const CLASS_FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/hook/java/lang/EarlyretHook0.class"));
const SHORTCUT_FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/hook/java/lang/EarlyretHook0Shortcut.class"));
const BINDER_FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/hook/earlyret/boot/EarlyretHook0Binder.class"));

static HOOK: OnceLock<Hook> = OnceLock::new();

pub(super) struct Hook {
    pub name: String,
    pub shortcuts: Shortcuts,
    class: Global,
    nothing: Global,
    new_pause: Method,
    hide_frames: Method,
    pause: MethodId,
}

impl Hook {
    /// For the natives, which only a defined hook can call.
    #[inline]
    pub fn get() -> JvmResult<&'static Self> {
        HOOK.get().ok_or(JvmError::Unexpected("the hook class"))
    }

    /// Defines the class if need be, and has the loader of `patched` resolve it. Left to the prologue, that would
    /// call `loadClass`, which may itself be patched.
    pub fn visible_to(patched: &Class) -> JvmResult<&'static Self> {
        let hook = match HOOK.get() {
            Some(hook) => hook,
            None => match Self::define(patched.env()) {
                Ok(defined) => HOOK.get_or_init(|| defined),
                // Threads that race here can use up the names between them.
                Err(error) => HOOK.get().ok_or(error)?,
            },
        };
        patched.env().load_class(&hook.name, patched.loader()?.as_ref())?;
        Ok(hook)
    }

    fn define(env: Env) -> JvmResult<Self> {
        let mut defined = Err(JvmError::Unexpected("the hook class"));
        for digit in '0'..='9' {
            let name = format!("java.lang.EarlyretHook{digit}");
            defined = env.define_boot_class(&name, &renamed(CLASS_FILE, digit)).map(|class| (digit, name, class));
            if !defined.as_ref().is_err_and(|error| error.is_thrown("java.lang.LinkageError")) {
                break;
            }
        }
        let (digit, name, class) = defined?;
        let shortcuts = env.define_boot_class(&format!("{name}Shortcut"), &renamed(SHORTCUT_FILE, digit))?;
        bind_natives(&class, digit)?;
        class.link()?;
        let nothing = class.fields()?.into_iter().find(|field| field.name == "NOTHING");
        let nothing = class.read_static(&nothing.ok_or(JvmError::Unexpected("the hook's field"))?)?;
        Ok(Self {
            name,
            shortcuts: Shortcuts::new(&shortcuts)?,
            class: class.object().to_global()?,
            nothing: nothing.non_null()?.to_global()?,
            new_pause: class.method("<init>", "(JJ)V", false)?,
            hide_frames: class.method("hideFrames", "(Ljava/lang/Throwable;)V", true)?,
            pause: class.method("pause", "([J[Ljava/lang/Object;)Ljava/lang/Object;", false)?.id,
        })
    }

    /// The answer that makes the prologue return `value`.
    pub fn answer<'a>(&'static self, env: Env<'a>, value: Value<'a>) -> JvmResult<Object<'a>> {
        match value {
            Value::Void | Value::Null => Ok(self.nothing.object(env)),
            Value::Scalar(scalar) => env.primitive_array(Primitive::Long, &[Scalar::Long(scalar.bits())]),
            Value::Object(object) => Ok(object),
        }
    }

    /// The answer that makes the hook wait, and then come back with `ticket`.
    pub fn pause<'a>(&'static self, env: Env<'a>, delay: Duration, ticket: i64) -> JvmResult<Object<'a>> {
        let nanos = i64::try_from(delay.as_nanos()).unwrap_or(i64::MAX);
        self.class
            .object(env)
            .into_class()?
            .call(&self.new_pause, &[Value::long(nanos), Value::long(ticket)])?
            .non_null()
    }

    /// Whether this thread is in the JDK code that a pause runs.
    pub fn is_pausing(&self, env: Env) -> bool {
        const DEEPEST_SLEEP: usize = 48;
        let frames = env.current_thread().frames(DEEPEST_SLEEP);
        frames.is_ok_and(|frames| frames.iter().any(|frame| frame.method == self.pause))
    }

    pub fn hide_frames(&self, throwable: &Object) -> JvmResult<()> {
        let class = self.class.object(throwable.env()).into_class()?;
        class.call(&self.hide_frames, &[Value::Object(throwable.view())]).map(drop)
    }
}

fn bind_natives(hook: &Class, digit: char) -> JvmResult<()> {
    const DESCRIPTOR: &str = "(Ljava/lang/Class;)Z";

    extern "system" fn register<'e>(env: Env<'e>, _binder: Handle, hook: Handle<'e>) -> bool {
        let hook = || hook.object(env)?.into_class().ok();
        // SAFETY: `natives` pairs each descriptor with a function of that signature.
        guard(|| hook().is_some_and(|hook| unsafe { hook.register_natives(&patch::natives()) }.is_ok())) == Some(true)
    }

    let name = format!("earlyret.boot.EarlyretHook{digit}Binder");
    let binder = hook.env().define_boot_class(&name, &renamed(BINDER_FILE, digit))?;
    // SAFETY: the function has the descriptor's signature.
    unsafe {
        binder.register_natives(&[NativeMethod { name: "register", descriptor: DESCRIPTOR, function: register as _ }])
    }?;
    let bound = binder.call(&binder.method("bind", DESCRIPTOR, true)?, &[Value::Object(hook.object().view())])?;
    if bound.is_true() { Ok(()) } else { Err(JvmError::Unexpected("the hook's natives")) }
}

fn renamed(class_file: &[u8], digit: char) -> Vec<u8> {
    const STEM: &[u8] = b"EarlyretHook";
    let mut bytes = class_file.to_vec();
    for (at, _) in class_file.windows(STEM.len()).enumerate().filter(|(_, window)| *window == STEM) {
        bytes[at + STEM.len()] = digit as u8;
    }
    bytes
}
