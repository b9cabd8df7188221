//! Compiles a checked rule, and makes an object of the class.

use super::Runtime;
use super::linker::HostLinker;
use crate::check::{Given, Loaded, is_caller_sensitive};
use crate::classfile::ClassFile;
use crate::compile::{CompileError, Compiled, RULE_CLASS, Reads, Source, compile};
use crate::engine::clock::with_moved_clock;
use crate::engine::obstacle::is_security_manager;
use crate::engine::thread::may_ask_loader;
use crate::jvm::{Class, Env, Global, JvmError, JvmResult, Value, WeakClass};
use crate::signature::JavaType;
use crate::sync::Locking;

/// Each is kept with its bytes. Rules that can share a class come one after another, so a few are enough.
const MAX_SHARED_CLASSES: usize = 16;

/// The JDK's classes that a wait needs and that have initialisers, where this JDK has them.
const NEEDED_BY_DELAY: [&str; 2] = ["java.util.concurrent.TimeUnit", "jdk.internal.event.ThreadSleepEvent"];

pub type RuleError = CompileError<JvmError>;

pub struct CompiledRule {
    pub object: Global,
    pub reads: Reads,
}

/// What a compiled rule works with.
pub struct Target<'a, 'e> {
    /// The class that declares the method.
    pub class: &'a Class<'e>,
    pub given: Option<&'a Given>,
    /// The rule's shared state and its counts on this method. `unstick` needs neither.
    pub state_and_counts: Option<[&'a Global; 2]>,
}

struct Defined<'e> {
    class: Class<'e>,
    constants: Vec<Option<Global>>,
    reads: Reads,
}

impl From<JvmError> for RuleError {
    fn from(error: JvmError) -> Self {
        Self::Link(error)
    }
}

impl Runtime {
    pub fn compile(&self, source: &Source<Loaded>, target: &Target) -> Result<CompiledRule, RuleError> {
        let env = target.class.env();
        let names_members = source.expressions().any(|each| each.has_symbols());
        // Inside the method's own class, code can name most of what a rule can. Beside the hook it needs no loader.
        let nestmate =
            if names_members && can_host(target.class, source)? { self.nestmate(source, target)? } else { None };
        let Defined { class, constants, reads } = nestmate.map_or_else(|| self.beside_hook(source, target), Ok)?;
        if source.clauses.delay.is_some() {
            prepare_delay(env)?;
        }

        let object = class.allocate()?;
        let constants = constants.iter().map(|constant| Ok(constant.as_ref().map(|it| it.object(env)).into()));
        let constants = Value::Object(self.object.get(env).new_array(constants)?);
        let [state, counts] = target
            .state_and_counts
            .map_or([Value::Null, Value::Null], |both| both.map(|global| Value::Object(global.object(env))));
        let owner = Value::Object(target.class.object().view());
        self.methods.set_up.call_on(&object, &[state, owner, counts, constants])?;
        Ok(CompiledRule { object: object.to_global()?, reads })
    }

    /// `None` if the class's loader will not serve a class that the code names, such as one of the hook's.
    fn nestmate<'e>(&self, source: &Source<Loaded>, target: &Target<'_, 'e>) -> Result<Option<Defined<'e>>, RuleError> {
        let (name, mut linker) = (name_beside(target.class)?, HostLinker::new(target.class, true, target.given));
        let Compiled { bytes, reads } = compile(source, JavaType::class(&name), &self.names, &mut linker)?;
        let bytes = with_moved_clock(target.class.env(), bytes)?;
        if preload_named_classes(target.class, &name, &bytes).is_err() {
            return Ok(None);
        }
        Ok(Some(Defined { class: target.class.define_hidden(&name, &bytes)?, constants: linker.constants, reads }))
    }

    fn beside_hook<'e>(&'e self, source: &Source<Loaded>, target: &Target<'_, 'e>) -> Result<Defined<'e>, RuleError> {
        let host = self.hook.get(target.class.env());
        let (name, mut linker) = (name_beside(&host)?, HostLinker::new(&host, false, target.given));
        let Compiled { bytes, reads } = compile(source, JavaType::class(&name), &self.names, &mut linker)?;
        let bytes = with_moved_clock(host.env(), bytes)?;
        Ok(Defined { class: self.shared_class(&host, &name, bytes)?, constants: linker.constants, reads })
    }

    fn shared_class<'e>(&self, host: &Class<'e>, name: &str, bytes: Vec<u8>) -> JvmResult<Class<'e>> {
        // Taken out and put back, so that the JVM is not called under the lock.
        let known = self.shared_classes.locked().remove(&bytes);
        let class = match known.as_ref().and_then(|known| known.upgrade(host.env()).ok()) {
            Some(class) => class,
            None => host.define_hidden(name, &bytes)?,
        };
        let weak = WeakClass::new(&class)?;
        let mut shared = self.shared_classes.locked();
        let forgotten = (shared.len() >= MAX_SHARED_CLASSES).then(|| std::mem::take(&mut *shared));
        let replaced = shared.insert(bytes, weak);
        drop(shared);
        drop((forgotten, replaced));
        Ok(class)
    }
}

fn name_beside(host: &Class) -> JvmResult<String> {
    let package = host.package()?;
    Ok(if package.is_empty() { RULE_CLASS.to_owned() } else { format!("{package}.{RULE_CLASS}") })
}

fn can_host(class: &Class, source: &Source<Loaded>) -> JvmResult<bool> {
    // The JVM asks a security manager before a program's class resolves a name.
    if is_security_manager(class) {
        return Ok(false);
    }
    // Nothing can name a hidden class, so little is gained inside one.
    if !class.is_hidden()? && may_ask_loader(class)? {
        return Ok(true);
    }
    // Beside the hook, the likes of `Class.forName` would look in the boot loader.
    for method in source.expressions().flat_map(|each| each.calls()) {
        if is_caller_sensitive(class.env(), method)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Left to the compiled code, that would call `loadClass`, which may have a rule itself.
fn preload_named_classes(host: &Class, own_name: &str, bytes: &[u8]) -> JvmResult<()> {
    let Some(loader) = host.loader()? else { return Ok(()) };
    let names = ClassFile::parse(bytes).map(|file| file.named_classes()).unwrap_or_default();
    names
        .iter()
        .filter(|name| *name != own_name)
        .try_for_each(|name| host.env().load_class(name, Some(&loader)).map(drop))
}

fn prepare_delay(env: Env) -> JvmResult<()> {
    for name in NEEDED_BY_DELAY {
        if let Some(class) = env.load_if_present(name, None)? {
            class.initialise()?;
        }
    }
    Ok(())
}
