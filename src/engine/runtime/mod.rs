//! The agent's classes inside the JVM: defining them, and all that the agent asks of them.

macro_rules! class_file {
    ($path:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/hook/", $path, ".class"))
    };
}

mod arguments;
mod cells;
mod linker;
mod rules;
mod stubs;
mod switch;
mod test_threads;
mod timers;
mod watchers;

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

pub use arguments::Call;
pub use cells::Totals;
pub use linker::may_name;
pub use rules::{CompiledRule, RuleError, Target};
pub use stubs::StubSite;
pub use switch::Switch;
pub use timers::TimedCall;

use crate::classfile;
use crate::compile::{HookClass, HookNames};
use crate::jvm::{
    Callable, Class, Env, Global, GlobalClass, InstanceField, JvmError, JvmResult, MethodId, NativeMethod, Object,
    Value, WeakClass,
};
use crate::signature::{JavaType, OBJECT};
use crate::sync::get_or_try_init;

/// How the classes' names start in their source. The digit changes if another copy of the agent has taken it.
const STEM: &str = "Earlyret0";

/// Each comes after its superclass.
const CLASS_FILES: [(&str, &[u8]); 8] = [
    ("Hook", class_file!("java/lang/Earlyret0Hook")),
    ("Access", class_file!("java/lang/Earlyret0Access")),
    ("Rule", class_file!("java/lang/Earlyret0Rule")),
    ("Lane", class_file!("java/lang/Earlyret0Lane")),
    ("Cell", class_file!("java/lang/Earlyret0Cell")),
    ("State", class_file!("java/lang/Earlyret0State")),
    ("Operators", class_file!("java/lang/Earlyret0Operators")),
    ("Arguments", class_file!("java/lang/Earlyret0Arguments")),
];

/// What the source names, what older JDKs call it, and the first JDK that needs no change. The first match applies.
const OLDER_NAMES: [(&str, &str, u32); 9] = [
    ("jdk/internal/misc/Unsafe", "sun/misc/Unsafe", 9),
    ("jdk/internal/vm/annotation/ForceInline", "java/lang/invoke/ForceInline", 9),
    ("jdk/internal/vm/annotation/Hidden", "java/lang/invoke/LambdaForm$Hidden", 13),
    ("compareAndSetLong", "compareAndSwapLong", 9),
    ("compareAndSetReference", "compareAndSwapObject", 9),
    ("compareAndSetReference", "compareAndSetObject", 13),
    ("getReferenceVolatile", "getObjectVolatile", 13),
    ("putReferenceVolatile", "putObjectVolatile", 13),
    ("currentCarrierThread", "currentThread", FIRST_WITH_VIRTUAL_THREADS),
];

pub const FIRST_WITH_VIRTUAL_THREADS: u32 = 19;

pub struct Runtime {
    pub names: HookNames,
    renaming: Renaming,
    hook: GlobalClass,
    rule: GlobalClass,
    object: GlobalClass,
    nothing: Global,
    /// Only classes that can unload need it.
    new_anchor: OnceLock<Callable>,
    stub_classes: OnceLock<stubs::StubClasses>,
    switch_class: OnceLock<switch::SwitchClass>,
    test_threads: OnceLock<test_threads::TestThreads>,
    watch_classes: OnceLock<watchers::WatchClasses>,
    timer_classes: OnceLock<timers::TimerClasses>,
    records_cache: bool,
    methods: Methods,
    lane_busy: InstanceField,
    lane_result: InstanceField,
    cell_fields: cells::Fields,
    /// Rules that name no class of the program's often compile to the same bytes, and then share a class.
    shared_classes: Mutex<HashMap<Vec<u8>, WeakClass>>,
}

struct Methods {
    bind: Callable,
    call: Callable,
    narrow_answer: Callable,
    publish: Callable,
    set_up: Callable,
    value: Callable,
    new_lane: Callable,
    new_cell: Callable,
    seal: Callable,
    new_state: Callable,
    advance: Callable,
}

/// Suits a text of the hook's class files to this JVM.
#[derive(Clone, Copy)]
struct Renaming {
    digit: char,
    jdk: u32,
}

impl Renaming {
    fn text(self, text: &str) -> String {
        let older = OLDER_NAMES.iter().find(|(name, _, since)| self.jdk < *since && text.contains(name));
        match older {
            Some((name, older, _)) => text.replace(name, older),
            None if text == "jdk/internal/misc/Threads" => "java/lang/Thread".to_owned(),
            None => text.replace(STEM, &STEM.replace('0', self.digit.encode_utf8(&mut [0; 4]))),
        }
    }

    fn class_file(self, bytes: &[u8]) -> JvmResult<Vec<u8>> {
        classfile::rename(bytes, |text| self.text(text)).map_err(|_| JvmError::Unexpected("a sound class file"))
    }

    fn define<'e>(self, env: Env<'e>, name: &str, bytes: &[u8]) -> JvmResult<Class<'e>> {
        env.define_boot_class(&self.text(name), &self.class_file(bytes)?)
    }

    /// `$` stands for the start of a hook class's internal name.
    fn method(self, class: &Class, name: &str, descriptor: &str, is_static: bool) -> JvmResult<Callable> {
        class.method(name, &self.text(&descriptor.replace('$', "java/lang/Earlyret0")), is_static)
    }
}

