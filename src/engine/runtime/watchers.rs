//! The hook's objects for `earlyret watch`.

use super::Runtime;
use super::stubs::letters;
use crate::classfile::Place;
use crate::engine::place::SeenCall;
use crate::engine::{Arming, Watch};
use crate::jvm::{Callable, Class, Env, Global, GlobalClass, JvmResult, Object, Value};
use crate::rule::Moment;
use crate::sync::get_or_try_init;

pub(super) struct WatchClasses {
    watcher: GlobalClass,
    new_watcher: Callable,
    new_watch: Callable,
    resume: Callable,
}

impl Runtime {
    fn watch_classes(&self, env: Env) -> JvmResult<&WatchClasses> {
        get_or_try_init(&self.watch_classes, || {
            let define = |name, bytes: &[u8]| self.define_late(env, name, bytes);
            define("Signature", class_file!("java/lang/Earlyret0Signature"))?;
            define("Shape", class_file!("java/lang/Earlyret0Shape"))?;
            define("Text", class_file!("java/lang/Earlyret0Text"))?;
            define("WatchedCall", class_file!("java/lang/Earlyret0WatchedCall"))?;
            let watch = define("Watch", class_file!("java/lang/Earlyret0Watch"))?;
            let watcher = define("Watcher", class_file!("java/lang/Earlyret0Watcher"))?;
            const OF_WATCHER: &str = "(L$Rule;L$Watch;IZ[BLjava/lang/String;Ljava/lang/String;Ljava/lang/String;)V";
            Ok(WatchClasses {
                new_watcher: self.renaming.method(&watcher, "<init>", OF_WATCHER, false)?,
                watcher: GlobalClass::new(&watcher)?,
                new_watch: watch.method("<init>", "(Z)V", false)?,
                resume: watch.method("resume", "()J", false)?,
            })
        })
    }

    /// What the sites of one watch share.
    pub fn new_watch(&self, env: Env, as_json: bool) -> JvmResult<Watch> {
        let shared = self.watch_classes(env)?.new_watch.call(env, &[Value::boolean(as_json)])?;
        Ok(Watch::new(shared.non_null()?.to_global()?))
    }

    /// Lets the watch write lines again, if it had run out of room. Gives the number of calls that it has lost so far.
    pub fn resume_watch(&self, env: Env, watch: &Watch) -> JvmResult<u64> {
        Ok(self.watch_classes(env)?.resume.call_on(&watch.shared.object(env), &[])?.scalar()?.bits() as u64)
    }

    /// What stands for a watch's compiled rule at its site, which is in this class.
    pub(in crate::engine) fn new_watcher(
        &self,
        class: &Class,
        watch: &Watch,
        rule: &Global,
        Arming { subject, method, place, .. }: &Arming,
    ) -> JvmResult<Global> {
        let (env, seen, holder) = (class.env(), SeenCall::at(place, method), class.name()?);
        let own = (format!("{holder}.{}", method.name), &method.descriptor);
        let ((name, descriptor), caller) = match place {
            Place::Call(callee, _) => ((format!("{}.{}", callee.class, callee.name), &callee.descriptor), Some(own)),
            _ => (own, None),
        };
        let caller = caller.map(|(name, descriptor)| env.string(&format!("{name}{descriptor}"))).transpose()?;
        // As the hook's `Watcher` numbers them.
        let moment = match subject.rule.rule.clauses.moment {
            Moment::Entry | Moment::Line(_) => 0,
            Moment::Return => 1,
            Moment::Throw(_) => 2,
        };
        let arguments = [
            Value::Object(rule.object(env)),
            Value::Object(watch.shared.object(env)),
            Value::int(moment),
            Value::boolean(!seen.is_static),
            letters(env, &seen.descriptor)?,
            Value::Object(env.string(&name)?),
            Value::Object(env.string(&descriptor.text())?),
            caller.into(),
        ];
        self.watch_classes(env)?.new_watcher.call(env, &arguments)?.non_null()?.to_global()
    }

    /// One object for a site's watchers. `None` if there are none.
    pub fn combine_watchers<'e>(&self, env: Env<'e>, watchers: &[Global]) -> JvmResult<Option<Object<'e>>> {
        let file = class_file!("java/lang/Earlyret0Watchers");
        self.gather(env, ("Watcher", &self.watch_classes(env)?.watcher), file, watchers)
    }
}