fn bind_natives(bind: &Callable, class: &Class) -> JvmResult<()> {
    let is_bound = bind.call(class.env(), &[Value::Object(class.object().view())])?.is_true();
    if is_bound { Ok(()) } else { Err(JvmError::Unexpected("the agent's natives")) }
}

fn array_of<'e, 'g: 'e>(
    env: Env<'e>,
    class: &'g GlobalClass,
    elements: impl ExactSizeIterator<Item = &'g Global>,
) -> JvmResult<Value<'e>> {
    class.get(env).new_array(elements.map(|each| Ok(Value::Object(each.object(env))))).map(Value::Object)
}

impl Runtime {
    /// Initialises every class too, so that none is first needed on a full stack. `register` is the binder's native
    /// method, which is to bind the others.
    pub fn define(env: Env, register: NativeMethod, records_cache: bool) -> JvmResult<Self> {
        const PACKED: &str = "JJJJLjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;";
        let (renaming, natives) = Self::claim_name(env)?;
        let binder =
            renaming.define(env, "earlyret.boot.Earlyret0Binder", class_file!("earlyret/boot/Earlyret0Binder"))?;
        binder.register_natives(&[register])?;
        let bind = binder.method("bind", "(Ljava/lang/Class;)Z", true)?;
        bind_natives(&bind, &natives)?;
        let define = |(name, bytes): &(&str, &[u8])| renaming.define(env, &format!("java.lang.{STEM}{name}"), bytes);
        let classes = CLASS_FILES.iter().map(define).collect::<JvmResult<Vec<_>>>()?;
        classes.iter().try_for_each(Class::initialise)?;
        if records_cache {
            // The JVM leaves a class out of its AOT cache once it has been retransformed.
            classes.iter().chain([&natives, &binder]).try_for_each(Class::retransform)?;
        }
        let [hook, _, rule, lane, cell, state, ..] = &classes[..] else { unreachable!("they are listed above") };

        let method = |class, name, descriptor: &str| renaming.method(class, name, descriptor, false);
        let lane_field = lane.instance_fields()?;
        let hidden = renaming.text("jdk/internal/vm/annotation/Hidden").replace('/', ".");
        Ok(Self {
            names: HookNames { prefix: renaming.text("java.lang.Earlyret0"), hidden: JavaType::Class(hidden) },
            methods: Methods {
                bind,
                call: method(hook, "call", &format!("({PACKED})Ljava/lang/Object;"))?,
                narrow_answer: hook.method("narrowAnswer", "(Ljava/lang/Object;)J", true)?,
                publish: renaming.method(hook, "publish", "(IJL$Hook;[Ljava/lang/Object;)V", true)?,
                set_up: method(rule, "setUp", "(L$State;Ljava/lang/Class;L$Cell;[Ljava/lang/Object;)V")?,
                value: method(rule, "value", &format!("(L$Lane;{PACKED})Ljava/lang/Object;"))?,
                new_lane: method(lane, "<init>", "(JJ)V")?,
                new_cell: method(cell, "<init>", "()V")?,
                seal: method(cell, "seal", "()J")?,
                new_state: method(state, "<init>", "(JJLjava/lang/Thread;J)V")?,
                advance: method(state, "advance", "(JZ)V")?,
            },
            object: GlobalClass::new(&env.load_class(OBJECT, None)?)?,
            new_anchor: OnceLock::new(),
            stub_classes: OnceLock::new(),
            switch_class: OnceLock::new(),
            test_threads: OnceLock::new(),
            watch_classes: OnceLock::new(),
            timer_classes: OnceLock::new(),
            records_cache,
            nothing: hook.read_static("NOTHING")?.non_null()?.to_global()?,
            hook: GlobalClass::new(hook)?,
            rule: GlobalClass::new(rule)?,
            lane_busy: lane_field("busy")?,
            lane_result: lane_field("result")?,
            cell_fields: cells::Fields::of(cell)?,
            shared_classes: Mutex::default(),
            renaming,
        })
    }

    /// Defines the first class under the first digit that is free.
    fn claim_name(env: Env<'_>) -> JvmResult<(Renaming, Class<'_>)> {
        let attempts = ('0'..='9').map(|digit| {
            let renaming = Renaming { digit, jdk: env.vm().jdk_version() };
            let natives = class_file!("java/lang/Earlyret0Natives");
            renaming.define(env, "java.lang.Earlyret0Natives", natives).map(|class| (renaming, class))
        });
        let mut free =
            attempts.filter(|attempt| !matches!(attempt, Err(error) if error.is_thrown("java.lang.LinkageError")));
        free.next().unwrap_or(Err(JvmError::Unexpected("a free name for the hook")))
    }

    /// Has the class's loader resolve the one class that a prologue names. Left to the prologue, that would call
    /// `loadClass`, which may have a rule itself.
    pub fn preload_hook(&self, class: &Class) -> JvmResult<()> {
        let Some(loader) = class.loader()? else { return Ok(()) };
        class.env().load_class(&self.names.name(HookClass::Hook), Some(&loader)).map(drop)
    }

    /// Has the binder give a class of `java.base` the agent's natives for it.
    pub fn bind_natives(&self, class: &Class) -> JvmResult<()> {
        bind_natives(&self.methods.bind, class)
    }

    pub fn new_lane<'e>(&self, env: Env<'e>, number: usize, flag_address: usize) -> JvmResult<Object<'e>> {
        self.methods.new_lane.call(env, &[number, flag_address].map(|each| Value::long(each as i64)))?.non_null()
    }

    /// Whether it is a method of a compiled rule, or of what calls one.
    pub fn is_hook_method(&self, env: Env, method: MethodId) -> JvmResult<bool> {
        Ok(method.declaring_class(env)?.is_subtype_of(&self.hook.get(env)))
    }

    pub fn is_busy(&self, lane: &Object) -> JvmResult<bool> {
        Ok(self.lane_busy.read(lane)?.scalar()?.bits() != 0)
    }

    pub fn new_state(&self, env: Env, [id, seed]: [u64; 2], thread: Option<Object>, test: i64) -> JvmResult<Global> {
        let arguments = [Value::long(id as i64), Value::long(seed as i64), thread.into(), Value::long(test)];
        self.methods.new_state.call(env, &arguments)?.non_null()?.to_global()
    }

    pub fn advance(&self, state: &Object, status: i64, has_super_callers: bool) -> JvmResult<()> {
        self.methods.advance.call_on(state, &[Value::long(status), Value::boolean(has_super_callers)]).map(drop)
    }

    /// A holder for rules that lives as long as the class does.
    pub fn new_anchor<'e>(&self, class: &Class<'e>) -> JvmResult<Object<'e>> {
        let env = class.env();
        let new_anchor = get_or_try_init(&self.new_anchor, || {
            // Hidden, so that threads that race here cannot clash over its name.
            let anchors = self.define_hidden(env, "Anchors", class_file!("java/lang/Earlyret0Anchors"))?;
            anchors.method("newAnchor", "(Ljava/lang/Class;)[Ljava/lang/Object;", true)
        })?;
        new_anchor.call(env, &[Value::Object(class.object().view())])?.non_null()
    }

    /// Defines and initialises a class that most runs never need.
    fn define_late<'e>(&self, env: Env<'e>, name: &str, bytes: &[u8]) -> JvmResult<Class<'e>> {
        let name = format!("{}{name}", self.names.prefix);
        let class = match self.renaming.define(env, &name, bytes) {
            // Another thread was first.
            Err(error) if error.is_thrown("java.lang.LinkageError") => env.load_class(&name, None)?,
            defined => defined?,
        };
        class.initialise()?;
        if self.records_cache {
            class.retransform()?;
        }
        Ok(class)
    }

    fn define_hidden<'e>(&'e self, env: Env<'e>, name: &str, bytes: &[u8]) -> JvmResult<Class<'e>> {
        self.hook.get(env).define_hidden(&format!("{}{name}", self.names.prefix), &self.renaming.class_file(bytes)?)
    }

    /// One object for a site's compiled rules, oldest first. `None` if there are none.
    pub fn combine<'e>(&self, env: Env<'e>, rules: &[Global], needs_chain: bool) -> JvmResult<Option<Object<'e>>> {
        let class = match rules {
            [_, ..] if needs_chain => self.define_hidden(env, "Chain", class_file!("java/lang/Earlyret0Chain"))?,
            [_, _, ..] => self.define_hidden(env, "Sequence", class_file!("java/lang/Earlyret0Sequence"))?,
            _ => return rules.first().map(|only| only.local(env)).transpose(),
        };
        let array = array_of(env, &self.rule, rules.iter())?;
        let constructor = self.renaming.method(&class, "<init>", "([L$Rule;)V", false)?;
        constructor.call(env, &[array]).map(Value::into_object)
    }

    /// One object for these, of a new copy of the class that has their class's name in the plural. `None` for none.
    fn gather<'e>(
        &self,
        env: Env<'e>,
        (name, class): (&str, &GlobalClass),
        file: &[u8],
        each: &[Global],
    ) -> JvmResult<Option<Object<'e>>> {
        if each.is_empty() {
            return Ok(None);
        }
        let (array, copy) = (array_of(env, class, each.iter())?, self.define_hidden(env, &format!("{name}s"), file)?);
        let constructor = self.renaming.method(&copy, "<init>", &format!("([L${name};)V"), false)?;
        constructor.call(env, &[array]).map(Value::into_object)
    }

    /// Makes these the rules that the site's prologue finds, unless a later version has got there first.
    pub fn publish(
        &self,
        env: Env,
        site: i32,
        version: u64,
        rules: Option<&Object>,
        anchor: Option<Object>,
    ) -> JvmResult<()> {
        let arguments = [Value::int(site), Value::long(version as i64), Value::of(rules), anchor.into()];
        self.methods.publish.call(env, &arguments).map(drop)
    }
}
